package studio

import (
	"image"
	"math"
	"time"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
)

const (
	overviewTileSide = 128 // texels
	maxOverviewTiles = 1024
	maxOverviewLevel = 23
	// overviewTime is how long one answer may spend on new tiles, so that a huge world fills in while the user pans.
	overviewTime = 120 * time.Millisecond
)

// overview draws a world of any size in its legend's colours, from tiles of about a texel a pixel.
type overview struct {
	tiles map[overviewTile]*render.Texture
}

// overviewTile has one texel for each square of 1<<level cells.
type overviewTile struct{ level, x, y int32 }

func (t overviewTile) area() world.Area {
	side := int32(overviewTileSide) << t.level
	return world.Area{X: t.x * side, Y: t.y * side, W: side, H: side}
}

// draw reports whether tiles are still missing. A coarser one stands in for each, if there is one.
func (o *overview) draw(list *render.List, w *world.World, camera render.Camera) (pending bool, err error) {
	if o.tiles == nil || len(o.tiles) > maxOverviewTiles {
		o.tiles = map[overviewTile]*render.Texture{}
	}
	view, _ := camera.View()
	cell := w.CellSize()
	if view = common(view, w.Bounds().Rect(cell)); view.Empty() {
		return false, nil
	}
	level := int32(min(max(math.Ceil(-math.Log2(camera.Zoom*min(cell.X, cell.Y))), 0), maxOverviewLevel))
	size := cell.Scale(float64(int(overviewTileSide) << level))
	first, last := world.CellAt(view.Min(), size), world.CellAt(view.Max(), size)
	deadline := time.Now().Add(overviewTime)
	for y := first.Y; y <= last.Y; y++ {
		for x := first.X; x <= last.X; x++ {
			tile := overviewTile{level, x, y}
			part := common(view, tile.area().Rect(cell))
			if part.Empty() {
				continue
			}
			if o.tiles[tile] == nil && time.Now().Before(deadline) {
				img, err := w.Overview(tile.area(), image.Pt(overviewTileSide, overviewTileSide))
				if err != nil {
					return false, err
				}
				o.tiles[tile] = render.NewTexture(img)
			}
			pending = pending || o.tiles[tile] == nil
			o.drawPart(list, tile, part, cell, camera)
		}
	}
	return pending, nil
}

// drawPart draws the pixels of the world that part covers, from tile or the finest one over it.
func (o *overview) drawPart(list *render.List, tile overviewTile, part geom.Rect, cell geom.Vec, camera render.Camera) {
	for ; tile.level <= maxOverviewLevel; tile = (overviewTile{tile.level + 1, tile.x >> 1, tile.y >> 1}) {
		if t := o.tiles[tile]; t != nil {
			whole := tile.area().Rect(cell)
			texel := whole.Size().Scale(1.0 / overviewTileSide)
			texels := geom.R((part.X-whole.X)/texel.X, (part.Y-whole.Y)/texel.Y, part.W/texel.X, part.H/texel.Y)
			list.Image(t, texels, geom.Place(part.Min(), 0, texel).Then(camera.Transform()), render.Style{Filter: render.Nearest})
			return
		}
	}
}
