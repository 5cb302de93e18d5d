// Package report decides which findings are shown, and writes them for people and for programs.
package report

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/human"
)

// Fold returns findings for the terminal, worst last so that errors stay on the
// screen. Three or more of one cause become the first, with a note of the others.
func Fold(findings []finding.Finding) diag.List {
	type cause struct {
		severity   diag.Severity
		code, name string
	}
	causeOf := func(f *finding.Finding) cause {
		if f.Cause == "" {
			return cause{f.Severity, f.Code, f.File}
		}
		return cause{f.Severity, f.Code, f.Cause}
	}
	groups := map[cause][]*finding.Finding{}
	for i := range findings {
		groups[causeOf(&findings[i])] = append(groups[causeOf(&findings[i])], &findings[i])
	}
	const leastToFold = 3
	var list diag.List
	for i := range findings {
		switch group := groups[causeOf(&findings[i])]; {
		case len(group) < leastToFold:
			list = append(list, findings[i].Diagnostic)
		case group[0] == &findings[i]:
			list = append(list, findings[i].Noting(diag.Pos{}, "and %s more like it%s; --all lists them", human.Number(len(group)-1), others(group)).Diagnostic)
		}
	}
	slices.SortStableFunc(list, func(a, b diag.Diagnostic) int { return int(b.Severity) - int(a.Severity) })
	return list
}

// others names a few of the rest of a group: their subjects if those differ, or else their places.
func others(group []*finding.Finding) string {
	const shown = 3
	var names []string
	for _, f := range group[1:min(len(group), 1+shown)] {
		if f.File == group[0].File && f.Subject != "" && f.Subject != group[0].Subject {
			names = append(names, f.Subject)
		} else {
			names = append(names, diag.Pos{File: f.File, Line: f.Line}.String())
		}
	}
	if len(group) > 1+shown {
		names = append(names, "...")
	}
	return " (" + strings.Join(names, ", ") + ")"
}

// Tally counts findings by severity.
type Tally [diag.Note + 1]int

// Count returns the tally of findings, and how many of them have a safe repair.
func Count(findings []finding.Finding) (tally Tally, fixable int) {
	for i := range findings {
		if tally[findings[i].Severity]++; findings[i].Fixable() {
			fixable++
		}
	}
	return tally, fixable
}

// String returns "1 error, 0 warnings, 2 notes".
func (t Tally) String() string {
	return human.Count(t[diag.Error], "error") + ", " + human.Count(t[diag.Warning], "warning") + ", " + human.Count(t[diag.Note], "note")
}
