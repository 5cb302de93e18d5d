package world

import (
	"math"

	"github.com/copra-kit/copra/geom"
)

// ChunkSize is the side of a chunk in cells, so that a row of a [Mask] is one word.
const ChunkSize = 1 << chunkShift

const (
	chunkShift = 6
	chunkCells = ChunkSize * ChunkSize
)

// Cell is a place in the grid. Y points down, and either number may be negative.
type Cell struct{ X, Y int32 }

// CellAt returns the cell under a point, in a grid whose cells have the given
// size. Points beyond the range of cells give the nearest one.
func CellAt(p, size geom.Vec) Cell { return Cell{floor32(p.X / size.X), floor32(p.Y / size.Y)} }

func floor32(v float64) int32 {
	if v >= math.MinInt32 {
		return int32(min(math.Floor(v), math.MaxInt32))
	}
	return math.MinInt32 // NaN too
}

// Rect returns the pixels that c covers, in a grid whose cells have the given size.
func (c Cell) Rect(size geom.Vec) geom.Rect {
	return geom.R(float64(float64(c.X)*size.X), float64(float64(c.Y)*size.Y), size.X, size.Y)
}

// Chunk returns the place of the chunk that holds c.
func (c Cell) Chunk() ChunkPos { return ChunkPos{c.X >> chunkShift, c.Y >> chunkShift} }

// Offset returns c's column and row in its chunk, each from 0 to 63.
func (c Cell) Offset() (x, y int) { return int(c.X & (ChunkSize - 1)), int(c.Y & (ChunkSize - 1)) }

// ChunkPos is a place in the grid of chunks.
type ChunkPos struct{ X, Y int32 }

// Origin returns the chunk's top-left cell.
func (p ChunkPos) Origin() Cell { return Cell{p.X << chunkShift, p.Y << chunkShift} }

// Area is a rectangle of cells: W columns from X and H rows from Y.
type Area struct{ X, Y, W, H int32 }

// Empty reports whether a holds no cell.
func (a Area) Empty() bool { return a.W <= 0 || a.H <= 0 }

// Contains reports whether c is in a.
func (a Area) Contains(c Cell) bool {
	return c.X >= a.X && c.Y >= a.Y && int64(c.X)-int64(a.X) < int64(a.W) && int64(c.Y)-int64(a.Y) < int64(a.H)
}

// Rect returns the pixels that a covers, in a grid whose cells have the given size.
func (a Area) Rect(size geom.Vec) geom.Rect {
	corner := Cell{a.X, a.Y}.Rect(size)
	return geom.R(corner.X, corner.Y, float64(a.W)*size.X, float64(a.H)*size.Y)
}
