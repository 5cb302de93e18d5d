package world

import (
	"cmp"
	"image"
	"iter"
	"math"

	"github.com/copra-kit/copra/geom"
)

// span is a rectangle of chunks that holds both its corners.
type span struct{ low, high ChunkPos }

const lastChunk = math.MaxInt32 >> chunkShift

var noChunks = span{high: ChunkPos{-1, -1}}

// Chunks returns the places of the chunks that a touches, row by row.
func (a Area) Chunks() iter.Seq[ChunkPos] { return a.chunks().all }

func (a Area) chunks() span {
	if a.Empty() {
		return noChunks
	}
	last := func(start, n int32) int32 { return int32(min(int64(start)+int64(n)-1, math.MaxInt32)) }
	return span{Cell{a.X, a.Y}.Chunk(), Cell{last(a.X, a.W), last(a.Y, a.H)}.Chunk()}
}

// within returns the part of a that lies in a chunk, in the chunk's columns and rows.
func (a Area) within(at ChunkPos) image.Rectangle {
	origin := at.Origin()
	x, y := int64(a.X)-int64(origin.X), int64(a.Y)-int64(origin.Y)
	clamp := func(v int64) int { return int(min(max(v, 0), ChunkSize)) }
	r := image.Rectangle{Min: image.Pt(clamp(x), clamp(y)), Max: image.Pt(clamp(x+int64(a.W)), clamp(y+int64(a.H)))}
	if r.Empty() {
		return image.Rectangle{}
	}
	return r
}

// Union returns the smallest area that holds a and b, cut short if it would be
// wider than an Area can be. An empty one is left out.
func (a Area) Union(b Area) Area {
	if a.Empty() {
		return b
	}
	if b.Empty() {
		return a
	}
	join := func(p, pn, q, qn int32) (start, n int32) {
		end := max(int64(p)+int64(pn), int64(q)+int64(qn))
		return min(p, q), int32(min(end-int64(min(p, q)), math.MaxInt32))
	}
	a.X, a.W = join(a.X, a.W, b.X, b.W)
	a.Y, a.H = join(a.Y, a.H, b.Y, b.H)
	return a
}

// Area returns the chunk's cells.
func (p ChunkPos) Area() Area {
	return Area{p.X << chunkShift, p.Y << chunkShift, ChunkSize, ChunkSize}
}

func spanOf(r geom.Rect, cellSize geom.Vec) span {
	return span{CellAt(r.Min(), cellSize).Chunk(), CellAt(r.Max(), cellSize).Chunk()}
}

func (s span) contains(p ChunkPos) bool {
	return p.X >= s.low.X && p.X <= s.high.X && p.Y >= s.low.Y && p.Y <= s.high.Y
}

func (s span) count() int64 {
	return int64(max(s.high.X-s.low.X+1, 0)) * int64(max(s.high.Y-s.low.Y+1, 0))
}

func (s span) grow(n int32) span { return s.intersect(s, n) }

// intersect returns what s and t share, widened by a margin and kept to the range of chunks.
func (s span) intersect(t span, margin int32) span {
	low := func(a, b int32) int32 { return max(max(a, b)-margin, -lastChunk-1) }
	high := func(a, b int32) int32 { return min(min(a, b)+margin, lastChunk) }
	return span{
		ChunkPos{low(s.low.X, t.low.X), low(s.low.Y, t.low.Y)},
		ChunkPos{high(s.high.X, t.high.X), high(s.high.Y, t.high.Y)},
	}
}

func (s span) all(yield func(ChunkPos) bool) {
	for y := s.low.Y; y <= s.high.Y; y++ {
		for x := s.low.X; x <= s.high.X; x++ {
			if !yield(ChunkPos{x, y}) {
				return
			}
		}
	}
}

func rowOrder(a, b ChunkPos) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// A region is 32 × 32 chunks: the unit in which packs and saves index them.
type region struct{ X, Y int32 }

const (
	regionShift  = 5
	regionSide   = 1 << regionShift
	regionChunks = regionSide * regionSide
)

func (p ChunkPos) region() region { return region{p.X >> regionShift, p.Y >> regionShift} }

func (p ChunkPos) slot() int { return int(p.Y&(regionSide-1)<<regionShift | p.X&(regionSide-1)) }

func (r region) chunk(slot int) ChunkPos {
	return ChunkPos{r.X<<regionShift | int32(slot%regionSide), r.Y<<regionShift | int32(slot/regionSide)}
}

func regionOrder(a, b region) int { return rowOrder(ChunkPos(a), ChunkPos(b)) }
