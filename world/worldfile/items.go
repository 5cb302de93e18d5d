package worldfile

import (
	"image"
	"io/fs"
	"math"
	"strconv"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/intmath"
	"github.com/copra-kit/copra/world"
)

// Land is one picture of land.xml, in the file's own numbers: pixels, y up.
type Land struct {
	// Type is what the cells under the picture become. 0 erases.
	Type world.Land
	// X and Y are its bottom-left corner.
	X, Y int32
	// Sprite is the image's name, from land.xml's folder.
	Sprite string
	// Width and Height are its size in the world, if HasWidth and HasHeight are
	// set. Otherwise the image's own is used.
	Width, Height       int32
	HasWidth, HasHeight bool
}

// Size returns the land's size in the world, given its image's.
func (l Land) Size(image image.Point) image.Point {
	if l.HasWidth {
		image.X = int(l.Width)
	}
	if l.HasHeight {
		image.Y = int(l.Height)
	}
	return image
}

// Plant is one plant of plant.xml, in the file's own numbers: pixels, y up.
type Plant struct {
	Type world.Kind
	X, Y int32
}

// Position returns where the plant stands at run time, y down.
func (p Plant) Position() geom.Vec { return geom.V(float64(p.X), float64(-int64(p.Y))) }

// Cell returns the plant's cell, y up, for cells of the given side.
func (p Plant) Cell(rule Rule, side int) image.Point {
	if rule == Legacy {
		return image.Pt(int(p.X)/side, int(p.Y)/side)
	}
	return image.Pt(int(intmath.FloorDiv(int64(p.X), int64(side))), int(intmath.FloorDiv(int64(p.Y), int64(side))))
}

// LandFile is a land.xml.
type LandFile = File[Land]

// PlantFile is a plant.xml.
type PlantFile = File[Plant]

// LoadLands reads a land.xml. It does not look at the images.
func LoadLands(fsys fs.FS, name string, opts *Options) (*LandFile, error) {
	return loadFile[Land](fsys, name, opts)
}

// ParseLands is LoadLands from bytes.
func ParseLands(name string, data []byte, opts *Options) (*LandFile, error) {
	return parseFile[Land](name, data, opts)
}

// LoadPlants reads a plant.xml.
func LoadPlants(fsys fs.FS, name string, opts *Options) (*PlantFile, error) {
	return loadFile[Plant](fsys, name, opts)
}

// ParsePlants is LoadPlants from bytes.
func ParsePlants(name string, data []byte, opts *Options) (*PlantFile, error) {
	return parseFile[Plant](name, data, opts)
}

// Item is what a [File] lists.
type Item[T any] interface {
	Land | Plant
	tag() string
	read(r *fieldReader) T
	fields() []field
}

// field is a child element, in the order of writing.
type field struct {
	name, text string
	absent     bool
}

func number[N ~int32 | ~uint16](name string, n N) field {
	return field{name: name, text: strconv.Itoa(int(n))}
}

func optional(name string, n int32, present bool) field {
	if !present {
		return field{name: name, absent: true}
	}
	return number(name, n)
}

func (Land) tag() string { return "land" }

func (Land) read(r *fieldReader) (l Land) {
	l.Type = world.Land(r.number("landType", 0, math.MaxUint16))
	l.X, l.Y, l.Sprite = r.int32("positionX"), r.int32("positionY"), r.text("sprite")
	l.Width, l.HasWidth = r.length("width")
	l.Height, l.HasHeight = r.length("height")
	return l
}

func (l Land) fields() []field {
	return []field{
		number("landType", l.Type), number("positionX", l.X), number("positionY", l.Y), {name: "sprite", text: l.Sprite},
		optional("width", l.Width, l.HasWidth), optional("height", l.Height, l.HasHeight),
	}
}

func (Plant) tag() string { return "plant" }

func (Plant) read(r *fieldReader) Plant {
	return Plant{world.Kind(r.int32("plantType")), r.int32("positionX"), r.int32("positionY")}
}

func (p Plant) fields() []field {
	return []field{number("plantType", p.Type), number("positionX", p.X), number("positionY", p.Y)}
}
