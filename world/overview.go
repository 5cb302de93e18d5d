package world

import (
	"cmp"
	"image"

	"github.com/copra-kit/copra/internal/parallel"
)

// Overview returns a picture of the given size that shows an area in the
// legend's colours, one sampled cell a pixel. It reads the chunks that it needs,
// on every core, and keeps none, so the area may be the whole of any world.
func (w *World) Overview(area Area, size image.Point) (*image.RGBA, error) {
	img := image.NewRGBA(image.Rect(0, 0, max(size.X, 0), max(size.Y, 0)))
	columns, rows := samples(area.X, area.W, size.X), samples(area.Y, area.H, size.Y)
	var tops []int // the first pixel row of each row of chunks
	for top := 0; top < len(rows); top = chunkEnd(rows, top) {
		tops = append(tops, top)
	}
	errs := make([]error, len(tops))
	parallel.Each(len(tops), func(i int) { errs[i] = w.overviewBand(img, columns, rows, tops[i]) })
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	return img, nil
}

func (w *World) overviewBand(img *image.RGBA, columns, rows []int32, top int) error {
	colors, bottom := shader{legend: w.Legend()}, chunkEnd(rows, top)
	for left, right := 0, 0; left < len(columns); left = right {
		right = chunkEnd(columns, left)
		chunk, err := w.Peek(Cell{columns[left], rows[top]}.Chunk())
		if err != nil {
			return err
		}
		for y := top; y < bottom; y++ {
			for x := left; x < right; x++ {
				img.SetRGBA(x, y, colors.of(chunk.At(Cell{columns[x], rows[y]}.Offset())))
			}
		}
	}
	return nil
}

// samples returns the cell under the middle of each of n pixels.
func samples(first, cells int32, n int) []int32 {
	all := make([]int32, max(n, 0))
	for i := range all {
		all[i] = first + int32((2*int64(i)+1)*int64(cells)/(2*int64(n)))
	}
	return all
}

// chunkEnd returns the first sample after start that is in another chunk.
func chunkEnd(samples []int32, start int) int {
	end := start
	for end < len(samples) && samples[end]>>chunkShift == samples[start]>>chunkShift {
		end++
	}
	return end
}
