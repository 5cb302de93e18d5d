package label

import (
	"image"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// charmapGrid is a charmap's layout: equal cells, row by row, for consecutive characters.
type charmapGrid struct {
	cell    image.Point
	cellPos diag.Pos
	first   rune
}

func parseCharmap(name string, data []byte, opts Options) (*Font, *charmapGrid, error) {
	doc, err := plist.Parse(name, data, &plist.Options{Encoding: opts.Encoding})
	if err != nil {
		return nil, nil, err
	}
	root := doc.Root()
	if !root.Get("itemWidth").Exists() && !root.Get("textureFilename").Exists() {
		return nil, nil, diag.Errorf(root.Pos(), "not-font", "this is neither a BMFont nor a charmap, which has itemWidth and textureFilename")
	}
	// posOf falls back to the dict for a key that is missing.
	posOf := func(key string) diag.Pos {
		if value := root.Get(key); value.Exists() {
			return value.Pos()
		}
		return root.Pos()
	}
	if version := root.Get("version").Int(); version != 1 {
		return nil, nil, diag.Unsupportedf(posOf("version"), "unsupported-font", "the charmap's version is %d; cocos reads only 1", version)
	}
	for _, key := range []string{"itemWidth", "itemHeight"} {
		if size := root.Get(key).Int(); size <= 0 || size > 1<<20 {
			return nil, nil, diag.Errorf(posOf(key), "bad-font", "%s is %d; a cell's size must be above 0 and fit the image", key, size)
		}
	}
	first := root.Get("firstChar").Int()
	if first < 0 || first > unicode.MaxRune {
		return nil, nil, diag.Errorf(posOf("firstChar"), "bad-font", "firstChar is %d, which is not a character", first)
	}
	page := Page{Image: strings.Clone(root.Get("textureFilename").Text()), Pos: posOf("textureFilename")}
	if page.Image == "" {
		return nil, nil, diag.Errorf(page.Pos, "bad-font", "the charmap has no textureFilename (with a lower-case n)")
	}
	cell := image.Pt(root.Get("itemWidth").Int(), root.Get("itemHeight").Int())
	font := &Font{Format: Charmap, Size: cell.Y, LineHeight: cell.Y, Base: cell.Y, Pages: []Page{page}, Warnings: doc.Warnings()}
	return font, &charmapGrid{cell, posOf("itemWidth"), rune(first)}, nil
}

// fill gives the font a glyph for each whole cell of its image.
func (g *charmapGrid) fill(font *Font, maxGlyphs int) error {
	size := font.Pages[0].Size
	columns, rows := size.X/g.cell.X, size.Y/g.cell.Y
	if columns*rows == 0 {
		return diag.Errorf(g.cellPos, "bad-font", "no %dx%d cell fits the %dx%d image", g.cell.X, g.cell.Y, size.X, size.Y)
	}
	if columns*rows > maxGlyphs {
		return diag.Errorf(g.cellPos, "too-large", "the image has %d cells; the limit is %d", columns*rows, maxGlyphs)
	}
	font.Glyphs = make(map[rune]Glyph, columns*rows)
	for k := range columns * rows {
		corner := image.Pt(k%columns*g.cell.X, k/columns*g.cell.Y)
		font.Glyphs[g.first+rune(k)] = Glyph{Rect: image.Rectangle{corner, corner.Add(g.cell)}, Advance: g.cell.X}
	}
	return nil
}
