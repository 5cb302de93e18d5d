package worldfile

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/xmltree"
)

// Bytes returns the file with its changes spliced in. Comments, unknown
// elements, spellings, line ends and the encoding survive, and with no changes
// the bytes are those that were read. New items copy the first one's layout.
func (f *File[T]) Bytes() ([]byte, error) {
	doc := f.doc
	if doc == nil {
		var err error
		if doc, err = xmltree.Parse(f.Name, []byte(emptyFile), nil); err != nil {
			return nil, err
		}
	}
	var zero T
	s := newSplicer(doc, zero.tag())
	for _, element := range f.removed {
		s.remove(element)
	}
	var added strings.Builder // the new items since the last old one
	after := doc.Root.Inner.Start
	for i, item := range f.items {
		from := f.origins[i]
		if from.element == nil || item != from.item {
			if err := checkFields(f.Pos(i, ""), item.fields()); err != nil {
				return nil, err
			}
		}
		if from.element == nil {
			s.writeItem(&added, item.tag(), item.fields())
			continue
		}
		if from.moved {
			s.writeMoved(&added, from.element, from.item.fields(), item.fields())
			continue
		}
		s.insert(after, added.String())
		added.Reset()
		if after = from.element.Span.End; item != from.item {
			s.change(from.element, from.item.fields(), item.fields())
		}
	}
	s.appendToRoot(added.String())
	return doc.Splice(s.merged()...)
}

// checkFields refuses text that would not read back as it is.
func checkFields(at diag.Pos, fields []field) error {
	for _, f := range fields {
		sound := f.text != "" && f.text == strings.TrimSpace(f.text) && utf8.ValidString(f.text) && !strings.ContainsFunc(f.text, unicode.IsControl)
		if !f.absent && !sound {
			return diag.Errorf(at, "bad-field", "<%s> cannot hold %q: it must not be empty, have space round it, or hold control characters", f.name, f.text)
		}
	}
	return nil
}

type splicer struct {
	doc   *xmltree.Document
	edits []xmltree.Edit
	// The white space before a new item, before each of its fields, and before its end tag.
	itemGap, fieldGap, endGap string
	newline                   string
}

func newSplicer(doc *xmltree.Document, tag string) *splicer {
	s := &splicer{doc: doc, newline: "\n"}
	if strings.Contains(doc.Text, "\r\n") {
		s.newline = "\r\n"
	}
	s.itemGap, s.fieldGap, s.endGap = s.newline+"  ", s.newline+"    ", s.newline+"  "
	if model := doc.Root.Child(tag); model != nil && len(model.Children) > 0 {
		s.itemGap, s.fieldGap, s.endGap = s.gap(model.Span.Start), s.gap(model.Children[0].Span.Start), s.gap(model.Inner.End)
	}
	return s
}

func (s *splicer) spaceStart(offset int) int {
	return len(strings.TrimRight(s.doc.Text[:offset], " \t\r\n"))
}

// gap returns the white space before an offset, without any blank lines.
func (s *splicer) gap(offset int) string {
	space := s.doc.Text[s.spaceStart(offset):offset]
	if last := strings.LastIndexByte(space, '\n'); last > 0 {
		return space[len(strings.TrimSuffix(space[:last], "\r")):]
	}
	return space
}

func (s *splicer) replace(start, end int, markup string) {
	s.edits = append(s.edits, xmltree.Edit{Span: xmltree.Span{Start: start, End: end}, Markup: markup})
}

func (s *splicer) insert(offset int, markup string) {
	if markup != "" {
		s.replace(offset, offset, markup)
	}
}

func (s *splicer) remove(e *xmltree.Element) {
	s.replace(e.Span.Start-len(s.gap(e.Span.Start)), e.Span.End, "")
}

func (s *splicer) appendToRoot(markup string) {
	switch root := s.doc.Root; {
	case markup == "":
	case root.Inner.Start == root.Inner.End:
		s.edits = append(s.edits, s.doc.SetInner(root, markup+s.newline))
	default:
		s.insert(s.spaceStart(root.Inner.End), markup)
	}
}

func (f field) markup() string {
	return "<" + f.name + ">" + xmltree.Escape(f.text) + "</" + f.name + ">"
}

func (s *splicer) writeItem(out *strings.Builder, tag string, fields []field) {
	out.WriteString(s.itemGap + "<" + tag + ">")
	for _, f := range fields {
		if !f.absent {
			out.WriteString(s.fieldGap + f.markup())
		}
	}
	out.WriteString(s.endGap + "</" + tag + ">")
}

// writeMoved writes an element as it stands in the file, with its changes.
func (s *splicer) writeMoved(out *strings.Builder, item *xmltree.Element, old, now []field) {
	inside, next := &splicer{doc: s.doc}, item.Span.Start
	inside.change(item, old, now)
	out.WriteString(s.gap(item.Span.Start))
	for _, e := range inside.merged() {
		out.WriteString(s.doc.Text[next:e.Span.Start] + e.Markup)
		next = e.Span.End
	}
	out.WriteString(s.doc.Text[next:item.Span.End])
}

func (s *splicer) change(item *xmltree.Element, old, now []field) {
	var previous *xmltree.Element // never nil when needed: the first field is required
	for i, f := range now {
		child := item.Child(f.name)
		switch {
		case f == old[i]:
		case f.absent:
			for twin := range item.All(f.name) {
				s.remove(twin)
			}
		case child == nil:
			s.insert(previous.Span.End, s.gap(previous.Span.Start)+f.markup())
		default:
			s.setText(child, f.text)
		}
		previous = cmp.Or(child, previous)
	}
}

// setText keeps the space and comments round a value, where it can tell them from it.
func (s *splicer) setText(e *xmltree.Element, text string) {
	inner, old := s.doc.Text[e.Inner.Start:e.Inner.End], strings.TrimSpace(e.Text)
	if old == "" || strings.Count(inner, old) != 1 || strings.Contains(inner, "&") || strings.Contains(inner, "<![") {
		s.edits = append(s.edits, s.doc.SetInner(e, xmltree.Escape(text)))
		return
	}
	start := e.Inner.Start + strings.Index(inner, old)
	s.replace(start, start+len(old), xmltree.Escape(text))
}

// merged returns the edits in order, with those that touch joined, so that
// insertions at one place keep their order.
func (s *splicer) merged() []xmltree.Edit {
	slices.SortStableFunc(s.edits, func(a, b xmltree.Edit) int {
		return cmp.Or(cmp.Compare(a.Span.Start, b.Span.Start), cmp.Compare(a.Span.End, b.Span.End))
	})
	var all []xmltree.Edit
	for _, e := range s.edits {
		if last := len(all) - 1; last >= 0 && all[last].Span.End == e.Span.Start {
			all[last].Span.End, all[last].Markup = e.Span.End, all[last].Markup+e.Markup
		} else {
			all = append(all, e)
		}
	}
	return all
}
