package tmx

import (
	"path"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
)

// cocosMostTiles is how many quads 16-bit indices reach.
const cocosMostTiles = 16384

// CheckCocos returns what cocos2d-x and Axmol would not load as Tiled shows it:
// warnings, and notes for what depends on the engine's version. Copra itself
// reads and draws all of it.
func (m *Map) CheckCocos() diag.List {
	c := cocosCheck{m: m}
	if m.Infinite {
		c.warn(m.Pos, "cocos-infinite", "cocos cannot read an infinite map; untick Infinite in the map's properties")
	}
	switch m.Orientation {
	case Oblique:
		c.warn(m.Pos, "cocos-oblique", "cocos cannot read an oblique map")
	case Staggered:
		c.note(m.Pos, "cocos-old-parser", "early cocos2d-x 3 cannot read a staggered map")
	}
	for _, set := range m.Tilesets {
		c.tileset(set)
	}
	c.layers(m.Layers)
	return c.found
}

type cocosCheck struct {
	m     *Map
	found diag.List
}

func (c *cocosCheck) warn(pos diag.Pos, code, format string, args ...any) {
	c.found = append(c.found, diag.Warningf(pos, code, format, args...))
}

func (c *cocosCheck) note(pos diag.Pos, code, format string, args ...any) {
	c.found = append(c.found, diag.Notef(pos, code, format, args...))
}

func (c *cocosCheck) tileset(set *Tileset) {
	if set.Image == nil {
		if len(set.Tiles) > 1 {
			c.warn(set.Ref, "cocos-image-collection", "tileset %q is a collection of images; cocos uses the last one for every tile", set.Name)
		}
		return
	}
	if sought := respath.Beside(c.m.Pos.File, set.Image.Source); set.Image.File != "" && sought != path.Clean(set.Image.File) {
		c.warn(set.Ref, "cocos-tileset-folder", "cocos looks for this tileset's image beside the map, at %s, not at %s", sought, set.Image.File)
	}
}

func (c *cocosCheck) layers(layers []*Layer) {
	for _, l := range layers {
		if l.Offset != (geom.Vec{}) && l.Kind != ImageLayer {
			c.warn(l.Pos, "cocos-layer-offset", "cocos ignores the offset of layer %q", l.Name)
		}
		switch l.Kind {
		case GroupLayer:
			c.warn(l.Pos, "cocos-group", "cocos does not understand the group %q", l.Name)
			c.layers(l.Layers)
		case ImageLayer:
			c.warn(l.Pos, "cocos-image-layer", "cocos does not draw the image layer %q", l.Name)
		case TileLayer:
			c.tiles(l)
		case ObjectLayer:
			c.objects(l)
		}
	}
}

func (c *cocosCheck) tiles(l *Layer) {
	if l.Compression == "zstd" {
		c.warn(l.Pos, "cocos-zstd", "cocos stops on the zstd data of layer %q; save the map with zlib", l.Name)
	}
	if l.Encoding == "csv" {
		c.note(l.Pos, "cocos-old-parser", "early cocos2d-x 3 cannot read the CSV data of layer %q", l.Name)
	}
	count, used := 0, map[*Tileset]bool{}
	for _, gid := range l.Grid.All() {
		if set, _ := c.m.Lookup(gid); set != nil {
			count, used[set] = count+1, true
		}
	}
	if len(used) > 1 {
		c.warn(l.Pos, "cocos-mixed-tilesets", "layer %q uses %d tilesets; cocos draws a layer from only one", l.Name, len(used))
	}
	if count > cocosMostTiles {
		c.note(l.Pos, "cocos-many-tiles", "layer %q has %d tiles; unless built with 32-bit indices, cocos draws at most %d at once", l.Name, count, cocosMostTiles)
	}
}

// objects reports each fault once for a layer.
func (c *cocosCheck) objects(l *Layer) {
	var templated, tiled bool
	for _, o := range l.Objects {
		if o.Template != "" && !templated {
			templated = true
			c.warn(o.Pos, "cocos-template", "cocos does not read templates, so objects in layer %q lack what theirs give", l.Name)
		}
		if o.GID != 0 && o.Size.Y != 0 && !tiled {
			tiled = true
			c.note(o.Pos, "cocos-tile-object", "cocos reports the tile objects of layer %q one height too low", l.Name)
		}
	}
}
