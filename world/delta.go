package world

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
)

// content is one chunk as the player has left it: the bake, and what differs.
// The differences are kept cell by cell and entity by entity, so that they
// still apply when the bake changes under them.
type content struct {
	original *Chunk
	chunk    *Chunk
	edited   *Mask    // the cells that were set; nil for none
	baked    []Entity // the bake's entities that are still as it made them
	gone     []ID     // the bake's entities that were removed, moved or changed
	own      []Entity // added, moved or changed ones
}

// delta returns the chunk's record in a save, or nil if it is as baked.
func (c *content) delta() []byte {
	if c.edited == nil && len(c.gone) == 0 && len(c.own) == 0 {
		return nil
	}
	b := appendCount(c.appendEdits(nil), len(c.gone))
	for _, id := range c.gone {
		b = binary.LittleEndian.AppendUint64(b, uint64(id))
	}
	return appendEntities(b, c.own, true)
}

func (m *Mask) has(i int) bool { return m[i>>chunkShift]>>(i&63)&1 != 0 }

// appendEdits writes runs of edited cells as length, gap before and land, and then a zero.
func (c *content) appendEdits(b []byte) []byte {
	last := 0
	for i := 0; c.edited != nil && i < chunkCells; {
		if !c.edited.has(i) {
			i++
			continue
		}
		start, land := i, c.chunk.At(i, i>>chunkShift)
		for i < chunkCells && c.edited.has(i) && c.chunk.At(i, i>>chunkShift) == land {
			i++
		}
		b = appendCount(appendCount(appendCount(b, i-start), start-last), int(land))
		last = i
	}
	return append(b, 0)
}

// apply lays a save's record over content that is as baked, and reports whether it was sound.
func (c *content) apply(delta []byte, at ChunkPos, cellSize geom.Vec) bool {
	r := reader{rest: delta}
	c.applyEdits(&r)
	gone := map[ID]bool{}
	for range r.count(8) {
		id := ID(r.uint64())
		c.gone, gone[id] = append(c.gone, id), true
	}
	c.baked = slices.DeleteFunc(c.baked, func(e Entity) bool { return gone[e.ID] })
	c.own = r.entities(at, cellSize, true)
	return r.done()
}

func (c *content) applyEdits(r *reader) {
	length := int(r.upTo(chunkCells))
	if length == 0 {
		return
	}
	cells := new(Cells)
	c.original.copyTo(cells)
	c.edited = new(Mask)
	for i := 0; length > 0; length = int(r.upTo(uint64(chunkCells - i))) {
		i += int(r.upTo(uint64(chunkCells - i - length)))
		land := Land(r.upTo(math.MaxUint16))
		for end := i + length; i < end; i++ {
			cells[i] = land
			c.edited[i>>chunkShift] |= 1 << (i & 63)
		}
	}
	c.chunk = NewChunk(cells, c.original.legend)
}
