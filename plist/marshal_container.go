package plist

import (
	"encoding"
	"reflect"
	"strconv"
)

// container adds a dictionary or array whose contents fill adds.
func (m marshaller) container(kind Kind, fill func() error) error {
	if len(m.outer) >= m.opts.MaxDepth {
		return m.errorf(0, "too-deep", "the value nests more than %d deep, or contains itself", m.opts.MaxDepth)
	}
	if err := m.open(kind, 0); err != nil {
		return err
	}
	if err := fill(); err != nil {
		return err
	}
	return m.close(0)
}

// entry adds a key and its value, or neither if the value is nil.
func (m marshaller) entry(name string, v reflect.Value, p *plan) error {
	key, err := m.text(kindKey, name)
	if err != nil {
		return err
	}
	m.addKey(key)
	if err = m.value(v, p); err == nil && m.top.hasKey {
		m.dropKey()
	}
	return err
}

func (m marshaller) dict(d Dict) error {
	return m.container(KindDict, func() error {
		for _, e := range d {
			if err := m.entry(e.Key, reflect.ValueOf(e.Value), nil); err != nil {
				return err
			}
		}
		return nil
	})
}

func (m marshaller) structure(v reflect.Value, p *plan) error {
	return m.container(KindDict, func() error {
		for i := range p.fields {
			f := &p.fields[i]
			if held, present := f.in(v); present {
				if err := m.entry(f.name, held, f.plan); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (m marshaller) mapping(v reflect.Value) error {
	entries, err := m.sortedEntries(v)
	if err != nil {
		return err
	}
	p := planOf(v.Type().Elem())
	return m.container(KindDict, func() error {
		for _, i := range entries.order {
			if err := m.entry(entries.names[i], entries.values.Index(int(i)), p); err != nil {
				return err
			}
		}
		return nil
	})
}

func (m marshaller) keyName(key reflect.Value) (string, error) {
	if key.Kind() == reflect.String {
		return key.String(), nil
	}
	if marshaler, ok := key.Addr().Interface().(encoding.TextMarshaler); ok {
		text, err := marshaler.MarshalText()
		if err != nil {
			return "", m.errorf(0, "marshaler", "%s: %w", key.Type(), err)
		}
		return string(text), nil
	}
	switch {
	case key.CanInt():
		return strconv.FormatInt(key.Int(), 10), nil
	case key.CanUint():
		return strconv.FormatUint(key.Uint(), 10), nil
	}
	return "", m.errorf(0, "unsupported-type", "a %s cannot be a key", key.Type())
}

func (m marshaller) sequence(v reflect.Value) error {
	p := planOf(v.Type().Elem())
	if v.Type().Elem().Kind() == reflect.Uint8 && !p.customOut {
		if v.Kind() == reflect.Array {
			copied := reflect.MakeSlice(reflect.SliceOf(v.Type().Elem()), v.Len(), v.Len())
			reflect.Copy(copied, v)
			v = copied
		}
		return m.add(m.sideNode(KindData, 0, asString(v.Bytes())))
	}
	return m.container(KindArray, func() error {
		for i := range v.Len() {
			if err := m.required(v.Index(i), p); err != nil {
				return err
			}
		}
		return nil
	})
}

// copyValue adds a value of another tree.
func (m marshaller) copyValue(v Value) error {
	switch kind := v.Kind(); {
	case kind == KindMissing:
		return nil
	case kind.isContainer():
		return m.container(kind, func() error {
			for _, child := range v.children() {
				if kind == KindDict {
					m.addKey(m.sideNode(kindKey, 0, child.Key()))
				}
				if err := m.copyValue(child); err != nil {
					return err
				}
			}
			return nil
		})
	case kind == KindBool:
		return m.add(boolNode(0, v.Bool()))
	case kind == KindInteger:
		return m.add(m.integerNode(v.integer()))
	case kind == KindReal && !v.t.packed:
		return m.add(m.realNode(v.Float(), false))
	}
	return m.add(m.sideNode(v.Kind(), 0, v.payload()))
}
