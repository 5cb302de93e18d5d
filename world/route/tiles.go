package route

import (
	"math"

	"github.com/copra-kit/copra/world"
)

// keptTiles is how many tiles may outlive a search.
const keptTiles = 256

// sources are the chunks that a mask is made from: its own, and for a large
// agent those to the right, below, and below right.
type sources [4]*world.Chunk

// tile is a chunk as one search sees it.
type tile struct {
	// lines has the blocked cells by row, then by column, so that both can be scanned a word at a time.
	lines   [2]world.Mask
	beside  [2][2]*tile // by axis: before, after
	at      world.ChunkPos
	search  uint64 // the search that last checked it against the terrain
	sources sources
	// nodes gives each cell's node. It is never cleared: an entry counts only if that node names the cell.
	nodes *[world.ChunkSize * world.ChunkSize]uint32
}

// tiles holds search state by chunk touched, whatever the size of the world.
type tiles struct {
	read       func(world.ChunkPos) *world.Chunk
	size       int
	all        map[world.ChunkPos]*tile
	search     uint64
	touched    int
	metUnknown bool
}

func (ts *tiles) begin() {
	if ts.all == nil || len(ts.all) > keptTiles {
		ts.all = map[world.ChunkPos]*tile{}
	}
	ts.search, ts.touched, ts.metUnknown = ts.search+1, 0, false
}

func (ts *tiles) get(at world.ChunkPos) *tile {
	t := ts.all[at]
	if t != nil && t.search == ts.search {
		return t
	}
	from, known := ts.sources(at)
	if t == nil || t.sources != from {
		if t == nil {
			t = &tile{at: at}
			ts.all[at] = t
		}
		t.sources, t.lines[0] = from, blockedFor(ts.size, from)
		t.lines[1] = transposed(t.lines[0])
	}
	t.search, t.beside = ts.search, [2][2]*tile{}
	ts.touched, ts.metUnknown = ts.touched+1, ts.metUnknown || !known
	return t
}

func (ts *tiles) sources(at world.ChunkPos) (from sources, known bool) {
	known = true
	for i := range int32(len(from)) {
		if i == 0 || ts.size > 1 {
			if at := (world.ChunkPos{X: at.X + i&1, Y: at.Y + i>>1}); inRange(at) {
				from[i] = ts.read(at)
			}
			known = known && from[i] != nil
		}
	}
	return from, known
}

func inRange(at world.ChunkPos) bool {
	return min(at.X, at.Y) >= math.MinInt32/world.ChunkSize && max(at.X, at.Y) <= math.MaxInt32/world.ChunkSize
}

// next returns the tile before (side 0) or after (side 1) t along an axis.
func (ts *tiles) next(t *tile, axis, side int) *tile {
	if next := t.beside[axis&1][side&1]; next != nil {
		return next
	}
	return ts.link(t, axis, side)
}

func (ts *tiles) link(t *tile, axis, side int) *tile {
	at, step := t.at, int32(2*side-1)
	if axis == 0 {
		at.X += step
	} else {
		at.Y += step
	}
	t.beside[axis][side] = ts.get(at)
	return t.beside[axis][side]
}

// place is a cell of a tile.
type place struct {
	tile *tile
	x, y int32 // from 0 to 63
}

func (ts *tiles) place(c world.Cell) place { return place{ts.get(c.Chunk()), c.X & 63, c.Y & 63} }

func (p place) cell() world.Cell { return world.Cell{X: p.tile.at.X<<6 | p.x, Y: p.tile.at.Y<<6 | p.y} }

func (p place) blocked() bool { return p.tile.lines[0][p.y&63]>>(p.x&63)&1 != 0 }

// step returns a neighbouring place.
func (ts *tiles) step(p place, dx, dy int32) place {
	p.x += dx
	p.y += dy
	if uint32(p.x|p.y) > 63 {
		return ts.cross(p)
	}
	return p
}

func (ts *tiles) cross(p place) place {
	if uint32(p.x) > 63 {
		p.tile = ts.next(p.tile, 0, int(p.x>>6+1)/2)
	}
	if uint32(p.y) > 63 {
		p.tile = ts.next(p.tile, 1, int(p.y>>6+1)/2)
	}
	return place{p.tile, p.x & 63, p.y & 63}
}

func solidRow(chunk *world.Chunk, y int) uint64 {
	if chunk == nil {
		return math.MaxUint64
	}
	return chunk.Solid()[y&63]
}

// blockedFor returns the cells on which the top-left corner of a square agent cannot stand.
func blockedFor(size int, from sources) (blocked world.Mask) {
	var wide [2 * world.ChunkSize]uint64
	for y := range world.ChunkSize + size - 1 {
		own, right := solidRow(from[y>>6*2], y), solidRow(from[y>>6*2+1], y)
		for x := range size {
			wide[y] |= own>>x | right<<(64-x)
		}
	}
	for y := range blocked {
		for _, row := range wide[y : y+size] {
			blocked[y] |= row
		}
	}
	return blocked
}

// transposed swaps ever smaller blocks across the diagonal.
func transposed(m world.Mask) world.Mask {
	for width, low := 32, uint64(math.MaxUint32); width > 0; width, low = width/2, low^low<<(width/2) {
		for y := 0; y < 64; y = (y + width + 1) &^ width {
			swap := (m[y]>>width ^ m[y+width]) & low
			m[y] ^= swap << width
			m[y+width] ^= swap
		}
	}
	return m
}
