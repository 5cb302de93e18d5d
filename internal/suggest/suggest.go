// Package suggest finds the name that someone probably meant.
package suggest

import (
	"iter"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Nearest returns the candidate that is fewest edits from name, ignoring case,
// if one is close enough to be a slip. Ties go to the first in alphabetical
// order, so candidates may come from a map.
func Nearest(name string, candidates iter.Seq[string]) (best string, found bool) {
	wanted := []rune(strings.ToLower(name))
	limit := min(1+len(wanted)/5, 4)
	for candidate := range candidates {
		if candidate == name {
			continue
		}
		d := distance(wanted, []rune(strings.ToLower(candidate)), limit)
		if d > limit || d >= len(wanted) {
			continue
		}
		if !found || d < limit || candidate < best {
			best, found, limit = candidate, true, d
		}
	}
	return best, found
}

// Notes returns a "did you mean" note for a diagnostic, or nil when nothing is close.
func Notes(name string, candidates iter.Seq[string]) []diag.Diagnostic {
	best, found := Nearest(name, candidates)
	if !found {
		return nil
	}
	return []diag.Diagnostic{diag.Notef(diag.Pos{}, "", "did you mean %q?", best)}
}

// distance counts insertions, deletions, changes and swaps of neighbours. Past
// limit it gives up and returns limit+1.
func distance(a, b []rune, limit int) int {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	switch {
	case len(a)-len(b) > limit || len(b)-len(a) > limit:
		return limit + 1
	case len(a) == 0 || len(b) == 0:
		return len(a) + len(b)
	case limit == 0:
		return 1
	}
	rest := min(distance(a[1:], b[1:], limit-1), distance(a[1:], b, limit-1), distance(a, b[1:], limit-1))
	if len(a) > 1 && len(b) > 1 && a[0] == b[1] && a[1] == b[0] {
		rest = min(rest, distance(a[2:], b[2:], limit-1))
	}
	return rest + 1
}

// Within reports whether a is at most so many edits from b, ignoring case.
func Within(a, b string, edits int) bool {
	return distance([]rune(strings.ToLower(a)), []rune(strings.ToLower(b)), edits) <= edits
}
