package plist

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
)

// A binaryEmitter writes each scalar as it comes, and takes it back if the same
// bytes were written before. Containers wait until the end, when the number of
// objects says how wide a reference is.
type binaryEmitter struct {
	out []byte
	// offsets holds where each object starts.
	offsets []uint32
	seed    maphash.Seed
	// seen is a hash set of scalars: the hash above, the object's number plus one below.
	seen []uint64
	// recent and bools spare the hashing of struct fields' names and of booleans.
	recent [64]recentKey
	bools  [2]uint32
	// pending holds the objects of the open containers, each after its container's own.
	pending []uint32
	starts  []int
	// closed holds for each container its object, marker, number of references, and those.
	closed []uint32
}

type recentKey struct {
	field *field
	id    uint32
}

func newBinaryEmitter() *binaryEmitter {
	return &binaryEmitter{out: []byte(binaryMagic + "00"), seed: maphash.MakeSeed()}
}

func (w *binaryEmitter) expect(entries int) {
	const bytesPerEntry = 20
	w.out = slices.Grow(w.out, entries*bytesPerEntry)
	w.offsets, w.closed = slices.Grow(w.offsets, entries), slices.Grow(w.closed, entries*5/2)
	w.reserveSlots(len(w.offsets) + entries)
}

func (w *binaryEmitter) reserveSlots(count int) {
	if count < len(w.seen) {
		return
	}
	old := w.seen
	w.seen = make([]uint64, 1<<bits.Len(uint(count)))
	for _, entry := range old {
		if entry != 0 {
			i := int(entry >> 33)
			for w.seen[i&(len(w.seen)-1)] != 0 {
				i++
			}
			w.seen[i&(len(w.seen)-1)] = entry
		}
	}
}

// share makes an object of the scalar written from start on, or finds an equal one.
func (w *binaryEmitter) share(start int) (id uint32) {
	w.reserveSlots(len(w.offsets) + len(w.offsets)/4 + 16)
	written := w.out[start:]
	hash := maphash.Bytes(w.seed, written) >> 32
	for i := int(hash >> 1); ; i++ {
		slot := &w.seen[i&(len(w.seen)-1)]
		if *slot == 0 {
			id = uint32(len(w.offsets))
			w.offsets, *slot = append(w.offsets, uint32(start)), hash<<32|uint64(id+1)
			break
		}
		// An object starts with its type and length, so an equal prefix is an equal object.
		if id = uint32(*slot) - 1; *slot>>32 == hash && string(w.out[w.offsets[id]:][:len(written)]) == string(written) {
			w.out = w.out[:start]
			break
		}
	}
	w.pending = append(w.pending, id)
	return id
}

func (w *binaryEmitter) open(Kind) {
	w.pending = append(w.pending, uint32(len(w.offsets)))
	w.offsets, w.starts = append(w.offsets, 0), append(w.starts, len(w.pending))
}

func (w *binaryEmitter) close(kind Kind) {
	start, marker := w.starts[len(w.starts)-1], uint32(markerArray)
	if kind == KindDict {
		marker = markerDict
	}
	refs := w.pending[start:]
	w.closed = append(append(w.closed, w.pending[start-1], marker, uint32(len(refs))), refs...)
	w.pending, w.starts = w.pending[:start], w.starts[:len(w.starts)-1]
}

func (w *binaryEmitter) key(name string, f *field) bool {
	if f == nil {
		return w.text(name)
	}
	recent := &w.recent[(len(name)+7*int(name[len(name)-1])+31*int(name[0]))%len(w.recent)]
	if recent.field == f {
		w.pending = append(w.pending, recent.id)
		return true
	}
	ok := w.text(name)
	*recent = recentKey{f, w.pending[len(w.pending)-1]}
	return ok
}

func (w *binaryEmitter) text(s string) bool {
	start := len(w.out)
	if isASCII(s) {
		w.counted(markerASCII, len(s))
		w.out = append(w.out, s...)
		w.share(start)
		return true
	}
	units := utf16.Encode([]rune(s))
	w.counted(markerUTF16, len(units))
	for _, unit := range units {
		w.out = binary.BigEndian.AppendUint16(w.out, unit)
	}
	w.share(start)
	return utf8.ValidString(s)
}

