package pack

import (
	"image"
	"math"

	"github.com/copra-kit/copra/geom"
)

// Weights are integers, so that every processor gives the same pixels.
const weightOne = 1 << 14

// tap is one source pixel's share in a scaled pixel.
type tap struct{ at, weight int }

func scaledSize(size image.Point, scale float64) image.Point {
	return image.Pt(max(1, round(float64(size.X)*scale)), max(1, round(float64(size.Y)*scale)))
}

// resample returns an image of the given size, each pixel of which spans step
// source pixels. Whatever lies past the source is clear.
func resample(src *image.NRGBA, size image.Point, step geom.Vec, nearest bool) *image.NRGBA {
	if step == geom.V(1, 1) {
		return cropped(src, image.Rectangle{Max: size})
	}
	across, down := taps(size.X, src.Rect.Dx(), step.X, nearest), taps(size.Y, src.Rect.Dy(), step.Y, nearest)
	dst := image.NewNRGBA(image.Rectangle{Max: size})
	line := make([][4]int, src.Rect.Dx()) // one scaled row at the source's width, premultiplied
	for y, rows := range down {
		clear(line)
		for _, t := range rows {
			for x, p := 0, row(src, t.at); len(p) >= 4; x, p = x+1, p[4:] {
				a, sum := int(p[3])*t.weight, &line[x]
				sum[0], sum[1], sum[2], sum[3] = sum[0]+int(p[0])*a, sum[1]+int(p[1])*a, sum[2]+int(p[2])*a, sum[3]+a
			}
		}
		for x, columns := range across {
			*pixel(dst, x, y) = blend(line, columns)
		}
	}
	return dst
}

func blend(line [][4]int, columns []tap) (out [4]byte) {
	var sum [4]int64
	for _, t := range columns {
		for c, v := range line[t.at] {
			sum[c] += int64(v) * int64(t.weight)
		}
	}
	const whole = weightOne * weightOne
	if out[3] = uint8((sum[3] + whole/2) / whole); out[3] != 0 {
		for c := range 3 {
			out[c] = uint8((sum[c] + sum[3]/2) / sum[3])
		}
	}
	return out
}

// taps lists what each of n scaled pixels is made of: the nearest source pixel,
// the area that it covers when shrinking, or the two beside it when enlarging.
func taps(n, length int, step float64, nearest bool) [][]tap {
	all := make([][]tap, n)
	for i := range all {
		from := float64(float64(i) * step)
		centre := from + float64(step/2)
		switch {
		case !nearest && step >= 1:
			upTo := func(x int) int { return round(min(max((float64(x)-from)/step, 0), 1) * weightOne) }
			for x := int(from); x < length && upTo(x) < weightOne; x++ {
				all[i] = append(all[i], tap{x, upTo(x+1) - upTo(x)})
			}
		case centre >= float64(length):
		case nearest:
			all[i] = []tap{{int(centre), weightOne}}
		default:
			left := int(math.Floor(centre - 0.5))
			weight := round((centre - 0.5 - float64(left)) * weightOne)
			all[i] = []tap{{max(left, 0), weightOne - weight}, {min(left+1, length-1), weight}}
		}
	}
	return all
}
