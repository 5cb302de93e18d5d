package plist

import (
	"encoding"
	"reflect"
	"strings"
)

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
	keyPlan := planOf(t.Key())
	for name, value := range dict.Entries() {
		if !d.mapKey(name, key, keyPlan) {
			d.fail(value, "wrong-type", "cannot store the key %q in a Go value of type %s", name, t.Key())
			continue
		}
		item.SetZero()
		d.value(value, item, p)
		target.SetMapIndex(key, item)
	}
}

func (d *decoder) mapKey(name string, key reflect.Value, p *plan) (fits bool) {
	if p.customIn {
		key.SetZero()
		if unmarshaler, ok := key.Addr().Interface().(encoding.TextUnmarshaler); ok {
			return unmarshaler.UnmarshalText([]byte(name)) == nil
		}
	}
	if key.Kind() == reflect.String {
		key.SetString(d.keep(name))
		return true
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
