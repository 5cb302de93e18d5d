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

// line starts a line and returns the size bytes that follow its indentation.
// It only lengthens x.out: an append would store a pointer, and so pay the
// collector's write barrier several times a value.
func (x *xmlEmitter) line(size int) []byte {
	x.newline(x.depth)
	_, start := x.roomFor(size)
	x.out = x.out[:start+size]
	return x.out[start:]
}

func (x *xmlEmitter) tag(s string) { copy(x.line(len(s)), s) }

func (x *xmlEmitter) open(kind Kind) {
	if kind == KindDict {
		x.tag("<dict>")
	} else {
		x.tag("<array>")
	}
	x.depth++
	x.opened = len(x.out)
}

func (x *xmlEmitter) close(kind Kind) {
	switch x.depth--; {
	case x.opened == len(x.out):
		x.out = append(x.out[:len(x.out)-1], "/>"...)
	case kind == KindDict:
		x.tag("</dict>")
	default:
		x.tag("</array>")
	}
}

func (x *xmlEmitter) key(name string, f *field) bool {
	if f != nil && f.xmlKey != "" {
		x.tag(f.xmlKey)
		return true
	}
	const opening, closing = "<key>", "</key>"
	line := x.line(len(opening) + len(name) + len(closing))
	copy(line[:len(opening)], opening)
	if !copyPlain(line[len(opening):], name) {
		return x.rewrite(len(name)+len(closing), name, closing)
	}
	copy(line[len(opening)+len(name):][:len(closing)], closing)
	return true
}

func (x *xmlEmitter) text(s string) bool {
	const opening, closing = "<string>", "</string>"
	line := x.line(len(opening) + len(s) + len(closing))
	copy(line[:len(opening)], opening)
	if !copyPlain(line[len(opening):], s) {
		return x.rewrite(len(s)+len(closing), s, closing)
	}
	copy(line[len(opening)+len(s):][:len(closing)], closing)
	return true
}

// rewrite replaces the last bytes of the output by s, escaped, and a closing tag.
func (x *xmlEmitter) rewrite(last int, s, closing string) bool {
	x.out = x.out[:len(x.out)-last]
	x.xmlText(s, Value{})
	x.put(closing)
	return utf8.ValidString(s)
}

// copyPlain copies s to room and reports whether that is all it needs. Most
// strings are checked and copied in the same few words.
func copyPlain(room []byte, s string) bool {
	last := len(s) - 8
	if last < 0 {
		copy(room, s)
		return isPlainXML(s)
	}
	w := word(s, last)
	marks := xmlMarks(w)
	binary.LittleEndian.PutUint64(room[last:], w)
	for p := 0; p < last; p += 8 {
		w = word(s, p)
		marks |= xmlMarks(w)
		binary.LittleEndian.PutUint64(room[p:], w)
	}
	return marks == 0
}

func (x *xmlEmitter) boolean(truth bool) {
	if truth {
		x.tag("<true/>")
	} else {
		x.tag("<false/>")
	}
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
