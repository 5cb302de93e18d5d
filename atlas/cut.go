package atlas

import (
	"image"

	"github.com/copra-kit/copra/internal/pixel"
	"github.com/copra-kit/copra/texture"
)

// Cut returns a frame's source image, SourceW×SourceH: upright, untrimmed, with
// straight alpha, and clear outside its mesh. Pixels are copied, never blended.
// Whatever lies outside the page is clear, as is all of a page that was not read.
func (s *Sheet) Cut(f *Frame) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, f.SourceW, f.SourceH))
	s.CutInto(img, f)
	return img
}

// CutInto is [Sheet.Cut] into a clear image of the caller's, whose bounds choose
// the part of the source: [Frame.TrimRect] gives the trimmed sprite.
func (s *Sheet) CutInto(dst *image.NRGBA, f *Frame) {
	if f.Page < 0 || f.Page >= len(s.Pages) || s.Pages[f.Page].Pixels == nil {
		return
	}
	page, isPremultiplied := storedBytes(s.Pages[f.Page].Pixels)
	area := f.TrimRect().Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := dst.Pix[dst.PixOffset(area.Min.X, y):][:4*area.Dx()]
		f.copyRow(row, page, area.Min.X-f.TrimX, y-f.TrimY)
		if isPremultiplied {
			pixel.Unpremultiply(row, row)
		}
	}
	if f.Mesh != nil {
		f.Mesh.mask(dst, area)
	}
}

// storedBytes returns an image's R, G, B, A bytes without converting their alpha.
func storedBytes(img image.Image) (stored *image.NRGBA, isPremultiplied bool) {
	if rgba, ok := img.(*image.RGBA); ok {
		return (*image.NRGBA)(rgba), true
	}
	return texture.Straight(img), false
}

// copyRow fills row with the upright pixels from column i of row j onwards.
func (f *Frame) copyRow(row []byte, page *image.NRGBA, i, j int) {
	at, step := f.texel(i, j), f.texel(i+1, j).Sub(f.texel(i, j))
	last := at.Add(step.Mul(len(row)/4 - 1))
	if f.Rotation == Upright && at.In(page.Rect) && last.In(page.Rect) {
		copy(row, page.Pix[page.PixOffset(at.X, at.Y):])
		return
	}
	for ; len(row) >= 4; row, at = row[4:], at.Add(step) {
		if at.In(page.Rect) {
			*(*[4]byte)(row) = [4]byte(page.Pix[page.PixOffset(at.X, at.Y):])
		}
	}
}

// texel returns the page's pixel that holds the upright pixel (i, j).
func (f *Frame) texel(i, j int) image.Point {
	switch f.Rotation {
	case Clockwise:
		return image.Pt(f.X+f.H-1-j, f.Y+i)
	case UpsideDown:
		return image.Pt(f.X+f.W-1-i, f.Y+f.H-1-j)
	case CounterClockwise:
		return image.Pt(f.X+j, f.Y+f.W-1-i)
	}
	return image.Pt(f.X+i, f.Y+j)
}