func (w *binaryEmitter) boolean(truth bool) {
	i := boolNode(0, truth).extra()
	if w.bools[i] != 0 {
		w.pending = append(w.pending, w.bools[i])
		return
	}
	w.out = append(w.out, markerFalse+byte(i))
	w.bools[i] = w.share(len(w.out) - 1)
}

func (w *binaryEmitter) value(v Value) {
	switch kind := v.Kind(); kind {
	case KindDict, KindArray:
		w.open(kind)
		for _, child := range v.children() {
			if kind == KindDict {
				w.key(child.Key(), nil)
			}
			w.value(child)
		}
		w.close(kind)
	case KindString:
		w.text(v.payload())
	case KindBool:
		w.boolean(v.Bool())
	default:
		start := len(w.out)
		w.scalar(v)
		w.share(start)
	}
}

func (w *binaryEmitter) scalar(v Value) {
	switch kind := v.Kind(); {
	case kind == KindData:
		w.counted(markerData, len(v.payload()))
		w.out = append(w.out, v.payload()...)
	case kind == KindInteger:
		w.integer(v.integer())
	case kind == KindReal && v.t.packed && len(v.payload()) == 4:
		w.marked(markerFloat32, bigEndian(v.payload()), 4)
	case kind == KindReal:
		w.marked(markerFloat64, math.Float64bits(v.Float()), 8)
	case kind == KindDate:
		w.marked(markerDate, bigEndian(v.payload()), 8)
	case kind == KindUID:
		n := v.integer().bits
		w.marked(markerUID|byte(widthOf(n)-1), n, widthOf(n))
	}
}

// finish writes the containers, the offsets and the trailer.
func (w *binaryEmitter) finish() ([]byte, error) {
	refSize := widthOf(uint64(len(w.offsets)))
	w.out = slices.Grow(w.out, len(w.closed)*refSize+len(w.offsets)*4+trailerSize+8)
	for rest := w.closed; len(rest) > 0; {
		id, marker, refs := rest[0], byte(rest[1]), rest[3:3+rest[2]]
		w.offsets[id], rest = uint32(len(w.out)), rest[3+len(refs):]
		if marker == markerDict {
			w.counted(marker, len(refs)/2)
			w.uints(refs, 2, refSize)
			w.uints(refs[min(1, len(refs)):], 2, refSize)
		} else {
			w.counted(marker, len(refs))
			w.uints(refs, 1, refSize)
		}
	}
	table := uint64(len(w.out))
	if table > sizeCeiling {
		return nil, diag.Errorf(diag.Pos{}, "too-large", "the file would have more than %d bytes", sizeCeiling)
	}
	w.uints(w.offsets, 1, widthOf(table))
	w.out = append(w.out, 0, 0, 0, 0, 0, 0, byte(widthOf(table)), byte(refSize))
	for _, field := range []uint64{uint64(len(w.offsets)), 0, table} {
		w.out = appendUint(w.out, field, 8)
	}
	return w.out, nil
}

// widthOf returns the least of 1, 2, 4 and 8 bytes that holds n.
func widthOf(n uint64) int { return 1 << bits.Len(uint(max(bits.Len64(n)-1, 0)/8)) }

func appendUint(b []byte, n uint64, width int) []byte {
	return binary.BigEndian.AppendUint64(b, n<<(64-8*width))[:len(b)+width]
}

// uints writes every stride'th number.
func (w *binaryEmitter) uints(numbers []uint32, stride, width int) {
	out := w.out
	for i := 0; i < len(numbers); i += stride {
		out = appendUint(out, uint64(numbers[i]), width)
	}
	w.out = out
}

func (w *binaryEmitter) marked(marker byte, n uint64, width int) {
	w.out = appendUint(append(w.out, marker), n, width)
}

func (w *binaryEmitter) integer(i integer) {
	if !i.negative && i.bits > math.MaxInt64 {
		w.marked(markerInteger|4, 0, 8)
		w.out = appendUint(w.out, i.bits, 8)
		return
	}
	width := widthOf(i.bits)
	w.marked(markerInteger|byte(bits.TrailingZeros(uint(width))), i.bits, width)
}

func (w *binaryEmitter) counted(marker byte, count int) {
	w.out = append(w.out, marker|byte(min(count, longCount)))
	if count >= longCount {
		w.integer(integer{bits: uint64(count)})
	}
}
