package label

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Encode returns the font as a file, laid out as cocos2d-x needs it, and a "lost"
// warning if its face had to change. Only [BMFontText] is written.
func (f *Font) Encode(format Format) (data []byte, lost diag.List, err error) {
	if format != BMFontText {
		return nil, nil, diag.Unsupportedf(diag.Pos{}, "unknown-format", "a font is written as %s, not as %q", BMFontText, format)
	}
	if len(f.Pages) == 0 {
		return nil, nil, diag.Errorf(diag.Pos{}, "bad-font", "the font has no page")
	}
	// The format has no escapes, and cocos reads lines of at most 512 bytes.
	const unwritable, longestName = "\"\r\n\x00", 400
	face := strings.Map(func(r rune) rune {
		if strings.ContainsRune(unwritable+"=", r) {
			return ' '
		}
		return r
	}, strings.ToValidUTF8(f.Face[:min(len(f.Face), 200)], ""))
	if face != f.Face {
		lost = append(lost, diag.Warningf(diag.Pos{}, "lost", "a BMFont cannot hold the face %q, which becomes %q", f.Face, face))
	}

	out := fmt.Appendf(nil, "info face=\"%s\" size=%d bold=0 italic=0 charset=\"\" unicode=1 stretchH=100 smooth=1 aa=1 padding=0,0,0,0 spacing=1,1\n", face, f.Size)
	out = fmt.Appendf(out, "common lineHeight=%d base=%d scaleW=%d scaleH=%d pages=%d packed=0\n",
		f.LineHeight, f.Base, f.Pages[0].Size.X, f.Pages[0].Size.Y, len(f.Pages))
	for id, page := range f.Pages {
		if page.Image == "" || len(page.Image) > longestName || strings.ContainsAny(page.Image, unwritable) {
			return nil, nil, diag.Errorf(page.Pos, "bad-font", "a BMFont cannot name the image %q", page.Image)
		}
		out = fmt.Appendf(out, "page id=%d file=\"%s\"\n", id, page.Image)
	}
	out = fmt.Appendf(out, "chars count=%d\n", len(f.Glyphs))
	for _, r := range slices.Sorted(maps.Keys(f.Glyphs)) {
		g := f.Glyphs[r]
		out = fmt.Appendf(out, "char id=%d x=%d y=%d width=%d height=%d xoffset=%d yoffset=%d xadvance=%d page=%d chnl=15\n",
			r, g.Rect.Min.X, g.Rect.Min.Y, g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance, g.Page)
	}
	if len(f.Kerning) > 0 {
		out = fmt.Appendf(out, "kernings count=%d\n", len(f.Kerning))
	}
	for _, pair := range slices.SortedFunc(maps.Keys(f.Kerning), func(a, b [2]rune) int { return slices.Compare(a[:], b[:]) }) {
		out = fmt.Appendf(out, "kerning first=%d second=%d amount=%d\n", pair[0], pair[1], f.Kerning[pair])
	}
	return out, lost, nil
}
