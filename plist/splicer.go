package plist

import "strings"

// A splicer turns a batch's drafts into changes to the text of an XML or OpenStep file.
type splicer struct {
	*tree
	// style is copied for each piece of new text.
	style   writer
	changes []splice
	err     error
}

func newSplicer(t *tree, opts EncodeOptions) *splicer {
	opts.Indent = t.indentUnit()
	s := &splicer{tree: t, style: writer{EncodeOptions: opts, lineEnd: t.fileLineEnd()}}
	if t.encoding.isLegacy() {
		s.style.holds = t.encoding.holds
	}
	return s
}

func (s *splicer) replace(from, to int, text string) {
	s.changes = append(s.changes, splice{from, to, text})
}

// writer returns one for text at the given margin, or on one line if there are no lines.
func (s *splicer) writer(margin string, lines bool) *writer {
	w := s.style
	w.margin, w.Compact = margin, !lines
	return &w
}

func (s *splicer) result(d *draft) Value {
	v, err := d.result()
	if err != nil {
		s.err = err
		return d.value
	}
	return v
}

// value records the changes to a value that the file already had.
func (s *splicer) value(d *draft) {
	switch {
	case d.value == d.origin && d.children != nil:
		s.children(d)
	case d.value == d.origin:
	case d.origin.i == 0 && s.format == StringsFormat:
		s.replaceStringsFile(s.result(d))
	default:
		at := int(d.origin.node().at)
		end := s.end(at)
		w := s.writer(s.marginOf(d.origin))
		w.inlineData = !s.spansLines(at, end)
		if s.isShorthand(d.origin) {
			at = end
			w.put(" = ")
		}
		w.value(s.result(d), 0)
		s.replace(at, end, asString(w.out))
	}
}

// isShorthand reports whether v is the value in OpenStep's `key;`, and so shares its key's text.
func (s *splicer) isShorthand(v Value) bool {
	places := s.placesOf(v)
	last := places[len(places)-1] // of a repeated key, the one that gives the value
	return v.HasKey() && last.key == last.value
}

func (s *splicer) replaceStringsFile(root Value) {
	w := s.writer("", true)
	if root.Kind() == KindDict {
		w.stringsFile(root)
	} else {
		w.value(root, 0)
	}
	s.replace(int(s.nodes[0].at), len(s.src), string(w.out)+w.lineEnd)
}

func (s *splicer) children(container *draft) {
	var kept *draft // the last original value so far that stays
	var added []*draft
	for child := range container.children.all() {
		switch {
		case !child.origin.Exists():
			if !child.removed {
				added = append(added, child)
			}
		case child.removed:
			s.remove(child.origin)
		default:
			if len(added) > 0 {
				s.insert(container, kept, child, added)
			}
			s.rename(child)
			s.value(child)
			kept, added = child, added[:0]
		}
	}
	if len(added) > 0 {
		s.insert(container, kept, nil, added)
	} else if kept == nil && container.origin.i == 0 && s.format == StringsFormat && container.origin.Len() > 0 {
		s.replace(len(s.src), len(s.src), s.style.lineEnd) // a file of no bytes is no property list
	}
}

// remove takes out every occurrence of an entry, and the lines that it leaves empty.
func (s *splicer) remove(v Value) {
	for _, place := range s.placesOf(v) {
		from := place.key
		to, _ := s.entryEnd(place.value)
		after := s.skipBlanks(to)
		if indent, startsLine := s.indentAt(from); startsLine && s.lineEndAt(after) != "" {
			from, to = from-len(indent), after+len(s.lineEndAt(after))
		} else if s.lineEndAt(after) == "" {
			to = after
		}
		s.replace(from, to, "")
	}
}

func (s *splicer) rename(d *draft) {
	if d.key == d.origin.Key() {
		return
	}
	for _, place := range s.placesOf(d.origin) {
		w := s.writer("", false)
		w.key(d.key, d.value)
		if place.key == place.value && d.value == d.origin {
			s.replace(place.key, place.key, string(w.out)+" = ")
		} else {
			s.replace(place.key, s.end(place.key), asString(w.out))
		}
	}
}

