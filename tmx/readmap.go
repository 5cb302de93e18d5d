package tmx

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

func (r reader) readMap() {
	e, m := r.doc.Root, r.m
	m.Pos, m.Class, m.Properties = r.pos(e), e.Value("class"), r.properties(e)
	m.Orientation = Orientation(r.choice(e, "orientation", "orthogonal", "isometric", "staggered", "hexagonal", "oblique"))
	m.RenderOrder = r.choice(e, "renderorder", "right-down", "right-up", "left-down", "left-up")
	m.Infinite = r.flag(e, "infinite", false)
	if !m.Infinite {
		r.require(e, "width", "height")
	}
	m.Width, m.Height = r.count(e, "width", 0), r.count(e, "height", 0)
	m.TileWidth, m.TileHeight = r.positive(e, "tilewidth"), r.positive(e, "tileheight")
	m.StaggerX, m.StaggerEven = r.choice(e, "staggeraxis", "y", "x") == "x", r.choice(e, "staggerindex", "odd", "even") == "even"
	m.HexSide, m.Skew = r.count(e, "hexsidelength", 0), r.vec(e, "skewx", "skewy", geom.Vec{})
	m.ParallaxOrigin = r.vec(e, "parallaxoriginx", "parallaxoriginy", geom.Vec{})
	m.Background = r.color(e, "backgroundcolor", color.NRGBA{})
	for ref := range e.All("tileset") {
		if set := r.tilesetAt(ref); set != nil {
			m.Tilesets = append(m.Tilesets, set)
		}
	}
	slices.SortStableFunc(m.Tilesets, func(a, b *Tileset) int { return cmp.Compare(a.FirstGID, b.FirstGID) })
	m.Layers = r.layers(e, nil)
	if !r.failed {
		r.checkTiles()
		r.renumberInherited()
	}
}

// checkTiles warns once for each layer that uses a tile which no tileset has.
func (l *loader) checkTiles() {
	known := func(gid GID) bool {
		l.highest = max(l.highest, gid.Bare())
		set, id := l.m.Lookup(gid)
		return gid.Bare() == 0 || set != nil && set.has(id)
	}
	for _, layer := range l.m.Leaves() {
		for _, o := range layer.Objects {
			if !known(o.GID) {
				l.report(diag.Warningf(o.Pos, "unknown-tile", "no tileset has the tile %d of this object", o.GID.Bare()))
			}
		}
		if layer.Grid == nil {
			continue
		}
		last, warned := GID(0), false
		for cell, gid := range layer.Grid.All() {
			if gid != last && !known(gid) && !warned {
				warned = true
				l.report(diag.Warningf(layer.Pos, "unknown-tile", "no tileset has the tile %d, first used in column %d, row %d", gid.Bare(), cell.X, cell.Y))
			}
			last = gid
		}
	}
}
