package tmx

import (
	"image"
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Look is how a layer is drawn, with what its groups add.
type Look struct {
	Visible          bool
	Offset, Parallax geom.Vec
	// Tint includes the opacity.
	Tint render.Tint
}

// Look combines the layer's values with those of the groups that hold it.
func (l *Layer) Look() Look {
	look := Look{Visible: true, Parallax: geom.V(1, 1)}
	for ; l != nil; l = l.Parent {
		look.Visible = look.Visible && l.Visible
		look.Offset, look.Parallax = look.Offset.Add(l.Offset), look.Parallax.Mul(l.Parallax)
		c := l.Tint
		look.Tint = look.Tint.Mul(render.RGBA(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255*l.Opacity))
	}
	return look
}

func (m *Map) staggered() bool { return m.Orientation == Staggered || m.Orientation == Hexagonal }

// shifted reports whether a row or column of a staggered map is one of those moved by half a cell.
func (m *Map) shifted(index int) bool { return (index&1 == 1) != m.StaggerEven }

// cellSize rounds a staggered map's cells down to even sizes, as Tiled does.
func (m *Map) cellSize() geom.Vec {
	if m.staggered() {
		return geom.V(float64(max(m.TileWidth&^1, 2)), float64(max(m.TileHeight&^1, 2)))
	}
	return geom.V(float64(m.TileWidth), float64(m.TileHeight))
}

// lattice takes a column and row to the top-left corner of the cell's box,
// before any stagger.
func (m *Map) lattice() geom.Affine {
	size := m.cellSize()
	switch {
	case m.Orientation == Isometric:
		return geom.Affine{A: size.X / 2, B: size.Y / 2, C: -size.X / 2, D: size.Y / 2, TX: float64(m.Height*m.TileWidth/2) - size.X/2}
	case m.Orientation == Oblique:
		return geom.Affine{A: size.X, B: m.Skew.Y, C: m.Skew.X, D: size.Y, TX: m.Skew.X}
	case !m.staggered():
		return geom.Scale(size)
	}
	side := 0.0
	if m.Orientation == Hexagonal {
		side = float64(m.HexSide)
	}
	if m.StaggerX {
		return geom.Scale(geom.V(math.Trunc((size.X-side)/2)+side, size.Y))
	}
	return geom.Scale(geom.V(size.X, math.Trunc((size.Y-side)/2)+side))
}

// CellBox returns the pixels of the upright box around a cell.
func (m *Map) CellBox(x, y int) geom.Rect { return m.cellBox(m.lattice(), x, y) }

func (m *Map) cellBox(lattice geom.Affine, x, y int) geom.Rect {
	corner, size := lattice.Apply(geom.V(float64(x), float64(y))), m.cellSize()
	switch {
	case m.Orientation == Isometric: // with an odd size, every other row would fall between pixels
		corner = geom.V(math.Ceil(corner.X), math.Ceil(corner.Y+float64(m.TileHeight&1)/2))
	case !m.staggered():
	case m.StaggerX && m.shifted(x):
		corner.Y += size.Y / 2
	case !m.StaggerX && m.shifted(y):
		corner.X += size.X / 2
	}
	return geom.R(corner.X, corner.Y, size.X, size.Y)
}

// Box returns the pixels that a block of cells covers, rounded as Tiled does.
// m.Box(m.Cells()) is the whole map.
func (m *Map) Box(cells image.Rectangle) (box geom.Rect) {
	if cells.Empty() {
		return box
	}
	if m.Orientation == Isometric {
		w, h, across := m.TileWidth, m.TileHeight, cells.Dx()+cells.Dy()
		left, top := (cells.Min.X-cells.Max.Y)*w/2+m.Height*w/2, (cells.Min.X+cells.Min.Y)*h/2
		return geom.R(float64(left), float64(top), float64(across*w/2), float64(across*h/2))
	}
	// Two cells at each end, since either may be the shifted one.
	ends := func(low, high int) [4]int { return [4]int{low, min(low+1, high-1), max(high-2, low), high - 1} }
	for _, y := range ends(cells.Min.Y, cells.Max.Y) {
		for _, x := range ends(cells.Min.X, cells.Max.X) {
			box = box.Union(m.CellBox(x, y))
		}
	}
	// An odd side leaves a pixel of the cell to neither of the hexagon's tips.
	if spare := float64(m.HexSide & 1); m.Orientation == Hexagonal && m.StaggerX {
		box.W -= spare
	} else if m.Orientation == Hexagonal {
		box.H -= spare
	}
	return box
}

// cellsNear returns a block that holds every cell whose box touches area.
func (m *Map) cellsNear(area geom.Rect) image.Rectangle {
	const far = 2 * largest
	inverse, ok := m.lattice().Invert()
	if !ok {
		return image.Rect(-far, -far, far, far)
	}
	size := m.cellSize().Scale(1.5)
	r := inverse.Bounds(geom.R(area.X-size.X, area.Y-size.Y, area.W+size.X, area.H+size.Y))
	whole := func(v float64) int { return int(math.Floor(min(max(v, -far), far))) }
	return image.Rect(whole(r.X), whole(r.Y), whole(r.X+r.W)+1, whole(r.Y+r.H)+1)
}

// CellAt returns the column and row of the cell under a pixel, which may lie outside the map.
func (m *Map) CellAt(p geom.Vec) (cell image.Point) {
	if !m.staggered() {
		origin := map[Orientation]geom.Vec{Isometric: {X: m.cellSize().X / 2}, Oblique: {X: -m.Skew.X}}[m.Orientation]
		inverse, _ := m.lattice().Invert()
		at := inverse.Apply(p.Sub(origin))
		return image.Pt(int(math.Floor(at.X)), int(math.Floor(at.Y)))
	}
	best, near := math.Inf(1), m.cellsNear(geom.Rect{X: p.X, Y: p.Y})
	for y := near.Min.Y; y < near.Max.Y; y++ {
		for x := near.Min.X; x < near.Max.X; x++ {
			if reach := m.reach(p.Sub(m.CellBox(x, y).Center())); reach < best {
				best, cell = reach, image.Pt(x, y)
			}
		}
	}
	return cell
}

// reach measures an offset from a staggered cell's centre so that its outline is at 1.
func (m *Map) reach(offset geom.Vec) float64 {
	half, side := m.cellSize().Scale(0.5), 0.0
	if m.Orientation == Hexagonal {
		side = float64(m.HexSide) / 2
	}
	across, along, tip := math.Abs(offset.X)/half.X, math.Abs(offset.Y), half.Y
	if m.StaggerX {
		across, along, tip = math.Abs(offset.Y)/half.Y, math.Abs(offset.X), half.X
	}
	return max(across, (along+across*(tip-side))/tip)
}

// ObjectToPixels returns the transform from the coordinates of objects to
// pixels. It changes them only on isometric and oblique maps.
func (m *Map) ObjectToPixels() geom.Affine {
	size := m.cellSize()
	switch m.Orientation {
	case Isometric:
		return geom.Scale(geom.V(1/size.Y, 1/size.Y)).Then(m.lattice()).Then(geom.Translate(geom.V(size.X/2, 0)))
	case Oblique:
		return geom.Affine{A: 1, B: m.Skew.Y / size.X, C: m.Skew.X / size.Y, D: 1}
	}
	return geom.Identity()
}

// ObjectBox returns an object's rectangle before it is rotated, with a tile
// object's alignment applied, in the coordinates of objects.
func (m *Map) ObjectBox(o *Object) geom.Rect {
	corner, size := o.Position, o.Size
	if set, id := m.Lookup(o.GID); set != nil {
		if _, part := set.Source(id); size.X == 0 || size.Y == 0 {
			size = geom.V(float64(part.Dx()), float64(part.Dy()))
		}
		corner = corner.Sub(size.Mul(set.Alignment))
	}
	return geom.R(corner.X, corner.Y, size.X, size.Y)
}
