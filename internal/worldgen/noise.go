package worldgen

import "github.com/copra-kit/copra/world"

// patch is heights at one level of detail. The spare rows and columns let a
// refinement write whole pairs.
type patch [world.ChunkSize + 4][world.ChunkSize + 4]int32

// levels is how often the detail doubles; the widest features are 512 cells across.
const levels = 9

// noise returns the heights of the chunk whose corner is x, y. Each level is the
// one above smoothed to twice the detail, plus weaker noise of its own. That
// costs little more than the last level alone, where summing octaves would cost all ten.
func (g *generator) noise(scratch *[2]patch, x, y int32) *patch {
	amplitudes := [levels + 1]int32{0, 260, 480, 900, 1700, 3000, 5000, 8000, 12500, 18000}
	type window struct{ x, y, n int32 }
	var windows [levels + 1]window
	windows[0] = window{x, y, world.ChunkSize}
	for i, w := range windows[:levels] {
		windows[i+1] = window{w.x >> 1, w.y >> 1, w.n/2 + 2}
	}
	coarse, fine := &scratch[0], &scratch[1]
	for level := levels; level > 0; level-- {
		w, next := windows[level], windows[level-1]
		for row := range w.n {
			g.roughen(coarse[row][:w.n], level, w.x, w.y+row, amplitudes[level])
		}
		refine(fine, coarse, next.x&1, next.y&1, next.n)
		coarse, fine = fine, coarse
	}
	return coarse
}

func (g *generator) roughen(row []int32, level int, x, y, amplitude int32) {
	start := scramble(scramble(g.seed+uint64(level)<<56)+uint64(y)) + uint64(x)
	for i := range row {
		row[i] += int32(int16(scramble(start+uint64(i)))) * amplitude >> 15
	}
}

// refine sets n × n of fine by cutting coarse's corners (Chaikin's rule), which
// tends to a smooth surface. The skips drop the first new column or row.
func refine(fine, coarse *patch, skipX, skipY, n int32) {
	var wide [len(fine)]int32
	for y := range n {
		near, far := &coarse[(y+skipY)/2], &coarse[(y+skipY)/2+1]
		if (y+skipY)&1 == 1 {
			near, far = far, near
		}
		left := 3*near[0] + far[0]
		for x := range (n + skipX + 1) / 2 {
			right := 3*near[x+1] + far[x+1]
			wide[2*x], wide[2*x+1] = (3*left+right)>>4, (left+3*right)>>4
			left = right
		}
		copy(fine[y][:n], wide[skipX:])
	}
}

func scramble(v uint64) uint64 {
	v *= 0x9e3779b97f4a7c15
	v = (v ^ v>>32) * 0xd6e8feb86659fd93
	return v ^ v>>32
}
