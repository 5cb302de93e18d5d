package plist

import "github.com/copra-kit/copra/diag"

// Set gives the value at path, adding a missing last key at the end of its
// dictionary. See [Batch.Set].
func (d *Document) Set(path Path, value any) error {
	return d.Edit(func(b *Batch) error { return b.Set(path, value) })
}

// Insert adds an array item or a new key. See [Batch.Insert].
func (d *Document) Insert(path Path, value any) error {
	return d.Edit(func(b *Batch) error { return b.Insert(path, value) })
}

// InsertBefore adds a new key just before another. See [Batch.InsertBefore].
func (d *Document) InsertBefore(path Path, key string, value any) error {
	return d.Edit(func(b *Batch) error { return b.InsertBefore(path, key, value) })
}

// Delete removes the value at path, with its key.
func (d *Document) Delete(path Path) error {
	return d.Edit(func(b *Batch) error { return b.Delete(path) })
}

// Rename changes the last key of path, which keeps its place.
func (d *Document) Rename(path Path, key string) error {
	return d.Edit(func(b *Batch) error { return b.Rename(path, key) })
}

// Edit makes the changes that edit asks of the batch, as one step of undo. If
// edit or the changes fail, the document stays as it was.
//
// Text is spliced in the file's own indentation, line ends and encoding, and
// every other byte stays; binary and JSON are written afresh. The file is read
// again once for each batch, so put many changes in one.
func (d *Document) Edit(edit func(*Batch) error) error {
	before := d.t
	b := &Batch{doc: d, root: draft{origin: d.Root(), value: d.Root()}}
	if err := edit(b); err != nil {
		return err
	}
	if d.t != before {
		return diag.Errorf(diag.Pos{File: d.Name()}, "bad-edit", "the document was changed while a batch was open")
	}
	if !b.changed {
		return nil
	}
	after, reverse, err := b.commit(false)
	// New text can make a legacy file look like UTF-8. Escaped, it cannot.
	if err == nil && after.encoding.name != before.encoding.name {
		after, reverse, err = b.commit(true)
	}
	if err != nil {
		return err
	}
	d.t, d.undo, d.redo = after, append(d.undo, reverse), nil
	return nil
}

// Undo takes back the last edit, byte for byte, and reports whether there was one.
func (d *Document) Undo() bool { return d.travel(&d.undo, &d.redo) }

// Redo makes the last undone edit again, and reports whether there was one.
func (d *Document) Redo() bool { return d.travel(&d.redo, &d.undo) }

func (d *Document) travel(from, to *[][]splice) bool {
	last := len(*from) - 1
	if last < 0 {
		return false
	}
	t, reverse, err := d.respliced((*from)[last])
	if err != nil {
		return false
	}
	d.t, *from, *to = t, (*from)[:last], append(*to, reverse)
	return true
}

// respliced reads the file that the changes would make.
func (d *Document) respliced(changes []splice) (*tree, []splice, error) {
	raw, reverse := applySplices(d.t.raw, changes)
	b := newBuilder(d.t.name, &d.opts)
	if d.t.format >= JSONFormat {
		b.opts.JSON = d.t.format
	}
	err := b.read(raw)
	return b.tree, reverse, err
}
