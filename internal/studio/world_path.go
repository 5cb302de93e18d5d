package studio

import (
	"context"
	"time"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

// maxPathTime ends a search, during which the document answers nothing else.
const maxPathTime = 5 * time.Second

type shownPath struct {
	// Status is route.Status's, or "solid" when an end is on solid land.
	Status  string `json:"status"`
	Optimal bool   `json:"optimal"`
	// Points are the agent's middle at each turn, in pixels. Length is in cells.
	Points []point `json:"points"`
	Length float64 `json:"length"`
	Cost   float64 `json:"cost"`
}

// From and To are where the middle of an agent stands that is Size cells square.
func onWorldPath(c *call, w *openWorld, args struct {
	From, To    point
	Size        int
	IgnoreCosts bool
},
) (any, error) {
	size, cell := min(max(args.Size, 1), world.ChunkSize), w.World.CellSize()
	toMiddle := cell.Scale(float64(size-1) / 2)
	cornerOf := func(p point) world.Cell { return world.CellAt(geom.Vec(p).Sub(toMiddle), cell) }
	ctx, cancel := context.WithTimeout(c.ctx, maxPathTime)
	defer cancel()
	finder := route.NewFinder(w.World, &route.Options{Size: size, IgnoreCosts: args.IgnoreCosts})
	path, optimal, err := finder.FindAnywhere(ctx, cornerOf(args.From), cornerOf(args.To))
	if err != nil {
		return nil, err
	}
	shown := shownPath{Status: path.Status.String(), Optimal: optimal, Cost: path.Cost, Points: []point{}}
	if path.Status != route.Found {
		if w.blocked(cornerOf(args.From), size) || w.blocked(cornerOf(args.To), size) {
			shown.Status = "solid"
		}
		return shown, nil
	}
	for i, corner := range path.Corners {
		shown.Points = append(shown.Points, point(corner.Rect(cell).Center().Add(toMiddle)))
		before := path.Corners[max(i-1, 0)]
		shown.Length += geom.V(float64(corner.X-before.X), float64(corner.Y-before.Y)).Len()
	}
	return shown, nil
}

// blocked reports whether a square of cells holds a solid one.
func (w *openWorld) blocked(corner world.Cell, size int) bool {
	for i := range size * size {
		cell := world.Cell{X: corner.X + int32(i%size), Y: corner.Y + int32(i/size)}
		if chunk, err := w.World.Load(cell.Chunk()); err == nil && w.World.Legend().Solid(chunk.At(cell.Offset())) {
			return true
		}
	}
	return false
}
