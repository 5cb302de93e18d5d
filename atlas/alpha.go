package atlas

import (
	"image"
	"image/draw"
)

// premultiplied returns img with its colour multiplied by alpha, and img itself if it already is.
func premultiplied(img image.Image) *image.RGBA {
	if rgba, ok := img.(*image.RGBA); ok {
		return rgba
	}
	rgba := image.NewRGBA(img.Bounds())
	draw.Draw(rgba, rgba.Rect, img, rgba.Rect.Min, draw.Src)
	return rgba
}

// unpremultiply turns premultiplied R, G, B, A bytes into straight ones, in place.
func unpremultiply(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		if a := uint32(pix[3]); a != 0 && a != 255 {
			for c := range 3 {
				pix[c] = uint8(min(255, (uint32(pix[c])*255+a/2)/a))
			}
		}
	}
}

// couldBePremultiplied reports whether no colour channel is above its alpha.
func couldBePremultiplied(pix []byte) bool {
	for ; len(pix) >= 4; pix = pix[4:] {
		if max(pix[0], pix[1], pix[2]) > pix[3] {
			return false
		}
	}
	return true
}
