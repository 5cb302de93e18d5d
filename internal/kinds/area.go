package kinds

import (
	"image"
	"image/color"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

func rectOfSize(size image.Point) geom.Rect { return geom.R(0, 0, float64(size.X), float64(size.Y)) }

// frameArea returns a canvas and a camera that show an area at the scale or
// size asked for. Left to itself it shrinks a very large one.
func frameArea(f *File, area geom.Rect, opts RenderOptions, background color.Color) (*image.RGBA, render.Camera, error) {
	const usualSide, mostPixels = 4096, 1 << 28
	zoom := opts.Scale
	switch {
	case area.Empty():
		return nil, render.Camera{}, diag.Errorf(f.Pos(), "empty", "the file holds nothing to draw")
	case zoom > 0:
	case opts.Size != image.Point{}:
		zoom = min(float64(opts.Size.X)/area.W, float64(opts.Size.Y)/area.H)
	default:
		zoom = min(1, usualSide/max(area.W, area.H))
	}
	size := geom.V(max(1, math.Round(area.W*zoom)), max(1, math.Round(area.H*zoom)))
	if size.X*size.Y > mostPixels {
		return nil, render.Camera{}, diag.Errorf(f.Pos(), "too-large", "the picture would be %.0fx%.0f; choose a smaller scale", size.X, size.Y)
	}
	return picture.Canvas(image.Pt(int(size.X), int(size.Y)), background), render.Camera{Center: area.Center(), Size: size, Zoom: zoom}, nil
}

// drawScaled keeps enlarged pixels sharp.
func drawScaled(canvas, img *image.RGBA, camera render.Camera) {
	var list render.List
	var style render.Style
	if camera.Zoom > 1 {
		style.Filter = render.Nearest
	}
	list.Image(render.NewTexture(img), rectOfSize(img.Rect.Size()), camera.Transform(), style)
	soft.Draw(canvas, &list)
}
