package orxconf

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Raw is a value for [Config.Set] and [Config.Edit] that is already in config
// syntax, quotes and all, as [Assignment.Raw] is.
type Raw string

// Edit is a change to one file, worked out but not written.
type Edit struct {
	// File is the name of the file that changes, and Data all its new bytes,
	// encrypted if the old ones were.
	File string
	Data []byte
	// Config is what loading gives once Data is written, which makes it the
	// preview. Further edits made through it build on this one.
	Config *Config
}

// Edit works out how to give a key a value, of any type that [Config.Set]
// takes, by splicing the user's own file: every other byte stays. It changes
// the line that last assigns the key, in whichever file that is. A key that the
// section does not own is added to it, and a new section to the last file loaded.
//
// It loads the result to prove that the key then has that value, and fails if
// not. The config itself does not change.
func (c *Config) Edit(section, key string, value any) (*Edit, error) {
	if err := checkSectionName(section); err != nil {
		return nil, err
	}
	want, err := c.entryOf(key, value)
	if err != nil {
		return nil, err
	}
	base, err := c.replayUnchanged()
	if err != nil {
		return nil, err
	}
	s := base.Section(section)
	holds := func(next *Config) bool {
		got := next.Section(section).own(key)
		return got != nil && got.format() == want.format()
	}
	old := s.own(key)
	if old != nil && old.file.source != nil {
		if holds(base) {
			return base.tryEdit(old.file, old.file.text, old.keyPlace(), holds)
		}
		return base.tryEdit(old.file, replaceValue(old, want), old.keyPlace(), holds)
	}
	f, text := base.insertKey(s, want)
	return base.tryEdit(f, text, s.Get(key).place(), holds)
}

// EditDelete is [Config.Edit] for taking out the line that last assigns a key. The
// key then has the value of an earlier line or a parent, or none.
func (c *Config) EditDelete(section, key string) (*Edit, error) {
	base, err := c.replayUnchanged()
	if err != nil {
		return nil, err
	}
	old := base.Section(section).own(key)
	if old == nil || old.file.source == nil {
		return nil, diag.Errorf(base.Section(section).Pos(), "missing-key", "no line assigns %q in section %q: %w", key, section, ErrMissing)
	}
	text := old.file.text
	start, end := lineStart(text, int(old.key.start)), lineEnd(text, int(old.value.end))
	text = text[:start] + commentLines(old, end) + text[afterNewline(text, end):]
	return base.tryEdit(old.file, text, old.keyPlace(), func(*Config) bool { return true })
}

// replayUnchanged loads the files again, without what code has set. If one has
// changed meanwhile, an edit would be made to text that its user has not seen.
func (c *Config) replayUnchanged() (*Config, error) {
	if len(c.history) == 0 {
		return nil, diag.Errorf(diag.Pos{}, "cannot-edit", "the config was not loaded from a file")
	}
	base, err := c.replay(c.opts)
	if err != nil {
		return nil, err
	}
	for _, now := range base.files {
		if slices.ContainsFunc(c.files, func(then *file) bool { return then.name == now.name && then.text != now.text }) {
			return nil, diag.Errorf(diag.Pos{File: now.name}, "stale-file", "the file has changed since it was loaded; reload it first")
		}
	}
	return base, nil
}

func (c *Config) tryEdit(f *file, text string, at place, holds func(*Config) bool) (*Edit, error) {
	edit := &Edit{File: f.name, Data: []byte(text)}
	if f.encrypted {
		edit.Data = Encrypt(edit.Data, c.opts.Key)
	}
	opts := c.opts
	opts.Overlay = map[string][]byte{}
	maps.Copy(opts.Overlay, c.opts.Overlay)
	opts.Overlay[f.name] = edit.Data
	var err error
	if edit.Config, err = c.replay(opts); err != nil {
		return nil, err
	}
	if !holds(edit.Config) {
		d := diag.Errorf(cmp.Or(at.pos(), diag.Pos{File: f.name}), "cannot-edit", "the file is left alone: after the edit, Orx would not read the new value, because another line overrides or swallows it")
		d.Notes = edit.Config.Warnings
		return nil, d
	}
	return edit, nil
}

