package orxconf

import (
	"iter"

	"github.com/copra-kit/copra/diag"
)

// Section is a named set of keys. It is a small value to hold and copy; one
// that exists follows its config through later loads and changes. In a section
// that does not exist every key is missing.
type Section struct {
	cfg     *Config
	section *section
	name    string
}

// Name returns the section's name.
func (s Section) Name() string { return s.name }

// Exists reports whether the section was declared, named as a parent, made by
// code or built in.
func (s Section) Exists() bool { return s.section.exists() }

func (s *section) exists() bool { return s != nil && (s.rank > 0 || s.under != nil) }

// Declared reports whether some file has a header for the section.
func (s Section) Declared() bool { return s.Exists() && s.section.declared }

// Pos returns the place of the section's first header, or else of its first
// mention. It is zero for a section that code made.
func (s Section) Pos() diag.Pos {
	if !s.Exists() {
		return diag.Pos{}
	}
	return s.section.at.pos()
}

// Parent returns the section's own parent, which does not exist if it has none,
// and the place that names it.
func (s Section) Parent() (Section, diag.Pos) {
	if !s.Exists() || s.section.parent == nil {
		return Section{cfg: s.cfg}, diag.Pos{}
	}
	return s.cfg.handle(s.section.parent), s.section.parentAt.pos()
}

// Get looks a key up through parents and references. It does not allocate,
// whether or not the key is there.
func (s Section) Get(key string) Value {
	if !s.section.exists() {
		return Value{cfg: s.cfg, key: s.name}
	}
	e, endless := s.cfg.resolve(s.section, key, nil)
	return Value{cfg: s.cfg, asked: s.section, entry: e, key: key, index: anyItem, endless: endless}
}

// Keys yields the section's own keys in order, then those it inherits.
func (s Section) Keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		if !s.Exists() {
			return
		}
		seen := map[string]bool{}
		from := s.section
		for hops := 0; from != nil && hops <= s.cfg.opts.MaxDepth; hops++ {
			for i := range from.entries {
				key := from.entries[i].name()
				if !seen[key] && !yield(key) {
					return
				}
				seen[key] = true
			}
			from = s.cfg.above(from)
		}
	}
}

// Form is how a value is written.
type Form uint8

// The forms.
const (
	FormPlain     Form = iota // text, or a list of items
	FormBlock                 // quoted: one item, in which # ; ~ @ are text
	FormReference             // @, @Section, @Section.Key or @.Key
)

// String returns "plain value", "block" or "reference".
func (f Form) String() string {
	switch f {
	case FormBlock:
		return "block"
	case FormReference:
		return "reference"
	}
	return "plain value"
}

// Assignment is a key as one section holds it, with no reference followed.
type Assignment struct {
	Key string
	// Raw is the value in config syntax, on one line unless it is a block, with
	// every += applied. [Config.Edit] takes it back as a [Raw].
	Raw  string
	Form Form
	// Pos and ValuePos are the places of the key and its value in the last line
	// that assigned it. They are zero when code did.
	Pos, ValuePos diag.Pos
}

// Owns reports whether the section assigns the key itself.
func (s Section) Owns(key string) bool { return s.own(key) != nil }

func (s Section) own(key string) *entry {
	if !s.Exists() {
		return nil
	}
	return s.section.own(key, hashKey(key))
}

// Assignment returns the section's own assignment of a key, if it has one.
func (s Section) Assignment(key string) (Assignment, bool) {
	if e := s.own(key); e != nil {
		return e.assignment(), true
	}
	return Assignment{}, false
}

// Assignments yields the section's own keys in order.
func (s Section) Assignments() iter.Seq[Assignment] {
	return func(yield func(Assignment) bool) {
		for i := 0; s.Exists() && i < len(s.section.entries); i++ {
			if !yield(s.section.entries[i].assignment()) {
				return
			}
		}
	}
}

func (e *entry) assignment() Assignment {
	return Assignment{e.name(), e.format(), e.form, e.keyPlace().pos(), place{e.file, e.value.start}.pos()}
}
