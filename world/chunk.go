package world

import "github.com/copra-kit/copra/geom"

// Cells holds one chunk's land, row by row from the top: index y*ChunkSize + x.
type Cells [chunkCells]Land

// Mask has one bit for each cell of a chunk: bit x of word y.
type Mask [ChunkSize]uint64

// Chunk is 64 × 64 cells and which of them are solid. It never changes: an edit
// makes a new Chunk. So any goroutine may read one, and whatever is derived from
// a chunk is still right for as long as its [Terrain] returns the same pointer.
type Chunk struct {
	solid  Mask
	cells  *Cells // nil when every cell holds only
	only   Land
	open   bool
	legend *Legend
}

// NewChunk returns a chunk of the given cells, which must not change afterwards.
func NewChunk(cells *Cells, legend *Legend) *Chunk {
	if cells.uniform() {
		return uniformChunk(cells[0], legend)
	}
	c := &Chunk{cells: cells, legend: legend}
	last, bit := cells[0], solidBit(legend, cells[0])
	var seen uint64
	for y := range c.solid {
		var row uint64
		for x, land := range cells[y*ChunkSize:][:ChunkSize] {
			if land != last {
				last, bit = land, solidBit(legend, land)
			}
			row |= bit << (x & 63)
		}
		c.solid[y] = row
		seen |= row
	}
	c.open = seen == 0
	return c
}

// uniformChunk returns a chunk that is all one land.
func uniformChunk(land Land, legend *Legend) *Chunk {
	c := &Chunk{only: land, open: !legend.Solid(land), legend: legend}
	for y := range c.solid {
		c.solid[y] = -solidBit(legend, land)
	}
	return c
}

func solidBit(legend *Legend, land Land) uint64 {
	if legend.Solid(land) {
		return 1
	}
	return 0
}

func (c *Cells) uniform() bool { return [chunkCells - 1]Land(c[1:]) == [chunkCells - 1]Land(c[:]) }

// At returns the land in column x and row y, each from 0 to 63.
func (c *Chunk) At(x, y int) Land {
	if c.cells == nil {
		return c.only
	}
	return c.cells[(y&63)<<chunkShift|x&63]
}

// Solid returns which cells are solid. Do not change it.
func (c *Chunk) Solid() *Mask { return &c.solid }

// Open reports whether no cell is solid.
func (c *Chunk) Open() bool { return c.open }

// Uniform returns the land of every cell, and false if they differ.
func (c *Chunk) Uniform() (Land, bool) { return c.only, c.cells == nil }

// copyTo writes the chunk's land to cells.
func (c *Chunk) copyTo(cells *Cells) {
	if c.cells != nil {
		*cells = *c.cells
		return
	}
	fill(cells[:], c.only)
}

func fill(cells []Land, land Land) {
	for i := range cells {
		cells[i] = land
	}
}

// Terrain is the land as collision, rays and paths read it. A [*World] is one.
type Terrain interface {
	// CellSize returns a cell's width and height in pixels.
	CellSize() geom.Vec
	// Legend returns the table that the chunks' masks were made from.
	Legend() *Legend
	// Chunk returns the chunk at a place, or nil if it is unknown because it is
	// not loaded. It does not block. Places of one land may share one Chunk.
	Chunk(at ChunkPos) *Chunk
}
