package quantize

import (
	"cmp"
	"image"
	"slices"
)

// finder looks up the nearest of a set of centres. Neighbouring pixels are
// alike, so it starts from its last answer.
type finder struct {
	centres []point
	around  [][]neighbour // for each centre, all of them, nearest first
	last    int
}

type neighbour struct{ index, distance int32 }

func newFinder(centres []point) *finder {
	f := &finder{centres: centres, around: make([][]neighbour, len(centres))}
	for i, centre := range centres {
		for j, other := range centres {
			f.around[i] = append(f.around[i], neighbour{int32(j), centre.distance(other)})
		}
		slices.SortFunc(f.around[i], func(a, b neighbour) int {
			return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.index, b.index))
		})
	}
	return f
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
