package plist

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
)

// An xmlEmitter writes what [writer.xmlValue] would, part by part.
type xmlEmitter struct {
	writer
	depth int
	// opened is the length of the output just after the last open tag.
	opened int
}

func (x *xmlEmitter) expect(entries int) {
	const bytesPerEntry = 60
	x.out = slices.Grow(x.out, entries*bytesPerEntry)
}

func (x *xmlEmitter) open(kind Kind) {
	x.newline(x.depth)
	if kind == KindDict {
		x.out = append(x.out, "<dict>"...)
	} else {
		x.out = append(x.out, "<array>"...)
	}
	x.depth++
	x.opened = len(x.out)
}

func (x *xmlEmitter) close(kind Kind) {
	x.depth--
	if x.opened == len(x.out) {
		x.out = append(x.out[:len(x.out)-1], "/>"...)
		return
	}
	x.newline(x.depth)
	if kind == KindDict {
		x.out = append(x.out, "</dict>"...)
	} else {
		x.out = append(x.out, "</array>"...)
	}
}

func (x *xmlEmitter) key(name string, f *field) bool {
	x.newline(x.depth)
	if f != nil && f.xmlKey != "" {
		x.put(f.xmlKey)
		return true
	}
	x.out = append(x.out, "<key>"...)
	ok := x.escaped(name)
	x.out = append(x.out, "</key>"...)
	return ok
}

func (x *xmlEmitter) text(s string) bool {
	x.newline(x.depth)
	x.out = append(x.out, "<string>"...)
	ok := x.escaped(s)
	x.out = append(x.out, "</string>"...)
	return ok
}

func (x *xmlEmitter) escaped(s string) bool {
	// Most strings are checked and copied in the same few words.
	if end := len(x.out); len(s) >= 8 && len(s) <= cap(x.out)-end {
		room, last := x.out[end:end+len(s)], len(s)-8
		w := word(s, last)
		marks := xmlMarks(w)
		binary.LittleEndian.PutUint64(room[last:], w)
		for p := 0; p < last; p += 8 {
			w = word(s, p)
			marks |= xmlMarks(w)
			binary.LittleEndian.PutUint64(room[p:], w)
		}
		if marks == 0 {
			x.out = x.out[:end+len(s)]
			return true
		}
	}
	x.xmlText(s, Value{})
	return utf8.ValidString(s)
}

func (x *xmlEmitter) boolean(truth bool) {
	x.newline(x.depth)
	x.xmlBool(truth)
}

func (x *xmlEmitter) value(v Value) {
	x.newline(x.depth)
	x.xmlValue(v, x.depth)
}

// isPlainXML reports whether s is printable ASCII that needs no escape.
func isPlainXML(s string) bool {
	if len(s) < 8 {
		for i := range len(s) {
			if c := s[i]; c >= utf8.RuneSelf || c < 64 && plainInXML>>c&1 == 0 {
				return false
			}
		}
		return true
	}
	marks := xmlMarks(word(s, len(s)-8))
	for p := 0; p < len(s)-8; p += 8 {
		marks |= xmlMarks(word(s, p))
	}
	return marks == 0
}

// xmlMarks is zero if all eight bytes are printable ASCII other than "&", "<"
// and ">". Setting bit 1 makes the last two alike.
func xmlMarks(w uint64) uint64 {
	return (w | (w - ' '*everyByte) | (w ^ '&'*everyByte - everyByte) | ((w | 2*everyByte) ^ '>'*everyByte - everyByte)) & highBits
}
