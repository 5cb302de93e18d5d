package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Detail returns the diagnostic as a compiler prints it: a headline with the
// severity, the source line with a caret, and the notes. It ends with a newline.
func (d *Diagnostic) Detail() string {
	var b strings.Builder
	b.WriteString(d.String() + "\n")
	if strings.TrimSpace(d.Excerpt) != "" {
		caret := min(max(d.Caret, 0), len(d.Excerpt))
		number := fmt.Sprintf("%5d", d.Line)
		fmt.Fprintf(&b, "%s | %s\n", number, showLine(d.Excerpt))
		fmt.Fprintf(&b, "%*s | %*s^\n", len(number), "", columns(showLine(d.Excerpt[:caret])), "")
	}
	for i := range d.Notes {
		b.WriteString(d.Notes[i].Detail())
	}
	return b.String()
}

func showLine(s string) string { return printable(strings.ReplaceAll(s, "\t", "    ")) }

// printable escapes control characters, so that a name out of a file cannot
// drive the terminal or fake a second line.
func printable(s string) string {
	s = strings.ToValidUTF8(s, "\ufffd")
	if !strings.ContainsFunc(s, unicode.IsControl) {
		return s
	}
	var b strings.Builder
	for _, r := range s {
		if unicode.IsControl(r) {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
}

// columns is the width of s on a terminal, where East Asian characters take two.
func columns(s string) int {
	n := 0
	for _, r := range s {
		n++
		if unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana) ||
			r >= 0x3000 && r <= 0x303f || r >= 0xff01 && r <= 0xff60 {
			n++
		}
	}
	return n
}
