package resolve

import (
	"bytes"
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/suggest"
)

// sortedNames orders every entry by how its key starts and by how it ends, so
// that a pattern or a slip is looked for among few.
type sortedNames struct {
	byStart, byEnd []*entry
	// budget is how many more entries patterns may be tried on. It keeps the
	// cost linear in a game with thousands of patterns that fix neither end.
	budget int
}

const triesPerName = 256

func (x *Index) names() *sortedNames {
	if x.sorted == nil {
		s := &sortedNames{byStart: make([]*entry, len(x.all))}
		for i := range x.all {
			s.byStart[i] = &x.all[i]
		}
		s.byEnd = slices.Clone(s.byStart)
		var other sync.WaitGroup
		other.Go(func() { sortByEnd(s.byEnd) })
		slices.SortFunc(s.byStart, func(a, b *entry) int { return strings.Compare(a.key, b.key) })
		other.Wait()
		s.budget = triesPerName * (len(s.byStart) + 1000)
		x.sorted = s
	}
	return x.sorted
}

// sortByEnd sorts on reversed copies of the keys, which compare many times faster than [compareEnds] does.
func sortByEnd(entries []*entry) {
	type reversed struct {
		key []byte
		*entry
	}
	all := make([]reversed, len(entries))
	for i, e := range entries {
		all[i] = reversed{[]byte(e.key), e}
		slices.Reverse(all[i].key)
	}
	slices.SortFunc(all, func(a, b reversed) int { return bytes.Compare(a.key, b.key) })
	for i := range all {
		entries[i] = all[i].entry
	}
}

func compareEnds(a, b string) int {
	for i, j := len(a)-1, len(b)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if a[i] != b[j] {
			return int(a[i]) - int(b[j])
		}
	}
	return len(a) - len(b)
}

func (s *sortedNames) startAt(key string) int {
	return sort.Search(len(s.byStart), func(i int) bool { return s.byStart[i].key >= key })
}

func (s *sortedNames) endAt(key string) int {
	return sort.Search(len(s.byEnd), func(i int) bool { return compareEnds(s.byEnd[i].key, key) >= 0 })
}

func (s *sortedNames) starting(prefix string) []*entry {
	rest := s.byStart[s.startAt(prefix):]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasPrefix(rest[i].key, prefix) })]
}

func (s *sortedNames) ending(suffix string) []*entry {
	rest := s.byEnd[s.endAt(suffix):]
	return rest[:sort.Search(len(rest), func(i int) bool { return !strings.HasSuffix(rest[i].key, suffix) })]
}

// GaveUp reports whether some pattern was taken to match without being tried.
func (x *Index) GaveUp() bool { return x.sorted != nil && x.sorted.budget < 0 }

func (x *Index) frameInOtherCase(name string) Answer {
	key := strings.ToLower(name)
	var matches []entry
	for _, e := range x.names().starting(key) {
		if e.key != key {
			break
		}
		if e.isFrame {
			matches = append(matches, *e)
		}
	}
	return answerOf(OtherCase, matches)
}

// afterPrefix finds a name that code completes, as in "ui_" + name.
func (x *Index) afterPrefix(name string) Answer {
	key := strings.ToLower(name)
	var matches []entry
	for _, e := range x.names().ending(key) {
		if x.prefixes[path.Base(strings.TrimSuffix(e.key, key))] && strings.HasSuffix(e.name, name) {
			matches = append(matches, *e)
		}
	}
	return answerOf(Found, matches)
}

// IsVague reports whether a pattern, such as "*.png", says too little to stand for any name in particular.
func IsVague(pattern string) bool {
	if facts.FamilyOf(pattern) != facts.NoAsset {
		pattern = facts.Stem(pattern)
	}
	return len(strings.Trim(strings.ReplaceAll(pattern, facts.Wildcard, ""), "/\\._- ")) < 2
}

// Fits reports whether a name is one that a pattern can make.
func Fits(pattern, name string) bool { return fits(strings.Split(pattern, facts.Wildcard), name) }

func fits(parts []string, name string) bool {
	rest, ok := strings.CutPrefix(name, parts[0])
	if len(parts) == 1 {
		return ok && rest == ""
	}
	for i := 1; ok && i < len(parts)-1; i++ {
		_, rest, ok = strings.Cut(rest, parts[i])
	}
	return ok && strings.HasSuffix(rest, parts[len(parts)-1])
}

func (x *Index) pattern(pattern string) Answer {
	if IsVague(pattern) {
		return Answer{Outcome: Found}
	}
	s := x.names()
	var exact, folded []entry
	fitsAnything := false
	for _, spelling := range x.spellings(pattern) {
		if IsVague(spelling) {
			fitsAnything = true // as "res/*.png" does, when res is the game's folder
			continue
		}
		parts, lower := strings.Split(spelling, facts.Wildcard), strings.Split(strings.ToLower(spelling), facts.Wildcard)
		candidates := s.starting(lower[0])
		if lower[0] == "" {
			candidates = s.ending(lower[len(lower)-1])
		}
		if s.budget -= len(candidates); s.budget < 0 {
			return Answer{Outcome: Found}
		}
		for _, e := range candidates {
			if fits(parts, e.name) {
				exact = append(exact, *e)
			} else if fits(lower, e.key) {
				folded = append(folded, *e)
			}
		}
	}
	if len(exact) == 0 && fitsAnything {
		return Answer{Outcome: Found}
	}
	if len(exact) > 0 {
		return answerOf(Found, exact)
	}
	return answerOf(OtherCase, folded)
}

// isKin reports whether a name with the same stem as a wanted one may be what was meant.
func isKin(name, wanted string) bool {
	family := facts.FamilyOf(wanted)
	return name != wanted && (family == facts.FamilyOf(name) || family == facts.NoAsset && facts.FamilyOf(name) == facts.Picture)
}

// Nearest returns the file or frame that a missing name is most like, or "".
func (x *Index) Nearest(name string, target facts.Target) string {
	// A slip leaves the start or the end of a name alone, so it sorts near what was meant.
	const reach = 40
	s := x.names()
	spellings := x.spellings(name)
	wanted := spellings[len(spellings)-1]
	key := strings.ToLower(wanted)
	around := func(all []*entry, at int) []*entry { return all[max(at-reach, 0):min(at+reach, len(all))] }
	var near []string
	for _, e := range slices.Concat(around(s.byStart, s.startAt(key)), around(s.byEnd, s.endAt(key))) {
		if target != facts.FileOrFrame && e.isFrame != (target == facts.OnlyFrame) {
			continue
		}
		if facts.Stem(e.key) == facts.Stem(key) && isKin(e.key, key) {
			return e.name
		}
		if path.Ext(e.key) == path.Ext(key) && len(facts.Stem(path.Base(key))) > 2 {
			near = append(near, e.name)
		}
	}
	if best, ok := suggest.Nearest(wanted, slices.Values(near)); ok && suggest.Within(facts.Stem(key), facts.Stem(strings.ToLower(best)), max(len(facts.Stem(key))/3, 1)) {
		return best
	}
	if files := x.Named(path.Base(wanted)); len(files) > 0 && target != facts.OnlyFrame {
		return x.below(files[0])
	}
	return ""
}
