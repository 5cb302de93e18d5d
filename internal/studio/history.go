package studio

import (
	"bytes"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
)

// contents maps files to their bytes. Nil bytes stand for a file that does not exist.
type contents map[string][]byte

func (c contents) names() []string { return slices.Sorted(maps.Keys(c)) }

func (c contents) equal(other contents) bool { return maps.EqualFunc(c, other, bytes.Equal) }

// step is one undoable edit.
type step struct {
	before, after contents
	// gesture is the same, and not empty, for edits that undo as one, such as those of a drag.
	gesture string
}

type history struct{ done, undone []step }

func (h *history) add(s step, maxBytes int) {
	h.undone = nil
	if last := len(h.done) - 1; last >= 0 && s.gesture != "" && h.done[last].gesture == s.gesture {
		maps.Copy(s.before, h.done[last].before)
		maps.Copy(h.done[last].after, s.after)
		s.after, h.done = h.done[last].after, h.done[:last]
	}
	if !s.before.equal(s.after) {
		h.done = append(h.done, s)
	}
	for i, s := range slices.Backward(h.done) {
		for _, data := range s.before {
			maxBytes -= len(data)
		}
		if maxBytes < 0 && i < len(h.done)-1 {
			h.done = slices.Delete(h.done, 0, i+1)
			break
		}
	}
}

// replace gives files new unsaved contents, all or none, and returns what they held.
func (d *document) replace(w *workspace, files contents) (contents, error) {
	w.writing.Lock()
	defer w.writing.Unlock()
	before, bases := contents{}, map[string]string{}
	for name := range files {
		err := checkName(name)
		if err == nil {
			before[name], bases[name], err = w.current(name)
		}
		if err != nil {
			return nil, err
		}
	}
	// The new bytes were worked out from the old, so they would undo a change made since.
	if changed := d.reads.update(w, files.names()...); len(changed) > 0 {
		d.history = history{}
		d.reloads++
		d.changed(nil)
		return nil, diag.Errorf(diag.Pos{File: changed[0]}, "reloaded", "the file had just changed, so it was reloaded and the edit was not made")
	}
	for name, data := range files {
		w.setDraft(name, draft{data: data, base: bases[name], document: d.name})
		d.files[name] = true
		d.reads.note(w, name)
	}
	d.reads.update(w, files.names()...)
	return before, nil
}

// travel undoes the last step of from, or redoes it, and moves it to the other stack.
func (d *document) travel(w *workspace, from, to *[]step) error {
	if len(*from) == 0 {
		return nil
	}
	s := (*from)[len(*from)-1]
	after, err := d.replace(w, s.before)
	if err != nil {
		return err
	}
	*from, *to = (*from)[:len(*from)-1], append(*to, step{before: after, after: s.before})
	d.changed(nil)
	return nil
}

func onUndo(c *call, _ none) (any, error) {
	return nil, c.doc.travel(c.work, &c.doc.history.done, &c.doc.history.undone)
}

func onRedo(c *call, _ none) (any, error) {
	return nil, c.doc.travel(c.work, &c.doc.history.undone, &c.doc.history.done)
}
