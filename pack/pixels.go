package pack

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/copra-kit/copra/atlas"
)

// Pixels are only ever copied as bytes here: image/draw would premultiply them and change soft edges.

// span returns the bytes of columns x0 to x1 of a row.
func span(img *image.NRGBA, x0, x1, y int) []byte {
	return img.Pix[img.PixOffset(x0, y):][:4*(x1-x0)]
}

func row(img *image.NRGBA, y int) []byte { return span(img, img.Rect.Min.X, img.Rect.Max.X, y) }

func pixel(img *image.NRGBA, x, y int) *[4]byte { return (*[4]byte)(img.Pix[img.PixOffset(x, y):]) }

// movedTo returns the same pixels with their top-left corner at a point.
func movedTo(img *image.NRGBA, at image.Point) *image.NRGBA {
	return &image.NRGBA{Pix: img.Pix, Stride: img.Stride, Rect: image.Rectangle{at, at.Add(img.Rect.Size())}}
}

// blit copies the pixels that both images have.
func blit(dst, src *image.NRGBA) {
	r := dst.Rect.Intersect(src.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		copy(span(dst, r.Min.X, r.Max.X, y), span(src, r.Min.X, r.Max.X, y))
	}
}

// blitVisible is blit without the clear pixels.
func blitVisible(dst, src *image.NRGBA) {
	r := dst.Rect.Intersect(src.Rect)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if p := pixel(src, x, y); p[3] != 0 {
				*pixel(dst, x, y) = *p
			}
		}
	}
}

// cropped returns a copy of part of an image, clear where it reaches outside.
func cropped(img *image.NRGBA, r image.Rectangle) *image.NRGBA {
	part := image.NewNRGBA(r)
	blit(part, img)
	return part
}

// visibleBox returns the least rectangle around the pixels whose alpha reaches threshold.
func visibleBox(img *image.NRGBA, threshold uint8) (box image.Rectangle) {
	if img.Rect.Empty() {
		return box
	}
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		pix := row(img, y)
		left, right := 0, len(pix)
		for left < right && pix[left+3] < threshold {
			left += 4
		}
		for left < right && pix[right-1] < threshold {
			right -= 4
		}
		box = box.Union(image.Rect(img.Rect.Min.X+left/4, y, img.Rect.Min.X+right/4, y+1))
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	return box
}

// clearHidden makes clear pixels black. Like the functions below, it takes an image without spare stride.
func clearHidden(img *image.NRGBA) {
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		if p[3] == 0 {
			binary.LittleEndian.PutUint32(p, 0)
		}
	}
}

func samePixels(a, b *image.NRGBA) bool {
	return a.Rect.Size() == b.Rect.Size() && bytes.Equal(a.Pix, b.Pix)
}

// flatten lays the image over an opaque 0xRRGGBB colour.
func flatten(img *image.NRGBA, background int) {
	behind := [3]int{background >> 16, background >> 8 & 0xff, background & 0xff}
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		for c, under := range behind {
			p[c] = uint8((int(p[c])*int(p[3]) + under*(255-int(p[3])) + 127) / 255)
		}
		p[3] = 255
	}
}

// capColour keeps premultiplied colour from passing its alpha, as dithering can make it do.
func capColour(img *image.NRGBA) {
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		p[0], p[1], p[2] = min(p[0], p[3]), min(p[1], p[3]), min(p[2], p[3])
	}
}

// turned returns an image as it lies on the sheet.
func turned(img *image.NRGBA, rotation atlas.Rotation) *image.NRGBA {
	for range rotation {
		w, h := img.Rect.Dx(), img.Rect.Dy()
		out := image.NewNRGBA(image.Rect(0, 0, h, w))
		for v := range h {
			for u := range w {
				*pixel(out, h-1-v, u) = [4]byte(img.Pix[v*img.Stride+4*u:])
			}
		}
		img = out
	}
	return img
}

// extrude repeats the outermost pixels of r outward, as far as the image reaches.
func extrude(img *image.NRGBA, r image.Rectangle, by int) {
	r = r.Intersect(img.Rect)
	if by == 0 || r.Empty() {
		return
	}
	outer := r.Inset(-by).Intersect(img.Rect)
	for y := outer.Min.Y; y < outer.Max.Y; y++ {
		from := min(max(y, r.Min.Y), r.Max.Y-1)
		copy(span(img, r.Min.X, r.Max.X, y), span(img, r.Min.X, r.Max.X, from))
		for x := outer.Min.X; x < r.Min.X; x++ {
			*pixel(img, x, y) = *pixel(img, r.Min.X, from)
		}
		for x := r.Max.X; x < outer.Max.X; x++ {
			*pixel(img, x, y) = *pixel(img, r.Max.X-1, from)
		}
	}
}
