package quantize

import (
	"encoding/binary"
	"image"
	"math"
)

// finder looks up the nearest of a set of centres. Neighbouring pixels are
// alike, so it starts from its last answer.
type finder struct {
	centres []point
	around  [][]neighbour // for each centre, all of them, nearest first
	last    int
}

// neighbour is a centre that is at least so far away.
type neighbour struct{ index, distance int32 }

func newFinder(centres []point) *finder {
	f := &finder{centres: centres, around: make([][]neighbour, len(centres))}
	for i, centre := range centres {
		f.around[i] = neighbours(centre, centres)
	}
	return f
}

// neighbours sorts by counting whole distances. A comparison sort here would be most of the time of a GIF.
func neighbours(of point, centres []point) []neighbour {
	var roots [256]int32
	var starts [2*255 + 2]int32
	for i, centre := range centres {
		roots[i] = int32(math.Sqrt(float64(of.distance(centre))))
		starts[roots[i]+1]++
	}
	for i := 1; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	sorted := make([]neighbour, len(centres))
	for i, root := range roots[:len(centres)] {
		sorted[starts[root]] = neighbour{int32(i), root * root}
		starts[root]++
	}
	return sorted
}

func (f *finder) find(p point) int {
	best := p.distance(f.centres[f.last])
	reach := 4 * best // a centre twice as far from the guess as p is cannot be nearer to p
	for _, n := range f.around[f.last] {
		if n.distance >= reach {
			break
		}
		if d := p.distance(f.centres[n.index]); d < best {
			best, f.last = d, int(n.index)
		}
	}
	return f.last
}

// remapPlainly is remap without dithering, where a run of one colour needs one search.
func remapPlainly(dst *image.Paletted, img *image.NRGBA, nearest *finder, first int) {
	var last uint32
	for y := range img.Rect.Dy() {
		for x, p := 0, row(img, y); len(p) >= 4; x, p = x+1, p[4:] {
			if p[3] == 0 {
				continue
			}
			if word := binary.LittleEndian.Uint32(p); word != last {
				last = word
				nearest.find(premultiplied(p))
			}
			dst.Pix[y*dst.Stride+x] = uint8(first + nearest.last)
		}
	}
}

// remap gives each visible pixel its entry, counted from first, and passes
// strength sixteenths of its error on as Floyd and Steinberg do.
func remap(dst *image.Paletted, img *image.NRGBA, nearest *finder, first int, strength int32) {
	const most = 32 // a larger error is an edge, and would only speckle
	width := img.Rect.Dx()
	owed, below := make([]point, width+2), make([]point, width+2)
	for y := range img.Rect.Dy() {
		for x, p := 0, row(img, y); x < width; x, p = x+1, p[4:] {
			if p[3] == 0 {
				continue
			}
			want := premultiplied(p)
			for c := range want {
				if c < 3 || p[3] != 255 {
					want[c] = min(max(want[c]+owed[x+1][c]/256, 0), 255)
				}
			}
			index := nearest.find(want)
			dst.Pix[y*dst.Stride+x] = uint8(first + index)
			for c := range want {
				e := min(max(want[c]-nearest.centres[index][c], -most), most) * strength
				owed[x+2][c] += 7 * e
				below[x][c] += 3 * e
				below[x+1][c] += 5 * e
				below[x+2][c] += e
			}
		}
		owed, below = below, owed
		clear(below)
	}
}
