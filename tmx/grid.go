package tmx

import (
	"cmp"
	"image"
	"iter"
	"maps"
	"slices"
)

const chunkSide = 16

type chunk [chunkSide * chunkSide]GID

// Grid is the cells of a tile layer. On an infinite map it holds only the
// parts that have tiles.
type Grid struct {
	bounds image.Rectangle
	cells  []GID                  // a finite layer's, row by row
	chunks map[image.Point]*chunk // an infinite layer's, by top-left cell
}

// Bounds returns the whole of a finite layer, or the least box that holds every
// tile an infinite layer has had.
func (g *Grid) Bounds() image.Rectangle { return g.bounds }

func chunkOf(x, y int) (corner image.Point, index int) {
	const low = chunkSide - 1
	return image.Pt(x&^low, y&^low), y&low*chunkSide + x&low
}

// At returns the tile in a cell, which is 0 outside the layer.
func (g *Grid) At(x, y int) GID {
	if !image.Pt(x, y).In(g.bounds) {
		return 0
	}
	if g.chunks == nil {
		return g.cells[y*g.bounds.Max.X+x]
	}
	if corner, index := chunkOf(x, y); g.chunks[corner] != nil {
		return g.chunks[corner][index]
	}
	return 0
}

// Set changes a cell in memory. Outside a finite layer it does nothing.
func (g *Grid) Set(x, y int, gid GID) {
	if g.chunks == nil {
		if image.Pt(x, y).In(g.bounds) {
			g.cells[y*g.bounds.Max.X+x] = gid
		}
		return
	}
	corner, index := chunkOf(x, y)
	c := g.chunks[corner]
	if gid != 0 {
		if c == nil {
			c = new(chunk)
			g.chunks[corner] = c
		}
		g.bounds = g.bounds.Union(image.Rect(x, y, x+1, y+1))
	}
	if c != nil {
		c[index] = gid
	}
}

// All yields the cells that are not empty, row by row from the top.
func (g *Grid) All() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		for i, gid := range g.cells {
			if gid != 0 && !yield(image.Pt(i%g.bounds.Max.X, i/g.bounds.Max.X), gid) {
				return
			}
		}
		corners := slices.SortedFunc(maps.Keys(g.chunks), byRows)
		for len(corners) > 0 {
			n := 1
			for n < len(corners) && corners[n].Y == corners[0].Y {
				n++
			}
			if !g.yieldBand(corners[:n], yield) {
				return
			}
			corners = corners[n:]
		}
	}
}

func byRows(a, b image.Point) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// yieldBand yields the tiles of chunks that stand side by side.
func (g *Grid) yieldBand(corners []image.Point, yield func(image.Point, GID) bool) bool {
	for y := range chunkSide {
		for _, corner := range corners {
			for x, gid := range g.chunks[corner][y*chunkSide:][:chunkSide] {
				if gid != 0 && !yield(corner.Add(image.Pt(x, y)), gid) {
					return false
				}
			}
		}
	}
	return true
}

// stored counts the cells held in memory.
func (g *Grid) stored() int { return len(g.cells) + len(g.chunks)*len(chunk{}) }

// Cells returns the whole of a finite map, or the least box that holds all the
// tiles of an infinite one.
func (m *Map) Cells() (cells image.Rectangle) {
	if !m.Infinite {
		return image.Rect(0, 0, m.Width, m.Height)
	}
	for _, l := range m.Leaves() {
		if l.Grid != nil {
			cells = cells.Union(l.Grid.bounds)
		}
	}
	return cells
}
