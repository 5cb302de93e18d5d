package collide

import (
	"math"
	"math/bits"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// ruler is the size of a cell along one axis. Its borders are the one truth:
// dividing alone could put a box that rests against a wall inside it.
type ruler float64

func (r ruler) border(cell int64) float64 { return float64(float64(cell) * float64(r)) }

// first returns the cell that holds v.
func (r ruler) first(v float64) int64 {
	cell := int64(math.Floor(min(max(v/float64(r), -1<<40), 1<<40)))
	switch {
	case r.border(cell) > v:
		return cell - 1
	case r.border(cell+1) <= v:
		return cell + 1
	}
	return cell
}

// last returns the last cell covered by something that ends at v.
func (r ruler) last(v float64) int64 {
	cell := r.first(v)
	if r.border(cell) == v {
		return cell - 1
	}
	return cell
}

// span is a run of cells, both ends included.
type span struct{ from, to int64 }

func (r ruler) cover(start, length float64) span { return span{r.first(start), r.last(start + length)} }

// land reads a terrain, remembering the last chunk.
type land struct {
	terrain world.Terrain
	at      world.ChunkPos
	chunk   *world.Chunk
}

func (l *land) chunkAt(x, y int64) *world.Chunk {
	if int64(int32(x)) != x || int64(int32(y)) != y {
		return nil
	}
	if at := cellOf(x, y).Chunk(); at != l.at || l.chunk == nil {
		l.at, l.chunk = at, l.terrain.Chunk(at)
	}
	return l.chunk
}

func cellOf(x, y int64) world.Cell { return world.Cell{X: int32(x), Y: int32(y)} }

// For find: what to look for.
const (
	solidCells uint64 = 0
	openCells         = ^solidCells
)

// find returns a wanted or unknown cell in a block of cells.
func (l *land) find(xs, ys span, wanted uint64) (Kind, world.Cell) {
	for top := ys.from; top <= ys.to; top = (top | 63) + 1 {
		for left := xs.from; left <= xs.to; left = (left | 63) + 1 {
			chunk := l.chunkAt(left, top)
			if chunk == nil {
				return Unknown, cellOf(left, top)
			}
			if chunk.Open() && wanted == solidCells {
				continue
			}
			columns := ^uint64(0) << (left & 63) & (^uint64(0) >> (63 - min(xs.to, left|63)&63))
			for y := top; y <= min(ys.to, top|63); y++ {
				if row := (chunk.Solid()[y&63] ^ wanted) & columns; row != 0 {
					return Land, cellOf(left&^63+int64(bits.TrailingZeros64(row)), y)
				}
			}
		}
	}
	return Nothing, world.Cell{}
}

func fits(box geom.Rect, cell geom.Vec) bool {
	return usable(box) && finite(cell) && box.W <= MaxBoxSide*cell.X && box.H <= MaxBoxSide*cell.Y
}

// Overlap reports whether a box overlaps solid or unknown land, and one such cell.
func Overlap(terrain world.Terrain, box geom.Rect) (Kind, world.Cell) {
	size := terrain.CellSize()
	if !fits(box, size) {
		return Invalid, world.Cell{}
	}
	l := land{terrain: terrain}
	return l.find(ruler(size.X).cover(box.X, box.W), ruler(size.Y).cover(box.Y, box.H), solidCells)
}

// withinReach returns what part of a motion lies within MaxReach.
func withinReach(delta, cell geom.Vec) float64 {
	return min(1, MaxReach*cell.X/math.Abs(delta.X), MaxReach*cell.Y/math.Abs(delta.Y))
}
