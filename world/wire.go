package world

import (
	"encoding/binary"
	"math"

	"github.com/copra-kit/copra/geom"
)

// reader takes values from a record. Past the end or on a bad value it gives
// zeros and remembers, so that callers check once.
type reader struct {
	rest []byte
	bad  bool
}

func (r *reader) fail() { r.rest, r.bad = nil, true }

// done reports whether the record was sound and is used up.
func (r *reader) done() bool { return !r.bad && len(r.rest) == 0 }

// upTo reads a varint that may not pass limit.
func (r *reader) upTo(limit uint64) uint64 {
	v, n := binary.Uvarint(r.rest)
	if n <= 0 || v > limit {
		r.fail()
		return 0
	}
	r.rest = r.rest[n:]
	return v
}

// count reads how many items follow, each of at least size bytes.
func (r *reader) count(size int) int { return int(r.upTo(uint64(len(r.rest) / size))) }

func (r *reader) int32() int32 {
	v := uint32(r.upTo(math.MaxUint32))
	return int32(v>>1) ^ -int32(v&1)
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail()
		return make([]byte, min(n, 256))
	}
	taken := r.rest[:n:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) bool() bool { return r.upTo(1) == 1 }

func (r *reader) uint64() uint64 { return binary.LittleEndian.Uint64(r.take(8)) }

func (r *reader) float() float64 { return math.Float64frombits(r.uint64()) }

func (r *reader) vec() geom.Vec { return geom.V(r.float(), r.float()) }

func (r *reader) key() Key { return Key(r.take(len(Key{}))) }

// bytes returns a run of bytes that its length precedes, or nil if it is empty.
func (r *reader) bytes() []byte {
	if n := r.count(1); n > 0 {
		return r.take(n)
	}
	return nil
}

func appendCount(b []byte, n int) []byte { return binary.AppendUvarint(b, uint64(n)) }

func appendBool(b []byte, v bool) []byte {
	if v {
		return append(b, 1)
	}
	return append(b, 0)
}

func appendInt32(b []byte, v int32) []byte { return binary.AppendVarint(b, int64(v)) }

func appendBytes[T string | []byte](b []byte, data T) []byte {
	return append(appendCount(b, len(data)), data...)
}

func appendFloat(b []byte, v float64) []byte {
	return binary.LittleEndian.AppendUint64(b, math.Float64bits(v))
}

func appendVec(b []byte, v geom.Vec) []byte { return appendFloat(appendFloat(b, v.X), v.Y) }

// What an entity's record holds beyond its kind and a position in whole pixels.
const (
	hasFraction = 1 << iota
	hasRef
	hasPayload
)

// appendEntities writes IDs only for a save: a bake's follow from the rest.
func appendEntities(b []byte, entities []Entity, withIDs bool) []byte {
	b = appendCount(b, len(entities))
	for i := range entities {
		if withIDs {
			b = binary.LittleEndian.AppendUint64(b, uint64(entities[i].ID))
		}
		b = appendEntity(b, &entities[i])
	}
	return b
}

func appendEntity(b []byte, e *Entity) []byte {
	flags := len(b)
	b = appendInt32(append(b, 0), int32(e.Kind))
	if x, y := floor32(e.Position.X), floor32(e.Position.Y); e.Position == geom.V(float64(x), float64(y)) {
		b = appendInt32(appendInt32(b, x), y)
	} else {
		b[flags] |= hasFraction
		b = appendVec(b, e.Position)
	}
	if e.Ref != 0 {
		b[flags] |= hasRef
		b = binary.AppendUvarint(b, uint64(e.Ref))
	}
	if len(e.Payload) > 0 {
		b[flags] |= hasPayload
		b = appendBytes(b, e.Payload)
	}
	return b
}

// entities reads the entities of a chunk. One that stands elsewhere is a fault.
func (r *reader) entities(at ChunkPos, cellSize geom.Vec, withIDs bool) []Entity {
	n := r.count(4)
	if n == 0 {
		return nil
	}
	entities := make([]Entity, n)
	for i := range entities {
		e := &entities[i]
		if withIDs {
			e.ID = ID(r.uint64())
		}
		r.entity(e)
		if r.bad || !inRange(e.Position, cellSize) || CellAt(e.Position, cellSize).Chunk() != at {
			r.fail()
			return nil
		}
	}
	return entities
}

func (r *reader) entity(e *Entity) {
	flags := r.upTo(hasFraction | hasRef | hasPayload)
	e.Kind = Kind(r.int32())
	if flags&hasFraction != 0 {
		e.Position = r.vec()
	} else {
		e.Position = geom.V(float64(r.int32()), float64(r.int32()))
	}
	if flags&hasRef != 0 {
		e.Ref = uint32(r.upTo(math.MaxUint32))
	}
	if flags&hasPayload != 0 {
		// A copy, so that one kept payload does not hold on to its whole record.
		e.Payload = append([]byte(nil), r.bytes()...)
	}
}
