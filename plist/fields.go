package plist

import (
	"cmp"
	"encoding"
	"reflect"
	"slices"
	"strings"
	"sync"
	"time"
)

// A plan is what marshalling needs to know about a Go type, worked out once.
type plan struct {
	// custom says that the type, or a pointer to it, has a mapping of its own in that direction.
	customOut, customIn bool
	// direct says that a directEncoder writes the type itself.
	direct bool
	fields []field
	byName map[string]int
}

// A field is a struct's field, or one promoted from an embedded struct.
type field struct {
	name                        string
	xmlKey                      string // the whole element, if the name needs no escape
	index                       []int
	typ                         reflect.Type
	plan                        *plan // set for types that cannot lead back to the struct
	tagged, omitEmpty, omitZero bool
	// alwaysText marks the commonest field: the struct's own plain string, never left out.
	alwaysText bool
}

// plans is a cache, and holds nothing that a caller could observe.
var plans sync.Map // reflect.Type -> *plan

func planOf(t reflect.Type) *plan {
	if cached, ok := plans.Load(t); ok {
		return cached.(*plan)
	}
	p, pointer := &plan{}, reflect.PointerTo(t)
	builtIn := slices.Contains([]reflect.Type{reflect.TypeFor[time.Time](), reflect.TypeFor[UID](),
		reflect.TypeFor[Value](), reflect.TypeFor[Dict](), reflect.TypeFor[Document]()}, t)
	p.customOut = builtIn || pointer.Implements(reflect.TypeFor[Marshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextMarshaler]())
	p.customIn = builtIn || pointer.Implements(reflect.TypeFor[Unmarshaler]()) || pointer.Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
	p.direct = !p.customOut && isDirect(t)
	if t.Kind() == reflect.Struct {
		p.fields, p.byName = visibleFields(collectFields(t, nil, nil)), map[string]int{}
		for i, f := range p.fields {
			p.byName[f.name] = i
			if isPlainXML(f.name) {
				p.fields[i].xmlKey = "<key>" + f.name + "</key>"
			}
			if f.typ.Kind() <= reflect.Float64 || f.typ.Kind() == reflect.String {
				p.fields[i].plan = planOf(f.typ)
				p.fields[i].alwaysText = f.typ.Kind() == reflect.String && p.fields[i].plan.direct && len(f.index) == 1 && !f.omitEmpty && !f.omitZero
			}
		}
	}
	plans.Store(t, p)
	return p
}

func (f *field) typePlan() *plan {
	if f.plan != nil {
		return f.plan
	}
	return planOf(f.typ)
}

func collectFields(t reflect.Type, prefix []int, within []reflect.Type) (fields []field) {
	if slices.Contains(within, t) {
		return nil
	}
	for i := range t.NumField() {
		sf := t.Field(i)
		tag := sf.Tag.Get("plist")
		options := strings.Split(tag, ",")
		index := append(slices.Clip(prefix), i)
		target := sf.Type
		if target.Kind() == reflect.Pointer {
			target = target.Elem()
		}
		switch {
		case tag == "-":
		case sf.Anonymous && options[0] == "" && target.Kind() == reflect.Struct:
			fields = append(fields, collectFields(target, index, append(slices.Clip(within), t))...)
		case sf.IsExported():
			fields = append(fields, field{
				name: cmp.Or(options[0], sf.Name), index: index, typ: sf.Type, tagged: options[0] != "",
				omitEmpty: slices.Contains(options[1:], "omitempty"), omitZero: slices.Contains(options[1:], "omitzero"),
			})
		}
	}
	return fields
}

// visibleFields applies encoding/json's rule: of fields with one name the least
// nested wins, then the tagged one, and a tie hides them all.
func visibleFields(all []field) (visible []field) {
	rank := func(f field) int {
		if f.tagged {
			return 2 * len(f.index)
		}
		return 2*len(f.index) + 1
	}
	for _, f := range all {
		if !slices.ContainsFunc(all, func(other field) bool {
			return other.name == f.name && rank(other) <= rank(f) && !slices.Equal(other.index, f.index)
		}) {
			visible = append(visible, f)
		}
	}
	return visible
}

// in returns the field's value in a struct, and whether it is to be written.
func (f *field) in(v reflect.Value) (held reflect.Value, present bool) {
	if len(f.index) == 1 {
		held = v.Field(f.index[0])
	} else if held, _ = v.FieldByIndexErr(f.index); !held.IsValid() {
		return held, false // an embedded pointer is nil
	}
	return held, !f.omitEmpty && !f.omitZero || !f.omits(held)
}

func (f *field) omits(v reflect.Value) bool {
	if f.omitZero {
		if z, ok := v.Interface().(interface{ IsZero() bool }); v.IsZero() || ok && z.IsZero() {
			return true
		}
	}
	if !f.omitEmpty {
		return false
	}
	switch v.Kind() {
	case reflect.Array, reflect.Map, reflect.Slice, reflect.String:
		return v.Len() == 0
	case reflect.Struct:
		return false
	}
	return v.IsZero()
}
