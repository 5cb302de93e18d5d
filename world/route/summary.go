package route

import (
	"encoding/binary"
	"math/bits"

	"github.com/copra-kit/copra/world"
)

// summary is a chunk's part of the graph that plans search: its commonest open
// land in two bytes, then three bytes for each run of open cells on its border.
// Two runs are joined inside the chunk if they have the same area.
type summary []byte

// run is open cells along one side of a chunk.
type run struct {
	side        int // 2*axis + (0 for the low side, 1 for the high): left, right, top, bottom
	first, last int32
	area        uint8
}

func (s summary) land() world.Land { return world.Land(binary.LittleEndian.Uint16(s)) }

func (s summary) runs() int { return (len(s) - 2) / 3 }

func (s summary) run(i int) run {
	b := s[2+3*i:]
	return run{int(b[0] >> 6), int32(b[0] & 63), int32(b[1] & 63), b[2]}
}

func (s summary) valid() bool { return len(s)%3 == 2 }

// sideCell returns the cell at some distance along a side, as an offset in the chunk.
func sideCell(side int, along int32) (x, y int32) {
	if side < 2 {
		return int32(side) * 63, along
	}
	return along, int32(side-2) * 63
}

// Summarize returns what [Finder.Plan] needs to know of a chunk, usually in 14
// to 40 bytes. Give it to the baker, and plans need not read the chunks' cells.
func Summarize(chunk *world.Chunk) []byte { return summarize(chunk.Solid(), chunk) }

func summarize(blocked *world.Mask, chunk *world.Chunk) summary {
	s := summary(binary.LittleEndian.AppendUint16(make([]byte, 0, 32), uint16(commonestOpenLand(chunk))))
	open := borders(blocked)
	for side := range open {
		open[side] = ^open[side]
	}
	var area uint8 // a border has room for 126
	for side := range open {
		for ; open[side] != 0; area++ {
			x, y := sideCell(side, int32(bits.TrailingZeros64(open[side])))
			reached := flood(blocked, x, y)
			for met, cells := range borders(&reached) {
				open[met] &^= cells
				for cells != 0 {
					first := bits.TrailingZeros64(cells)
					end := first + bits.TrailingZeros64(^(cells >> first))
					s = append(s, byte(met<<6|first), byte(end-1), area)
					cells = cells >> end << end
				}
			}
		}
	}
	return s
}

// borders returns the four sides of a mask.
func borders(m *world.Mask) (sides [4]uint64) {
	for y, row := range m {
		sides[0] |= row & 1 << y
		sides[1] |= row >> 63 << y
	}
	sides[2], sides[3] = m[0], m[63]
	return sides
}

// flood returns the cells joined to an open one. A diagonal step needs both
// cells beside it, so straight steps alone reach them all.
func flood(blocked *world.Mask, x, y int32) (reached world.Mask) {
	reached[y] = spread(1<<x, ^blocked[y])
	for pending := uint64(1) << y; pending != 0; {
		from := bits.TrailingZeros64(pending)
		pending &= pending - 1
		for _, to := range [2]int{max(from-1, 0), min(from+1, 63)} {
			if seeds := reached[from] &^ blocked[to] &^ reached[to]; seeds != 0 {
				reached[to] |= spread(seeds, ^blocked[to])
				pending |= 1 << to
			}
		}
	}
	return reached
}

// spread fills the runs of open that hold a seed. A carry runs to the end of a run of ones.
func spread(seeds, open uint64) uint64 {
	upward := func(seeds, open uint64) uint64 { return ((open+seeds)^open)&open | seeds }
	return upward(seeds, open) | bits.Reverse64(upward(bits.Reverse64(seeds), bits.Reverse64(open)))
}

// commonestOpenLand judges by a sample of sixteen cells, and failing that takes any open one.
func commonestOpenLand(chunk *world.Chunk) (best world.Land) {
	if chunk == nil {
		return 0
	}
	if land, uniform := chunk.Uniform(); uniform {
		return land
	}
	counts := make(map[world.Land]int, 8)
	for i := range 16 {
		if x, y := i%4*16+8, i/4*16+8; chunk.Solid()[y]>>x&1 == 0 {
			land := chunk.At(x, y)
			if counts[land]++; counts[land] > counts[best] {
				best = land
			}
		}
	}
	for y := 0; y < world.ChunkSize && len(counts) == 0; y++ {
		if open := ^chunk.Solid()[y]; open != 0 {
			return chunk.At(bits.TrailingZeros64(open), y)
		}
	}
	return best
}
