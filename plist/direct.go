package plist

import (
	"reflect"
)

// An emitter takes a document's parts in order, and writes them at once.
type emitter interface {
	open(kind Kind)
	close(kind Kind)
	// key takes a struct's field too, if the key is the name of one.
	key(name string, f *field) (ok bool)
	text(s string) (ok bool)
	boolean(truth bool)
	value(v Value)
	// expect says that about so many more entries are coming.
	expect(entries int)
}

// A directEncoder is the fast way from Go values to XML or binary: plain
// structs, maps and slices go straight to the output, with no tree between.
// Everything else passes through the marshaller. It explains no failure: the
// caller starts again with the marshaller alone, which does.
type directEncoder struct {
	out     emitter
	scratch marshaller
	// room is how many more levels may open.
	room int
}

func encodeDirectly(v any, out emitter, opts EncodeOptions) (ok bool) {
	e := directEncoder{out, newMarshaller(opts.Format, opts.MaxDepth), depthLimit(opts.MaxDepth)}
	return e.value(reflect.ValueOf(v), nil)
}

// value writes v, whose type has the plan p or, if that is nil, an unknown one.
func (e *directEncoder) value(v reflect.Value, p *plan) (ok bool) {
	if p == nil || !p.direct {
		if v = e.resolve(v); !v.IsValid() {
			return false
		}
		if p = planOf(v.Type()); !p.direct {
			return e.marshalled(v, p)
		}
	}
	switch v.Kind() {
	case reflect.String:
		return e.out.text(v.String())
	case reflect.Bool:
		e.out.boolean(v.Bool())
		return true
	}
	if e.room--; e.room < 0 {
		return false
	}
	switch v.Kind() {
	case reflect.Struct:
		ok = e.structure(v, p)
	case reflect.Map:
		ok = e.mapping(v)
	default:
		ok = e.sequence(v)
	}
	e.room++
	return ok
}

// resolve follows pointers and interfaces, which gives the zero Value for nil.
func (e *directEncoder) resolve(v reflect.Value) reflect.Value {
	const usualHops = 4 // more may be a cycle, which the marshaller finds
	for range usualHops {
		if k := v.Kind(); k != reflect.Pointer && k != reflect.Interface {
			break
		}
		v = v.Elem()
	}
	return v
}

func (e *directEncoder) marshalled(v reflect.Value, p *plan) (ok bool) {
	m := e.scratch
	m.nodes, m.side, m.top, m.opts.MaxDepth = m.nodes[:0], m.side[:0], frame{}, e.room
	if m.required(v, p) != nil {
		return false
	}
	e.out.value(Value{t: m.tree})
	return true
}

func (e *directEncoder) entry(name string, f *field, v reflect.Value, p *plan) (ok bool) {
	if p == nil || !p.direct {
		if v, p = e.resolve(v), nil; !v.IsValid() {
			return true
		}
	}
	return e.out.key(name, f) && e.value(v, p)
}

func (e *directEncoder) structure(v reflect.Value, p *plan) (ok bool) {
	e.out.open(KindDict)
	for i := range p.fields {
		f := &p.fields[i]
		if f.alwaysText {
			ok = e.out.key(f.name, f) && e.out.text(v.Field(f.index[0]).String())
		} else {
			held, present := f.in(v)
			ok = !present || e.entry(f.name, f, held, f.plan)
		}
		if !ok {
			return false
		}
	}
	e.out.close(KindDict)
	return true
}

func (e *directEncoder) mapping(v reflect.Value) (ok bool) {
	entries, err := e.scratch.sortedEntries(v)
	if err != nil {
		return false
	}
	p := planOf(v.Type().Elem())
	e.out.open(KindDict)
	rows := e.prepare(entries.values, entries.names, p)
	for _, i := range entries.order {
		if rows != nil {
			ok = e.out.key(entries.names[i], nil) && rows.write(int(i))
		} else {
			ok = e.entry(entries.names[i], nil, entries.values.Index(int(i)), p)
		}
		if !ok {
			return false
		}
	}
	e.out.close(KindDict)
	return true
}

func (e *directEncoder) sequence(v reflect.Value) (ok bool) {
	p := planOf(v.Type().Elem())
	e.out.open(KindArray)
	rows := e.prepare(v, nil, p)
	for i := range v.Len() {
		if rows != nil {
			ok = rows.write(i)
		} else {
			ok = e.value(v.Index(i), p)
		}
		if !ok {
			return false
		}
	}
	e.out.close(KindArray)
	return true
}

// prepare makes room for a container's items, and returns their writer if they are rows.
func (e *directEncoder) prepare(items reflect.Value, keys []string, p *plan) *rowWriter {
	rows := e.rowsOf(items, p)
	if rows != nil {
		rows.reserve(items.Len(), keys)
	} else {
		e.out.expect(items.Len() * (1 + len(p.fields)))
	}
	return rows
}

// isDirect reports whether a directEncoder writes values of a type without a mapping of its own.
func isDirect(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.String, reflect.Bool, reflect.Struct:
		return true
	case reflect.Map:
		return t.Key().Kind() == reflect.String // other keys may share a name
	case reflect.Slice, reflect.Array:
		return t.Elem().Kind() != reflect.Uint8
	}
	return false
}
