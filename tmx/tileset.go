package tmx

import (
	"cmp"
	"image"
	"sort"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// GID is a tile's number across all of a map's tilesets, with its flips in the
// top four bits. Zero is no tile.
type GID uint32

// The flips. The diagonal one swaps x and y and comes first; on a hexagonal map
// it turns the tile by 60° instead.
const (
	FlipX        GID = 0x80000000
	FlipY        GID = 0x40000000
	FlipDiagonal GID = 0x20000000
	Turn120      GID = 0x10000000 // hexagonal maps only

	flips = FlipX | FlipY | FlipDiagonal | Turn120
)

// Bare returns the number without its flips.
func (g GID) Bare() GID { return g &^ flips }

// Tileset is one image cut into tiles, or a collection of images.
type Tileset struct {
	// Pos is where the tileset is defined, and Ref where the map names it.
	Pos, Ref diag.Pos
	// File is the TSX file, or empty for a tileset inside the map.
	File                  string
	FirstGID              GID
	Name, Class           string
	TileWidth, TileHeight int
	Spacing, Margin       int
	// Count and Columns are zero if the file gives neither them nor its image's size.
	Count, Columns int
	// Offset moves every tile when it is drawn, in pixels.
	Offset geom.Vec
	// Alignment is the point of a tile object that its Position names, as a
	// fraction of its size: (0, 1) is the bottom-left corner.
	Alignment geom.Vec
	// FitGrid draws tiles at the size of the map's cells, and KeepAspect keeps
	// their proportions when they are scaled.
	FitGrid, KeepAspect bool
	// Image is nil in a collection.
	Image *Image
	// Tiles holds, by id, the tiles of which the file says something.
	Tiles      map[int]*Tile
	WangSets   []WangSet
	Properties Properties
}

// Tile is what a tileset says of one tile.
type Tile struct {
	Pos   diag.Pos
	ID    int
	Class string
	// Image is the tile's own picture in a collection, and Rect the part of it
	// to use; an empty one means all.
	Image *Image
	Rect  image.Rectangle
	// Shapes are its collision shapes, relative to its top-left corner.
	Shapes     []*Object
	Animation  []Frame
	Properties Properties
}

// Frame is one step of a tile's animation.
type Frame struct {
	Tile     int     // an id in the same tileset
	Duration float64 // seconds
}

// WangSet says which terrain lies along each edge and corner of some tiles.
type WangSet struct {
	// Type is "corner", "edge" or "mixed".
	Name, Type string
	// Terrains are the names of the set's colours.
	Terrains []string
	// Tiles gives for a tile's id its terrains, clockwise from the top edge.
	// They count from 1, and 0 is none.
	Tiles      map[int][8]int
	Properties Properties
}

// FrameAt returns the id that the tile shows so many seconds into its animation.
func (t *Tile) FrameAt(seconds float64) int {
	var total int64
	for _, f := range t.Animation {
		total += microseconds(f.Duration)
	}
	if total <= 0 {
		return t.ID
	}
	left := (microseconds(seconds)%total + total) % total
	for _, f := range t.Animation {
		if left -= microseconds(f.Duration); left < 0 {
			return f.Tile
		}
	}
	return t.ID
}

// microseconds rounds, so that steps of 0.1 s meet frames of 100 ms exactly.
func microseconds(seconds float64) int64 { return int64(seconds*1e6 + 0.5) }

// Lookup returns the tileset of a gid and the tile's id in it. The tileset is
// nil for an empty cell.
func (m *Map) Lookup(gid GID) (set *Tileset, id int) {
	gid = gid.Bare()
	after := sort.Search(len(m.Tilesets), func(i int) bool { return m.Tilesets[i].FirstGID > gid })
	if after == 0 {
		return nil, 0
	}
	set = m.Tilesets[after-1]
	return set, int(gid - set.FirstGID)
}

// Tile returns what its tileset says of a gid, or nil if it says nothing.
func (m *Map) Tile(gid GID) *Tile {
	if set, id := m.Lookup(gid); set != nil {
		return set.Tiles[id]
	}
	return nil
}

// Source returns a tile's picture and its part of that, or nil if there is no
// such tile. The part is empty if it depends on a size that the file leaves out.
func (t *Tileset) Source(id int) (*Image, image.Rectangle) {
	return t.source(id, func(img *Image) image.Point { return image.Pt(img.Width, img.Height) })
}

func (t *Tileset) source(id int, sizeOf func(*Image) image.Point) (*Image, image.Rectangle) {
	if t.Image == nil {
		tile := t.Tiles[id]
		if tile == nil || tile.Image == nil {
			return nil, image.Rectangle{}
		}
		if tile.Rect.Empty() {
			return tile.Image, image.Rectangle{Max: sizeOf(tile.Image)}
		}
		return tile.Image, tile.Rect
	}
	// Tiled and cocos both count the columns of the image as it is now.
	columns := cmp.Or(t.fit(sizeOf(t.Image)).X, t.Columns)
	if columns == 0 {
		return t.Image, image.Rectangle{}
	}
	x, y := t.Margin+id%columns*(t.TileWidth+t.Spacing), t.Margin+id/columns*(t.TileHeight+t.Spacing)
	return t.Image, image.Rect(x, y, x+t.TileWidth, y+t.TileHeight)
}

// fit returns the columns and rows of tiles that an image holds.
func (t *Tileset) fit(size image.Point) image.Point {
	count := func(length, tile int) int { return max(0, (length-t.Margin+t.Spacing)/max(1, tile+t.Spacing)) }
	return image.Pt(count(size.X, t.TileWidth), count(size.Y, t.TileHeight))
}

// has reports whether the tileset may hold a tile of that id.
func (t *Tileset) has(id int) bool {
	if t.Image == nil {
		return t.Tiles[id] != nil
	}
	return t.Count == 0 || id < t.Count
}
