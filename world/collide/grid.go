package collide

import (
	"math"
	"math/bits"

	"github.com/copra-kit/copra/geom"
)

// grid files boxes by the cell under their top-left corner. Cells are as large
// as the largest box, so boxes that overlap are in the same or neighbouring cells.
//
// The plane is wound round the table like a helix: a cell's bucket is
// column + row*stride, modulo a power of two. Coordinates are thus unbounded,
// and the cells of a row are neighbours in memory.
type grid struct {
	entries []entry  // in order of bucket
	starts  []uint32 // where each bucket's entries start
	mask    uint32
	stride  uint32
	largest float64
	scale   float64 // cells a pixel
}

// entry has a rough copy of a box. Rounding keeps order, so rough boxes that do not even touch cannot overlap.
type entry struct {
	left, top, right, bottom float32
	slot, bucket             uint32
}

func (e *entry) near(o *entry) int {
	return bit(e.left <= o.right) & bit(o.left <= e.right) & bit(e.top <= o.bottom) & bit(o.top <= e.bottom)
}

// bit compiles to no branch.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}

func (g *grid) resize(count int, largest float64) {
	g.entries = withRoom(g.entries[:0], count)[:count]
	if count == 0 {
		return
	}
	order := max(6, bits.Len(uint(count)))
	size := 1<<order + 2
	if size > cap(g.starts) {
		g.starts = make([]uint32, size)
	}
	g.starts = g.starts[:size]
	g.mask = 1<<order - 1
	// A stride of 5 modulo 8 spreads columns and diagonals of bodies over the table too.
	g.stride = uint32(math.Sqrt(float64(g.mask)))&^7 | 5
	g.largest, g.scale = largest, 1/max(largest*1.01, 1.0/16)
}

// line returns the row or column of a coordinate. The bias makes truncation round down.
func (g *grid) line(v float64) int64 { return int64(float64(v*g.scale) + 1<<41) }

func (g *grid) bucket(x, y float64) uint32 {
	return (uint32(g.line(x)) + uint32(g.line(y))*g.stride) & g.mask
}

// sumCounts turns the count of bucket b, at b+2, into its start at b+1. Filing then moves that to its end.
func (g *grid) sumCounts() {
	if len(g.entries) == 0 {
		return
	}
	var sum uint32
	for i, count := range g.starts {
		sum += count
		g.starts[i] = sum
	}
}

// claim returns the next free entry of a box's bucket.
func (g *grid) claim(box *geom.Rect) (place *entry, bucket uint32) {
	bucket = g.bucket(box.X, box.Y)
	next := &g.starts[bucket+1]
	*next++
	return &g.entries[*next-1], bucket
}

// run returns the entries of count buckets in a row, in two parts if they wrap round.
func (g *grid) run(first, count uint32) (head, tail []entry) {
	first &= g.mask
	if end := first + count; end <= g.mask+1 {
		return g.entries[g.starts[first]:g.starts[end]], nil
	}
	return g.entries[g.starts[first]:], g.entries[:g.starts[(first+count)&g.mask]]
}

// search visits, once each, the slots filed within margin of an area, and a few more.
func (g *grid) search(area geom.Rect, margin float64, visit func(slot uint32)) {
	if len(g.entries) == 0 {
		return
	}
	bound := func(v float64) float64 { return min(max(v, -maxCoordinate), maxCoordinate) }
	left, top := bound(area.X-margin), bound(area.Y-margin)
	right, bottom := bound(area.X+area.W+margin), bound(area.Y+area.H+margin)
	rough := entry{left: float32(left), top: float32(top), right: float32(right), bottom: float32(bottom)}
	left, top = bound(left-g.largest), bound(top-g.largest)

	size, stride := int64(g.mask)+1, int64(g.stride)
	columns, rows := g.line(right)-g.line(left)+1, min(g.line(bottom)-g.line(top)+1, size)
	if whole := (rows-1)*stride + columns; columns >= stride || whole > size { // the rows would share buckets
		columns, rows = min(whole, size), 1
	}
	for first := g.bucket(left, top); rows > 0; rows, first = rows-1, first+g.stride {
		head, tail := g.run(first, uint32(columns))
		for _, part := range [2][]entry{head, tail} {
			for i := range part {
				if rough.near(&part[i]) != 0 {
					visit(part[i].slot)
				}
			}
		}
	}
}
