// Package scan finds the names of assets in files that no format package reads:
// source code, a game's own XML and JSON, and the scenes of cocos's editors.
package scan

import (
	"bytes"
	"path"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/check/facts"
)

// maxName is the longest string that is taken for a name.
const maxName = 260

// decode returns a file as UTF-8. What is neither that nor marked as UTF-16 is
// read in the named encoding, or else as GBK, in which the second byte of a
// character may be a backslash. It reports false for a binary file.
func decode(data []byte, encodingName string) (string, bool) {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return string(charset.Unmarked(data)), true
	case bytes.IndexByte(data[:min(len(data), 1024)], 0) >= 0:
		return "", false
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\ufeff")):
		return string(data), true
	}
	named, err := charset.Named(diag.Pos{}, encodingName)
	if err != nil {
		return decodeLines(data), true
	}
	text, err := named.NewDecoder().Bytes(data)
	return string(text), err == nil
}

// decodeLines goes line by line, since old sources mix GBK comments with UTF-8 strings.
func decodeLines(data []byte) string {
	var text strings.Builder
	gbk := simplifiedchinese.GB18030.NewDecoder()
	for line := range bytes.Lines(data) {
		if !utf8.Valid(line) {
			line, _ = gbk.Bytes(line) // it replaces what it cannot read, and never fails
		}
		text.Write(line)
	}
	return text.String()
}

// place is an offset in a text.
type place struct {
	source *diag.Source
	offset int
}

func (p place) Pos() diag.Pos { return p.source.Pos(p.offset) }

// placeholder matches the verbs of printf and the braces of fmt, templates and their like.
var placeholder = regexp.MustCompile(`%(\d\$)?[-+#0]*\d*(\.\d+)?(hh|h|ll|l|z)?[diusxXfgcv@]|\$?\{[\w:.]*\}|\$\(\w+\)|\*`)

// withWildcards turns a format string into a pattern.
func withWildcards(text string) string {
	if strings.ContainsAny(text, "%{$*") {
		text = placeholder.ReplaceAllLiteralString(text, facts.Wildcard)
	}
	for strings.Contains(text, facts.Wildcard+facts.Wildcard) {
		text = strings.ReplaceAll(text, facts.Wildcard+facts.Wildcard, facts.Wildcard)
	}
	return text
}

// ceiling returns the most weight that a string can have, going by its looks alone.
func ceiling(name string) facts.Weight {
	base := path.Base(name)
	switch {
	case strings.ContainsAny(name, ":<>|?\"=;\n\r\t"), strings.HasPrefix(name, "/"), strings.HasPrefix(name, `\`),
		strings.HasPrefix(name, "www."), strings.HasPrefix(name, "~"):
		return facts.Mention // an address, an absolute path, markup or a list
	case strings.HasPrefix(base, "."), strings.EqualFold(base, "pvr.ccz"):
		return facts.Mention // an extension
	case strings.ContainsAny(name, ",%$\ufffd"):
		return facts.Doubtful
	}
	return facts.Loaded
}

// transient matches the names of files that games make, download or can do without.
var transient = regexp.MustCompile(`(?i)screen_?shot|snapshot|capture|(^|[^a-z])(te?mp|cache|out|output|save|saved|savegame|userdata|userdefault|download|info)\d*[./]`)

// guess weighs a string that nothing but its looks makes a name.
func guess(name string) facts.Weight {
	folder, _, inFolder := strings.Cut(name, "/")
	isProse := strings.Contains(name, " ") && (!inFolder || strings.Contains(folder, " "))
	if isProse || strings.ContainsAny(name[:1], "_-@") || transient.MatchString(name) {
		return facts.Doubtful
	}
	return facts.Likely
}

// Value records a string of a data file, as a reference if it has an asset's
// extension and otherwise as a word. A Likely one is weighed by its looks.
func Value(file *facts.File, text string, at facts.Place, weight facts.Weight) {
	text = strings.TrimSpace(text)
	if text == "" || len(text) > 16*maxName {
		return
	}
	if strings.ContainsAny(text, ",;|") && weight < facts.Loaded {
		for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ',' || r == ';' || r == '|' }) {
			Value(file, part, at, min(weight, facts.Doubtful))
		}
		return
	}
	family := facts.FamilyOf(text)
	if family == facts.NoAsset || len(text) > maxName {
		if len(text) <= maxName {
			file.Words = append(file.Words, facts.Ref{Name: text, At: at})
		}
		return
	}
	ref := facts.Ref{Name: text, At: at, Weight: min(weight, ceiling(text))}
	if weight < facts.Loaded {
		ref.Name = withWildcards(text)
		ref.Weight = min(weight, ceiling(ref.Name), guess(ref.Name))
		if family == facts.Data && !strings.Contains(text, "/") {
			ref.Weight = min(ref.Weight, facts.Doubtful)
		}
	}
	if frame, ok := strings.CutPrefix(ref.Name, "#"); ok {
		ref.Name, ref.Target = frame, facts.OnlyFrame
	}
	file.Refs = append(file.Refs, ref)
}
