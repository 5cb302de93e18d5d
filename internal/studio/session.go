package studio

import (
	"path/filepath"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
)

func onHello(c *call, _ none) (any, error) {
	return map[string]any{
		"folder": c.work.dir, "title": filepath.Base(c.work.dir), "sample": c.server.opts.Sample,
		"instance": c.server.instance, "views": viewModules(),
	}, nil
}

// The page polls, which works alike on every system and on network drives.
func onPoll(c *call, _ none) (any, error) {
	return map[string]any{"listing": c.server.listing.update(c.server, false)}, nil
}

func onRefresh(c *call, _ none) (any, error) {
	c.doc.refresh(c.work)
	return nil, nil
}

// The answer to open says which views suit a file, and what stops it from loading.
func onOpen(c *call, _ none) (any, error) {
	c.doc.refresh(c.work)
	f := c.env.File(c.name)
	if err := f.Err(); err != nil {
		return nil, err
	}
	_, plistErr := f.Plist()
	_, err := loadAsset(c)
	faults := diag.From(err)
	return map[string]any{"name": c.name, "kind": kindName(f), "plist": plistErr == nil, "size": f.Size(), "faults": problemsOf(faults)}, nil
}

// loadAsset returns the document as whatever kind it is.
func loadAsset(c *call) (kinds.Asset, error) {
	return load(c, "asset", func() (kinds.Asset, error) { return loadFile(c.env.File(c.name)) })
}

func onSave(c *call, args struct{ Force bool }) (any, error) {
	names := c.doc.unsaved(c.work)
	if len(names) == 0 {
		return names, nil
	}
	if err := c.work.save(names, args.Force); err != nil {
		return nil, err
	}
	c.doc.reads.update(c.work, names...)
	if done := c.doc.history.done; len(done) > 0 {
		done[len(done)-1].gesture = "" // so that undo can always stop at what was saved
	}
	return names, nil
}

// Reverting is a step like any other, so the dropped work can be had back.
func onRevert(c *call, _ none) (any, error) {
	c.work.writing.Lock()
	defer c.work.writing.Unlock()
	s := step{before: contents{}, after: contents{}}
	for _, name := range c.doc.unsaved(c.work) {
		s.before[name], _, _ = c.work.current(name)
		c.work.setDraft(name, draft{})
		s.after[name], _ = c.work.onDisk(name) // the view reports a file that cannot be read
	}
	c.doc.reads.update(c.work)
	c.doc.history.add(s, c.server.opts.MaxUndoBytes)
	c.doc.changed(nil)
	return nil, nil
}

// A copy holds the document's own file as the editor has it. It is saved at once.
func onSaveAs(c *call, args newFile) (any, error) {
	data, err := c.read(c.name)
	if err != nil {
		return nil, err
	}
	return nil, c.create(args, data)
}

// newFile names a file to write at once, and says whether it may replace one.
type newFile struct {
	Name  string
	Force bool
}

// create saves data as a new file. It fails with "conflict" if there is one and it was not forced.
func (c *call) create(file newFile, data []byte) error {
	if err := checkName(file.Name); err != nil {
		return err
	}
	return c.work.create(file.Name, data, file.Force)
}