func (w *writer) key(key string, value Value) {
	if w.Format == XMLFormat {
		w.xmlKey(key, value)
	} else {
		w.textString(key)
	}
}

// insert writes new entries between two that stay, either of which may be nil,
// in the layout of that neighbour.
func (s *splicer) insert(container, previous, next *draft, added []*draft) {
	if previous == nil && next == nil {
		s.fill(container, added)
		return
	}
	neighbour := previous
	if previous == nil {
		neighbour = next
	}
	place := s.placesOf(neighbour.origin)[0]
	w := s.writer(s.indentAt(place.key))
	gap := s.keyGap(place)
	if previous == nil {
		s.entries(w, container, added, gap, true)
		s.separate(w)
		s.replace(place.key, place.key, asString(w.out))
		return
	}
	at, punctuated := s.entryEnd(place.value)
	if !punctuated {
		s.replace(at, at, ",")
	}
	if !w.Compact {
		at = s.pastRemarks(at)
	}
	s.separate(w)
	s.entries(w, container, added, gap, punctuated)
	s.replace(at, at, asString(w.out))
}

// keyGap returns what stands between a key and its value, if that can be copied.
func (s *splicer) keyGap(place occurrence) *string {
	if place.key == place.value {
		return nil
	}
	gap := s.src[s.end(place.key):place.value]
	if strings.Trim(gap, xmlSpace+"=") != "" || s.format == XMLFormat && strings.Contains(gap, "=") {
		return nil
	}
	return &gap
}

// fill writes new entries into a container that keeps none of its own.
func (s *splicer) fill(container *draft, added []*draft) {
	at := int(container.origin.node().at)
	if container.origin.i == 0 && s.format == StringsFormat {
		w := s.writer("", true)
		if at < len(s.src) && !isLineEnd(s.src[len(s.src)-1]) {
			w.newline(0)
		}
		s.entries(w, container, added, nil, true)
		s.replace(len(s.src), len(s.src), string(w.out)+w.lineEnd)
		return
	}
	margin, lines := s.marginOf(container.origin)
	w := s.writer(margin+s.style.Indent, lines || container.origin.i == 0 && s.spansLines(0, at))
	from, to, closer := at+1, at+1, ""
	if s.format == XMLFormat {
		tag := lexXML(s.src, at)
		from, to = tag.end, tag.end
		if tag.kind == tokenEmpty {
			from, closer = at+len(strings.TrimRight(s.src[at:tag.end-len("/>")], xmlSpace)), "</"+tag.name+">"
			w.put(">")
		}
	}
	w.newline(0)
	s.entries(w, container, added, nil, false)
	if !w.Compact && (closer != "" || s.lineEndAt(s.pastRemarks(to)) == "") {
		w.put(w.lineEnd + margin)
	}
	s.replace(from, to, string(w.out)+closer)
}

// separate writes what stands between two entries.
func (s *splicer) separate(w *writer) {
	if w.newline(0); w.Compact && s.format != XMLFormat {
		w.put(" ")
	}
}

// entries writes new entries. The last item of an OpenStep array gets a comma if asked.
func (s *splicer) entries(w *writer, container *draft, added []*draft, gap *string, lastComma bool) {
	isDict, isText := container.value.Kind() == KindDict, s.format != XMLFormat
	for i, d := range added {
		if i > 0 {
			s.separate(w)
		}
		if isDict {
			w.key(d.key, d.value)
			switch {
			case gap != nil:
				w.put(*gap)
			case isText:
				w.put(" = ")
			default:
				w.newline(0)
			}
		}
		w.value(s.result(d), 0)
		if isText && isDict {
			w.put(";")
		} else if isText && (lastComma || i < len(added)-1) {
			w.put(",")
		}
	}
}
