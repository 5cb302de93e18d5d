// Package xmltree reads a small XML file into a tree that knows where each of
// its parts stands, so that a reader can point at a line and a writer can
// splice a change into the user's own bytes.
//
//	doc, err := xmltree.Parse("land.xml", data, nil)
//	for land := range doc.Root.All("land") {
//		if x := land.Attr("x"); x != nil {
//			fmt.Println(x.Value, doc.Pos(x.Span.Start))
//		}
//	}
//
// Like the engines' parsers it lets a bare "&" and unquoted values pass. It
// never expands a declared entity or opens another file.
package xmltree

import (
	"iter"

	"golang.org/x/text/encoding"

	"github.com/copra-kit/copra/diag"
)

// Options adjusts reading. Nil means the defaults.
type Options struct {
	// Encoding names the character set of a file without a byte order mark,
	// in place of the one it declares.
	Encoding string
	// MaxDepth limits nesting. Zero means 128.
	MaxDepth int
	// MaxElements limits the number of elements. Zero means 4,194,304.
	MaxElements int
	// Item, if set, names an element of which there may be only MaxItems.
	Item     string
	MaxItems int
}

// Document is a parsed file.
type Document struct {
	Root *Element
	// Text is the whole file as UTF-8, its byte order mark included. All spans index it.
	Text     string
	name     string
	source   *diag.Source
	encoding encoding.Encoding // nil for UTF-8
}

// Pos returns the place of an offset in Text.
func (d *Document) Pos(offset int) diag.Pos { return d.source.Pos(offset) }

// Span is the bytes from Start up to End.
type Span struct{ Start, End int }

// Element is one element. Its methods accept nil, which has nothing in it.
type Element struct {
	Name     string
	Attrs    []Attr
	Children []*Element
	// Text joins the character data directly inside the element, unescaped.
	// White space alone between children is left out.
	Text string
	// Span covers the element with its tags, and Inner what is between them.
	// In <a/>, Inner is empty and stands at Span.End.
	Span, Inner Span
	// AttrEnd is where a new attribute goes.
	AttrEnd int
}

// Attr is one attribute.
type Attr struct {
	Name, Value string
	// Span covers the value as written, without its quotes.
	Span Span
}

// Attr returns the first attribute of that name, or nil.
func (e *Element) Attr(name string) *Attr {
	if e == nil {
		return nil
	}
	for i := range e.Attrs {
		if e.Attrs[i].Name == name {
			return &e.Attrs[i]
		}
	}
	return nil
}

// Value returns the value of an attribute, or "" if it is absent.
func (e *Element) Value(name string) string {
	if a := e.Attr(name); a != nil {
		return a.Value
	}
	return ""
}

// Child returns the first child of that name, or nil.
func (e *Element) Child(name string) *Element {
	for child := range e.All(name) {
		return child
	}
	return nil
}

// All yields the children of that name.
func (e *Element) All(name string) iter.Seq[*Element] {
	return func(yield func(*Element) bool) {
		if e == nil {
			return
		}
		for _, child := range e.Children {
			if child.Name == name && !yield(child) {
				return
			}
		}
	}
}
