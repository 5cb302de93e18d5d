package plist

import (
	"encoding"
	"math"
	"reflect"
	"strconv"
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
