package worldfile

import (
	"image"

	"github.com/copra-kit/copra/texture"
)

// coverage says which pixels of an image count as land: a bit for each, in only
// the rows that a bake samples. Rows are numbered from the top.
type coverage [][]uint64

func (c coverage) has(x, row int) bool { return c[row][x>>6]>>(x&63)&1 != 0 }

// newCoverage returns clear bits for the wanted rows.
func newCoverage(width int, wanted []bool) coverage {
	c := make(coverage, len(wanted))
	for row := range c {
		if wanted[row] {
			c[row] = make([]uint64, (width+63)/64)
		}
	}
	return c
}

// set takes a row's bits from every stride-th byte of alpha, if the row is wanted.
func (c coverage) set(row int, alpha []byte, stride int, threshold uint8) {
	words := c[row]
	if words == nil {
		return
	}
	for x, i := 0, 0; i < len(alpha); x, i = x+1, i+stride {
		words[x>>6] |= (uint64(threshold) - uint64(alpha[i])) >> 63 << (x & 63)
	}
}

// readCoverage decodes the wanted rows of an image of the given size.
func readCoverage(name string, data []byte, size image.Point, wanted []bool, threshold uint8, opts *texture.Options) (coverage, error) {
	c := newCoverage(size.X, wanted)
	if scanPNG(data, size, func(row int, alpha []byte) { c.set(row, alpha, 1, threshold) }) {
		return c, nil
	}
	// Any other kind of image, and a broken PNG, whose fault the full decoder names.
	img, err := texture.Decode(name, data, opts)
	if err != nil {
		return nil, err
	}
	return coverageOf(img, size, wanted, threshold), nil
}

func coverageOf(img *texture.Image, size image.Point, wanted []bool, threshold uint8) coverage {
	c, pixels := newCoverage(size.X, wanted), img.Stored()
	for row := range min(size.Y, pixels.Rect.Dy()) {
		c.set(row, pixels.Pix[row*pixels.Stride:][3:4*min(size.X, pixels.Rect.Dx())], 4, threshold)
	}
	return c
}
