package plist

import (
	"encoding/binary"
	"hash/maphash"
	"math"
	"math/bits"
	"unicode/utf16"
)

// A binaryWriter numbers the objects under a root in pre-order, giving equal
// scalars one number, and then writes them.
type binaryWriter struct {
	*tree
	root uint32
	// ids holds each node's object, and firsts each object's first node.
	ids, firsts []uint32
	refSize     int
	out         []byte
}

func writeBinary(root Value) []byte {
	w := binaryWriter{tree: root.t, root: root.i}
	payloadBytes := w.number()
	w.refSize = widthOf(uint64(len(w.firsts)))
	w.out = make([]byte, 0, headerSize+payloadBytes+len(w.ids)*w.refSize+len(w.firsts)*8+trailerSize)
	w.out = append(w.out, binaryMagic+"00"...)
	offsets := make([]uint64, len(w.firsts))
	for id, i := range w.firsts {
		offsets[id] = uint64(len(w.out))
		w.object(Value{w.tree, i})
	}
	table := uint64(len(w.out))
	offsetSize := widthOf(table)
	for _, offset := range offsets {
		w.uint(offset, offsetSize)
	}
	w.out = append(w.out, 0, 0, 0, 0, 0, 0, byte(offsetSize), byte(w.refSize))
	for _, field := range []uint64{uint64(len(offsets)), 0, table} {
		w.uint(field, 8)
	}
	return w.out
}

// A scalarKey is equal for scalars that can share an object.
type scalarKey struct {
	text string
	bits uint64
	kind Kind
	// variant tells a negative integer from a large one, and a float32 from a float64.
	variant bool
}

func (w *binaryWriter) keyOf(n node) scalarKey {
	switch kind := n.kind(); kind {
	case KindBool:
		return scalarKey{kind: kind, bits: uint64(n.extra())}
	case KindInteger, KindUID:
		i := w.integer(n)
		return scalarKey{kind: kind, bits: i.bits, variant: i.negative}
	case KindReal:
		return scalarKey{kind: kind, bits: math.Float64bits(w.real(n)), variant: w.packed && len(w.payload(n)) == 4}
	case kindKey:
		return scalarKey{kind: KindString, text: w.payload(n)}
	default:
		return scalarKey{kind: kind, text: w.payload(n)}
	}
}

func (w *binaryWriter) number() (payloadBytes int) {
	nodes := w.nodes[w.root:w.next(w.root)]
	w.ids, w.firsts = make([]uint32, len(nodes)), make([]uint32, 0, len(nodes))
	var seen keyTable // each slot holds an object's number plus one
	seen.reset(len(nodes))
	for i, n := range nodes {
		if !n.kind().isContainer() {
			key := w.keyOf(n)
			slot := w.slotOf(&seen, key)
			if *slot != 0 {
				w.ids[i] = *slot - 1
				continue
			}
			*slot = uint32(len(w.firsts)) + 1
			payloadBytes += len(key.text)
		}
		w.ids[i] = uint32(len(w.firsts))
		w.firsts = append(w.firsts, w.root+uint32(i))
	}
	return payloadBytes
}

func (w *binaryWriter) slotOf(seen *keyTable, key scalarKey) *uint32 {
	var hash uint64
	if key.text != "" {
		hash = maphash.String(seen.seed, key.text)
	} else {
		hash = maphash.Comparable(seen.seed, key.bits)
	}
	for ; ; hash++ {
		slot := &seen.slots[hash&uint64(len(seen.slots)-1)]
		if *slot == 0 || w.keyOf(w.nodes[w.firsts[*slot-1]]) == key {
			return slot
		}
	}
}

// widthOf returns the least of 1, 2, 4 and 8 bytes that holds n.
func widthOf(n uint64) int { return 1 << bits.Len(uint(max(bits.Len64(n)-1, 0)/8)) }

func (w *binaryWriter) uint(n uint64, width int) {
	w.out = binary.BigEndian.AppendUint64(w.out, n<<(64-8*width))[:len(w.out)+width]
}

func (w *binaryWriter) marked(marker byte, n uint64, width int) {
	w.out = append(w.out, marker)
	w.uint(n, width)
}

func (w *binaryWriter) integerObject(i integer) {
	if !i.negative && i.bits > math.MaxInt64 {
		w.marked(markerInteger|4, 0, 8)
		w.uint(i.bits, 8)
		return
	}
	width := widthOf(i.bits)
	w.marked(markerInteger|byte(bits.TrailingZeros(uint(width))), i.bits, width)
}

func (w *binaryWriter) counted(marker byte, count int) {
	w.out = append(w.out, marker|byte(min(count, longCount)))
	if count >= longCount {
		w.integerObject(integer{bits: uint64(count)})
	}
}

func (w *binaryWriter) object(v Value) {
	switch v.Kind() {
	case KindDict:
		w.counted(markerDict, v.Len())
		w.refs(v, 1)
		w.refs(v, 0)
	case KindArray:
		w.counted(markerArray, v.Len())
		w.refs(v, 0)
	case KindString, kindKey:
		w.text(v.payload())
	case KindData:
		w.counted(markerData, len(v.payload()))
		w.out = append(w.out, v.payload()...)
	case KindInteger:
		w.integerObject(v.integer())
	case KindReal:
		if w.keyOf(v.node()).variant {
			w.marked(markerFloat32, bigEndian(v.payload()), 4)
		} else {
			w.marked(markerFloat64, math.Float64bits(v.Float()), 8)
		}
	case KindBool:
		w.out = append(w.out, markerFalse+byte(v.Int()))
	case KindDate:
		w.marked(markerDate, bigEndian(v.payload()), 8)
	case KindUID:
		n := v.integer().bits
		w.marked(markerUID|byte(widthOf(n)-1), n, widthOf(n))
	}
}

// refs writes a reference to the node that is back places before each value: 1 for its key.
func (w *binaryWriter) refs(container Value, back uint32) {
	for _, child := range container.children() {
		w.uint(uint64(w.ids[child.i-back-w.root]), w.refSize)
	}
}

func (w *binaryWriter) text(s string) {
	if isASCII(s) {
		w.counted(markerASCII, len(s))
		w.out = append(w.out, s...)
		return
	}
	units := utf16.Encode([]rune(s))
	w.counted(markerUTF16, len(units))
	for _, unit := range units {
		w.out = binary.BigEndian.AppendUint16(w.out, unit)
	}
}
