// Package label draws text with bitmap fonts: BMFont files, text or binary,
// and cocos charmap plists.
//
//	font, err := label.Load(fsys, "fonts/title.fnt", nil)
//	if err != nil {
//		return err
//	}
//	title := label.New(font, "你好, island")
//	title.Position = geom.V(20, 20)
//	title.Draw(&list, render.Camera{})
package label

import (
	"image"
	"slices"
	"unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/render"
)

// Format is a kind of font file.
type Format string

// The formats.
const (
	BMFontText   Format = "bmfont"
	BMFontBinary Format = "bmfont-binary"
	Charmap      Format = "charmap"
)

// Font is a set of glyphs and the images that hold them. Lengths are pixels, y down.
type Font struct {
	Format Format
	// Face and Size describe the typeface that the font was made from. Size is
	// as written: some tools make it negative.
	Face string
	Size int
	// LineHeight is the distance between lines. Base, from a line's top to its
	// baseline, plays no part in layout, since real files often have it wrong.
	LineHeight, Base int
	Pages            []Page
	Glyphs           map[rune]Glyph
	// Kerning is added to the advance of the first of two neighbours.
	Kerning  map[[2]rune]int
	Warnings diag.List
}

// Page is one image of a font.
type Page struct {
	// Image is the name as the font writes it, and Pos where it does.
	Image string
	Pos   diag.Pos
	// File is the image's name in the file system, once it has been found.
	File string
	Size image.Point
	// Texture is set by [Load].
	Texture *render.Texture
}

// Glyph is the picture of one character.
type Glyph struct {
	// Rect is its place in the page numbered Page.
	Rect image.Rectangle
	Page int
	// Offset leads from the pen, at the top of the line, to the picture's top-left corner.
	Offset image.Point
	// Advance is how far the pen then moves.
	Advance int
}

// Missing returns the printable characters of text that the font lacks, each once.
// Layout skips them.
func (f *Font) Missing(text string) []rune {
	var missing []rune
	for _, r := range text {
		if _, ok := f.Glyphs[r]; !ok && !unicode.IsControl(r) {
			missing = append(missing, r)
		}
	}
	slices.Sort(missing)
	return slices.Compact(missing)
}

// Release tells back ends to free the font's textures.
func (f *Font) Release() {
	for _, page := range f.Pages {
		if page.Texture != nil {
			page.Texture.Release()
		}
	}
}
