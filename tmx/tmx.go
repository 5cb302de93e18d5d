// Package tmx reads the maps of the Tiled editor, and draws them.
//
//	m, err := tmx.Load(fsys, "maps/island.tmx", nil)
//	if err != nil {
//		return err
//	}
//	view, err := tmx.NewView(fsys, m, nil) // reads the images
//	view.Step(dt)
//	view.Draw(&list, camera)
//
// Maps are y down, with row 0 on top. Every File field is a name in the file
// system that the map was loaded from.
package tmx

import (
	"image/color"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// Orientation is the shape and arrangement of a map's cells.
type Orientation string

// The orientations.
const (
	Orthogonal Orientation = "orthogonal"
	Isometric  Orientation = "isometric"
	Staggered  Orientation = "staggered"
	Hexagonal  Orientation = "hexagonal"
	Oblique    Orientation = "oblique"
)

// Map is a TMX file with its tilesets and templates.
type Map struct {
	Pos         diag.Pos
	Class       string
	Orientation Orientation
	// RenderOrder is "right-down", "right-up", "left-down" or "left-up".
	RenderOrder string
	// Width and Height count cells. On an infinite map see [Map.Cells] instead.
	Width, Height         int
	TileWidth, TileHeight int // a cell's size in pixels
	Infinite              bool
	// StaggerX says that every other column is shifted, not every other row,
	// and StaggerEven that those are the even ones.
	StaggerX, StaggerEven bool
	HexSide               int      // the length of a hexagon's straight sides, in pixels
	Skew                  geom.Vec // pixels that each row and each column of an oblique map shifts by
	ParallaxOrigin        geom.Vec
	Background            color.NRGBA
	Properties            Properties
	// Tilesets are in order of FirstGID. They include those that only a template names.
	Tilesets []*Tileset
	// Layers are the top-level ones, from the bottom up. See [Map.Leaves].
	Layers []*Layer
	// Files names the map and every tileset and template that was read for it.
	Files    []string
	Warnings diag.List
}

// LayerKind says what a layer holds.
type LayerKind string

// The kinds of layer.
const (
	TileLayer   LayerKind = "tiles"
	ObjectLayer LayerKind = "objects"
	ImageLayer  LayerKind = "image"
	GroupLayer  LayerKind = "group"
)

// Layer is a layer of any kind. Its values are its own: see [Layer.Look] for
// them combined with its groups'.
type Layer struct {
	Pos         diag.Pos
	Kind        LayerKind
	ID          int
	Name, Class string
	Visible     bool
	Opacity     float64
	Offset      geom.Vec    // pixels
	Parallax    geom.Vec    // 1 moves with the map, 0 with the camera
	Tint        color.NRGBA // white changes nothing
	Properties  Properties
	// Parent is the group that holds the layer, or nil.
	Parent *Layer

	// Grid holds a tile layer's cells, which the file stores as Encoding
	// ("", "csv" or "base64") and Compression ("", "zlib", "gzip" or "zstd") say.
	Grid                  *Grid
	Encoding, Compression string

	// Objects are an object layer's, in the file's order. TopDown draws them by y instead.
	Objects []*Object
	TopDown bool

	// Image is an image layer's picture, or nil if it has none.
	Image            *Image
	RepeatX, RepeatY bool

	// Layers are a group's.
	Layers []*Layer
}

// Path returns the layer's name after those of its groups, joined by "/".
func (l *Layer) Path() string {
	if l.Parent == nil {
		return l.Name
	}
	return l.Parent.Path() + "/" + l.Name
}

// Leaves returns every layer but the groups, in the order of drawing.
func (m *Map) Leaves() []*Layer { return appendLeaves(nil, m.Layers) }

func appendLeaves(leaves, layers []*Layer) []*Layer {
	for _, l := range layers {
		if l.Kind == GroupLayer {
			leaves = appendLeaves(leaves, l.Layers)
		} else {
			leaves = append(leaves, l)
		}
	}
	return leaves
}

// Layer returns the first leaf with that name or path, or nil.
func (m *Map) Layer(name string) *Layer {
	for _, l := range m.Leaves() {
		if l.Name == name || l.Path() == name {
			return l
		}
	}
	return nil
}

// Image is a reference to a picture.
type Image struct {
	Pos diag.Pos
	// Source is the path as written, and File the name it resolves to. Both are
	// empty if the picture is embedded as Data.
	Source, File string
	Data         []byte
	// Width and Height are zero when the file leaves them out.
	Width, Height int
	// Transparent is the colour to draw as clear, unless its alpha is 0.
	Transparent color.NRGBA
}

// Shape is the form of an object.
type Shape string

// The shapes.
const (
	Rectangle Shape = "rectangle"
	Ellipse   Shape = "ellipse"
	Capsule   Shape = "capsule"
	Point     Shape = "point"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
	Text      Shape = "text"
	TileShape Shape = "tile"
)

// Object is a thing placed on an object layer, or a tile's collision shape,
// with whatever it takes from its template filled in.
type Object struct {
	Pos         diag.Pos
	ID          int
	Name, Class string
	Shape       Shape
	// Position is a shape's top-left corner, or the point of a tile that its
	// tileset's Alignment names. See [Map.ObjectToPixels] and [Map.ObjectBox].
	Position, Size geom.Vec
	Rotation       float64 // radians, clockwise about Position
	Visible        bool
	// GID is a tile object's tile, always in the numbering of the map.
	GID GID
	// Points are a polygon's or polyline's, relative to Position.
	Points []geom.Vec
	// Text is what a text object says, and TextStyle its attributes as written,
	// such as "fontfamily" and "pixelsize".
	Text      string
	TextStyle map[string]string
	// Template names the object's template file, if it has one.
	Template   string
	Properties Properties
}
