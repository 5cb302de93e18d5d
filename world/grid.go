package world

import (
	"math"
	"math/bits"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// DrawGrid draws the collision grid of the loaded chunks: solid cells in red, a
// line wherever two lands meet and, close up, the border of every cell.
func (p *Painter) DrawGrid(list *render.List, camera render.Camera) {
	m, size := camera.Transform(), p.world.CellSize()
	zoom := math.Hypot(m.A, m.B)
	pixel := geom.V(1/(zoom*size.X), 1/(zoom*size.Y)) // of the target, in cells
	p.eachChunk(camera, func(r *resident, toTarget geom.Affine) {
		drawSolids(list, r.chunk, toTarget)
		if max(pixel.X, pixel.Y) <= 1.0/6 {
			faint := render.Style{Tint: render.RGBA(0, 0, 0, 0.16)}
			for i := range ChunkSize {
				list.Fill(geom.R(float64(i), 0, pixel.X, ChunkSize), toTarget, faint)
				list.Fill(geom.R(0, float64(i), ChunkSize, pixel.Y), toTarget, faint)
			}
		}
		if max(pixel.X, pixel.Y) <= 1.0/2 {
			p.drawBorders(list, r, pixel, toTarget)
		}
	})
}

func drawSolids(list *render.List, chunk *Chunk, toTarget geom.Affine) {
	red := render.Style{Tint: render.RGBA(1, 0.15, 0.1, 0.35)}
	for y := 0; y < ChunkSize; {
		row, height := chunk.solid[y], 1
		for y+height < ChunkSize && chunk.solid[y+height] == row {
			height++
		}
		for row != 0 {
			x := bits.TrailingZeros64(row)
			list.Fill(geom.R(float64(x), float64(y), float64(bits.TrailingZeros64(^(row>>x))), float64(height)), toTarget, red)
			row &= row + 1<<x
		}
		y += height
	}
}

// drawBorders draws the top and left side of each cell whose neighbour there is another land.
func (p *Painter) drawBorders(list *render.List, r *resident, pixel geom.Vec, toTarget geom.Affine) {
	white := render.Style{Tint: render.RGBA(1, 1, 1, 0.9)}
	left, above := p.world.Chunk(ChunkPos{r.at.X - 1, r.at.Y}), p.world.Chunk(ChunkPos{r.at.X, r.at.Y - 1})
	differs := func(land Land, neighbour *Chunk, x, y int) bool {
		if x >= 0 && y >= 0 {
			neighbour = r.chunk
		}
		return neighbour != nil && neighbour.At(x, y) != land
	}
	for y := range ChunkSize {
		for x := range ChunkSize {
			land := r.chunk.At(x, y)
			if differs(land, left, x-1, y) {
				list.Fill(geom.R(float64(x), float64(y), pixel.X, 1), toTarget, white)
			}
			if differs(land, above, x, y-1) {
				list.Fill(geom.R(float64(x), float64(y), 1, pixel.Y), toTarget, white)
			}
		}
	}
}
