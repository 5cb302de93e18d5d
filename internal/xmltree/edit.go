package xmltree

import (
	"cmp"
	"encoding/xml"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/copra-kit/copra/diag"
)

// Edit replaces a span of a document's Text with markup.
type Edit struct {
	Span   Span
	Markup string
}

// Escape returns text as it must be written in an attribute or an element.
func Escape(text string) string {
	var b strings.Builder
	_ = xml.EscapeText(&b, []byte(text)) // a Builder cannot fail
	return b.String()
}

// SetAttr returns the edit that changes or adds an attribute of e.
func (d *Document) SetAttr(e *Element, name, value string) Edit {
	quoted := `"` + Escape(value) + `"`
	a := e.Attr(name)
	if a == nil {
		return Edit{Span{e.AttrEnd, e.AttrEnd}, " " + name + "=" + quoted}
	}
	switch before := d.Text[a.Span.Start-1]; {
	case before == '"' || before == '\'':
		return Edit{a.Span, Escape(value)}
	case strings.IndexByte("="+space, before) >= 0:
		return Edit{a.Span, quoted}
	}
	return Edit{a.Span, "=" + quoted}
}

// SetInner returns the edit that replaces what is between the tags of e.
func (d *Document) SetInner(e *Element, markup string) Edit {
	if e.Inner.End == e.Span.End {
		return Edit{Span{e.Span.End - len("/>"), e.Span.End}, ">" + markup + "</" + e.Name + ">"}
	}
	return Edit{e.Inner, markup}
}

// Splice returns the file with the edits made, in its own encoding. The
// document is not changed. Edits must not overlap.
func (d *Document) Splice(edits ...Edit) ([]byte, error) {
	edits = slices.Clone(edits)
	slices.SortStableFunc(edits, func(a, b Edit) int {
		return cmp.Or(a.Span.Start-b.Span.Start, a.Span.End-b.Span.End)
	})
	out, done := make([]byte, 0, len(d.Text)), 0
	for _, edit := range edits {
		if edit.Span.Start < done {
			return nil, diag.Errorf(d.Pos(edit.Span.Start), "bad-edit", "two edits change the same text")
		}
		out = append(append(out, d.Text[done:edit.Span.Start]...), edit.Markup...)
		done = edit.Span.End
	}
	out = append(out, d.Text[done:]...)
	if d.encoding == nil {
		return out, nil
	}
	if at := strings.IndexRune(d.Text, '\ufffd'); at >= 0 {
		return nil, diag.Errorf(d.Pos(at), "invalid-utf8", "these bytes are not valid in the file's encoding, so saving would change them")
	}
	return encoding.HTMLEscapeUnsupported(d.encoding.NewEncoder()).Bytes(out)
}
