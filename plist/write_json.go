package plist

import (
	"bytes"
	"fmt"
	"strings"
)

// taggedKind returns the kind that a key such as "$date" stands for in plain JSON.
func taggedKind(key string) Kind {
	name, tagged := strings.CutPrefix(key, "$")
	if kind := kindNamed(name); tagged && (kind == KindDict || kind == KindReal || kind >= KindDate) {
		return kind
	}
	return KindMissing
}

func (w *writer) plainJSON(v Value, depth int) {
	switch kind := v.Kind(); {
	case kind == KindDict && v.Len() == 1 && taggedKind(Value{v.t, v.i + 2}.Key()) != KindMissing:
		w.jsonTag("$dict")
		w.list("{", ",", "}}", v, depth, w.jsonMember)
	case kind == KindDict:
		w.list("{", ",", "}", v, depth, w.jsonMember)
	case kind == KindArray:
		w.list("[", ",", "]", v, depth, w.plainJSON)
	case kind == KindString:
		w.jsonString(v.payload())
	case kind == KindInteger, kind == KindBool:
		w.put(v.Text())
	case kind == KindReal && isFinite(v.Float()):
		start := len(w.out)
		if w.real(v.Float()); !bytes.ContainsAny(w.out[start:], ".e") {
			w.put(".0")
		}
	case kind == KindUID:
		w.jsonTag("$uid")
		w.put(v.Text() + "}")
	default:
		w.jsonTag("$" + kind.String())
		w.put(`"` + v.Text() + `"}`)
	}
}

func (w *writer) jsonMember(value Value, depth int) {
	w.jsonString(value.Key())
	w.jsonMark(":")
	w.plainJSON(value, depth)
}

func (w *writer) typedJSON(v Value, depth int) {
	w.jsonTag(v.Kind().String())
	switch v.Kind() {
	case KindDict:
		w.list("[", ",", "]", v, depth, w.typedPair)
	case KindArray:
		w.list("[", ",", "]", v, depth, w.typedJSON)
	case KindBool:
		w.put(v.Text())
	default:
		w.jsonString(v.Text())
	}
	w.put("}")
}

func (w *writer) typedPair(value Value, depth int) {
	w.put("[")
	w.jsonString(value.Key())
	w.jsonMark(",")
	w.typedJSON(value, depth)
	w.put("]")
}

// jsonTag opens an object of one key.
func (w *writer) jsonTag(name string) {
	w.put("{")
	w.jsonString(name)
	w.jsonMark(":")
}

func (w *writer) jsonMark(mark string) {
	if w.put(mark); !w.Compact {
		w.put(" ")
	}
}

func (w *writer) jsonString(s string) {
	w.put(`"`)
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c != '"' && c != '\\' {
			w.out = append(w.out, c)
		} else if short := strings.IndexByte("\"\\\n\r\t", c); short >= 0 {
			w.out = append(w.out, '\\', `"\nrt`[short])
		} else {
			w.out = fmt.Appendf(w.out, `\u%04x`, c)
		}
	}
	w.put(`"`)
}
