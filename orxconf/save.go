package orxconf

import (
	"bytes"
	"strings"
)

// EncodeOptions adjust [Config.Encode]. Nil saves everything as plain text with LF line ends.
type EncodeOptions struct {
	// Filter says what to write. It is asked about each section with an empty
	// key, and then about each key of the sections it accepted.
	Filter func(section, key string) bool
	// CRLF ends lines as the engine does on Windows.
	CRLF bool
}

// Encode returns the config in the engine's saved form: each section with its own
// keys, and no comments or includes. Pass the result to [Encrypt] to obscure it.
// To change a file that a person wrote, use [Config.Edit] instead.
func (c *Config) Encode(opts *EncodeOptions) []byte {
	newline, keep := "\n", func(_, _ string) bool { return true }
	if opts != nil && opts.CRLF {
		newline = "\r\n"
	}
	if opts != nil && opts.Filter != nil {
		keep = opts.Filter
	}
	var out bytes.Buffer
	for _, s := range c.order {
		if !keep(s.name, "") {
			continue
		}
		out.WriteString(s.header() + newline)
		for i := range s.entries {
			if e := &s.entries[i]; keep(s.name, e.name()) {
				for _, line := range e.lines(c.opts.MaxAssignment) {
					out.WriteString(line + newline)
				}
			}
		}
		out.WriteString(newline)
	}
	return out.Bytes()
}

func (s *section) header() string {
	switch {
	case s.parent != nil:
		return "[" + s.name + "@" + s.parent.name + "]"
	case s.orphan:
		return "[" + s.name + "@@]"
	}
	return "[" + s.name + "]"
}

// format writes the value so that it parses to the same items.
func (e *entry) format() string {
	if e.form != FormPlain || !e.isList {
		return e.raw()
	}
	return formatItems(e.allItems())
}

func formatItems(items []item) string {
	texts := make([]string, len(items))
	for i, it := range items {
		texts[i] = it.text
	}
	return spell(strings.Join(texts, " # "))
}

// lines writes the assignment. A list that has outgrown the limit on one
// assignment is continued with +=, or it would end the file when read back.
func (e *entry) lines(limit int) []string {
	whole := e.name() + " = " + e.format()
	if len(whole) <= limit || !e.isList {
		return []string{whole}
	}
	var lines []string
	operator := " = "
	for items := e.allItems(); len(items) > 0; operator = " += " {
		n, size := 1, len(e.name())+len(items[0].text)
		for ; n < len(items) && size+len(items[n].text) < limit/2; n++ {
			size += len(items[n].text) + len(" # ")
		}
		lines, items = append(lines, e.name()+operator+formatItems(items[:n])), items[n:]
	}
	return lines
}