// replaceValue returns the text of old's file with want's value in place of old's.
func replaceValue(old, want *entry) string {
	text := old.file.text
	if spliced, ok := replaceItems(old, want); ok {
		return spliced
	}
	start, key, end := lineStart(text, int(old.key.start)), int(old.key.end), int(old.value.end)
	operator, raw, rest := text[key:old.value.start], want.raw(), text[end:]
	if old.appended {
		operator = strings.Replace(operator, "+=", "=", 1)
	}
	if old.raw() == "" && raw != "" {
		if strings.HasSuffix(operator, " =") {
			operator += " "
		}
		if strings.HasPrefix(rest, ";") {
			raw += " "
		}
	}
	// What follows a block on its line is ignored, but would join a plain value.
	if tail := skipBlanks(rest, 0); old.form == FormBlock && tail < valueEnd(rest, 0) {
		rest = " ;" + rest
	}
	return text[:start] + commentLines(old, end) + text[start:key] + operator + raw + rest
}

// replaceItems changes a list item by item, which keeps its lines and their
// comments. Items beyond the old ones follow the last.
func replaceItems(old, want *entry) (string, bool) {
	if old.appended || !old.isList || !want.isList || old.len() > want.len() || old.raw()[0] == '"' || want.raw()[0] == '"' {
		return "", false
	}
	olds, news := old.allItems(), want.allItems()
	isEmpty := func(it item) bool { return it.text == "" }
	if slices.ContainsFunc(olds, isEmpty) || slices.ContainsFunc(news, isEmpty) {
		return "", false
	}
	var out strings.Builder
	done := 0
	for i, it := range news {
		if i < len(olds) {
			out.WriteString(old.file.text[done:olds[i].at.offset])
			done = int(olds[i].at.offset) + len(olds[i].text)
		} else {
			out.WriteString(" # ")
		}
		out.WriteString(it.text)
	}
	return out.String() + old.file.text[done:], true
}

// commentLines returns the comments from e's value up to end, each on a line of
// its own, so that they outlive the lines they were on.
func commentLines(e *entry, end int) string {
	text := e.file.text
	indent := text[lineStart(text, int(e.key.start)):e.key.start]
	i := int(e.value.start)
	if e.form == FormBlock {
		i = int(e.value.end)
	}
	var out strings.Builder
	for ; i < end; i = lineEnd(text, i) + 1 {
		if i = valueEnd(text, i); i < end && text[i] == ';' {
			out.WriteString(indent + text[i:lineEnd(text, i)] + newlineOf(text))
		}
	}
	return out.String()
}

// insertKey returns the file in which a new key goes, and its text with the key.
func (c *Config) insertKey(s Section, want *entry) (*file, string) {
	after, indent, operator := place{}, "", " = "
	if s.Declared() {
		after = s.section.at
		for i := range s.section.entries {
			if e := &s.section.entries[i]; e.file == after.file && e.value.end > after.offset {
				after.offset, indent, operator = e.value.end, e.file.text[lineStart(e.file.text, int(e.key.start)):e.key.start], operatorLike(e, want.name())
			}
		}
	}
	line := indent + want.name() + operator + want.raw()
	if f := after.file; f != nil && !s.Owns(want.name()) {
		end := lineEnd(f.text, int(after.offset))
		return f, f.text[:end] + newlineOf(f.text) + line + f.text[end:]
	}
	last := c.history[len(c.history)-1].name
	f := c.files[slices.IndexFunc(c.files, func(f *file) bool { return f.name == last })]
	text, newline := f.text, newlineOf(f.text)
	for strings.TrimPrefix(text, bom) != "" && !strings.HasSuffix(text, newline+newline) {
		text += newline
	}
	return f, text + "[" + s.name + "]" + newline + line + newline
}

// operatorLike returns an = for a new key that is spaced, or lined up, as e's is.
func operatorLike(e *entry, key string) string {
	before, after, _ := strings.Cut(e.file.text[e.key.end:e.value.start], "=")
	if before = strings.TrimSuffix(before, "+"); len(before) > 1 && !strings.Contains(before, "\t") {
		before = strings.Repeat(" ", max(1, len(e.name())+len(before)-len(key)))
	}
	if before != "" && after == "" || strings.HasSuffix(key, "+") {
		return cmp.Or(before, " ") + "= "
	}
	return before + "=" + after
}

// lineStart returns where the blanks before offset i begin.
func lineStart(text string, i int) int { return len(strings.TrimRight(text[:i], blanks)) }

func afterNewline(text string, end int) int {
	if strings.HasPrefix(text[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(text))
}

// newlineOf returns the first line end of a text.
func newlineOf(text string) string {
	end := lineEnd(text, 0)
	return cmp.Or(text[end:afterNewline(text, end)], "\n")
}
