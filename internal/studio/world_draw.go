package studio

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

// Past these, a view leaves out the grid and the entities, and a map's tiles give way to its cells' colours.
const (
	maxChunksAcross  = 48
	maxEntitiesDrawn = 20_000
	maxTilesDrawn    = 400_000
	// smallestFigure is the size on the screen below which a marker shows more.
	smallestFigure = 2
)

type worldDrawArgs struct {
	drawArgs
	Grid, Plants bool
	Selection    []piece
}

// worldFrame is what the page is told with a picture.
type worldFrame struct {
	// Detailed says that the grid and the entities could be drawn, and Pending that more of the overview is to come.
	Detailed bool `json:"detailed"`
	Pending  bool `json:"pending"`
	Chunks   int  `json:"chunks"`
	// Plants are the index, type, x and y of those in view, as the file has them.
	Plants    [][4]int32   `json:"plants"`
	Selection []shownPiece `json:"selection"`
	Problems  []problem    `json:"problems"`
}

func onWorldDraw(c *call, w *openWorld, args worldDrawArgs) (any, error) {
	camera, frame := args.camera(), worldFrame{Plants: [][4]int32{}, Selection: w.showPieces(args.Selection)}
	view, _ := camera.View()
	var err error
	if frame.Detailed, err = w.stream(view); err != nil {
		return nil, err
	}
	w.list.Reset()
	pictured := w.hasPictures(view)
	if pictured {
		w.DrawLand(&w.list, camera)
	} else if frame.Pending, err = w.overview.draw(&w.list, w.World, camera); err != nil {
		return nil, err
	}
	if frame.Detailed && args.Plants {
		near := view.Grow(256)
		if frame.Detailed = len(w.World.Entities(nil, near)) <= maxEntitiesDrawn; frame.Detailed {
			w.Painter.DrawEntities(&w.list, camera)
			frame.Plants = w.plantsIn(near)
		}
	}
	if pictured {
		w.DrawOverhead(&w.list, camera)
	}
	if frame.Detailed && args.Grid {
		w.Painter.DrawGrid(&w.list, camera)
	}
	frame.Chunks, frame.Problems = w.World.Stats().Chunks, problemsOf(w.Problems())
	return c.frames(&args.drawArgs).add(&w.list, frame), nil
}

// stream loads the chunks in view, or from far away those of the world itself. It reports false if they are too many.
func (w *openWorld) stream(view geom.Rect) (bool, error) {
	most := w.World.CellSize().Scale(world.ChunkSize * maxChunksAcross)
	for _, area := range []geom.Rect{view, common(view, w.bounds())} {
		if area.W <= most.X && area.H <= most.Y {
			w.World.Look(render.Camera{Center: area.Center(), Size: area.Size()})
			return true, w.World.Settle()
		}
	}
	return false, nil
}

func common(a, b geom.Rect) geom.Rect {
	x, y := max(a.X, b.X), max(a.Y, b.Y)
	return geom.R(x, y, max(min(a.Max().X, b.Max().X)-x, 0), max(min(a.Max().Y, b.Max().Y)-y, 0))
}

func (w *openWorld) hasPictures(view geom.Rect) bool {
	if w.Format != worldfile.TMX {
		return len(w.World.Info().Art) > 0 && !w.artMissing
	}
	seen, cell := common(view, w.bounds()), w.World.CellSize()
	return seen.W/cell.X*seen.H/cell.Y <= maxTilesDrawn
}

func (w *openWorld) drawEntity(list *render.List, camera render.Camera, e world.Entity) {
	if f := w.cast.figures[e.Kind]; f != nil && math.Max(f.body.W, f.body.H)*camera.Zoom >= smallestFigure {
		f.draw(list, geom.Translate(e.Position).Then(camera.Transform()))
	} else {
		w.DrawEntity(list, camera, e)
	}
}

func (w *openWorld) plantsIn(area geom.Rect) [][4]int32 {
	plants := [][4]int32{}
	if w.Plants != nil {
		for i, plant := range w.Plants.Items() {
			if area.Contains(plant.Position()) {
				plants = append(plants, [4]int32{int32(i), int32(plant.Type), plant.X, plant.Y})
			}
		}
	}
	return plants
}

// The answer is the cell under a point, on the file's own axes, and its type.
func onWorldProbe(_ *call, w *openWorld, at point) (any, error) {
	cell := world.CellAt(geom.Vec(at), w.World.CellSize())
	chunk, err := w.World.Peek(cell.Chunk())
	if err != nil {
		return nil, err
	}
	named := w.ToFile(cell)
	return map[string]any{"x": named.X, "y": named.Y, "type": chunk.At(cell.Offset())}, nil
}
