package world

import (
	"image"
	"maps"
	"slices"
)

// SetLand changes one cell, loading its chunk if it must. Each call copies the
// chunk, so prefer Fill or Edit for many cells.
func (w *World) SetLand(c Cell, land Land) error { return w.Fill(Area{c.X, c.Y, 1, 1}, land) }

// Fill changes every cell of an area to land.
func (w *World) Fill(area Area, land Land) error {
	return w.Edit(area, func(Cell, Land) Land { return land })
}

// Edit gives every cell of an area the land that change returns for it. Chunks
// are loaded as needed; if one cannot be, those before it stay changed. change
// may read the world, but not change it.
func (w *World) Edit(area Area, change func(c Cell, old Land) Land) error {
	for at := range area.Chunks() {
		r, err := w.need(at)
		if err != nil {
			return err
		}
		r.busy = true
		changed := r.edit(area.within(at), change)
		if r.busy = false; changed {
			w.markEdited(at, r.edited != nil)
			w.touch(r)
			w.chunkChanged(r)
			w.revision++
		}
	}
	return nil
}

// edit reports whether any cell changed. A cell put back as it was baked is no longer an edit.
func (r *resident) edit(part image.Rectangle, change func(Cell, Land) Land) bool {
	var cells *Cells
	var edited Mask
	if r.edited != nil {
		edited = *r.edited
	}
	origin := r.at.Origin()
	for y := part.Min.Y; y < part.Max.Y; y++ {
		for x := part.Min.X; x < part.Max.X; x++ {
			old := r.chunk.At(x, y)
			land := change(Cell{origin.X + int32(x), origin.Y + int32(y)}, old)
			if land == old {
				continue
			}
			if cells == nil {
				cells = new(Cells)
				r.chunk.copyTo(cells)
			}
			cells[y*ChunkSize+x] = land
			if edited[y] |= 1 << x; land == r.original.At(x, y) {
				edited[y] &^= 1 << x
			}
		}
	}
	switch {
	case cells == nil:
		return false
	case edited == Mask{}:
		r.chunk, r.edited = r.original, nil
	default:
		r.chunk, r.edited = NewChunk(cells, r.original.legend), &edited
	}
	return true
}

// Edited returns the chunks, loaded or not, that hold changed cells, always in the same order.
func (w *World) Edited() []ChunkPos {
	var chunks []ChunkPos
	for _, at := range slices.SortedFunc(maps.Keys(w.ledger), regionOrder) {
		chunks = w.ledger[at].edited.appendChunks(chunks, at)
	}
	return chunks
}
