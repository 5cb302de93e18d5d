package cli

import (
	"cmp"
	"encoding"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// shape collects a line for each field that a value's JSON can have, such as
// ".frames[].name string". It reads the Go types, so that it sees the fields
// which the sample leaves out, and the sample where the types say nothing.
type shape struct {
	lines  []string
	inside []reflect.Type
}

func (s *shape) note(path, what string) { s.lines = append(s.lines, cmp.Or(path, ".")+" "+what) }

// add describes v, which is a zero value standing in for its type unless it is a sample.
func (s *shape) add(path string, v reflect.Value, sample bool, remark string) {
	kind := v.Kind()
	if kind != reflect.Pointer && kind != reflect.Interface {
		switch v.Interface().(type) {
		case json.RawMessage:
			s.note(path, "any"+remark)
			return
		case json.Marshaler:
			s.addMarshaled(path, v, remark)
			return
		case encoding.TextMarshaler:
			s.note(path, "string"+remark)
			return
		}
	}
	switch kind {
	case reflect.Interface:
		if !v.IsNil() {
			s.add(path, v.Elem(), sample, remark)
		}
	case reflect.Pointer:
		if v.IsNil() {
			s.add(path, reflect.Zero(v.Type().Elem()), false, remark)
		} else {
			s.add(path, v.Elem(), sample, remark)
		}
	case reflect.Struct:
		s.note(path, "object"+remark)
		s.addFields(path, v, sample)
	case reflect.Slice, reflect.Array:
		s.addArray(path, v, sample, remark)
	case reflect.Map:
		s.addMap(path, v, sample, remark)
	case reflect.Bool:
		s.note(path, "boolean"+remark)
	case reflect.String:
		s.note(path, "string"+remark)
	case reflect.Float32, reflect.Float64:
		s.note(path, "number"+remark)
	default:
		s.note(path, "integer"+remark)
	}
}

func (s *shape) addMarshaled(path string, v reflect.Value, remark string) {
	var plain any
	data, err := json.Marshal(v.Interface())
	if err == nil {
		err = json.Unmarshal(data, &plain)
	}
	if err != nil {
		s.note(path, err.Error())
	}
	s.add(path, reflect.ValueOf(&plain).Elem(), true, remark)
}

func (s *shape) addFields(path string, v reflect.Value, sample bool) {
	if slices.Contains(s.inside, v.Type()) { // a note has notes
		return
	}
	s.inside = append(s.inside, v.Type())
	defer func() { s.inside = s.inside[:len(s.inside)-1] }()
	for _, field := range reflect.VisibleFields(v.Type()) {
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		if !field.IsExported() || name == "-" || field.Anonymous && name == "" {
			continue
		}
		remark := ""
		value, err := v.FieldByIndexErr(field.Index)
		if err != nil {
			value = reflect.Zero(field.Type)
		}
		if options != "" || isUnderPointer(v.Type(), field) {
			remark = ", optional"
		} else if field.Type.Kind() == reflect.Pointer {
			remark = " or null"
		}
		s.add(path+"."+cmp.Or(name, field.Name), value, sample && err == nil, remark)
	}
}

func isUnderPointer(outer reflect.Type, field reflect.StructField) bool {
	return len(field.Index) > 1 && outer.Field(field.Index[0]).Type.Kind() == reflect.Pointer
}

func (s *shape) addArray(path string, v reflect.Value, sample bool, remark string) {
	s.note(path, "array"+remark)
	if sample && remark == "" && v.Kind() == reflect.Slice && v.IsNil() {
		s.note(path, "null")
	}
	s.add(path+"[]", reflect.Zero(v.Type().Elem()), false, "")
	for i := range v.Len() {
		s.add(path+"[]", v.Index(i), sample, "")
	}
}

// addMap takes the keys of a map of anything for fields, and those of other maps for data.
func (s *shape) addMap(path string, v reflect.Value, sample bool, remark string) {
	s.note(path, "object"+remark)
	if v.Type().Elem().Kind() != reflect.Interface {
		s.add(path+".*", reflect.Zero(v.Type().Elem()), false, "")
		return
	}
	for key, value := range v.Seq2() {
		s.add(path+"."+key.String(), value, sample, "")
	}
}
