package plist

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unsafe"
)

// A rowWriter writes the XML of many structs of one type at one depth. Large
// files are nearly all such rows (frames, levels, items), and most of a row's
// bytes are the same in each, so those are put together once.
type rowWriter struct {
	encoder *directEncoder
	xml     *xmlEmitter
	columns []column
	closing string
	// fixed is the room that a row needs, apart from its strings and nested values.
	fixed int

	first  unsafe.Pointer
	stride uintptr
}

// A column is a field, and all the markup since the previous field's value.
type column struct {
	markup string
	offset uintptr
	// kind is String, Bool, Int, or Invalid for a value that the encoder writes.
	kind  reflect.Kind
	field *field
}

// rowsOf returns a writer for a slice's items, which go in the container that
// is open. It returns nil unless they are structs whose fields are all always written.
func (e *directEncoder) rowsOf(items reflect.Value, p *plan) *rowWriter {
	const fewRows = 8
	x, isXML := e.out.(*xmlEmitter)
	if !isXML || items.Kind() != reflect.Slice || items.Len() < fewRows || !p.direct || len(p.fields) == 0 || e.room < 1 {
		return nil
	}
	t, outer, inner := items.Type().Elem(), x.lineStart(x.depth), x.lineStart(x.depth+1)
	w := &rowWriter{encoder: e, xml: x, first: items.UnsafePointer(), stride: t.Size(), closing: outer + "<dict>"}
	for i := range p.fields {
		f := &p.fields[i]
		if k := f.typ.Kind(); k == reflect.Pointer || k == reflect.Interface || len(f.index) > 1 || f.omitEmpty || f.omitZero || f.xmlKey == "" || f.typePlan().customOut {
			return nil
		}
		c := column{w.closing + inner + f.xmlKey, t.Field(f.index[0]).Offset, f.typ.Kind(), f}
		switch c.kind {
		case reflect.String:
			c.markup, w.closing = c.markup+inner+"<string>", "</string>"
		case reflect.Int:
			c.markup, w.closing, w.fixed = c.markup+inner+"<integer>", "</integer>", w.fixed+len("-9223372036854775808")
		case reflect.Bool:
			c.markup, w.closing, w.fixed = c.markup+inner, "", w.fixed+len("<false/>")
		default:
			c.kind, w.closing = reflect.Invalid, ""
		}
		w.columns, w.fixed = append(w.columns, c), w.fixed+len(c.markup)
	}
	w.closing += outer + "</dict>"
	w.fixed += len(w.closing)
	return w
}

func (x *xmlEmitter) lineStart(depth int) string {
	if x.Compact {
		return ""
	}
	return x.lineEnd + strings.Repeat(x.Indent, depth)
}

// reserve grows the output once for so many rows, and for their keys if they have any.
func (w *rowWriter) reserve(count int, keys []string) {
	const forWhatFollows = 1024
	size := forWhatFollows + len(keys)*len(w.xml.lineStart(w.xml.depth)+"<key></key>")
	for _, key := range keys {
		size += len(key)
	}
	for i := range count {
		size += w.size(w.at(i))
	}
	w.xml.out = slices.Grow(w.xml.out, size+size/32) // a few strings will need escapes
}

func (w *rowWriter) at(i int) unsafe.Pointer { return unsafe.Add(w.first, uintptr(i)*w.stride) }

func (w *rowWriter) size(row unsafe.Pointer) int {
	size := w.fixed
	for i := range w.columns {
		if c := &w.columns[i]; c.kind == reflect.String {
			size += len(*(*string)(unsafe.Add(row, c.offset)))
		}
	}
	return size
}

// write adds the slice's item i.
func (w *rowWriter) write(i int) (ok bool) {
	x, row := w.xml, w.at(i)
	size := w.size(row)
	room, end := x.roomFor(size)
	for i := range w.columns {
		c := &w.columns[i]
		end += copy(room[end:], c.markup)
		held := unsafe.Add(row, c.offset)
		switch {
		case c.kind == reflect.String && copyPlain(room[end:], *(*string)(held)):
			end += len(*(*string)(held))
		case c.kind == reflect.Bool && *(*bool)(held):
			end += copy(room[end:], "<true/>")
		case c.kind == reflect.Bool:
			end += copy(room[end:], "<false/>")
		case c.kind == reflect.Int:
			end = len(strconv.AppendInt(room[:end], int64(*(*int)(held)), 10))
		default:
			if x.out = x.out[:end]; !w.unusual(c, held) {
				return false
			}
			room, end = x.roomFor(size)
		}
	}
	x.out = x.out[:end+copy(room[end:], w.closing)]
	return true
}

// unusual writes a string that needs escapes, or a value of any other type.
func (w *rowWriter) unusual(c *column, held unsafe.Pointer) (ok bool) {
	if c.kind == reflect.String {
		return w.xml.rewrite(0, *(*string)(held), "")
	}
	w.xml.depth++
	w.encoder.room--
	ok = w.encoder.value(reflect.NewAt(c.field.typ, held).Elem(), c.field.plan)
	w.xml.depth--
	w.encoder.room++
	return ok
}

// roomFor returns the output at its full capacity, with at least size bytes free after end.
func (x *xmlEmitter) roomFor(size int) (room []byte, end int) {
	if cap(x.out)-len(x.out) < size {
		x.out = slices.Grow(x.out, len(x.out)+size)
	}
	return x.out[:cap(x.out)], len(x.out)
}
