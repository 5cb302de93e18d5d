package atlas

import (
	"image"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Frame is one sprite of a sheet. Lengths are texture pixels and y points down.
//
// The source is the image that the artist drew. The packer trimmed it to W×H,
// perhaps turned it, and put it on a page.
type Frame struct {
	Name string
	// Aliases are more names for the same frame.
	Aliases []string
	// Page is an index into [Sheet.Pages].
	Page int
	// X and Y are the top-left corner on the page.
	X, Y int
	// W and H are the trimmed size, upright whatever the rotation.
	W, H int
	// Rotation is how the packer turned the pixels.
	Rotation Rotation
	// SourceW and SourceH are the size before trimming.
	SourceW, SourceH int
	// TrimX and TrimY are where the trimmed pixels lie in the source.
	TrimX, TrimY int
	// Shift is how far from TrimX, TrimY the engine draws them. It is zero
	// unless the packer rounded an offset that should have ended in .5.
	Shift geom.Vec

	// Anchor is a fraction of the source size from its top-left corner. If it is
	// nil, a sprite that shows the frame keeps its own.
	Anchor *geom.Vec
	// Mesh is the polygon that holds the visible pixels, or nil for the whole rectangle.
	Mesh *Mesh
	// NinePatch says how the frame stretches, or is nil if it stretches evenly.
	NinePatch *NinePatch
	// Duration is Aseprite's time for the frame, in seconds.
	Duration float64
	// Indexed says that Name ends in "_N", and that a .atlas file keeps N as its index.
	Indexed bool

	// Texture is what the frame is drawn from. It is nil until [Sheet.MakeTextures].
	Texture *render.Texture
	// ContentScale is texture pixels per world pixel: 2 for an -hd sheet. Zero means 1.
	ContentScale float64

	origin origin
}

// Rotation is how a frame's pixels were turned when they were packed.
type Rotation uint8

// The rotations, in clockwise quarter turns.
const (
	Upright          Rotation = iota
	Clockwise                 // cocos, TexturePacker JSON and Starling
	UpsideDown                // Spine only
	CounterClockwise          // libGDX and Spine
)

// Mesh is the triangles that cover a frame's visible pixels.
type Mesh struct {
	// Vertices are points in the source, and UV the same points on the page.
	Vertices, UV []image.Point
	// Triangles are indices into both, three to a triangle.
	Triangles []int
}

// NinePatch divides a frame into corners that keep their size, and edges and a
// centre that stretch. Its rectangles are in source pixels.
type NinePatch struct {
	Center image.Rectangle
	// Content is where text or children belong. It is empty if the file does not say.
	Content image.Rectangle
	// Marked says that the outermost pixels are the markers of a .9.png image.
	// The rectangles count them, and they are never drawn.
	Marked bool
}

// Pos returns where the frame stands in its data file.
func (f *Frame) Pos() diag.Pos { return posOf(f.origin) }

// Footprint returns the rectangle that the frame covers on its page.
func (f *Frame) Footprint() image.Rectangle {
	if f.Rotation == Clockwise || f.Rotation == CounterClockwise {
		return image.Rect(f.X, f.Y, f.X+f.H, f.Y+f.W)
	}
	return image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H)
}

// TrimRect returns the rectangle that the frame covers in its source.
func (f *Frame) TrimRect() image.Rectangle {
	return image.Rect(f.TrimX, f.TrimY, f.TrimX+f.W, f.TrimY+f.H)
}

// Trimmed reports whether the frame covers anything other than its whole source.
func (f *Frame) Trimmed() bool { return f.TrimRect() != image.Rect(0, 0, f.SourceW, f.SourceH) }

// Offset returns cocos's offset: the trimmed rectangle's centre minus the
// source's centre, with y up.
func (f *Frame) Offset() geom.Vec {
	return geom.V(
		float64(f.TrimX)+f.Shift.X+float64(f.W-f.SourceW)/2,
		float64(f.SourceH-f.H)/2-float64(f.TrimY)-f.Shift.Y)
}

// toPage returns where a point of the upright trimmed rectangle lies on the page.
func (f *Frame) toPage(i, j float64) (u, v float64) {
	x, y, w, h := float64(f.X), float64(f.Y), float64(f.W), float64(f.H)
	switch f.Rotation {
	case Clockwise:
		return x + h - j, y + i
	case UpsideDown:
		return x + w - i, y + h - j
	case CounterClockwise:
		return x + j, y + w - i
	}
	return x + i, y + j
}
