package studio

import (
	"maps"
	"slices"
)

// rescued is an unsaved file as the page keeps it, in case the server stops.
type rescued struct {
	Name string `json:"name"`
	// Document is the one that saves it.
	Document string `json:"document"`
	Base     string `json:"base"`
	Edit     int64  `json:"edit"`
	// Data is left out when the page has this edit already.
	Data []byte `json:"data"`
}

func onDrafts(c *call, args struct {
	Instance, Editor string
	Have             []int64
},
) (any, error) {
	if args.Instance != c.server.instance { // an empty answer would make the page drop its copy
		return nil, badRequest("the page has yet to meet this run of the server")
	}
	c.server.handover.copying(args.Editor)
	c.work.mu.Lock()
	defer c.work.mu.Unlock()
	all := []rescued{}
	for _, name := range slices.Sorted(maps.Keys(c.work.drafts)) {
		d := c.work.drafts[name]
		r := rescued{Name: name, Document: d.document, Base: d.base, Edit: d.edit}
		if !slices.Contains(args.Have, d.edit) {
			r.Data = d.data
		}
		all = append(all, r)
	}
	return all, nil
}

// Restored work keeps its old base, so saving it still notices a change made on disk meanwhile.
func onRestore(c *call, args rescued) (any, error) {
	if err := checkName(args.Name); err != nil {
		return nil, err
	}
	c.work.writing.Lock()
	defer c.work.writing.Unlock()
	saved, err := c.work.onDisk(args.Name)
	if err != nil || c.work.draft(args.Name) != nil || digest(saved) == digest(args.Data) {
		return false, err
	}
	c.work.setDraft(args.Name, draft{data: args.Data, base: args.Base, document: c.name})
	c.doc.files[args.Name] = true
	c.doc.refresh(c.work)
	return true, nil
}
