package plist

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"unicode/utf8"
)

const xmlHeader = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">`

func (w *writer) xmlDocument(root Value) {
	w.put(xmlHeader)
	w.newline(0)
	w.xmlValue(root, 0)
	w.newline(0)
	w.put("</plist>")
}

func (w *writer) xmlValue(v Value, depth int) {
	switch v.Kind() {
	case KindDict:
		w.xmlDict(v, depth)
	case KindArray:
		w.xmlArray(v, depth)
	case KindString:
		w.put("<string>")
		w.xmlText(v.payload(), v)
		w.put("</string>")
	case KindInteger:
		w.put("<integer>")
		w.out = v.integer().append(w.out)
		w.put("</integer>")
	case KindReal:
		w.put("<real>")
		w.xmlReal(v.Float())
		w.put("</real>")
	case KindBool:
		w.xmlBool(v.Bool())
	case KindDate:
		w.put("<date>")
		w.out = appendDate(w.out, w.wholeSeconds(v))
		w.put("</date>")
	case KindData:
		w.xmlData(v.payload(), depth)
	case KindUID:
		w.xmlDict(uidAsDict(v), depth)
	}
}

func (w *writer) xmlBool(truth bool) {
	if truth {
		w.put("<true/>")
	} else {
		w.put("<false/>")
	}
}

func (w *writer) wholeSeconds(date Value) float64 {
	whole := math.Floor(date.seconds())
	if whole != date.seconds() {
		w.lose(date, "lost", "the date loses its fraction of a second")
	}
	return whole
}

func uidAsDict(uid Value) Value {
	t := &tree{packed: true}
	t.nodes = []node{makeNode(KindDict, 0, 3, 1), t.sideNode(kindKey, 0, uidKey), t.packedNode(KindInteger, 0, uid.integer().bits)}
	return Value{t: t}
}

func (w *writer) xmlDict(dict Value, depth int) {
	if dict.Len() == 0 {
		w.put("<dict/>")
		return
	}
	w.put("<dict>")
	if w.Apple {
		for _, value := range sortedAsApple(dict) {
			w.xmlEntry(value.Key(), value, depth+1)
		}
	} else {
		for key, value := range dict.Entries() {
			w.xmlEntry(key, value, depth+1)
		}
	}
	w.newline(depth)
	w.put("</dict>")
}

func (w *writer) xmlEntry(key string, value Value, depth int) {
	w.newline(depth)
	w.xmlKey(key, value)
	w.newline(depth)
	w.xmlValue(value, depth)
}

func (w *writer) xmlKey(key string, value Value) {
	w.put("<key>")
	w.xmlText(key, value)
	w.put("</key>")
}

func (w *writer) xmlArray(array Value, depth int) {
	if array.Len() == 0 {
		w.put("<array/>")
		return
	}
	w.put("<array>")
	for _, item := range array.children() {
		w.newline(depth + 1)
		w.xmlValue(item, depth+1)
	}
	w.newline(depth)
	w.put("</array>")
}

// plainInXML has bit c set for each byte below 64 that needs no escape.
const plainInXML uint64 = (0xffffffff00000000 | 1<<'\t' | 1<<'\n') &^ (1<<'&' | 1<<'<' | 1<<'>')

// xmlText writes the text of owner or of its key.
func (w *writer) xmlText(s string, owner Value) {
	if isPlainXML(s) {
		w.put(s)
		return
	}
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c < 64 && plainInXML>>c&1 != 0 || c >= 64 && (c < utf8.RuneSelf || w.holds == nil) {
			continue
		}
		char, size := utf8.DecodeRuneInString(s[i:])
		w.put(s[:i])
		w.xmlChar(char, owner)
		s, i = s[i+size:], -1
	}
	w.put(s)
}

func (w *writer) xmlChar(char rune, owner Value) {
	switch {
	case char == '&':
		w.put("&amp;")
	case char == '<':
		w.put("&lt;")
	case char == '>':
		w.put("&gt;")
	case char == '\r' && !w.Apple:
		w.put("&#13;")
	case char >= utf8.RuneSelf && !w.holds(char):
		w.out = fmt.Appendf(w.out, "&#x%X;", char)
	default:
		if char < ' ' && char != '\r' {
			w.lose(owner, "control-character", "the text has a control character, which general XML parsers refuse")
		}
		w.out = utf8.AppendRune(w.out, char)
	}
}

func (w *writer) xmlReal(f float64) {
	switch {
	case math.IsInf(f, 1):
		w.put("+infinity")
	case math.IsInf(f, -1):
		w.put("-infinity")
	case !w.Apple || math.IsNaN(f):
		w.real(f)
	case f == 0:
		w.put("0.0")
	default:
		w.out = strconv.AppendFloat(w.out, f, 'g', 17, 64)
	}
}

// xmlData wraps as Apple does: 76 columns, counting eight for each of at most eight tabs.
func (w *writer) xmlData(data string, depth int) {
	w.put("<data>")
	if w.inlineData || w.Compact {
		w.out = base64.StdEncoding.AppendEncode(w.out, asBytes(data))
	} else {
		lineDepth := min(depth, 8)
		for perLine := (76 - 8*lineDepth) / 4 * 3; data != ""; data = data[min(perLine, len(data)):] {
			w.newline(lineDepth)
			w.out = base64.StdEncoding.AppendEncode(w.out, asBytes(data[:min(perLine, len(data))]))
		}
		w.newline(depth)
	}
	w.put("</data>")
}
