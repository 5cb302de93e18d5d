package plist

import (
	"slices"
	"strings"
)

// Spelling returns a scalar's text as the file has it: what stands between its
// XML tags, with entities and CDATA unexpanded, or its OpenStep token. It is
// empty for containers, and in binary and JSON files.
func (v Value) Spelling() string {
	if v.Kind().isContainer() {
		return ""
	}
	return v.spelling()
}

func (v Value) spelling() string {
	if v.t == nil || v.t.packed || v.t.format == AutomaticFormat || v.t.format >= JSONFormat {
		return ""
	}
	at, src := int(v.node().at), v.t.src
	if v.t.format != XMLFormat {
		return src[at:v.t.end(at)]
	}
	tag := lexXML(src, at)
	return src[tag.end:max(lastXMLToken(src, tag).at, tag.end)]
}

// end returns the offset just past the key or value that starts at the given one.
func (t *tree) end(at int) int {
	if t.format == XMLFormat {
		return lastXMLToken(t.src, lexXML(t.src, at)).end
	}
	return textValueEnd(t.src, at)
}

// entryEnd is end, but past the ";" or "," that may follow a value in the text formats.
func (t *tree) entryEnd(valueAt int) (end int, punctuated bool) {
	end = t.end(valueAt)
	if t.format == XMLFormat {
		return end, true
	}
	if p := skipTextSpace(t.src, end); t.src[p] == ';' || t.src[p] == ',' {
		return p + 1, true
	}
	return end, false
}

// placesOf returns where each occurrence of an entry starts. An array item counts as its own key.
func (t *tree) placesOf(v Value) []occurrence {
	if v.HasKey() {
		return t.occurrences(v.i - 1)
	}
	return []occurrence{{int(v.node().at), int(v.node().at)}}
}

func isBlank(c byte) bool   { return c == ' ' || c == '\t' }
func isLineEnd(c byte) bool { return c == '\n' || c == '\r' }

// indentAt returns the blanks before p, and whether nothing else precedes it on its line.
func (t *tree) indentAt(p int) (indent string, startsLine bool) {
	start := p
	for start > 0 && isBlank(t.src[start-1]) {
		start--
	}
	return t.src[start:p], start == 0 || isLineEnd(t.src[start-1]) || t.src[:start] == byteOrderMark
}

// marginOf returns the indentation of the line that v or its key starts, if either starts one.
func (t *tree) marginOf(v Value) (margin string, ok bool) {
	if margin, ok = t.indentAt(int(v.node().at)); !ok {
		margin, ok = t.indentAt(t.placesOf(v)[0].key)
	}
	if !ok && v.i == 0 {
		return "", strings.ContainsAny(strings.TrimSpace(t.src[v.node().at:]), "\r\n")
	}
	return margin, ok
}

func (t *tree) skipBlanks(p int) int {
	for p < len(t.src) && isBlank(t.src[p]) {
		p++
	}
	return p
}

// pastRemarks returns the end of p's line if only blanks and comments come before it, and else p.
func (t *tree) pastRemarks(p int) int {
	for q := t.skipBlanks(p); ; q = t.skipBlanks(q) {
		switch rest := t.src[q:]; {
		case rest == "" || isLineEnd(rest[0]):
			return q
		case t.format == XMLFormat && strings.HasPrefix(rest, "<!--"):
			q = lexXML(t.src, q).end
		case t.format != XMLFormat && strings.HasPrefix(rest, "/*"):
			q += strings.Index(rest[2:], "*/") + 4
		case t.format != XMLFormat && strings.HasPrefix(rest, "//"):
			q += lineCommentLength(rest)
		default:
			return p
		}
	}
}

// lineEndAt returns the line end at p, if there is one.
func (t *tree) lineEndAt(p int) string {
	switch rest := t.src[p:]; {
	case strings.HasPrefix(rest, "\r\n"):
		return rest[:2]
	case rest != "" && isLineEnd(rest[0]):
		return rest[:1]
	}
	return ""
}

// fileLineEnd returns the line end that the body of the file uses.
func (t *tree) fileLineEnd() string {
	for _, from := range []int{int(t.nodes[0].at), 0} {
		if i := strings.IndexAny(t.src[from:], "\r\n"); i >= 0 {
			return t.lineEndAt(from + i)
		}
	}
	return "\n"
}

// indentUnit returns what the file adds for each level, going by its first nested lines.
func (t *tree) indentUnit() string {
	unit := "\t"
	for v := range (Value{t: t}).All() {
		if v.Len() == 0 || v.i == 0 && t.format == StringsFormat {
			continue
		}
		outer, outerOK := t.marginOf(v)
		inner, innerOK := t.indentAt(int(t.nodes[v.i+1].at))
		if added, nested := strings.CutPrefix(inner, outer); outerOK && innerOK && nested {
			if unit = added; unit != "" {
				break
			}
		}
	}
	return unit
}

func (t *tree) spansLines(from, to int) bool {
	return slices.ContainsFunc(asBytes(t.src[from:to]), isLineEnd)
}
