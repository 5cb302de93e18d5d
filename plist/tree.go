package plist

import (
	"encoding/binary"
	"sync"
	"unsafe"

	"github.com/copra-kit/copra/diag"
)

// A node is one key or value. Nodes lie in one slice in document order, a key
// just before its value, and hold no pointers, so the collector never scans them.
type node struct {
	// at is where the key or value starts in the source.
	at uint32
	// size is a container's number of nodes, itself included; a scalar's length
	// in the source; or, with inSide, its offset in the side buffer.
	size uint32
	// bits holds the kind, inSide, and above those the extra field: a container's
	// number of values, a bool's truth, or how far past at a scalar's text starts.
	bits uint32
}

const (
	kindMask   = 0x0f
	inSide     = 0x10
	extraShift = 5
	maxExtra   = 1<<(32-extraShift) - 1
)

func makeNode(kind Kind, at, size, extra int) node {
	return node{uint32(at), uint32(size), uint32(kind) | uint32(extra)<<extraShift}
}

func boolNode(at int, truth bool) node {
	if truth {
		return makeNode(KindBool, at, 0, 1)
	}
	return makeNode(KindBool, at, 0, 0)
}

func (n node) kind() Kind { return Kind(n.bits & kindMask) }
func (n node) extra() int { return int(n.bits >> extraShift) }

func (n node) as(kind Kind) node {
	n.bits = n.bits&^kindMask | uint32(kind)
	return n
}

// A tree is one parsed version of a document. It never changes once built.
//
// A string's or data's payload is its bytes; a date's and a UID's is a
// big-endian number. So is an integer's or real's in a packed tree; otherwise
// theirs is valid text, converted when asked for.
type tree struct {
	name     string
	format   Format
	encoding textEncoding
	// raw is the file, and src the same as UTF-8.
	raw    []byte
	src    string
	packed bool
	nodes  []node
	// side holds payloads that are not in src as they stand, each after its length.
	side     []byte
	warnings diag.List
	// repeats lists every occurrence of a repeated key, by the offset of the first.
	repeats map[uint32][]occurrence
	source  *diag.Source
	indexes sync.Map // container's node number -> *childIndex
}

// An occurrence is where one key and its value start in the source.
type occurrence struct{ key, value int }

func (t *tree) payload(n node) string {
	if n.bits&inSide != 0 {
		rest := t.side[n.size:]
		return asString(rest[4 : 4+binary.LittleEndian.Uint32(rest)])
	}
	start := n.at + n.bits>>extraShift
	return t.src[start : start+n.size]
}

// next returns the number of the node after node i and all that it holds.
func (t *tree) next(i uint32) uint32 {
	if n := t.nodes[i]; n.kind() <= KindArray {
		return i + n.size
	}
	return i + 1
}

func (t *tree) pos(offset int) diag.Pos {
	if t.source == nil {
		return diag.Pos{File: t.name, Offset: offset}
	}
	return t.source.Pos(offset)
}

// beginSide starts a payload, which the caller appends to t.side and ends with endSide.
func (t *tree) beginSide() (start int) {
	t.side = append(t.side, 0, 0, 0, 0)
	return len(t.side) - 4
}

func (t *tree) endSide(kind Kind, at, start int) node {
	binary.LittleEndian.PutUint32(t.side[start:], uint32(len(t.side)-start-4))
	return node{uint32(at), uint32(start), uint32(kind) | inSide}
}

func (t *tree) sideNode(kind Kind, at int, payload string) node {
	start := len(t.side)
	t.side = append(binary.LittleEndian.AppendUint32(t.side, uint32(len(payload))), payload...)
	return node{uint32(at), uint32(start), uint32(kind) | inSide}
}

func (t *tree) packedNode(kind Kind, at int, bits uint64) node {
	start := t.beginSide()
	t.side = binary.BigEndian.AppendUint64(t.side, bits)
	return t.endSide(kind, at, start)
}

// sourceNode returns a scalar whose payload is src[from:to].
func (t *tree) sourceNode(kind Kind, at, from, to int) node {
	if from-at > maxExtra {
		return t.sideNode(kind, at, t.src[from:to])
	}
	return makeNode(kind, at, to-from, from-at)
}

// asString views bytes that will not change as a string, without a copy.
func asString(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// asBytes views a string as bytes, for functions that only read them.
func asBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func bigEndian(s string) (n uint64) {
	for i := range len(s) {
		n = n<<8 | uint64(s[i])
	}
	return n
}
