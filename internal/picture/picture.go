// Package picture makes the previews that people look at: stills and moving
// pictures, their backdrops and captions, and a page that shows many.
package picture

import (
	"errors"
	"image"
	"image/color"
	"image/draw"

	"github.com/copra-kit/copra/texture"
)

// Picture is a still or a moving picture.
type Picture struct {
	// Name tells apart several pictures of one file. It is empty for the only one.
	Name string
	// Caption says what the picture holds, such as "20 frames, 512×256".
	Caption string
	// Frames are all of one size; a still has one.
	Frames []image.Image
	// Delays are the seconds that each frame shows. Nil makes it a still.
	Delays []float64
}

// Still returns the picture of one image.
func Still(img image.Image, caption string) Picture {
	return Picture{Caption: caption, Frames: []image.Image{img}}
}

// Moving reports whether the picture is an animation.
func (p Picture) Moving() bool { return len(p.Delays) > 0 }

var errNoFrames = errors.New("the picture has no frames")

// PNG encodes the first frame.
func (p Picture) PNG() ([]byte, error) {
	if len(p.Frames) == 0 {
		return nil, errNoFrames
	}
	return texture.Encode(p.Frames[0], nil)
}

// The colours that previews share.
var (
	Paper    = color.RGBA{0x1e, 0x22, 0x2b, 0xff}
	Ink      = color.RGBA{0xe6, 0xe9, 0xef, 0xff}
	FaintInk = color.RGBA{0x98, 0xa1, 0xb3, 0xff}
)

// Slate is a plain backdrop against which both dark and light lettering shows.
var Slate color.Color = color.RGBA{0x55, 0x5c, 0x6b, 0xff}

// MaxPixels is the largest picture that a preview may be.
const MaxPixels = 1 << 26

// Canvas returns an image filled with background, or with a checkerboard if that is nil.
func Canvas(size image.Point, background color.Color) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	Backdrop(img, img.Rect, background)
	return img
}

// Backdrop fills r with background or, if that is nil, with a mid-grey
// checkerboard against which both dark and light art shows.
func Backdrop(dst *image.RGBA, r image.Rectangle, background color.Color) {
	if background != nil {
		draw.Draw(dst, r, image.NewUniform(background), image.Point{}, draw.Src)
		return
	}
	const square = 8
	shades := [2]color.RGBA{{0x55, 0x5c, 0x6b, 0xff}, {0x5f, 0x67, 0x77, 0xff}}
	area := r.Intersect(dst.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			dst.SetRGBA(x, y, shades[((x-r.Min.X)/square+(y-r.Min.Y)/square)%2])
		}
	}
}
