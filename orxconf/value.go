package orxconf

import (
	"errors"
	"iter"
	"math"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// ErrMissing matches the error of reading a section, key or item that is not there.
var ErrMissing = errors.New("missing config value")

const (
	anyItem = -1
	noItem  = -2 // an index past the end
)

// Value is what a key resolves to: a list of one or more items of text, or one
// item of it, or nothing. It is good until the config changes.
//
// Its typed reads take a generator. They pick one item of a list at random, run
// it if it is a command, and draw from it if it is a range. With a nil generator
// they take the first item and the first bound. A read that succeeds and runs no
// command does not allocate. Errors are diagnostics that point at the item.
type Value struct {
	cfg     *Config
	asked   *section
	entry   *entry
	key     string // the section's name when asked is nil
	index   int32
	endless bool
}

func (v Value) section() Section { return v.cfg.handle(v.asked) }

// Exists reports whether there is something to read. It is also true of a key
// caught in a cycle, so that code which skips absent keys still meets the error.
func (v Value) Exists() bool { return v.entry != nil && v.index != noItem || v.endless }

// Err returns why the value has no items, or nil if it has some.
func (v Value) Err() error {
	switch {
	case v.endless:
		return v.section().endlessError(v.key)
	case v.Exists():
		return nil
	}
	d := v.missingError()
	d.Err = ErrMissing
	return d
}

func (v Value) missingError() *diag.Diagnostic {
	if v.asked == nil {
		d := diag.Errorf(diag.Pos{}, "missing-section", "there is no section %q", v.key)
		if v.cfg != nil {
			d.Notes = v.cfg.hints.Notes(v.key, v.cfg.SectionNames())
			if len(v.cfg.history) > 0 {
				d.File = v.cfg.history[0].name
			}
		}
		return d
	}
	s := v.section()
	if v.entry != nil {
		return diag.Errorf(v.Pos(), "missing-item", "%s.%s has only %d items", s.name, v.key, v.entry.len())
	}
	for _, hop := range s.Explain(v.key) {
		if hop.Step == StepReference {
			return diag.Errorf(hop.Pos, "missing-key", "%s.%s refers to %s, which has no value", s.name, v.key, hop.Text)
		}
	}
	d := diag.Errorf(s.Pos(), "missing-key", "section %q has no key %q", s.name, v.key)
	d.Notes = v.cfg.hints.Notes(v.key, s.Keys())
	return d
}

// Len returns the number of items, which is 0 for a missing value.
func (v Value) Len() int {
	switch {
	case v.entry == nil || v.index == noItem:
		return 0
	case v.index != anyItem:
		return 1
	}
	return v.entry.len()
}

// Index returns item i, which is missing if i is past the end. As in the
// engine, a negative i leaves the choice to chance.
func (v Value) Index(i int) Value {
	switch {
	case i < 0:
	case i >= v.Len() || i > math.MaxInt32:
		v.index = noItem
	case v.index == anyItem:
		v.index = int32(i)
	}
	return v
}

// Items yields each item with its index.
func (v Value) Items() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i := range v.Len() {
			if !yield(i, v.Index(i)) {
				return
			}
		}
	}
}

// Literal returns the text of the item, or of a list's first, without running
// a command. It is empty for a missing value.
func (v Value) Literal() string {
	if v.Len() == 0 {
		return ""
	}
	text := v.written(max(int(v.index), 0))
	if strings.HasPrefix(text, "%%") {
		return text[1:]
	}
	return text
}

// Literals returns [Value.Literal] of every item.
func (v Value) Literals() []string {
	texts := make([]string, v.Len())
	for i, it := range v.Items() {
		texts[i] = it.Literal()
	}
	return texts
}

func (v Value) written(i int) string {
	if v.entry.isSelf() {
		return v.asked.name
	}
	return v.entry.item(i).text
}

// IsCommand reports whether the item, or a list's first, starts with a single %.
func (v Value) IsCommand() bool { return v.Len() > 0 && isCommand(v.written(max(int(v.index), 0))) }

func isCommand(text string) bool { return len(text) > 1 && text[0] == '%' && text[1] != '%' }

// Varies reports whether two reads may differ: the value is a list, may be a
// range, or is a command. One that does not vary can be read once and kept.
func (v Value) Varies() bool {
	return v.Len() > 1 || v.IsCommand() || v.Len() == 1 && v.entry.ranged && strings.Contains(v.Literal(), "~")
}

// Pos returns the place of the item, or of a list's first, wherever references
// and parents led. For a missing key it is the place of the section.
func (v Value) Pos() diag.Pos { return v.place().pos() }

func (v Value) place() place {
	switch {
	case v.entry != nil:
		return v.entry.item(max(int(v.index), 0)).at
	case v.asked != nil:
		return v.asked.at
	}
	return place{}
}

// KeyPos returns the place of the key that holds the items: the value's origin.
func (v Value) KeyPos() diag.Pos {
	if v.entry == nil {
		return v.Pos()
	}
	return v.entry.keyPlace().pos()
}
