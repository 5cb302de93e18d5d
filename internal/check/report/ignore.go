package report

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
)

// IgnoreFile is the name of the rules that a game's folder may hold.
const IgnoreFile = ".copraignore"

// inlineMark silences the findings of the line that it stands on.
const inlineMark = "copra:ignore"

// Rule ignores the findings that have one of its codes, lie in one of its
// paths and are about one of its names. An empty list stands for any.
type Rule struct {
	codes        []string
	paths, names []*regexp.Regexp
	// subjects and lastParts are the names, and the last part of each path, that have no wildcard.
	subjects, lastParts []string
}

// ParseRule reads words: codes, globs of paths, and name=GLOB.
func ParseRule(text string) (rule Rule, err error) {
	for word := range strings.FieldsSeq(text) {
		if glob, ok := strings.CutPrefix(word, "name="); ok {
			rule.names = append(rule.names, regexp.MustCompile("^"+globPattern(glob, ".*")+"$"))
			rule.subjects = appendLiteral(rule.subjects, glob)
		} else if finding.Lookup(word) != nil {
			rule.codes = append(rule.codes, word)
		} else if code, ok := nearCode(word); ok {
			return rule, fmt.Errorf("%q is no code; did you mean %s? For a folder, write %s/", word, code, word)
		} else {
			rule.paths = append(rule.paths, pathPattern(word))
			rule.lastParts = appendLiteral(rule.lastParts, path.Base(respath.Slashed(word)))
		}
	}
	if len(rule.codes)+len(rule.paths)+len(rule.names) == 0 {
		return rule, fmt.Errorf("the rule %q names no code, path or name", text)
	}
	return rule, nil
}

func appendLiteral(list []string, glob string) []string {
	if strings.ContainsAny(glob, "*?") || strings.Trim(glob, "./") == "" || !utf8.ValidString(glob) {
		return list
	}
	return append(list, glob)
}

// clues returns words of which a covered finding has one, as its subject or in its path; or none if there are no such words.
func (r Rule) clues() []string {
	switch {
	case len(r.names) > 0 && len(r.subjects) == len(r.names):
		return r.subjects
	case len(r.lastParts) == len(r.paths):
		return r.lastParts
	}
	return nil
}

func nearCode(word string) (string, bool) {
	var names []string
	for _, code := range finding.Codes() {
		names = append(names, code.Name)
	}
	code, ok := suggest.Nearest(word, slices.Values(names))
	return code, ok && !strings.ContainsAny(word, "/.*?")
}

func globPattern(glob, star string) string {
	return strings.NewReplacer(`\*\*/`, "(.*/)?", `\*\*`, ".*", `\*`, star, `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(glob, "?")))
}

// pathPattern matches a file or a folder at any depth, or from the top if the glob starts with a slash.
func pathPattern(glob string) *regexp.Regexp {
	glob, start := strings.TrimPrefix(strings.ReplaceAll(glob, `\`, "/"), "./"), "(^|/)"
	if strings.HasPrefix(glob, "/") {
		start = "^"
	}
	return regexp.MustCompile(start + globPattern(strings.Trim(glob, "/"), "[^/]*") + "(/|$)")
}

// ParseRules reads a rule a line. What follows a # is a comment.
func ParseRules(name string, data []byte) (rules []Rule, err error) {
	if data = charset.Unmarked(data); slices.Contains(data, 0) {
		return nil, diag.Errorf(diag.Pos{File: name}, "bad-rule", "the file is not UTF-8 text; save it as that")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	for i, line := range strings.Split(text, "\n") {
		if line, _, _ = strings.Cut(line, "#"); strings.TrimSpace(line) == "" {
			continue
		}
		rule, err := ParseRule(line)
		if err != nil {
			return nil, diag.Errorf(diag.Pos{File: name, Line: i + 1}, "bad-rule", "%w", err)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func (r Rule) covers(f *finding.Finding, name Namer) bool {
	anyMatches := func(patterns []*regexp.Regexp, texts ...string) bool {
		return len(patterns) == 0 || slices.ContainsFunc(patterns, func(p *regexp.Regexp) bool { return slices.ContainsFunc(texts, p.MatchString) })
	}
	return (len(r.codes) == 0 || slices.Contains(r.codes, f.Code)) && anyMatches(r.names, f.Subject) && anyMatches(r.paths, name(f.File), f.File)
}

// Ignore returns the findings that no rule covers and no mark on their line silences.
func Ignore(findings []finding.Finding, rules []Rule, name Namer) []finding.Finding {
	// Most rules name one file or subject, and need not be tried on every finding.
	var general []Rule
	byClue := map[string][]Rule{}
	for _, r := range rules {
		if len(r.clues()) == 0 {
			general = append(general, r)
		}
		for _, clue := range r.clues() {
			byClue[clue] = append(byClue[clue], r)
		}
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		covers := func(r Rule) bool { return r.covers(&f, name) }
		isClue := func(word string) bool { return slices.ContainsFunc(byClue[word], covers) }
		return strings.Contains(f.Excerpt, inlineMark) || slices.ContainsFunc(general, covers) ||
			len(byClue) > 0 && (isClue(f.Subject) || slices.ContainsFunc(strings.Split(name(f.File)+"/"+f.File, "/"), isClue))
	})
}
