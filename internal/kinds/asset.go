package kinds

import (
	"image"
	"image/color"
	"io"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/texture"
)

// Asset is a loaded file of any kind. It may also be a [Renderer], a [Differ],
// a [Converter] and an [io.Closer].
type Asset interface {
	// Summary is the file's row in a listing. It decodes no pixels.
	Summary() Summary
	// Problems returns the warnings so far, and any errors that did not stop the
	// load, such as a missing texture. Callers ask last, after their other calls.
	Problems() diag.List
	// Show writes what the game would see, for people.
	Show(w io.Writer, opts ShowOptions) error
	// JSON returns the same for programs, as a value to marshal.
	JSON(opts ShowOptions) (any, error)
}

// Summary is what a listing says of a file.
type Summary struct {
	// Format is the variant, such as "cocos 3" or "pvr.ccz RGBA4444".
	Format string
	// Count is how many of Unit the file holds. Unit is a singular noun, such
	// as "frame", or empty when there is nothing to count.
	Count int
	Unit  string
	// Size is the width and height of its picture, or zero.
	Size image.Point
	// Textures maps each texture it uses to the bytes that takes on the GPU. A
	// texture is keyed by its name in the file system, so that totals count it
	// once; an embedded one by the name of the file that holds it.
	Textures map[string]int64
}

// ShowOptions adjusts [Asset.Show] and [Asset.JSON].
type ShowOptions struct {
	// Hash adds a SHA-256 of the pixels.
	Hash bool
}

// Renderer is an asset that can be drawn.
type Renderer interface {
	// Render returns one picture, or one for each thing that the file holds.
	// It may return some pictures together with an error about the others.
	Render(opts RenderOptions) ([]picture.Picture, error)
}

// Motion says whether the caller wants a picture to move.
type Motion uint8

// The motions.
const (
	Natural Motion = iota // whatever suits the kind
	Still
	Moving
)

// RenderOptions adjusts [Renderer.Render]. A zero field is the kind's own choice.
type RenderOptions struct {
	Motion Motion
	// Name picks one animation, frame or object of the file.
	Name string
	// Background fills the picture first.
	Background color.Color
	// Scale is picture pixels for each pixel of the game.
	Scale float64
	// Size is the picture's size, or the most it may be where the content sets its shape.
	Size image.Point

	// Seed seeds an effect or scene. Time is the moment of a still, or the
	// length of a moving picture, in seconds. FPS is its frames a second.
	Seed uint64
	Time float64
	FPS  float64
	// Mirror draws an effect that was made for a y-down engine.
	Mirror bool
	// Frames is a pattern such as "run_%02d.png" that plays a sheet's numbered frames.
	Frames string

	// Text is what a font writes, wrapped at Width and aligned left, center or right.
	Text  string
	Width float64
	Align string

	// Window is the part of a map or world to draw, in the file's own cells.
	Window image.Rectangle
	// Grid draws the collision grid over it.
	Grid bool
}

// Differ is an asset that can be compared by meaning.
type Differ interface {
	// Diff compares the receiver, as the old version, with one of the same kind.
	Diff(newer Asset, opts DiffOptions) (*Difference, error)
}

// DiffOptions adjusts [Differ.Diff].
type DiffOptions struct {
	// Picture asks for [Difference.Picture].
	Picture bool
}

// Difference is how two files differ. They are alike when it has no changes.
type Difference struct {
	Changes []Change
	Picture image.Image
}

// note records a change to a value, if there is one. Empty means absent.
func (d *Difference) note(name, before, after string) {
	change := Change{Op: "changed", Name: name, Old: before, New: after}
	switch {
	case before == after:
		return
	case before == "":
		change.Op = "added"
	case after == "":
		change.Op = "removed"
	}
	d.Changes = append(d.Changes, change)
}

// Change is one thing that differs.
type Change struct {
	// Op is "added", "removed", "changed" or "moved".
	Op string `json:"op"`
	// Name is the frame, or the path of the key.
	Name string `json:"name"`
	// Old and New are short descriptions of the two values, where there are any.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
}

// Converter is an asset that can be written in another format.
type Converter interface {
	// Convert returns the files to write, the one at out first, and warnings
	// about what the target cannot hold. Out is a path of this system, or "-".
	Convert(out string, opts ConvertOptions) ([]safefile.File, diag.List, error)
}

// ConvertOptions adjusts [Converter.Convert]. A zero field keeps what the input has.
type ConvertOptions struct {
	// To names the format. Empty means the one that out's extension suggests.
	To string
	// PixelFormat, Dither, Quality and OutKey say how to store a texture.
	PixelFormat texture.PixelFormat
	Dither      texture.Dither
	Quality     int
	OutKey      string
	// Mirror flips an effect between y-up and y-down engines.
	Mirror bool
}

// storesTexture reports whether any option says how to store a texture.
func (o ConvertOptions) storesTexture() bool {
	return o.PixelFormat != "" || o.Dither != "" || o.Quality != 0 || o.OutKey != ""
}
