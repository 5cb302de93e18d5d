package plist

import (
	"encoding"
	"encoding/binary"
	"math"
	"reflect"
	"slices"
	"strconv"
	"time"
	"unicode/utf8"
)

// Dict is a dictionary that keeps its order. The values are anything that [Marshal] takes.
type Dict []Entry

// Entry is a key and its value.
type Entry struct {
	Key   string
	Value any
}

// Add appends an entry.
func (d *Dict) Add(key string, value any) { *d = append(*d, Entry{key, value}) }

// Marshaler is a type that chooses what is written in its place.
type Marshaler interface {
	MarshalPlist() (any, error)
}

// A marshaller turns Go values into a packed tree, from which any format is written.
type marshaller struct {
	*builder
	// keepFloat32 is for binary, which has such a type. Elsewhere 0.1 should stay 0.1.
	keepFloat32 bool
}

func newMarshaller(format Format, maxDepth int) marshaller {
	b := newBuilder("", &Options{MaxDepth: maxDepth})
	b.packed, b.format = true, BinaryFormat
	return marshaller{b, format == BinaryFormat}
}

// valueOf returns v as a Value that can be written in the given format.
func valueOf(v any, format Format, maxDepth int) (Value, error) {
	if doc, ok := v.(*Document); ok && doc != nil {
		return doc.Root(), nil
	}
	if value, ok := v.(Value); ok && value.Exists() {
		return value, nil
	}
	m := newMarshaller(format, maxDepth)
	if err := m.required(reflect.ValueOf(v), nil); err != nil {
		return Value{}, err
	}
	if int64(len(m.side)) > sizeCeiling {
		return Value{}, m.errorf(0, "too-large", "the value holds more than %d bytes", sizeCeiling)
	}
	return Value{t: m.tree}, nil
}

// required adds a value that, unlike a dictionary's, cannot be left out when it is nil.
func (m marshaller) required(v reflect.Value, p *plan) error {
	before := m.top.count
	if err := m.value(v, p); err != nil || m.top.count > before {
		return err
	}
	return m.errorf(0, "unsupported-value", "a property list cannot hold nil")
}

// value adds v, or nothing if it is nil. The plan is that of v's type, or nil.
func (m marshaller) value(v reflect.Value, p *plan) (err error) {
	for hops := 0; v.IsValid(); hops++ {
		if hops > defaultMaxDepth {
			return m.errorf(0, "cycle", "a pointer or a marshaler leads back to itself")
		}
		if k := v.Kind(); k == reflect.Pointer || k == reflect.Interface {
			v, p = v.Elem(), nil
			continue
		}
		if p == nil {
			p = planOf(v.Type())
		}
		if !p.customOut {
			return m.byKind(v, p)
		}
		if v, err = m.custom(v); err != nil {
			return err
		}
		p = nil
	}
	return nil
}

// custom adds a value that has its own mapping, or returns what to add in its place.
func (m marshaller) custom(v reflect.Value) (instead reflect.Value, err error) {
	if !v.CanAddr() {
		held := reflect.New(v.Type()).Elem()
		held.Set(v)
		v = held
	}
	var replacement any
	switch x := v.Addr().Interface().(type) {
	case *time.Time:
		if !validSeconds(secondsOf(*x)) {
			return instead, m.badDate(0, x.String())
		}
		return instead, m.add(m.dateNode(0, secondsOf(*x)))
	case *UID:
		if *x > math.MaxUint32 {
			return instead, m.errorf(0, "integer-range", "the UID is above 2^32-1")
		}
		return instead, m.add(m.packedNode(KindUID, 0, uint64(*x)))
	case *Value:
		return instead, m.copyValue(*x)
	case *Document:
		return instead, m.copyValue(x.Root())
	case *Dict:
		return instead, m.dict(*x)
	case Marshaler:
		replacement, err = x.MarshalPlist()
	case encoding.TextMarshaler:
		var text []byte
		text, err = x.MarshalText()
		replacement = string(text)
	}
	if err != nil {
		return instead, m.errorf(0, "marshaler", "%s: %w", v.Type(), err)
	}
	return reflect.ValueOf(replacement), nil
}

func (m marshaller) byKind(v reflect.Value, p *plan) error {
	switch k := v.Kind(); {
	case k == reflect.String:
		text, err := m.text(KindString, v.String())
		if err != nil {
			return err
		}
		return m.add(text)
	case k == reflect.Bool:
		return m.add(boolNode(0, v.Bool()))
	case v.CanInt():
		return m.add(m.packedNode(KindInteger, 0, uint64(v.Int())))
	case v.CanUint():
		return m.add(m.integerNode(integer{bits: v.Uint()}))
	case v.CanFloat():
		return m.add(m.realNode(v.Float(), k == reflect.Float32))
	case k == reflect.Struct:
		return m.structure(v, p)
	case k == reflect.Map:
		return m.mapping(v)
	case k == reflect.Slice, k == reflect.Array:
		return m.sequence(v)
	}
	return m.errorf(0, "unsupported-type", "a property list cannot hold a %s", v.Type())
}

func (m marshaller) text(kind Kind, s string) (node, error) {
	if !isASCII(s) && !utf8.ValidString(s) {
		return node{}, m.errorf(0, "invalid-utf8", "%q is not UTF-8; use []byte for data", s[:min(len(s), 40)])
	}
	m.reserve(len(s))
	return m.sideNode(kind, 0, s), nil
}

// reserve doubles the buffers, since append grows large ones in steps too small for a whole file.
func (m marshaller) reserve(bytes int) {
	if len(m.side)+bytes+32 > cap(m.side) {
		m.side = slices.Grow(m.side, len(m.side)+bytes+32)
	}
	if len(m.nodes)+2 > cap(m.nodes) {
		m.nodes = slices.Grow(m.nodes, len(m.nodes)+2)
	}
}

func (m marshaller) integerNode(i integer) node {
	start := m.beginSide()
	if !i.negative && i.bits > math.MaxInt64 {
		m.side = append(m.side, 0) // keeps the sign bit clear
	}
	m.side = binary.BigEndian.AppendUint64(m.side, i.bits)
	return m.endSide(KindInteger, 0, start)
}

func (m marshaller) realNode(f float64, narrow bool) node {
	if narrow && m.keepFloat32 {
		start := m.beginSide()
		m.side = binary.BigEndian.AppendUint32(m.side, math.Float32bits(float32(f)))
		return m.endSide(KindReal, 0, start)
	}
	if narrow {
		f = parseReal(strconv.FormatFloat(f, 'g', -1, 32))
	}
	return m.packedNode(KindReal, 0, math.Float64bits(f))
}
