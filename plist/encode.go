package plist

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/copra-kit/copra/diag"
)

// EncodeOptions adjust writing. Nil, and each zero field, mean the default.
type EncodeOptions struct {
	// Format is the syntax to write. Zero means XML.
	Format Format
	// Indent is the white space for each level. Empty means a tab, or two spaces in JSON.
	Indent string
	// Compact leaves out line breaks and indentation.
	Compact bool
	// Apple writes XML byte for byte as Apple's tools do: keys sorted, reals with 17 digits.
	Apple bool
	// NoExponents writes reals in full, since some cocos2d-x versions misread exponents.
	NoExponents bool
	// MaxDepth limits how deeply containers nest. Zero means 512.
	MaxDepth int
}

// Encode writes v, which is a [Value], a [*Document] or anything that [Marshal]
// takes, as UTF-8 or binary. Its warnings say what the format could not hold.
func Encode(v any, opts *EncodeOptions) (data []byte, lost diag.List, err error) {
	o := *cmp.Or(opts, &EncodeOptions{})
	o.Format = cmp.Or(o.Format, XMLFormat)
	if o.Format < 0 || o.Format > TypedJSONFormat || strings.Trim(o.Indent, " \t") != "" {
		return nil, nil, diag.Errorf(diag.Pos{}, "bad-option", "cannot write %s indented with %q", o.Format, o.Indent)
	}
	if data, ok := encodeWithoutTree(v, o); ok {
		return data, nil, nil
	}
	root, err := valueOf(v, o.Format, o.MaxDepth)
	if err != nil {
		return nil, nil, err
	}
	if o.Format == BinaryFormat {
		w := newBinaryEmitter()
		w.expect(int(root.t.next(root.i)-root.i) / 2)
		w.value(root)
		data, err = w.finish()
		return data, nil, err
	}
	if o.Format == StringsFormat && root.Kind() != KindDict {
		return nil, nil, root.Errorf("wrong-type", "a .strings file holds a dict, not %s", root.Kind().withArticle())
	}
	w := writer{EncodeOptions: o, lineEnd: "\n"}
	w.document(root)
	return w.out, w.losses(), nil
}

// encodeWithoutTree writes a Go value as XML or binary if there is nothing to report.
func encodeWithoutTree(v any, opts EncodeOptions) (data []byte, ok bool) {
	switch v.(type) {
	case Value, *Document, Dict:
		return nil, false
	}
	if opts.Format == BinaryFormat {
		if w := newBinaryEmitter(); encodeDirectly(v, w, opts) {
			data, err := w.finish()
			return data, err == nil
		}
	}
	if opts.Format != XMLFormat || opts.Apple {
		return nil, false
	}
	opts.Indent = cmp.Or(opts.Indent, "\t")
	x := &xmlEmitter{writer: writer{EncodeOptions: opts, lineEnd: "\n", out: []byte(xmlHeader)}}
	ok = encodeDirectly(v, x, opts) && len(x.lost) == 0
	x.newline(0)
	return append(x.out, "</plist>\n"...), ok
}

// Marshal writes a Go value in the given format, indented with tabs.
//
// It maps values as encoding/json does, with the tags `plist:"name,omitempty"`,
// `plist:",omitzero"` and `plist:"-"`. A [time.Time] is a date, a []byte data and
// a [UID] a UID. Structs and a [Dict] keep their order, and maps are sorted.
// There is no null: a nil pointer or interface is left out of a dictionary and is
// an error elsewhere. A nil slice or map is an empty one.
func Marshal(v any, format Format) ([]byte, error) {
	data, _, err := Encode(v, &EncodeOptions{Format: format})
	return data, err
}

// MarshalIndent is [Marshal] with the given indentation. With none, it writes no line breaks.
func MarshalIndent(v any, format Format, indent string) ([]byte, error) {
	data, _, err := Encode(v, &EncodeOptions{Format: format, Indent: indent, Compact: indent == ""})
	return data, err
}

// A writer writes any of the text formats: a whole file, or a piece to splice into one.
type writer struct {
	EncodeOptions
	out     []byte
	lineEnd string
	// margin comes before the indentation of every line.
	margin string
	// indents caches a line end, the margin and some levels of indentation.
	indents string
	// holds reports whether the file's encoding has a character. Nil means that it has all.
	holds func(rune) bool
	// inlineData keeps base64 on the line of its tags.
	inlineData bool
	lost       []loss
}

// A loss is the first value that a format could not hold in one way, and how many there were.
type loss struct {
	first         Value
	code, message string
	count         int
}

func (w *writer) document(root Value) {
	const bytesPerNode = 32
	nodes := int(root.t.next(root.i) - root.i)
	w.out = make([]byte, 0, nodes*bytesPerNode+256)
	if w.Format >= JSONFormat {
		w.Indent = cmp.Or(w.Indent, "  ")
	}
	w.Indent = cmp.Or(w.Indent, "\t")
	switch w.Format {
	case XMLFormat:
		w.xmlDocument(root)
	case StringsFormat:
		w.stringsFile(root)
	default:
		w.value(root, 0)
	}
	w.put("\n")
}

func (w *writer) value(v Value, depth int) {
	switch w.Format {
	case XMLFormat:
		w.xmlValue(v, depth)
	case JSONFormat:
		w.plainJSON(v, depth)
	case TypedJSONFormat:
		w.typedJSON(v, depth)
	default:
		w.textValue(v, depth)
	}
}

func (w *writer) put(s string) { w.out = append(w.out, s...) }

// newline starts a line at the given depth.
func (w *writer) newline(depth int) {
	if w.Compact {
		return
	}
	const chunk = 16
	length := len(w.lineEnd) + len(w.margin) + depth*len(w.Indent)
	if length > len(w.indents)-chunk {
		w.indents = w.lineEnd + w.margin + strings.Repeat(w.Indent, 2*depth) + strings.Repeat(" ", chunk)
	}
	// A copy of fixed size is a single move, where one of any size is a call.
	if end := len(w.out); length <= chunk && end+chunk <= cap(w.out) {
		*(*[chunk]byte)(w.out[end : end+chunk]) = [chunk]byte(asBytes(w.indents))
		w.out = w.out[:end+length]
		return
	}
	w.put(w.indents[:length])
}

func (w *writer) real(f float64) {
	if w.NoExponents && isFinite(f) {
		w.out = appendPlainReal(w.out, f)
	} else {
		w.out = appendReal(w.out, f)
	}
}

func (w *writer) lose(v Value, code, message string) {
	i := slices.IndexFunc(w.lost, func(l loss) bool { return l.message == message })
	if i < 0 {
		i, w.lost = len(w.lost), append(w.lost, loss{first: v, code: code, message: message})
	}
	w.lost[i].count++
}

func (w *writer) losses() (list diag.List) {
	for _, l := range w.lost {
		if l.count == 1 {
			list = append(list, l.first.Warningf(l.code, "%s", l.message))
		} else {
			list = append(list, l.first.Warningf(l.code, "%s, here and in %d more", l.message, l.count-1))
		}
	}
	return list
}

// sortedAsApple returns a dictionary's values in the order of their keys' UTF-16 code units.
func sortedAsApple(dict Value) []Value {
	type keyed struct {
		units []uint16
		value Value
	}
	var entries []keyed
	for key, value := range dict.Entries() {
		entries = append(entries, keyed{utf16.Encode([]rune(key)), value})
	}
	slices.SortFunc(entries, func(a, b keyed) int { return slices.Compare(a.units, b.units) })
	values := make([]Value, len(entries))
	for i, e := range entries {
		values[i] = e.value
	}
	return values
}
