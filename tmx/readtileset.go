package tmx

import (
	"image"
	"image/color"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/xmltree"
)

var alignments = map[string]geom.Vec{
	"topleft": {}, "top": {X: 0.5}, "topright": {X: 1},
	"left": {Y: 0.5}, "center": {X: 0.5, Y: 0.5}, "right": {X: 1, Y: 0.5},
	"bottomleft": {Y: 1}, "bottom": {X: 0.5, Y: 1}, "bottomright": {X: 1, Y: 1},
}

// tilesetAt reads the tileset that a map or template holds or names. It
// returns nil if the file cannot be read.
func (r reader) tilesetAt(ref *xmltree.Element) *Tileset {
	var set *Tileset
	if ref.Value("source") == "" {
		set = r.tileset(ref)
	} else if file := r.find(ref, "source"); file == "" {
		return nil
	} else if set = r.externalTileset(file); set == nil {
		return nil
	}
	set.Ref, set.FirstGID = r.pos(ref), GID(r.atLeast(ref, "firstgid", 1, 1))
	return set
}

// externalTileset reads each file once.
func (l *loader) externalTileset(file string) *Tileset {
	for _, known := range l.m.Tilesets {
		if known.File == file {
			set := *known
			return &set
		}
	}
	tsx, ok := l.open(file, "tileset")
	if !ok {
		return nil
	}
	set := tsx.tileset(tsx.doc.Root)
	set.File = file
	return set
}

func (r reader) tileset(e *xmltree.Element) *Tileset {
	set := &Tileset{
		Pos: r.pos(e), Name: e.Value("name"), Class: e.Value("class"), Properties: r.properties(e),
		TileWidth: r.count(e, "tilewidth", r.m.TileWidth), TileHeight: r.count(e, "tileheight", r.m.TileHeight),
		Spacing: r.count(e, "spacing", 0), Margin: r.count(e, "margin", 0),
		Offset:  r.vec(e.Child("tileoffset"), "x", "y", geom.Vec{}),
		FitGrid: e.Value("tilerendersize") == "grid", KeepAspect: e.Value("fillmode") == "preserve-aspect-fit",
		Image: r.image(e.Child("image")), Tiles: map[int]*Tile{},
	}
	var aligned bool
	if set.Alignment, aligned = alignments[e.Value("objectalignment")]; !aligned {
		set.Alignment = alignments["bottomleft"]
		if r.m.Orientation == Isometric {
			set.Alignment = alignments["bottom"]
		}
	}
	for child := range e.All("tile") {
		tile := r.tile(child)
		set.Tiles[tile.ID] = tile
	}
	set.Count, set.Columns = r.count(e, "tilecount", 0), r.count(e, "columns", 0)
	if set.Image == nil {
		set.Count = len(set.Tiles)
	} else if fit := set.fit(image.Pt(set.Image.Width, set.Image.Height)); set.Columns == 0 {
		set.Count, set.Columns = max(set.Count, fit.X*fit.Y), fit.X
	}
	for child := range e.Child("wangsets").All("wangset") {
		set.WangSets = append(set.WangSets, r.wangSet(child))
	}
	return set
}

func (r reader) tile(e *xmltree.Element) *Tile {
	r.require(e, "id")
	tile := &Tile{
		Pos: r.pos(e), ID: r.count(e, "id", 0), Class: text(e, "", "type", "class"),
		Image: r.image(e.Child("image")), Properties: r.properties(e),
	}
	if tile.Image != nil {
		x, y := r.count(e, "x", 0), r.count(e, "y", 0)
		if w, h := r.count(e, "width", 0), r.count(e, "height", 0); w > 0 && h > 0 {
			tile.Rect = image.Rect(x, y, x+w, y+h)
		}
	}
	for child := range e.Child("objectgroup").All("object") {
		tile.Shapes = append(tile.Shapes, r.object(child))
	}
	for child := range e.Child("animation").All("frame") {
		tile.Animation = append(tile.Animation, Frame{r.count(child, "tileid", 0), float64(r.count(child, "duration", 0)) / 1000})
	}
	return tile
}

func (r reader) wangSet(e *xmltree.Element) WangSet {
	set := WangSet{Name: e.Value("name"), Type: e.Value("type"), Tiles: map[int][8]int{}, Properties: r.properties(e)}
	for child := range e.All("wangcolor") {
		set.Terrains = append(set.Terrains, child.Value("name"))
	}
	for child := range e.All("wangtile") {
		var terrains [8]int
		id := child.Value("wangid")
		packed, _ := strconv.ParseUint(id, 0, 32) // before Tiled 1.5, a hex digit each
		for i, parts := 0, strings.Split(id, ","); i < len(terrains); i++ {
			if terrains[i] = int(packed >> (4 * i) & 15); len(parts) == len(terrains) {
				terrains[i], _ = strconv.Atoi(strings.TrimSpace(parts[i]))
			}
		}
		set.Tiles[r.count(child, "tileid", 0)] = terrains
	}
	return set
}

// image returns nil if the element is missing or names no picture.
func (r reader) image(e *xmltree.Element) *Image {
	if e.Value("source") == "" && e.Child("data") == nil {
		return nil
	}
	img := &Image{
		Pos: r.attrPos(e, "source"), Source: e.Value("source"), Transparent: r.color(e, "trans", color.NRGBA{}),
		Width: max(0, int(r.number(e, "width", 0))), Height: max(0, int(r.number(e, "height", 0))),
	}
	if img.Source != "" {
		img.File = r.resolve(img.Source)
	} else {
		img.Data, _ = r.base64(e.Child("data"))
	}
	return img
}
