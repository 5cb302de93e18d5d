package plist

import (
	"encoding"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/copra-kit/copra/diag"
)

// Unmarshaler is a type that reads itself. It may call unmarshal, more than
// once, to decode its value into something else.
type Unmarshaler interface {
	UnmarshalPlist(unmarshal func(any) error) error
}

// Unmarshal reads a property list into what v points to, as [Value.Decode] does,
// and returns its format. It does not keep data. To set limits or see warnings,
// use [Parse] and [Value.Decode].
func Unmarshal(data []byte, v any) (Format, error) {
	doc, err := Parse("plist", data, nil)
	if err != nil {
		return InvalidFormat, err
	}
	d := decoder{borrowed: true}
	return doc.Format(), d.into(doc.Root(), v)
}

// Decode stores v in what target points to, as encoding/json does: a key finds
// the field with its name, or else with its name in another case; other keys are
// ignored; a value of the wrong type is skipped, and the first is the error.
// Strings from an OpenStep file convert to numbers, booleans and dates.
//
// An interface receives map[string]any, []any, string, uint64 (int64 if
// negative), float64, bool, [time.Time], []byte or [UID]. A missing value
// changes nothing.
func (v Value) Decode(target any) error { return new(decoder).into(v, target) }

type decoder struct {
	// borrowed says that the source is the caller's, so that no Value may point into it.
	borrowed bool
	// chunk is where strings are copied: one allocation for many, and none keeps the whole file alive.
	chunk []byte
	err   error
}

func (d *decoder) into(v Value, target any) error {
	pointer := reflect.ValueOf(target)
	if pointer.Kind() != reflect.Pointer || pointer.IsNil() {
		return diag.Errorf(diag.Pos{}, "unsupported-type", "decoding needs a pointer that is not nil, not %T", target)
	}
	if v.Exists() {
		d.value(v, pointer.Elem(), planOf(pointer.Type().Elem()))
	}
	return d.err
}

func (d *decoder) keep(s string) string {
	const chunkSize = 4096
	if len(s) > cap(d.chunk)-len(d.chunk) {
		d.chunk = make([]byte, 0, max(len(s), min(2*cap(d.chunk)+64, chunkSize)))
	}
	d.chunk = append(d.chunk, s...)
	return asString(d.chunk[len(d.chunk)-len(s):])
}

func (d *decoder) fail(v Value, code, format string, args ...any) {
	if d.err == nil {
		d.err = v.Errorf(code, format, args...)
	}
}

func (d *decoder) value(v Value, target reflect.Value, p *plan) {
	for hops := 0; target.Kind() == reflect.Pointer || holdsPointer(target); hops++ {
		if hops > defaultMaxDepth {
			d.fail(v, "cycle", "the target is a pointer that leads back to itself")
			return
		}
		if target.IsNil() {
			target.Set(reflect.New(target.Type().Elem()))
		}
		target = target.Elem()
		p = planOf(target.Type())
	}
	var fits bool
	if p.customIn {
		fits = d.custom(v, target)
	} else {
		fits = d.byKind(v, target, p)
	}
	if !fits && d.err == nil {
		d.fail(v, "wrong-type", "cannot store %s in a Go value of type %s", describe(v), target.Type())
	}
}

func holdsPointer(v reflect.Value) bool {
	return v.Kind() == reflect.Interface && v.Elem().Kind() == reflect.Pointer && !v.Elem().IsNil()
}

func describe(v Value) string {
	if v.Kind().isContainer() || v.Kind() == KindData {
		return v.Kind().withArticle()
	}
	return "the " + v.Kind().String() + " " + strconv.Quote(clip(v.Text()))
}

// isUntyped reports whether v is a string in a format that writes every scalar as one.
func (v Value) isUntyped() bool {
	return v.Kind() == KindString && v.t.format >= OpenStepFormat && v.t.format <= StringsFormat
}

// as converts an untyped string to the kind wanted, if it spells one.
func (v Value) as(kind Kind) Value {
	if v.isUntyped() {
		if converted, err := ParseScalar(kind, v.payload()); err == nil {
			return converted
		}
	}
	return v
}

