package label

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/cnum"
)

var (
	textStart = regexp.MustCompile(`^\s*(info|common)[ \t]+\w+=`)
	xmlStart  = regexp.MustCompile(`^\s*(<[?!][^>]*>\s*)*<font>\s*<(info|common)\s`)
)

func looksLikeBMFontText(text string) bool { return textStart.MatchString(text[:min(len(text), 512)]) }
func looksLikeBMFontXML(text string) bool  { return xmlStart.MatchString(text[:min(len(text), 512)]) }

// Sniff reports whether the start of a file, of which 1,024 bytes are enough, is that of a BMFont.
func Sniff(head []byte) bool {
	text := string(charset.Unmarked(head[:min(len(head), 1024)]))
	return strings.HasPrefix(text, binaryMagic+"\x03") || looksLikeBMFontText(text) || looksLikeBMFontXML(text)
}

// record is one line of a text BMFont.
type record struct {
	tag    string
	offset int
	fields []field
	source *diag.Source
	// err is the first fault met by number or text.
	err error
}

type field struct {
	key, value string
	offset     int
}

func parseText(name, text string, opts Options) (*Font, error) {
	b := newBuilder(BMFontText, name, opts)
	r := record{source: diag.NewSource(name, text)}
	for offset := 0; offset < len(text); {
		end := len(text)
		if i := strings.IndexAny(text[offset:], "\r\n"); i >= 0 {
			end = offset + i
		}
		r.split(text[:end], offset)
		if err := r.apply(b); err != nil {
			return nil, cmp.Or(r.err, err)
		}
		if r.err != nil {
			return nil, r.err
		}
		if end == len(text) && (r.tag == "char" || r.tag == "kerning") {
			b.warn(r.pos(), "no-final-newline", "cocos2d-x 4.0 drops this line, because no line end follows it")
		}
		offset = end + 1
	}
	return b.finish()
}

// split reads the tag and the fields of the line that starts at offset and ends text.
func (r *record) split(text string, offset int) {
	r.tag, r.fields = "", r.fields[:0]
	for {
		rest := strings.TrimLeft(text[offset:], " \t")
		offset = len(text) - len(rest)
		word := rest
		if end := strings.IndexAny(rest, " \t"); end >= 0 {
			word = rest[:end]
		}
		key, value, _ := strings.Cut(word, "=")
		// The letter field is not escaped: the quote glyph's is letter=""".
		if word == "" || key == "letter" {
			return
		}
		if r.tag == "" {
			r.tag, r.offset = word, offset
		} else {
			valueAt := offset + len(word) - len(value)
			if strings.HasPrefix(value, `"`) {
				value, _, _ = strings.Cut(text[valueAt+1:], `"`)
				word = rest[:min(len(rest), len(key)+len(value)+3)]
			}
			r.fields = append(r.fields, field{key, value, valueAt})
		}
		offset += len(word)
	}
}

func (r *record) pos() diag.Pos { return r.source.Pos(r.offset) }

func (r *record) find(key string) (field, bool) {
	if i := slices.IndexFunc(r.fields, func(f field) bool { return f.key == key }); i >= 0 {
		return r.fields[i], true
	}
	return field{}, false
}

// need returns a number that the line must have.
func (r *record) need(key string) int {
	f, ok := r.find(key)
	value, used := cnum.Int(f.value)
	switch {
	case r.err != nil:
	case !ok:
		r.err = diag.Errorf(r.pos(), "bad-font", "this %s line has no %s; is the file cut short?", r.tag, key)
	case used == 0 || value < math.MinInt32 || value > math.MaxInt32:
		r.err = diag.Errorf(r.source.Pos(f.offset), "bad-font", "%s is %q, which is not a 32-bit whole number", key, f.value)
	}
	return int(value)
}

// number returns a number that the engine does not insist on, or 0.
func (r *record) number(key string) int {
	f, _ := r.find(key)
	value, _ := cnum.Int(f.value)
	return int(int32(value))
}

func (r *record) apply(b *builder) error {
	switch r.tag {
	case "info":
		face, _ := r.find("face")
		b.font.Face, b.font.Size = b.decode(face.value), r.number("size")
	case "common":
		b.font.LineHeight, b.font.Base, b.hasCommon = r.need("lineHeight"), r.number("base"), true
	case "page":
		file, _ := r.find("file")
		return b.addPage(r.number("id"), file.value, r.source.Pos(max(file.offset, r.offset)))
	case "char":
		id, x, y, w, h := r.need("id"), r.need("x"), r.need("y"), r.need("width"), r.need("height")
		return b.addGlyph(rune(id), Glyph{
			Rect:   image.Rectangle{image.Pt(x, y), image.Pt(x+w, y+h)},
			Offset: image.Pt(r.need("xoffset"), r.need("yoffset")), Advance: r.need("xadvance"), Page: r.number("page"),
		}, r.pos)
	case "kerning":
		b.font.Kerning[[2]rune{rune(r.need("first")), rune(r.need("second"))}] = r.need("amount")
	}
	return nil
}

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
