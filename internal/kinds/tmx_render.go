package kinds

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/tmx"
)

func (a *tmxAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	if !a.isMap() {
		return nil, diag.Unsupportedf(a.file.Pos(), "unsupported-map", "a tileset is drawn through a map; render a map or the tileset's image")
	}
	if opts.Grid {
		return RenderWorld(a.file, opts)
	}
	view, imagesErr := tmx.NewView(a.file.FS, a.m, a.file.tmxOptions())
	a.problems, view.NoParallax, view.Time = view.Warnings, true, opts.Time
	cells, background := cmp.Or(opts.Window, framedCells(a.m)), opts.Background
	if background == nil && a.m.Background.A != 0 {
		background = a.m.Background
	}
	area := a.m.Box(cells)
	if opts.Window.Empty() {
		area = withLayerOffsets(a.m, area)
	}
	canvas, camera, err := frameArea(a.file, area, opts, background)
	if err != nil {
		return nil, err
	}
	p := picture.Picture{Caption: fmt.Sprintf("%s, %d×%d cells", a.m.Orientation, cells.Dx(), cells.Dy())}
	frames, delay := 1, 1/cmp.Or(opts.FPS, 10)
	if opts.Motion == Moving {
		const mostBytes, longestLoop = 1 << 29, 60
		seconds := cmp.Or(opts.Time, min(tmxLoop(a.m), longestLoop))
		view.Time, frames = 0, int(max(1, min(seconds/delay+0.5, float64(mostBytes/len(canvas.Pix)))))
		p.Delays = slices.Repeat([]float64{delay}, frames)
	}
	const cellsPerBand = 1 << 17
	bands := 1 + float64(cells.Dx())*float64(cells.Dy())/cellsPerBand
	for range frames {
		frame := &image.RGBA{Pix: slices.Clone(canvas.Pix), Stride: canvas.Stride, Rect: canvas.Rect}
		drawInBands(frame, view, camera, int(min(bands, 256)))
		view.Step(delay)
		p.Frames = append(p.Frames, frame)
	}
	return []picture.Picture{p}, imagesErr
}

// framedCells is what Tiled's own pictures show: of an infinite map, whole chunks.
func framedCells(m *tmx.Map) image.Rectangle {
	const low = 15
	cells := m.Cells()
	if m.Infinite {
		cells = image.Rect(cells.Min.X&^low, cells.Min.Y&^low, (cells.Max.X+low)&^low, (cells.Max.Y+low)&^low)
	}
	return cells
}

// drawInBands draws a strip at a time, since one list for all of a large map would take gigabytes.
func drawInBands(frame *image.RGBA, view *tmx.View, camera render.Camera, bands int) {
	var list render.List
	height := frame.Rect.Dy()
	for i := range bands {
		top, bottom := height*i/bands, height*(i+1)/bands
		if top == bottom {
			continue
		}
		strip := camera
		strip.Size.Y = float64(bottom - top)
		strip.Center.Y += float64(top+bottom-height) / 2 / camera.Zoom
		list.Reset()
		view.Draw(&list, strip)
		soft.Draw(&image.RGBA{Pix: frame.Pix[top*frame.Stride:], Stride: frame.Stride, Rect: image.Rect(0, 0, frame.Rect.Dx(), bottom-top)}, &list)
	}
}

// withLayerOffsets widens a map's area so that no layer is shifted out of the picture.
func withLayerOffsets(m *tmx.Map, area geom.Rect) geom.Rect {
	whole := area
	for _, layer := range m.Leaves() {
		offset := layer.Look().Offset
		outward := func(v float64) float64 { return math.Copysign(math.Ceil(math.Abs(v)), v) }
		whole = whole.Union(area.Add(geom.V(outward(offset.X), outward(offset.Y))))
	}
	return whole
}

// tmxLoop returns the seconds of the longest tile animation.
func tmxLoop(m *tmx.Map) (longest float64) {
	for _, set := range m.Tilesets {
		for _, tile := range set.Tiles {
			total := 0.0
			for _, frame := range tile.Animation {
				total += frame.Duration
			}
			longest = max(longest, total)
		}
	}
	return longest
}
