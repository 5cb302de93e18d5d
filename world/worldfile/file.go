package worldfile

import (
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/xmltree"
)

const (
	rootTag   = "ROOT"
	emptyFile = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ROOT>\n</ROOT>\n"
	// maxProblems ends the reading of a file that is wrong throughout.
	maxProblems = 100
)

// File is a list of lands or plants that can be changed and written back with
// everything else in the file left as it was. The zero value is a new, empty file.
type File[T Item[T]] struct {
	Name     string
	Warnings diag.List

	doc     *xmltree.Document
	items   []T
	origins []origin[T] // one for each item
	removed []*xmltree.Element
}

// origin is where an item was read from and what it said. It is zero for a new one.
type origin[T any] struct {
	element *xmltree.Element
	item    T
	// moved says that the element has left its place, and is among the removed.
	moved bool
}

func loadFile[T Item[T]](fsys fs.FS, name string, opts *Options) (*File[T], error) {
	data, err := respath.Read(fsys, name, opts.withDefaults().MaxBytes)
	if err != nil {
		return nil, err
	}
	return parseFile[T](name, data, opts)
}

func parseFile[T Item[T]](name string, data []byte, opts *Options) (*File[T], error) {
	opts = opts.withDefaults()
	if int64(len(data)) > opts.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit (MaxBytes) is %d", len(data), opts.MaxBytes)
	}
	var zero T
	doc, err := xmltree.Parse(name, data, &xmltree.Options{
		Encoding: opts.Encoding, MaxElements: 8*min(opts.MaxItems, 1<<27) + 1024, Item: zero.tag(), MaxItems: opts.MaxItems,
	})
	if err != nil {
		return nil, err
	}
	if doc.Root.Name != rootTag {
		return nil, diag.Errorf(doc.Pos(doc.Root.Span.Start), "wrong-root", "a list of %ss has the root <%s>, not <%s>", zero.tag(), rootTag, doc.Root.Name)
	}
	f, r := &File[T]{Name: name, doc: doc}, &fieldReader{doc: doc}
	for _, r.element = range doc.Root.Children {
		if r.element.Name != zero.tag() {
			r.noticeCase(r.element, zero.tag())
		} else {
			item := zero.read(r)
			f.items, f.origins = append(f.items, item), append(f.origins, origin[T]{element: r.element, item: item})
		}
		if r.errors >= maxProblems {
			break
		}
	}
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	f.Warnings = r.problems
	return f, nil
}

// Items returns the items in document order. Change them only through the file's methods.
func (f *File[T]) Items() []T { return f.items }

// Pos returns the place of item i's child of the given name, or of the item
// itself if it has none. An item that was not read from the file has no line.
func (f *File[T]) Pos(i int, child string) diag.Pos {
	element := f.origins[i].element
	if element == nil {
		return diag.Pos{File: f.Name}
	}
	if c := element.Child(child); c != nil {
		return f.doc.Pos(c.Inner.Start)
	}
	return f.doc.Pos(element.Span.Start)
}

// Set replaces item i.
func (f *File[T]) Set(i int, item T) { f.items[i] = item }

// Add appends an item. Of two lands, the later lies on top.
func (f *File[T]) Add(item T) { f.Insert(len(f.items), item) }

// Insert puts an item before item i.
func (f *File[T]) Insert(i int, item T) {
	f.items, f.origins = slices.Insert(f.items, i, item), slices.Insert(f.origins, i, origin[T]{})
}

// Remove takes out item i.
func (f *File[T]) Remove(i int) {
	if from := f.origins[i]; from.element != nil && !from.moved {
		f.removed = append(f.removed, from.element)
	}
	f.items, f.origins = slices.Delete(f.items, i, i+1), slices.Delete(f.origins, i, i+1)
}

// Move makes item from the item to, keeping the order of the others. Whatever else its element holds goes with it.
func (f *File[T]) Move(from, to int) {
	if from == to {
		return
	}
	item, source := f.items[from], f.origins[from]
	source.moved = true
	f.Remove(from)
	f.Insert(to, item)
	f.origins[to] = source
}

// fieldReader reads the children of one item after another, and gathers the problems.
type fieldReader struct {
	doc      *xmltree.Document
	element  *xmltree.Element
	problems diag.List
	errors   int
}

func (r *fieldReader) pos(e *xmltree.Element) diag.Pos { return r.doc.Pos(e.Span.Start) }

func (r *fieldReader) fail(at diag.Pos, key, code, format string, args ...any) {
	d := diag.Errorf(at, code, format, args...)
	d.Key = key
	r.problems, r.errors = append(r.problems, *d), r.errors+1
}

func (r *fieldReader) warn(offset int, code, format string, args ...any) {
	if len(r.problems)-r.errors < maxProblems {
		r.problems = append(r.problems, diag.Warningf(r.doc.Pos(offset), code, format, args...))
	}
}

func (r *fieldReader) noticeCase(e *xmltree.Element, want string) {
	if strings.EqualFold(e.Name, want) {
		r.warn(e.Span.Start, "name-case", "<%s> is passed over; did you mean <%s>?", e.Name, want)
	}
}

func (r *fieldReader) child(name string) *xmltree.Element {
	child := r.element.Child(name)
	if child == nil {
		for _, other := range r.element.Children {
			r.noticeCase(other, name)
		}
	}
	return child
}

func (r *fieldReader) required(name string) *xmltree.Element {
	child := r.child(name)
	if child == nil {
		r.fail(r.pos(r.element), name, "missing-field", "this <%s> has no <%s>", r.element.Name, name)
	}
	return child
}

func (r *fieldReader) text(name string) string {
	child := r.required(name)
	if child == nil {
		return ""
	}
	text := strings.TrimSpace(child.Text)
	if text == "" {
		r.fail(r.pos(child), name, "missing-field", "<%s> is empty", name)
	}
	return text
}

func (r *fieldReader) int32(name string) int32 { return r.number(name, math.MinInt32, math.MaxInt32) }

func (r *fieldReader) number(name string, low, high int64) int32 {
	child := r.required(name)
	if child == nil {
		return 0
	}
	n, used := cnum.Int(child.Text)
	text := strings.TrimSpace(child.Text)
	if n < low || n > high {
		r.fail(r.doc.Pos(child.Inner.Start), name, "out-of-range", "<%s> must be from %d to %d, not %.40s", name, low, high, text)
		return 0
	}
	if used == 0 || strings.TrimSpace(child.Text[used:]) != "" {
		r.warn(child.Inner.Start, "loose-number", "<%s> %.40q is read as %d", name, text, n)
	}
	return int32(n)
}

// length reads an optional width or height.
func (r *fieldReader) length(name string) (n int32, present bool) {
	child := r.child(name)
	if child == nil {
		return 0, false
	}
	before := r.errors
	if n = r.int32(name); n <= 0 && r.errors == before {
		r.warn(child.Inner.Start, "empty-land", "a land whose <%s> is %d bakes nothing", name, n)
	}
	return n, true
}
