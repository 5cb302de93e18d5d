package texture

import (
	"image"
	"image/color"
	"slices"
)

// Dither is a way of spreading rounding errors over neighbouring pixels. Its
// values are TexturePacker's names, in lower case. The zero value means NoDither.
type Dither string

// The dithers. Those ending in Alpha dither the alpha channel too. The last
// three are meant for a palette: Floyd-Steinberg at 1/4, 5/8 and full strength.
const (
	NoDither            Dither = "none"
	FloydSteinberg      Dither = "floydsteinberg"
	FloydSteinbergAlpha Dither = "floydsteinbergalpha"
	Atkinson            Dither = "atkinson"
	AtkinsonAlpha       Dither = "atkinsonalpha"
	PaletteLow          Dither = "pngquantlow"
	PaletteMedium       Dither = "pngquantmedium"
	PaletteHigh         Dither = "pngquanthigh"
)

func (d Dither) known() bool {
	return slices.Contains([]Dither{"", NoDither, FloydSteinberg, FloydSteinbergAlpha, Atkinson, AtkinsonAlpha, PaletteLow, PaletteMedium, PaletteHigh}, d)
}

// share is the sixteenths of an error that go to the pixel at (dx, dy).
type share struct{ dx, dy, sixteenths int }

func (d Dither) kernel() []share {
	switch d {
	case "", NoDither:
		return nil
	case Atkinson, AtkinsonAlpha:
		return []share{{1, 0, 2}, {2, 0, 2}, {-1, 1, 2}, {0, 1, 2}, {1, 1, 2}, {0, 2, 2}}
	}
	return []share{{1, 0, 7}, {-1, 1, 3}, {0, 1, 5}, {1, 1, 1}}
}

// strength is the eighths of an error that are passed on.
func (d Dither) strength() int {
	switch d {
	case "", NoDither:
		return 0
	case PaletteLow:
		return 2
	case PaletteMedium:
		return 5
	}
	return 8
}

// Reduce changes img in place to what an uncompressed pixel format can hold,
// and does nothing for other formats. A format without alpha lays the picture
// over black. Otherwise clear pixels stay clear, and premultiplied ones stay
// premultiplied. Pixels that the format holds already are never changed.
func Reduce(img *image.NRGBA, format PixelFormat, dither Dither) {
	l, ok := layouts[format]
	if !ok {
		return
	}
	if l.bits[3] == 0 {
		flatten(img, color.NRGBA{})
	}
	switch format {
	case A8:
		eachPixel(img, func(p []byte) { p[0], p[1], p[2] = 0, 0, 0 })
	case I8, AI88:
		eachPixel(img, func(p []byte) {
			grey := uint8((299*int(p[0]) + 587*int(p[1]) + 114*int(p[2]) + 500) / 1000)
			p[0], p[1], p[2] = grey, grey, grey
		})
	case RGBA4444, RGBA5551, RGB565, RGB555:
		newRounder(l, dither).round(img)
	}
}

func eachPixel(img *image.NRGBA, change func(p []byte)) {
	for y := range img.Rect.Dy() {
		for p := row(img, y); len(p) >= 4; p = p[4:] {
			change(p[:4])
		}
	}
}

func flatten(img *image.NRGBA, background color.NRGBA) {
	eachPixel(img, func(p []byte) {
		if a := int(p[3]); a != 255 {
			for c, under := range [3]uint8{background.R, background.G, background.B} {
				p[c] = uint8((int(p[c])*a + int(under)*(255-a) + 127) / 255)
			}
			p[3] = 255
		}
	})
}

// rounder takes samples to fewer bits.
type rounder struct {
	// nearest widens by repeating bits, so that the engine's shift recovers the value.
	nearest [4][256]uint8
	// held marks those samples and the ones that decoding gives, which may differ by 1.
	held               [4][256]bool
	kernel             []share
	strength, channels int
	owed               [3][][4]int // the errors, times 128, for this row and the next two
}

func newRounder(l layout, dither Dither) *rounder {
	r := &rounder{kernel: dither.kernel(), strength: dither.strength(), channels: 3}
	if dither == FloydSteinbergAlpha || dither == AtkinsonAlpha {
		r.channels = 4
	}
	for c, bits := range l.bits {
		if bits == 0 {
			bits = 8
		}
		for v := range uint32(256) {
			q := narrow(v, bits)
			for shift := uint8(0); shift < 8; shift += bits {
				r.nearest[c][v] |= uint8(q << (8 - bits) >> shift)
			}
			r.held[c][v] = v == uint32(r.nearest[c][v]) || v == widen(q, bits)
		}
	}
	return r
}

func (r *rounder) round(img *image.NRGBA) {
	for i := range r.owed {
		r.owed[i] = make([][4]int, img.Rect.Dx()+3)
	}
	for y := range img.Rect.Dy() {
		for x, p := 1, row(img, y); len(p) >= 4; x, p = x+1, p[4:] {
			if !r.held[0][p[0]] || !r.held[1][p[1]] || !r.held[2][p[2]] || !r.held[3][p[3]] {
				r.roundPixel(p[:4], x)
			}
		}
		clear(r.owed[0])
		r.owed = [3][][4]int{r.owed[1], r.owed[2], r.owed[0]}
	}
}

func (r *rounder) roundPixel(p []byte, x int) {
	premultiplied := max(p[0], p[1], p[2]) <= p[3]
	for c, v := range p {
		// A solid pixel must not turn translucent, nor a clear one visible.
		if r.kernel == nil || c >= r.channels || p[3] == 0 || c == 3 && v == 255 {
			p[c] = r.nearest[c][v]
			continue
		}
		want := min(max(int(v)+(r.owed[0][x][c]+64)>>7, 0), 255)
		p[c] = r.nearest[c][want]
		for _, s := range r.kernel {
			r.owed[s.dy][x+s.dx][c] += (want - int(p[c])) * s.sixteenths * r.strength
		}
	}
	if premultiplied {
		p[0], p[1], p[2] = min(p[0], p[3]), min(p[1], p[3]), min(p[2], p[3])
	}
}
