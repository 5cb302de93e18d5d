package label

import (
	"fmt"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
)

// builder applies the rules that text and binary BMFonts share.
type builder struct {
	font      *Font
	name      string
	opts      Options
	hasCommon bool
	// lastPage is the highest page that a glyph uses, and lastPagePos where one does.
	lastPage    int
	lastPagePos diag.Pos
}

func newBuilder(format Format, name string, opts Options) *builder {
	return &builder{font: &Font{Format: format, Glyphs: map[rune]Glyph{}, Kerning: map[[2]rune]int{}}, name: name, opts: opts}
}

func (b *builder) warn(pos diag.Pos, code, message string) {
	b.font.Warnings = append(b.font.Warnings, diag.Warningf(pos, code, "%s", message))
}

// decode converts a name from the caller's encoding, unless it is UTF-8 already.
func (b *builder) decode(s string) string {
	if encoding, err := charset.Named(diag.Pos{}, b.opts.Encoding); err == nil && !utf8.ValidString(s) {
		if decoded, err := encoding.NewDecoder().String(s); err == nil {
			return decoded
		}
	}
	return string([]byte(s)) // a copy, so that the font does not keep its whole file alive
}

func (b *builder) addPage(id int, image string, pos diag.Pos) error {
	if want := len(b.font.Pages); id != want {
		return diag.Errorf(pos, "bad-font", "this page's id is %d, where %d is next", id, want)
	}
	if image == "" {
		return diag.Errorf(pos, "bad-font", "this page names no file")
	}
	if id == 1 {
		b.warn(pos, "several-pages", "cocos loads only fonts of one page")
	}
	b.font.Pages = append(b.font.Pages, Page{Image: b.decode(image), Pos: pos})
	return nil
}

func (b *builder) addGlyph(r rune, g Glyph, pos func() diag.Pos) error {
	if g.Rect.Dx() < 0 || g.Rect.Dy() < 0 || g.Page < 0 {
		return diag.Errorf(pos(), "bad-font", "the glyph for %s has a negative size or page", describe(r))
	}
	if g.Page > b.lastPage {
		b.lastPage, b.lastPagePos = g.Page, pos()
	}
	if b.font.Glyphs[r] = g; len(b.font.Glyphs) > b.opts.MaxGlyphs {
		return diag.Errorf(pos(), "too-large", "the font has more than the limit of %d glyphs", b.opts.MaxGlyphs)
	}
	return nil
}

func describe(r rune) string { return fmt.Sprintf("%#U", r) }

func (b *builder) finish() (*Font, error) {
	whole := diag.Pos{File: b.name}
	switch {
	case !b.hasCommon:
		return nil, diag.Errorf(whole, "bad-font", `the font has no "common" record, which gives the line height`)
	case len(b.font.Pages) == 0:
		return nil, diag.Errorf(whole, "bad-font", `the font has no "page" record, which names its image`)
	case len(b.font.Glyphs) == 0:
		return nil, diag.Errorf(whole, "bad-font", "the font has no glyphs; is the file cut short?")
	case b.lastPage >= len(b.font.Pages):
		return nil, diag.Errorf(b.lastPagePos, "bad-font", "this glyph is on page %d, which the font does not have", b.lastPage)
	}
	return b.font, nil
}
