// Package fontgen makes a bitmap font from TrueType or OpenType typefaces.
package fontgen

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/binpack"
	"github.com/copra-kit/copra/label"
)

// The largest settings, which bound the work that one glyph can cost.
const (
	MaxSize    = 1024
	MaxOutline = 32
	MaxSide    = 16384
)

// gap keeps linear filtering from sampling a neighbour.
const gap = 2

// Options says what font to make.
type Options struct {
	// Size is the height of an em, in pixels.
	Size int
	// Chars are the characters to include. The space always is.
	Chars string
	// Color fills the glyphs. Nil means white, which a game can tint.
	Color color.Color
	// Outline is the width of a border in OutlineColor, which is black if nil.
	Outline      int
	OutlineColor color.Color
	// MaxSide is the longest side of the image. Zero means 2048.
	MaxSide int
	// Image is the name by which the font refers to its image.
	Image string
}

// Make returns a font of one page, and that page. Each character comes from the
// first typeface that has it; the font's warnings name those that none has.
func Make(typefaces []*Typeface, opts Options) (*label.Font, *image.NRGBA, error) {
	maxSide := cmp.Or(opts.MaxSide, 2048)
	faces := make([]sizedFace, len(typefaces))
	for i, t := range typefaces {
		faces[i] = t.at(opts.Size)
	}
	main := faces[0]
	metrics := main.Metrics()
	font := &label.Font{
		Format: label.BMFontText, Face: main.family(), Size: opts.Size, Glyphs: map[rune]label.Glyph{},
		LineHeight: max(metrics.Height, metrics.Ascent+metrics.Descent).Ceil() + 2*opts.Outline,
		Base:       metrics.Ascent.Ceil() + opts.Outline,
	}
	runes := distinctRunes(" " + opts.Chars)
	var inked []rune
	var pictures []*image.NRGBA
	area := 0
	for _, r := range runes {
		i := slices.IndexFunc(faces, func(f sizedFace) bool { return f.has(r) })
		if i < 0 || r > lastCocosRune {
			continue
		}
		picture, advance, err := faces[i].draw(r, opts)
		if err != nil {
			return nil, nil, err
		}
		font.Glyphs[r] = label.Glyph{Offset: picture.Rect.Min.Add(image.Pt(opts.Outline, font.Base)), Advance: advance + opts.Outline}
		if !picture.Rect.Empty() {
			inked, pictures = append(inked, r), append(pictures, picture)
		}
		if area += picture.Rect.Dx() * picture.Rect.Dy(); area > maxSide*maxSide {
			break // arrange will refuse; more glyphs would only take memory
		}
	}
	page, rects := arrange(pictures, maxSide)
	if page == nil {
		return nil, nil, diag.Errorf(diag.Pos{File: main.name}, "too-large",
			"%d characters at size %d do not fit one %[3]dx%[3]d image, and cocos loads only one; lower --size or raise --max-size",
			len(runes), opts.Size, maxSide)
	}
	for i, r := range inked {
		glyph := font.Glyphs[r]
		glyph.Rect = rects[i]
		font.Glyphs[r] = glyph
	}
	font.Pages = []label.Page{{Image: opts.Image, Size: page.Rect.Size()}}
	font.Kerning = main.kerning(inked)
	font.Warnings = leftOut(font.Missing(string(runes)), main.name)
	return font, page, nil
}

// lastCocosRune is the highest character that cocos reads from a BMFont.
const lastCocosRune = 0xffff

func distinctRunes(text string) []rune {
	runes := slices.DeleteFunc([]rune(text), func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) })
	slices.Sort(runes)
	return slices.Compact(runes)
}

func leftOut(missing []rune, typeface string) (warnings diag.List) {
	split, _ := slices.BinarySearch(missing, lastCocosRune+1)
	for i, cause := range []string{"no typeface has them; add one with --fallback", "cocos ignores characters above U+FFFF"} {
		runes := [][]rune{missing[:split], missing[split:]}[i]
		if len(runes) == 0 {
			continue
		}
		shown := fmt.Sprintf("%q", string(runes[:min(len(runes), 40)]))
		if len(runes) > 40 {
			shown += fmt.Sprintf(" and %d more", len(runes)-40)
		}
		warnings = append(warnings, diag.Warningf(diag.Pos{File: typeface}, "missing-glyph", "left out %s: %s", shown, cause))
	}
	return warnings
}

// arrange returns an image that holds the pictures and where each went, or nil if they do not fit.
func arrange(pictures []*image.NRGBA, maxSide int) (*image.NRGBA, []image.Rectangle) {
	if len(pictures) == 0 {
		return image.NewNRGBA(image.Rect(0, 0, 1, 1)), nil
	}
	items := make([]binpack.Item, len(pictures))
	for i, p := range pictures {
		items[i] = binpack.Item{W: p.Rect.Dx() + gap, H: p.Rect.Dy() + gap}
	}
	side := binpack.Axis{Max: maxSide, PowerOfTwo: true}
	pages, fits := binpack.Pack(items, binpack.Options{Width: side, Height: side, Work: binpack.Fast})
	if !fits {
		return nil, nil
	}
	page := image.NewNRGBA(image.Rect(0, 0, pages[0].W, pages[0].H))
	rects := make([]image.Rectangle, len(pictures))
	for _, place := range pages[0].Places {
		p := pictures[place.Item]
		rects[place.Item] = image.Rectangle{Max: p.Rect.Size()}.Add(image.Pt(place.X+gap/2, place.Y+gap/2))
		draw.Draw(page, rects[place.Item], p, p.Rect.Min, draw.Src)
	}
	return page, rects
}
