package tmx

import (
	"cmp"
	"image"
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Draw appends the visible layers, as far as the camera sees them: tiles, tile
// objects and images. Shapes, text and the background colour are the game's to draw.
func (v *View) Draw(list *render.List, camera render.Camera) {
	for _, l := range v.Map.Layers {
		v.DrawLayer(list, camera, l)
	}
}

// DrawLayer is [View.Draw] for one layer or group, so that a game can draw its
// own things between two.
func (v *View) DrawLayer(list *render.List, camera render.Camera, l *Layer) {
	look := l.Look()
	if !look.Visible {
		return
	}
	offset := look.Offset
	if !v.NoParallax {
		offset = offset.Add(camera.Center.Sub(v.Map.ParallaxOrigin).Mul(geom.V(1, 1).Sub(look.Parallax)))
	}
	p := painter{
		View: v, list: list, lattice: v.Map.lattice(), toTarget: geom.Translate(offset).Then(camera.Transform()),
		style: render.Style{Tint: look.Tint, Filter: v.Filter},
	}
	p.seen, p.bounded = camera.View()
	p.seen = p.seen.Add(offset.Scale(-1))
	switch l.Kind {
	case TileLayer:
		p.tiles(l.Grid)
	case ObjectLayer:
		p.tileObjects(l)
	case ImageLayer:
		p.image(l)
	case GroupLayer:
		for _, child := range l.Layers {
			v.DrawLayer(list, camera, child)
		}
	}
}

// painter draws one layer.
type painter struct {
	*View
	list              *render.List
	lattice, toTarget geom.Affine
	style             render.Style
	seen              geom.Rect // in the layer's pixels
	bounded           bool

	// Runs of one tile are common, so the last one's placement is kept.
	lastGID   GID
	lastArt   art
	lastPlace geom.Affine
}

func (p *painter) put(t *render.Texture, part geom.Rect, place geom.Affine) {
	if !p.bounded || place.Bounds(geom.Rect{W: part.W, H: part.H}).Overlaps(p.seen) {
		p.list.Image(t, part, place.Then(p.toTarget), p.style)
	}
}

func (p *painter) tiles(g *Grid) {
	cells := g.bounds
	if p.bounded {
		cells = cells.Intersect(p.Map.cellsNear(p.seen.Grow(p.overhang)))
	}
	if float64(cells.Dx())*float64(cells.Dy()) > 16*float64(g.stored()) {
		p.sparseTiles(g, cells)
		return
	}
	p.Map.inDrawOrder(cells, func(x, y int) { p.tile(x, y, g.At(x, y)) })
}

// sparseTiles draws islands of tiles without visiting the void between them.
func (p *painter) sparseTiles(g *Grid, within image.Rectangle) {
	var cells []image.Point
	for cell := range g.All() {
		if cell.In(within) {
			cells = append(cells, cell)
		}
	}
	slices.SortFunc(cells, func(a, b image.Point) int { return byRows(p.Map.drawRank(a), p.Map.drawRank(b)) })
	for _, cell := range cells {
		p.tile(cell.X, cell.Y, g.At(cell.X, cell.Y))
	}
}

// direction is the way in which an orthogonal map's columns and rows are drawn.
func (m *Map) direction() image.Point {
	if m.Orientation == Orthogonal || m.Orientation == Oblique {
		switch m.RenderOrder {
		case "right-up":
			return image.Pt(1, -1)
		case "left-down":
			return image.Pt(-1, 1)
		case "left-up":
			return image.Pt(-1, -1)
		}
	}
	return image.Pt(1, 1)
}

// drawRank is a point that sorts by rows as inDrawOrder visits the cell.
func (m *Map) drawRank(cell image.Point) image.Point {
	switch {
	case m.Orientation == Isometric:
		return image.Pt(cell.X, cell.X+cell.Y)
	case m.staggered() && m.StaggerX && m.shifted(cell.X):
		return image.Pt(cell.X, 2*cell.Y+1)
	}
	return image.Pt(cell.X*m.direction().X, 2*cell.Y*m.direction().Y)
}

// inDrawOrder visits cells so that what is lower on the screen comes later.
func (m *Map) inDrawOrder(cells image.Rectangle, visit func(x, y int)) {
	low, high := cells.Min, cells.Max.Sub(image.Pt(1, 1))
	switch {
	case m.Orientation == Isometric:
		for sum := low.X + low.Y; sum <= high.X+high.Y; sum++ {
			for x := max(low.X, sum-high.Y); x <= min(high.X, sum-low.Y); x++ {
				visit(x, sum-x)
			}
		}
	case m.staggered() && m.StaggerX:
		for half := 2 * low.Y; half <= 2*high.Y+1; half++ {
			for x := low.X; x <= high.X; x++ {
				if m.shifted(x) == (half&1 == 1) {
					visit(x, half>>1)
				}
			}
		}
	default:
		step := m.direction()
		if step.X < 0 {
			low.X = high.X
		}
		if step.Y < 0 {
			low.Y = high.Y
		}
		for row := range cells.Dy() {
			for column := range cells.Dx() {
				visit(low.X+column*step.X, low.Y+row*step.Y)
			}
		}
	}
}

func (p *painter) tile(x, y int, gid GID) {
	if gid == 0 {
		return
	}
	if gid != p.lastGID {
		a, ok := p.art(gid)
		if !ok {
			return
		}
		size := a.size
		if a.set.FitGrid {
			size = p.Map.cellSize()
		}
		p.lastGID, p.lastArt, p.lastPlace = gid, a, a.place(gid, size, p.Map.Orientation == Hexagonal)
	}
	box, place := p.Map.cellBox(p.lattice, x, y), p.lastPlace
	place.TX, place.TY = place.TX+box.X, place.TY+box.Y+box.H
	p.put(p.lastArt.texture, p.lastArt.part, place)
}

// place flips and scales a tile to size, with its bottom-left corner at the origin.
func (a art) place(gid GID, size geom.Vec, hexagonal bool) geom.Affine {
	scale := geom.V(size.X/a.part.W, size.Y/a.part.H)
	if a.set.KeepAspect {
		scale = geom.V(min(scale.X, scale.Y), min(scale.X, scale.Y))
	}
	m := geom.Translate(a.part.Size().Scale(-0.5)).Then(geom.Scale(scale))
	if gid&FlipDiagonal != 0 && !hexagonal {
		m, size = m.Then(geom.Affine{B: 1, C: 1}), geom.V(size.Y, size.X)
	}
	mirror, sixths := geom.V(1, 1), 0.0
	if gid&FlipX != 0 {
		mirror.X = -1
	}
	if gid&FlipY != 0 {
		mirror.Y = -1
	}
	if hexagonal {
		sixths = float64(gid&FlipDiagonal/FlipDiagonal + 2*(gid&Turn120/Turn120))
	}
	centre := geom.V(size.X/2, -size.Y/2).Add(a.set.Offset.Mul(scale))
	return m.Then(geom.Place(centre, sixths*math.Pi/3, mirror))
}

func (p *painter) tileObjects(l *Layer) {
	toPixels := p.Map.ObjectToPixels()
	objects := p.objects[:0]
	for _, o := range l.Objects {
		if o.Visible && o.GID != 0 && (!p.bounded || p.mayShow(o, toPixels.Apply(o.Position))) {
			objects = append(objects, o)
		}
	}
	if l.TopDown {
		slices.SortStableFunc(objects, func(a, b *Object) int {
			return cmp.Compare(toPixels.Apply(a.Position).Y, toPixels.Apply(b.Position).Y)
		})
	}
	for _, o := range objects {
		if a, ok := p.art(o.GID); ok {
			size := o.Size
			if size.X == 0 || size.Y == 0 {
				size = a.size
			}
			corner := geom.V(-a.set.Alignment.X, 1-a.set.Alignment.Y).Mul(size)
			place := a.place(o.GID, size, false).Then(geom.Translate(corner))
			p.put(a.texture, a.part, place.Then(geom.Place(toPixels.Apply(o.Position), o.Rotation, geom.V(1, 1))))
		}
	}
	p.objects = objects
}

// mayShow is a quick and generous test, which spares sorting what is far away.
func (p *painter) mayShow(o *Object, at geom.Vec) bool {
	set, _ := p.Map.Lookup(o.GID)
	return set != nil && p.seen.Grow((o.Size.Len()+2*p.overhang)*(1+set.Offset.Len())).Contains(at)
}

func (p *painter) image(l *Layer) {
	const mostRepeats = 1 << 20
	t := p.textures[l.Image]
	if t == nil {
		return
	}
	part, area := geom.Rect{W: float64(t.Size().X), H: float64(t.Size().Y)}, p.seen
	if !p.bounded {
		area = p.Map.Box(p.Map.Cells())
	}
	first, count := geom.Vec{}, geom.V(1, 1)
	if l.RepeatX {
		first.X = math.Floor(area.X / part.W)
		count.X = math.Ceil(area.Max().X/part.W) - first.X
	}
	if l.RepeatY {
		first.Y = math.Floor(area.Y / part.H)
		count.Y = math.Ceil(area.Max().Y/part.H) - first.Y
	}
	for i := 0.0; i < min(count.X*count.Y, mostRepeats); i++ {
		copyAt := first.Add(geom.V(math.Mod(i, count.X), math.Floor(i/count.X)))
		p.put(t, part, geom.Translate(copyAt.Mul(part.Size())))
	}
}
