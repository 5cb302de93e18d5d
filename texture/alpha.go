package texture

import (
	"image"
	"image/color"
	"image/draw"

	"github.com/copra-kit/copra/internal/pixel"
)

// Stored returns the samples as stored, whether or not they are premultiplied.
// It shares memory with Pixels.
func (m *Image) Stored() *image.NRGBA {
	if p, ok := m.Pixels.(*image.RGBA); ok {
		return (*image.NRGBA)(p)
	}
	return Straight(m.Pixels)
}

// Straight returns the picture with straight alpha: Pixels itself if it is
// stored so, and else a copy.
func (m *Image) Straight() *image.NRGBA { return Straight(m.Pixels) }

// Premultiplied returns the picture with premultiplied alpha: Pixels itself if
// it is stored so, and else a copy.
func (m *Image) Premultiplied() *image.RGBA { return Premultiplied(m.Pixels) }

// LooksPremultiplied reports whether no pixel has a colour channel above its
// alpha. That holds for every premultiplied picture, and for few others that
// have soft edges.
func (m *Image) LooksPremultiplied() bool {
	stored := m.Stored()
	for y := range stored.Rect.Dy() {
		for p := row(stored, y); len(p) >= 4; p = p[4:] {
			if a := p[3]; a != 255 && (p[0] > a || p[1] > a || p[2] > a) {
				return false
			}
		}
	}
	return true
}

// SetPremultiplied overrides what the file declares. No sample changes: only
// Info.Premultiplied and the type of Pixels do.
func (m *Image) SetPremultiplied(premultiplied bool) {
	stored := m.Stored()
	m.Info.Premultiplied, m.Pixels = premultiplied, stored
	if premultiplied {
		m.Pixels = (*image.RGBA)(stored)
	}
}

// Straight returns any image with straight alpha, without the loss that
// image/draw causes at low alpha. An *image.NRGBA is returned as it is.
func Straight(src image.Image) *image.NRGBA {
	if dst, ok := src.(*image.NRGBA); ok {
		return dst
	}
	dst := image.NewNRGBA(src.Bounds())
	switch src := src.(type) {
	case *image.RGBA:
		for y := range dst.Rect.Dy() {
			pixel.Unpremultiply(row(dst, y), row((*image.NRGBA)(src), y))
		}
	case *image.YCbCr, *image.Gray, *image.CMYK: // opaque, so the fast paths of image/draw lose nothing
		draw.Draw((*image.RGBA)(dst), dst.Rect, src, dst.Rect.Min, draw.Src)
	default:
		for y := dst.Rect.Min.Y; y < dst.Rect.Max.Y; y++ {
			for x := dst.Rect.Min.X; x < dst.Rect.Max.X; x++ {
				dst.SetNRGBA(x, y, straightColor(src.At(x, y)))
			}
		}
	}
	return dst
}

func straightColor(c color.Color) color.NRGBA {
	if c, ok := c.(color.NRGBA64); ok {
		return color.NRGBA{uint8(c.R >> 8), uint8(c.G >> 8), uint8(c.B >> 8), uint8(c.A >> 8)}
	}
	return color.NRGBAModel.Convert(c).(color.NRGBA)
}

// Premultiplied returns any image with premultiplied alpha, rounding to the
// nearest value. An *image.RGBA is returned as it is.
func Premultiplied(src image.Image) *image.RGBA {
	if dst, ok := src.(*image.RGBA); ok {
		return dst
	}
	straight := Straight(src)
	dst := image.NewNRGBA(straight.Rect)
	for y := range dst.Rect.Dy() {
		premultiply(row(dst, y), row(straight, y))
	}
	return (*image.RGBA)(dst)
}

func premultiply(dst, src []byte) {
	copy(dst, src)
	for p := dst; len(p) >= 4; p = p[4:] {
		if a := uint32(p[3]); a != 255 {
			p[0] = uint8((uint32(p[0])*a + 127) / 255)
			p[1] = uint8((uint32(p[1])*a + 127) / 255)
			p[2] = uint8((uint32(p[2])*a + 127) / 255)
		}
	}
}

// row returns the bytes of the y-th row from the top of m's bounds.
func row(m *image.NRGBA, y int) []byte {
	if m.Rect.Dx() == 0 {
		return nil
	}
	return m.Pix[y*m.Stride:][:4*m.Rect.Dx()]
}
