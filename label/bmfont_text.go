package label

import (
	"cmp"
	"image"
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
