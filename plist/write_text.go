package plist

import (
	"encoding/hex"
	"fmt"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func (w *writer) stringsFile(dict Value) {
	for i, value := range dict.children() {
		if i > 0 {
			w.newline(0)
		}
		w.textEntry(value, 0)
	}
}

func (w *writer) textValue(v Value, depth int) {
	switch kind := v.Kind(); {
	case kind == KindDict:
		w.list("{", "", "}", v, depth, w.textEntry)
	case kind == KindArray:
		w.list("(", ",", ")", v, depth, w.textValue)
	case kind == KindString:
		w.textString(v.payload())
	case kind == KindData:
		w.out = append(hex.AppendEncode(append(w.out, '<'), asBytes(v.payload())), '>')
	case w.Format == GNUStepFormat:
		w.gnustepScalar(v, depth)
	default:
		w.lose(v, "lost", "OpenStep has no "+kind.String()+" type, so the value becomes a string")
		w.textString(w.untyped(v))
	}
}

// list writes a container's values, one a line, each by the given function.
func (w *writer) list(opener, separator, closer string, container Value, depth int, write func(Value, int)) {
	w.put(opener)
	for i, child := range container.children() {
		if i > 0 {
			w.put(separator)
		}
		w.newline(depth + 1)
		write(child, depth+1)
	}
	if container.Len() > 0 {
		w.newline(depth)
	}
	w.put(closer)
}

func (w *writer) textEntry(value Value, depth int) {
	w.textString(value.Key())
	w.put(" = ")
	w.textValue(value, depth)
	w.put(";")
}

// untyped returns the string that stands for a scalar in OpenStep. A bool is 1
// or 0, which Foundation and cocos2d-x both read correctly.
func (w *writer) untyped(v Value) string {
	switch {
	case v.Kind() == KindBool:
		return fmt.Sprint(v.Int())
	case v.Kind() == KindDate:
		return timeOf(w.wholeSeconds(v)).Format(gnustepDate)
	case v.Kind() == KindReal && w.NoExponents && isFinite(v.Float()):
		return string(appendPlainReal(nil, v.Float()))
	}
	return v.Text()
}

func (w *writer) gnustepScalar(v Value, depth int) {
	switch v.Kind() {
	case KindInteger:
		w.put("<*I" + v.Text() + ">")
	case KindReal:
		w.put("<*R" + w.untyped(v) + ">")
	case KindBool:
		w.put("<*B" + "NY"[v.Int():][:1] + ">")
	case KindDate:
		w.put("<*D" + w.untyped(v) + ">")
	case KindUID:
		w.textValue(uidAsDict(v), depth)
	}
}

func (w *writer) textString(s string) {
	isWord := !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf || !isWordByte(byte(r)) })
	if isWord && s != "" && !strings.Contains(s, "//") && w.Format != StringsFormat {
		w.put(s)
		return
	}
	w.put(`"`)
	for _, char := range s {
		if i := strings.IndexRune("\"\\\n\r\t", char); i >= 0 {
			w.out = append(w.out, '\\', `"\nrt`[i])
		} else if char < ' ' || char >= utf8.RuneSelf && w.holds != nil && !w.holds(char) {
			for _, unit := range utf16.AppendRune(nil, char) {
				w.out = fmt.Appendf(w.out, `\U%04x`, unit)
			}
		} else {
			w.out = utf8.AppendRune(w.out, char)
		}
	}
	w.put(`"`)
}
