package orxconf

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Text is a string for [Config.Set] and [Config.Edit] that is to be read back
// exactly, whatever it holds: a player's name, say.
type Text string

// Set gives a key a value in memory, creating the section if need be. The value is
//
//   - a string, read as a plain value: "a # b" is a list, "@S.K" a reference,
//     "1 ~ 5" a range; one that holds a ; or a line end is kept whole as a block;
//   - a [Text] or a [Raw];
//   - a bool, an integer, a float or a [Vector];
//   - or a slice of those, for a list.
//
// It refuses what a config file could not hold, such as a # in a list's item.
func (c *Config) Set(section, key string, value any) error {
	if err := checkSectionName(section); err != nil {
		return err
	}
	e, err := c.entryOf(key, value)
	if err != nil {
		return err
	}
	c.section(section, place{}).put(e)
	if section == colorSection {
		c.aliasColors()
	}
	return nil
}

// SetParent changes a section's parent, creating either if need be. An empty
// parent leaves the default one; "@" means none at all, as in [S@@]. It refuses
// to make a cycle.
func (c *Config) SetParent(name, parent string) error {
	if err := checkSectionName(name); err != nil {
		return err
	}
	var above *section
	if parent != "" && parent != "@" {
		if err := checkSectionName(parent); err != nil {
			return err
		}
		above = c.section(parent, place{})
	}
	s := c.section(name, place{})
	old := *s
	s.setParent(above, place{})
	s.orphan = parent == "@"
	err := c.parentCycles().Err()
	if err != nil {
		s.setParent(old.parent, old.parentAt)
		s.orphan = old.orphan
	}
	return err
}

// Delete removes a section's own key from memory, and reports whether it had it.
func (c *Config) Delete(section, key string) bool {
	s := c.sections[section]
	if s == nil || s.own(key, hashKey(key)) == nil {
		return false
	}
	entries := s.entries
	s.clearKeys()
	for i := range entries {
		if entries[i].name() != key {
			s.put(&entries[i])
		}
	}
	c.aliasColors()
	return true
}

// Clear removes a section from memory, as ![S] does: if others inherit from it,
// only its keys go.
func (c *Config) Clear(section string) {
	if s := c.sections[section]; s != nil {
		c.clear(s)
		c.compact()
		c.aliasColors()
	}
}

func checkSectionName(name string) error {
	if name == "" || strings.ContainsAny(name, "]@\r\n\x00") {
		return diag.Errorf(diag.Pos{}, "bad-name", "%q cannot name a section: a name is not empty and has no ], @ or line end", name)
	}
	return nil
}

// plainEntry makes an entry of one item.
func plainEntry(key, value string) *entry {
	f := &file{text: key + value}
	return &entry{file: f, key: spanOf(0, len(key)), value: spanOf(len(key), len(f.text)), hash: hashKey(key)}
}

func (c *Config) entryOf(key string, value any) (*entry, error) {
	if raw, ok := value.(Raw); ok {
		return c.newEntry(key, strings.Trim(string(raw), blanks))
	}
	raw, err := syntaxOf(value)
	if err != nil {
		return nil, err
	}
	return c.newEntry(key, raw)
}

// newEntry makes an entry by parsing "key = raw", so that whatever is set can
// also be saved and read back.
func (c *Config) newEntry(key, raw string) (*entry, error) {
	if key == "" || strings.ContainsAny(key[:1], " \t;[@%") || strings.ContainsAny(key, "=\r\n\x00") || isBlank(key[len(key)-1]) ||
		key[0] == '!' && strings.HasPrefix(strings.TrimLeft(key[1:], blanks), "[") {
		return nil, diag.Errorf(diag.Pos{}, "bad-name", "%q cannot name a key", key)
	}
	f := &file{text: key + " = " + raw}
	if len(f.text) > c.opts.MaxAssignment {
		return nil, diag.Errorf(diag.Pos{}, "value-too-long", "the assignment of %q passes the limit of %d bytes", key, c.opts.MaxAssignment)
	}
	holder := &section{entries: make([]entry, 0, 1)}
	p := parser{loader: &loader{cfg: c}, file: f, text: f.text, current: holder}
	if p.assignment(0); len(holder.entries) == 0 || int(holder.entries[0].value.end) != len(f.text) {
		return nil, diag.Errorf(diag.Pos{}, "bad-value", "%q is not one whole value in config syntax", raw)
	}
	return &holder.entries[0], nil
}

// spell writes a string that is meant as a plain value.
func spell(text string) string {
	if strings.ContainsAny(text, ";\r\n") || strings.HasPrefix(strings.TrimLeft(text, blanks), `""`) {
		return quote(text)
	}
	text = strings.Trim(text, blanks)
	if strings.HasSuffix(text, "#") {
		text += "#"
	}
	if strings.HasPrefix(text, `"`) {
		return `"` + text
	}
	return text
}

func quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// syntaxOf writes a Go value as the right side of an assignment.
func syntaxOf(value any) (string, error) {
	list := reflect.ValueOf(value)
	if list.Kind() == reflect.Slice && list.Len() == 1 {
		return syntaxOf(list.Index(0).Interface())
	}
	if list.Kind() != reflect.Slice {
		text, err := itemText(value)
		if _, literal := value.(Text); literal && !isPlainText(text) {
			return quote(text), nil
		}
		return spell(text), err
	}
	items := make([]string, list.Len())
	for i := range items {
		var err error
		if items[i], err = itemText(list.Index(i).Interface()); err != nil {
			return "", err
		}
	}
	joined := strings.Join(items, " # ")
	unfit := func(text string) bool {
		return strings.ContainsAny(text, "#;\r\n") || text != strings.Trim(text, blanks)
	}
	if slices.ContainsFunc(items, unfit) || strings.HasPrefix(joined, "@") || strings.HasPrefix(joined, `""`) {
		return "", diag.Errorf(diag.Pos{}, "bad-value", "a config list cannot hold %q: items have no #, ;, line end or outer blank, and the first does not start with @", items)
	}
	return spell(joined), nil
}

func isPlainText(text string) bool {
	return !strings.ContainsAny(text, "#;~@\"\r\n") && text == strings.Trim(text, blanks)
}

func itemText(value any) (string, error) {
	switch v := value.(type) {
	case Text:
		if strings.HasPrefix(string(v), "%") {
			return "%" + string(v), nil
		}
	case Vector:
		return "(" + exactFloat(v.X) + ", " + exactFloat(v.Y) + ", " + exactFloat(v.Z) + ")", nil
	}
	switch v := reflect.ValueOf(value); {
	case v.Kind() == reflect.String:
		return v.String(), nil
	case v.Kind() == reflect.Bool:
		return strconv.FormatBool(v.Bool()), nil
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10), nil
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10), nil
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'f', -1, v.Type().Bits()), nil
	}
	return "", fmt.Errorf("orxconf: cannot store a value of type %T", value)
}

func exactFloat(f float64) string { return strconv.FormatFloat(f, 'f', -1, 64) }
