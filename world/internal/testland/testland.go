// Package testland makes small terrains for the tests of collision and paths.
package testland

import (
	"math/rand/v2"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// Costly and Cheap are open lands that [Weighted] gives other costs than 1.
const (
	Costly world.Land = 1
	Cheap  world.Land = 2
)

// Weighted returns a legend with costs.
func Weighted() *world.Legend {
	return world.NewLegend(map[world.Land]world.LandType{Costly: {Cost: 3}, Cheap: {Cost: 0.5}})
}

// Terrain is a rectangle of cells in endless land of one type.
type Terrain struct {
	Area    world.Area
	Size    geom.Vec
	Types   *world.Legend
	Missing map[world.ChunkPos]bool // chunks that are not loaded

	outside world.Land
	cells   []world.Land
	chunks  map[world.ChunkPos]*world.Chunk
}

// New returns open ground with cells of 10 pixels.
func New(area world.Area, outside world.Land) *Terrain {
	return &Terrain{
		Area: area, Size: geom.V(10, 10), Missing: map[world.ChunkPos]bool{},
		outside: outside, cells: make([]world.Land, area.W*area.H), chunks: map[world.ChunkPos]*world.Chunk{},
	}
}

// Draw returns a terrain from rows in which # is a wall and ~ is Costly, with walls all round.
func Draw(rows ...string) *Terrain {
	t := New(world.Area{W: int32(len(rows[0])), H: int32(len(rows))}, world.Wall)
	for y, row := range rows {
		for x, mark := range row {
			t.Set(world.Cell{X: int32(x), Y: int32(y)}, map[rune]world.Land{'#': world.Wall, '~': Costly}[mark])
		}
	}
	return t
}

// Random returns patches, thin walls and specks, from nearly none to many, with walls all round.
func Random(random *rand.Rand, area world.Area) *Terrain {
	t := New(area, world.Wall)
	fill := func(w, h int32, land world.Land) {
		corner := t.AnyCell(random)
		for i := range w * h {
			t.Set(world.Cell{X: corner.X + i%w, Y: corner.Y + i/w}, land)
		}
	}
	for range random.IntN(1 + len(t.cells)/400) {
		fill(1+random.Int32N(20), 1+random.Int32N(20), []world.Land{world.Wall, Costly, Cheap}[random.IntN(3)])
		fill(1, random.Int32N(50), world.Wall)
		fill(random.Int32N(50), 1, world.Wall)
	}
	for range len(t.cells) * []int{0, 0, 1, 8, 40}[random.IntN(5)] / 100 {
		fill(1, 1, world.Wall)
	}
	return t
}

// AnyCell returns a cell of the rectangle.
func (t *Terrain) AnyCell(random *rand.Rand) world.Cell {
	return world.Cell{X: t.Area.X + random.Int32N(t.Area.W), Y: t.Area.Y + random.Int32N(t.Area.H)}
}

// Index returns a cell's number, counting row by row through the rectangle.
func (t *Terrain) Index(c world.Cell) int { return int((c.Y-t.Area.Y)*t.Area.W + c.X - t.Area.X) }

// At returns a cell's land without going through a chunk.
func (t *Terrain) At(c world.Cell) world.Land {
	if !t.Area.Contains(c) {
		return t.outside
	}
	return t.cells[t.Index(c)]
}

// Blocked reports whether a cell is solid or not loaded.
func (t *Terrain) Blocked(c world.Cell) bool { return t.At(c) == world.Wall || t.Missing[c.Chunk()] }

// Set changes a cell of the rectangle, and ignores any other.
func (t *Terrain) Set(c world.Cell, land world.Land) {
	if t.Area.Contains(c) {
		t.cells[t.Index(c)] = land
		delete(t.chunks, c.Chunk())
	}
}

// CellSize is part of world.Terrain.
func (t *Terrain) CellSize() geom.Vec { return t.Size }

// Legend is part of world.Terrain.
func (t *Terrain) Legend() *world.Legend { return t.Types }

// Chunk is part of world.Terrain.
func (t *Terrain) Chunk(at world.ChunkPos) *world.Chunk {
	if t.Missing[at] {
		return nil
	}
	origin := at.Origin()
	if !geom.R(float64(origin.X), float64(origin.Y), 64, 64).Overlaps(t.Area.Rect(geom.V(1, 1))) {
		at = world.ChunkPos{X: 1 << 24} // one chunk serves for all the outside
	}
	if t.chunks[at] == nil {
		var cells world.Cells
		t.Fill(at, &cells)
		t.chunks[at] = world.NewChunk(&cells, t.Types)
	}
	return t.chunks[at]
}

// Fill writes a chunk's land to cells.
func (t *Terrain) Fill(at world.ChunkPos, cells *world.Cells) {
	origin := at.Origin()
	for i := range int32(len(cells)) {
		cells[i] = t.At(world.Cell{X: origin.X + i%64, Y: origin.Y + i/64})
	}
}