func (d *decoder) custom(v Value, target reflect.Value) (fits bool) {
	var err error
	switch x := target.Addr().Interface().(type) {
	case *time.Time:
		if v = v.as(KindDate); v.Kind() != KindDate {
			return false
		}
		*x = v.Time()
	case *UID:
		return d.scalar(v, target)
	case *Value:
		*x = d.own(v)
	case *Dict:
		if v.Kind() != KindDict {
			return false
		}
		*x = d.plain(v, true).(Dict)
	case Unmarshaler:
		err = x.UnmarshalPlist(func(other any) error { return (&decoder{borrowed: d.borrowed}).into(v, other) })
	case encoding.TextUnmarshaler:
		if v.Kind() != KindString {
			return false
		}
		err = x.UnmarshalText([]byte(v.payload()))
	default:
		return false
	}
	if _, placed := err.(*diag.Diagnostic); placed && d.err == nil { //nolint:errorlint // a wrapper's words must survive
		d.err = err
	} else if err != nil {
		d.fail(v, "unmarshaler", "%s: %w", target.Type(), err)
	}
	return true
}

// own returns v, or a copy if its source is borrowed.
func (d *decoder) own(v Value) Value {
	if !d.borrowed {
		return v
	}
	m := newMarshaller(BinaryFormat, depthCeiling)
	if err := m.copyValue(v); err != nil {
		d.fail(v, "too-large", "%w", err)
		return Value{}
	}
	m.format = v.t.format
	return Value{t: m.tree}
}

func (d *decoder) byKind(v Value, target reflect.Value, p *plan) (fits bool) {
	switch kind, goKind := v.Kind(), target.Kind(); {
	case goKind == reflect.String && kind == KindString:
		target.SetString(d.keep(v.payload()))
	case goKind == reflect.Interface && target.NumMethod() == 0:
		target.Set(reflect.ValueOf(d.plain(v, false)))
	case goKind == reflect.Struct && kind == KindDict:
		d.structure(v, target, p)
	case goKind == reflect.Map && kind == KindDict:
		d.mapping(v, target)
	case goKind == reflect.Slice, goKind == reflect.Array:
		return d.sequence(v, target)
	default:
		return d.scalar(v, target)
	}
	return true
}

func (d *decoder) scalar(v Value, target reflect.Value) (fits bool) {
	switch {
	case target.Kind() == reflect.Bool:
		if v = v.as(KindBool); v.Kind() == KindBool {
			target.SetBool(v.Bool())
			return true
		}
	case target.CanInt():
		if n, exact := wholeNumber(v).Int64(); exact && !target.OverflowInt(n) {
			target.SetInt(n)
			return true
		}
	case target.CanUint():
		if n, exact := wholeNumber(v).Uint64(); exact && !target.OverflowUint(n) {
			target.SetUint(n)
			return true
		}
	case target.CanFloat():
		if v = v.as(KindReal); (v.Kind() == KindReal || v.Kind() == KindInteger) && !target.OverflowFloat(v.Float()) {
			target.SetFloat(v.Float())
			return true
		}
	}
	return false
}

// wholeNumber returns v as an integer if it is a real with no fraction, which editors often write.
func wholeNumber(v Value) Value {
	if v.Kind() == KindReal && v.Float() == math.Trunc(v.Float()) {
		whole, _ := ParseScalar(KindInteger, string(appendPlainReal(nil, v.Float())))
		return whole
	}
	return v.as(KindInteger)
}

func (d *decoder) structure(dict Value, target reflect.Value, p *plan) {
	expected := 0 // keys usually come in the order of the fields
	for key, value := range dict.Entries() {
		i := expected
		if i >= len(p.fields) || p.fields[i].name != key {
			if i = p.fieldFor(key, dict); i < 0 {
				continue
			}
		}
		expected = i + 1
		if f := &p.fields[i]; f.alwaysText && !f.plan.customIn && value.Kind() == KindString {
			target.Field(f.index[0]).SetString(d.keep(value.payload()))
		} else if held, ok := reach(target, p.fields[i].index); ok {
			d.value(value, held, p.fields[i].typePlan())
		} else {
			d.fail(value, "unsupported-type", "cannot set a nil embedded pointer to an unexported struct in %s", target.Type())
		}
	}
}

