package world

import "github.com/copra-kit/copra/geom"

// view is a Terrain whose chunks come from a function.
type view struct {
	size   geom.Vec
	legend func() *Legend
	chunk  func(ChunkPos) *Chunk
}

func (v *view) CellSize() geom.Vec       { return v.size }
func (v *view) Legend() *Legend          { return v.legend() }
func (v *view) Chunk(at ChunkPos) *Chunk { return v.chunk(at) }

// Blocking returns the world as a Terrain that loads whatever it is asked for,
// for tools and tests. A chunk that cannot be read is unknown, and the next Step,
// Settle or Close returns why. Use it only on the goroutine that changes the world.
func (w *World) Blocking() Terrain {
	return &view{w.CellSize(), w.Legend, func(at ChunkPos) *Chunk {
		chunk, err := w.Load(at)
		w.report(err)
		return chunk
	}}
}

// Snapshot returns the loaded chunks as they are now, for another goroutine to
// search while the world goes on changing. It copies no cells.
func (w *World) Snapshot() Terrain {
	chunks, legend := make(map[ChunkPos]*Chunk, len(w.chunks)), w.Legend()
	for at, r := range w.chunks {
		chunks[at] = r.chunk
	}
	return &view{w.CellSize(), func() *Legend { return legend }, func(at ChunkPos) *Chunk { return chunks[at] }}
}

// AddClass returns the world as another class of mover finds it, such as a boat,
// to which the land is solid and the sea is not. Each class costs every loaded
// chunk one more mask, for the life of the world.
func (w *World) AddClass(legend *Legend) Terrain {
	class := len(w.classes)
	w.classes = append(w.classes, legend)
	for _, r := range w.chunks {
		w.chunkChanged(r)
	}
	return &view{w.CellSize(), func() *Legend { return legend }, func(at ChunkPos) *Chunk {
		if r := w.chunks[at]; r != nil {
			return r.classes[class]
		}
		return nil
	}}
}

// under returns the same cells with the mask of another legend.
func (c *Chunk) under(legend *Legend) *Chunk {
	if c.cells == nil {
		return uniformChunk(c.only, legend)
	}
	return NewChunk(c.cells, legend)
}
