package render

import (
	"image"
	"image/draw"
	"sync/atomic"
)

// Texture is texels as a GPU would hold them. They never change: a reload
// makes a new Texture and releases the old one. Back ends know a texture by its
// address and keep their own copy until it is released or collected.
type Texture struct {
	pix           []byte
	size          image.Point
	premultiplied bool
	released      atomic.Bool
}

// NewTexture returns a texture of img, which must not change afterwards. An
// [*image.NRGBA] gives straight texels, and any other image premultiplied ones.
// Prefer premultiplied: they filter without fringes and blend onto a clear target.
func NewTexture(img image.Image) *Texture {
	t := &Texture{size: img.Bounds().Size(), premultiplied: true}
	switch img := img.(type) {
	case *image.NRGBA:
		t.pix, t.premultiplied = tightRows(img.Pix, img.Stride, t.size), false
	case *image.RGBA:
		t.pix = tightRows(img.Pix, img.Stride, t.size)
	default:
		rgba := image.NewRGBA(image.Rectangle{Max: t.size})
		draw.Draw(rgba, rgba.Rect, img, img.Bounds().Min, draw.Src)
		t.pix = rgba.Pix
	}
	return t
}

func tightRows(pix []byte, stride int, size image.Point) []byte {
	row := 4 * size.X
	if stride == row {
		return pix[:row*size.Y]
	}
	tight := make([]byte, 0, row*size.Y)
	for y := range size.Y {
		tight = append(tight, pix[y*stride:][:row]...)
	}
	return tight
}

// Size returns the width and height in texels.
func (t *Texture) Size() image.Point { return t.size }

// Pix returns the texels as R, G, B, A bytes, top row first. Do not change them.
func (t *Texture) Pix() []byte { return t.pix }

// Premultiplied reports whether the colour channels are already multiplied by alpha.
func (t *Texture) Premultiplied() bool { return t.premultiplied }

// Release tells back ends to free their copies. A list that still holds the
// texture draws correctly, at the cost of another upload.
func (t *Texture) Release() { t.released.Store(true) }

// Released reports whether Release was called.
func (t *Texture) Released() bool { return t.released.Load() }