func (p *plan) fieldFor(key string, dict Value) int {
	if i, ok := p.byName[key]; ok {
		return i
	}
	for i := range p.fields {
		if name := p.fields[i].name; strings.EqualFold(name, key) && !dict.Get(name).Exists() {
			return i
		}
	}
	return -1
}

// reach returns a field, making the embedded structs on the way to it.
func reach(v reflect.Value, index []int) (reflect.Value, bool) {
	for _, i := range index {
		if v.Kind() == reflect.Pointer {
			if v.IsNil() && !v.CanSet() {
				return v, false
			} else if v.IsNil() {
				v.Set(reflect.New(v.Type().Elem()))
			}
			v = v.Elem()
		}
		v = v.Field(i)
	}
	return v, true
}

func (d *decoder) mapping(dict Value, target reflect.Value) {
	t := target.Type()
	if target.IsNil() {
		target.Set(reflect.MakeMapWithSize(t, dict.Len()))
	}
	key, item, p := reflect.New(t.Key()).Elem(), reflect.New(t.Elem()).Elem(), planOf(t.Elem())
	for name, value := range dict.Entries() {
		if !d.mapKey(name, key) {
			d.fail(value, "wrong-type", "cannot store the key %q in a Go value of type %s", name, t.Key())
			continue
		}
		item.SetZero()
		d.value(value, item, p)
		target.SetMapIndex(key, item)
	}
}

func (d *decoder) mapKey(name string, key reflect.Value) (fits bool) {
	if key.Kind() == reflect.String {
		key.SetString(d.keep(name))
		return true
	}
	key.SetZero()
	if unmarshaler, ok := key.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return unmarshaler.UnmarshalText([]byte(name)) == nil
	}
	number, err := ParseScalar(KindInteger, name)
	return err == nil && d.scalar(number, key)
}

func (d *decoder) sequence(v Value, target reflect.Value) (fits bool) {
	isData := v.Kind() == KindData && target.Type().Elem().Kind() == reflect.Uint8
	length := v.Len()
	if isData {
		length = len(v.payload())
	}
	if !isData && v.Kind() != KindArray || target.Kind() == reflect.Array && length > target.Len() {
		return false
	}
	if target.Kind() == reflect.Array {
		target.SetZero()
	} else {
		target.Set(reflect.MakeSlice(target.Type(), length, length))
	}
	if isData {
		copy(target.Bytes(), v.payload())
	} else if length > 0 {
		p := planOf(target.Type().Elem())
		for i, item := range v.children() {
			d.value(item, target.Index(i), p)
		}
	}
	return true
}

// plain returns v as an interface receives it, with a Dict for each dictionary if ordered.
func (d *decoder) plain(v Value, ordered bool) any {
	switch kind := v.Kind(); {
	case kind == KindDict && ordered:
		dict := make(Dict, 0, v.Len())
		for key, value := range v.Entries() {
			dict.Add(d.keep(key), d.plain(value, ordered))
		}
		return dict
	case kind == KindDict:
		dict := make(map[string]any, v.Len())
		for key, value := range v.Entries() {
			dict[d.keep(key)] = d.plain(value, ordered)
		}
		return dict
	case kind == KindArray:
		items := make([]any, v.Len())
		for i, item := range v.children() {
			items[i] = d.plain(item, ordered)
		}
		return items
	case kind == KindString:
		return d.keep(v.payload())
	}
	return v.plainScalar()
}

func (v Value) plainScalar() any {
	switch v.Kind() {
	case KindInteger:
		if i := v.integer(); i.negative {
			return int64(i.bits)
		}
		return v.integer().bits
	case KindReal:
		return v.Float()
	case KindBool:
		return v.Bool()
	case KindDate:
		return v.Time()
	case KindUID:
		return UID(v.integer().bits)
	}
	return v.Data()
}
