package kinds

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

const (
	worldPictureSide = 1280
	mostWorldPixels  = 1 << 27
	// mostChunksDrawn is the most that a picture loads. A wider one is an overview
	// in the legend's colours, where markers and a grid would only be noise.
	mostChunksDrawn = 1024
)

// RenderWorld draws any file that a world can come from, as a world.
func RenderWorld(f *File, opts RenderOptions) ([]picture.Picture, error) {
	w, err := LoadWorld(f)
	if err != nil {
		return nil, err
	}
	defer w.Close()
	pictures, err := w.Render(opts)
	return pictures, cmp.Or(err, w.problems.Err())
}

// Render draws the whole world or a window of it, with the collision grid if asked.
func (w *World) Render(opts RenderOptions) ([]picture.Picture, error) {
	if !w.bake() {
		return nil, nil
	}
	area, err := w.window(opts.Window)
	if err != nil {
		return nil, err
	}
	view := area.Rect(w.info.CellSize)
	zoom := worldZoom(view.Size(), opts)
	size := geom.V(max(math.Round(view.W*zoom), 1), max(math.Round(view.H*zoom), 1))
	if size.X*size.Y > mostWorldPixels {
		return nil, diag.Errorf(w.file.Pos(), "too-large", "the picture would be %.0f×%.0f; choose a smaller --scale or --window", size.X, size.Y)
	}
	img := picture.Canvas(image.Pt(int(size.X), int(size.Y)), opts.Background)
	if opts.Background == nil {
		picture.Backdrop(img, img.Rect, w.info.Legend.Type(0).Color)
	}
	err = w.paint(img, area, render.Camera{Center: view.Center(), Size: size, Zoom: zoom}, opts.Grid)
	if err != nil {
		return nil, err
	}
	w.problems = append(w.problems, w.Level.Problems()...)
	return []picture.Picture{picture.Still(img, fmt.Sprintf("%d×%d cells", area.W, area.H))}, nil
}

// window turns the file's own cells into the world's.
func (w *World) window(cells image.Rectangle) (world.Area, error) {
	if cells.Empty() {
		if w.info.Bounds.Empty() {
			return world.Area{}, diag.Errorf(w.file.Pos(), "empty", "the world holds nothing to draw")
		}
		return w.whole(), nil
	}
	if max(cells.Max.X, cells.Max.Y) >= math.MaxInt32 || cells.Min.Y == math.MinInt32 {
		return world.Area{}, diag.Errorf(w.file.Pos(), "out-of-range", "the window passes the last cell")
	}
	first, last := w.Level.FromFile(world.Cell{Y: int32(cells.Min.Y)}), w.Level.FromFile(world.Cell{Y: int32(cells.Max.Y - 1)})
	return world.Area{X: int32(cells.Min.X), Y: min(first.Y, last.Y), W: int32(cells.Dx()), H: int32(cells.Dy())}, nil
}

// whole returns the bounds, unless a stray plant would shrink the land to a dot.
func (w *World) whole() world.Area {
	var pictures geom.Rect
	for _, art := range w.info.Art {
		pictures = pictures.Union(art.Rect)
	}
	all := w.info.Bounds.Rect(w.info.CellSize)
	if pictures.Empty() || max(all.W, all.H) <= 4*max(pictures.W, pictures.H) {
		return w.info.Bounds
	}
	w.problems = append(w.problems, diag.Notef(w.file.Pos(), "", "plants far from every land are left out of the picture"))
	low, high := world.CellAt(pictures.Min(), w.info.CellSize), world.CellAt(pictures.Max(), w.info.CellSize)
	return world.Area{X: low.X, Y: low.Y, W: high.X - low.X + 1, H: high.Y - low.Y + 1}
}

// worldZoom fits the view into the size asked for. Left to itself it never enlarges.
func worldZoom(view geom.Vec, opts RenderOptions) float64 {
	switch {
	case opts.Scale > 0:
		return opts.Scale
	case opts.Size != image.Point{}:
		return min(float64(opts.Size.X)/view.X, float64(opts.Size.Y)/view.Y)
	default:
		return min(worldPictureSide/max(view.X, view.Y), 1)
	}
}

func (w *World) paint(img *image.RGBA, area world.Area, camera render.Camera, grid bool) error {
	level := w.Level
	detailed := (int64(area.W)/world.ChunkSize+1)*(int64(area.H)/world.ChunkSize+1) <= mostChunksDrawn
	if detailed {
		for at := range area.Chunks() {
			if _, err := level.World.Load(at); err != nil {
				return err
			}
		}
	} else if grid {
		w.problems = append(w.problems, diag.Notef(w.file.Pos(), "", "the grid is left out at this size; choose a --window of up to about 2000×2000 cells"))
	}
	var list render.List
	if w.hasPictures() {
		level.DrawLand(&list, camera)
	} else {
		cells, err := level.World.Overview(area, img.Rect.Size())
		if err != nil {
			return err
		}
		draw.Draw(img, img.Rect, cells, image.Point{}, draw.Over)
	}
	if detailed {
		level.Painter.DrawEntities(&list, camera)
	}
	level.DrawOverhead(&list, camera)
	if detailed && grid {
		level.Painter.DrawGrid(&list, camera)
		// Again, so that they lie over the grid, and so that a map's shapes show too.
		for _, e := range level.World.Entities(nil, area.Rect(w.info.CellSize)) {
			level.Painter.DrawMarker(&list, camera, e)
		}
	}
	soft.Draw(img, &list)
	return nil
}

// hasPictures is false too for a pack that was moved away from its land images.
func (w *World) hasPictures() bool {
	if w.Level.Format == worldfile.Pack {
		return len(w.Summary().Textures) > 0
	}
	return w.Level.Format == worldfile.TMX || len(w.info.Art) > 0
}
