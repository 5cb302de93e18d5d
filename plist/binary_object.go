package plist

import (
	"math"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
)

// The markers of binary objects. Most keep a size or count in their low four bits.
const (
	markerFalse   = 0x08
	markerTrue    = 0x09
	markerInteger = 0x10
	markerFloat32 = 0x22
	markerFloat64 = 0x23
	markerDate    = 0x33
	markerData    = 0x40
	markerASCII   = 0x50
	markerUTF16   = 0x60
	markerUID     = 0x80
	markerArray   = 0xa0
	markerDict    = 0xd0
	// longCount in the low bits says that an integer object follows with the count.
	longCount = 0x0f
)

func (r *binaryReader) readObject(id int) (object, *diag.Diagnostic) {
	entry := r.table + id*r.offsetSize
	offset := uintAt(r.file, entry, r.offsetSize)
	if offset < headerSize || offset >= uint64(r.table) {
		return object{}, r.errorf(entry, "bad-reference", "object %d is said to be at byte %d, outside the objects", id, offset)
	}
	at := int(offset)
	marker := r.src[at]
	if size := int(marker - markerASCII); size < longCount && at+1+size <= r.table && isASCII(r.src[at+1:at+1+size]) {
		return object{makeNode(KindString, at, size, 1), uint32(size)}, nil
	}
	switch marker & 0xf0 {
	case markerASCII, markerData, markerUTF16, markerArray, markerDict:
		return r.readCounted(at, marker&0xf0)
	}
	n, fault := r.readFixed(at, marker)
	return object{node: n}, fault
}

func (r *binaryReader) badLength(at int) *diag.Diagnostic {
	return r.errorf(at, "bad-length", "this object's length runs past the end of the objects")
}

// readFixed reads an object whose marker gives its size.
func (r *binaryReader) readFixed(at int, marker byte) (node, *diag.Diagnostic) {
	kind, size := KindInteger, 1<<(marker&0x0f)
	switch {
	case marker == markerFalse, marker == markerTrue:
		return boolNode(at, marker == markerTrue), nil
	case marker == markerFloat32, marker == markerFloat64:
		kind = KindReal
	case marker == markerDate:
		kind = KindDate
	case marker&0xf0 == markerUID:
		kind, size = KindUID, int(marker&0x0f)+1
	case marker&0xf0 != markerInteger || size > 16:
		return node{}, diag.Unsupportedf(r.pos(at), "unsupported-type",
			"the marker 0x%02X (null, a set or no type at all) is no property list value", marker)
	}
	if at+1+size > r.table {
		return node{}, r.badLength(at)
	}
	payload := r.src[at+1 : at+1+size]
	high, low := bigEndian(payload[:max(size-8, 0)]), bigEndian(payload)
	switch {
	case kind == KindDate && !validSeconds(math.Float64frombits(low)):
		return node{}, r.errorf(at, "bad-date", "%g seconds is not a date", math.Float64frombits(low))
	case kind == KindUID && (high != 0 || low > math.MaxUint32):
		return node{}, r.errorf(at, "integer-range", "the UID is above 2^32-1")
	case high != 0 && (high != math.MaxUint64 || int64(low) >= 0):
		return node{}, r.errorf(at, "integer-range", "the integer is outside -2^63 to 2^64-1")
	}
	return makeNode(kind, at, size, 1), nil
}

// readCount returns an object's count and where its payload starts.
func (r *binaryReader) readCount(at int) (count uint64, start int, ok bool) {
	if count = uint64(r.src[at] & 0x0f); count != longCount {
		return count, at + 1, true
	}
	marker := r.src[at+1]
	start = at + 2 + 1<<(marker&0x03)
	if marker&0xfc != markerInteger || start > r.table {
		return 0, 0, false
	}
	return uintAt(r.file, at+2, start-at-2), start, true
}

func (r *binaryReader) readCounted(at int, marker byte) (object, *diag.Diagnostic) {
	kind, unit := KindString, 1
	switch marker {
	case markerData:
		kind = KindData
	case markerUTF16:
		unit = 2
	case markerArray:
		kind, unit = KindArray, r.refSize
	case markerDict:
		kind, unit = KindDict, 2*r.refSize
	}
	count, start, ok := r.readCount(at)
	if !ok || count > uint64(r.table) || count*uint64(unit) > uint64(r.table-start) {
		return object{}, r.badLength(at)
	}
	if kind.isContainer() {
		if count > maxExtra {
			return object{}, r.errorf(at, "too-large", "a container has more than %d values", maxExtra)
		}
		return object{node: makeNode(kind, at, start, int(count))}, nil
	}
	payload := r.src[start : start+int(count)*unit]
	if marker == markerUTF16 || marker == markerASCII && !isASCII(payload) {
		return r.convertString(at, marker, payload)
	}
	return object{makeNode(kind, at, len(payload), start-at), uint32(count)}, nil
}

// convertString turns UTF-16, or the bytes of a writer that ignored "ASCII", into UTF-8.
func (r *binaryReader) convertString(at int, marker byte, payload string) (object, *diag.Diagnostic) {
	start := r.beginSide()
	switch {
	case marker == markerUTF16:
		for wide := (textEncoding{unit: 2, bigEndian: true}); payload != ""; {
			char, size := wide.wideRune(payload)
			if !utf8.ValidRune(char) {
				return object{}, r.errorf(at, "bad-surrogate", "the string holds U+%04X, half of a surrogate pair", char)
			}
			r.side, payload = utf8.AppendRune(r.side, char), payload[size:]
		}
	case utf8.ValidString(payload):
		r.warnf(at, "encoding-mismatch", "a string marked as ASCII is UTF-8")
		r.side = append(r.side, payload...)
	default:
		r.warnf(at, "encoding-mismatch", "a string marked as ASCII is not, and is read as Latin-1")
		for i := range len(payload) {
			r.side = utf8.AppendRune(r.side, rune(payload[i]))
		}
	}
	return object{r.endSide(KindString, at, start), uint32(len(r.side) - start - 4)}, nil
}
