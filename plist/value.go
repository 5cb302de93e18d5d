package plist

import (
	"iter"

	"github.com/copra-kit/copra/diag"
)

// Value is one value in a document. The zero Value is missing, and every method
// accepts it, so look-ups chain: root.Get("metadata").Get("format").Int().
//
// A Value never changes, even when its document is edited, and is safe for
// concurrent use. Its strings share memory with the whole file: use
// [strings.Clone] on those that outlive the document.
type Value struct {
	t *tree
	i uint32
}

func (v Value) node() node {
	if v.t == nil {
		return node{}
	}
	return v.t.nodes[v.i]
}

func (v Value) payload() string { return v.t.payload(v.t.nodes[v.i]) }

// Kind returns v's type.
func (v Value) Kind() Kind { return v.node().kind() }

// Exists reports whether v is not missing.
func (v Value) Exists() bool { return v.t != nil }

// Len returns the number of values in a dictionary or array, and 0 for other kinds.
func (v Value) Len() int {
	if n := v.node(); n.kind().isContainer() {
		return n.extra()
	}
	return 0
}

// Get returns a dictionary's value for key, or the missing value.
func (v Value) Get(key string) Value {
	n := v.node()
	if n.kind() != KindDict {
		return Value{}
	}
	if n.extra() > indexAbove {
		if found := *v.index().keys.slot(v.t, key); found != 0 {
			return Value{v.t, found + 1}
		}
		return Value{}
	}
	for i, end := v.i+1, v.i+n.size; i < end; i = v.t.next(i + 1) {
		if v.t.payload(v.t.nodes[i]) == key {
			return Value{v.t, i + 1}
		}
	}
	return Value{}
}

// Index returns an array's item i, or the missing value.
func (v Value) Index(i int) Value {
	if v.Kind() != KindArray || i < 0 || i >= v.Len() {
		return Value{}
	}
	if i > indexAbove {
		return Value{v.t, v.index().values[i]}
	}
	item := v.i + 1
	for range i {
		item = v.t.next(item)
	}
	return Value{v.t, item}
}

// Entries yields a dictionary's keys and values in file order, and nothing for other kinds.
func (v Value) Entries() iter.Seq2[string, Value] {
	return func(yield func(string, Value) bool) {
		n := v.node()
		if n.kind() != KindDict {
			return
		}
		for i, end := v.i+1, v.i+n.size; i < end; i = v.t.next(i + 1) {
			if !yield(v.t.payload(v.t.nodes[i]), Value{v.t, i + 1}) {
				return
			}
		}
	}
}

// Keys yields a dictionary's keys in file order.
func (v Value) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for key := range v.Entries() {
			if !yield(key) {
				return
			}
		}
	}
}

// Items yields an array's items, and nothing for other kinds.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		if v.Kind() == KindArray {
			v.children()(yield)
		}
	}
}

// children yields the values of either kind of container.
func (v Value) children() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		var keyNodes uint32
		if v.Kind() == KindDict {
			keyNodes = 1
		}
		i := v.i + 1
		for position := range v.Len() {
			if !yield(position, Value{v.t, i + keyNodes}) {
				return
			}
			i = v.t.next(i + keyNodes)
		}
	}
}

// All yields v and every value inside it, in file order.
func (v Value) All() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		if v.t == nil {
			return
		}
		for i, end := v.i, v.t.next(v.i); i < end; i++ {
			if v.t.nodes[i].kind() != kindKey && !yield(Value{v.t, i}) {
				return
			}
		}
	}
}

// HasKey reports whether v is the value of a dictionary's entry.
func (v Value) HasKey() bool { return v.i > 0 && v.t.nodes[v.i-1].kind() == kindKey }

// Key returns the key under which v stands in its dictionary, if it has one.
func (v Value) Key() string {
	if !v.HasKey() {
		return ""
	}
	return v.t.payload(v.t.nodes[v.i-1])
}

// Pos returns where v starts. A missing value has the zero place.
func (v Value) Pos() diag.Pos {
	if v.t == nil {
		return diag.Pos{}
	}
	return v.t.pos(int(v.node().at))
}

// KeyPos returns where v's key starts, or [Value.Pos] if it has no key.
func (v Value) KeyPos() diag.Pos {
	if v.HasKey() {
		v.i--
	}
	return v.Pos()
}

// Errorf returns an error that carries v's place and key path.
func (v Value) Errorf(code, format string, args ...any) *diag.Diagnostic {
	d := diag.Errorf(v.Pos(), code, format, args...)
	d.Key = v.Path().brief()
	return d
}

// Warningf returns a warning that carries v's place and key path.
func (v Value) Warningf(code, format string, args ...any) diag.Diagnostic {
	d := v.Errorf(code, format, args...)
	d.Severity = diag.Warning
	return *d
}
