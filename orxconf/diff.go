package orxconf

import "slices"

// ChangeKind says how something differs between two configs.
type ChangeKind string

// The kinds of change.
const (
	Added   ChangeKind = "added"
	Removed ChangeKind = "removed"
	Changed ChangeKind = "changed"
)

// Change is one difference in what a reader sees. A parent's changed key is a
// change in each section that inherits it or refers to it too.
type Change struct {
	Kind    ChangeKind `json:"kind"`
	Section string     `json:"section"`
	// Key is empty when the section itself was added or removed.
	Key string `json:"key,omitempty"`
	// Old and New are the items, as [Value.Literals] gives them.
	Old []string `json:"old,omitempty"`
	New []string `json:"new,omitempty"`
}

// Diff returns what changed from one config to another, by meaning: layout,
// order and the file that a value is in make no difference.
func Diff(before, after *Config) []Change {
	var changes []Change
	for s := range before.Sections() {
		if !after.Section(s.name).Exists() {
			changes = append(changes, Change{Kind: Removed, Section: s.name})
		}
		changes = diffKeys(changes, s, after.Section(s.name))
	}
	for s := range after.Sections() {
		old := before.Section(s.name)
		if !old.Exists() {
			changes = append(changes, Change{Kind: Added, Section: s.name})
		}
		if !old.Exists() || old.section.rank == 0 {
			changes = diffKeys(changes, old, s)
		}
	}
	return changes
}

func diffKeys(changes []Change, before, after Section) []Change {
	seen := map[string]bool{}
	for _, key := range slices.AppendSeq(slices.Collect(before.Keys()), after.Keys()) {
		was, is := before.Get(key), after.Get(key)
		if seen[key] || sameMeaning(was, is) {
			continue
		}
		seen[key] = true
		change := Change{Kind: Changed, Section: after.name, Key: key, Old: was.Literals(), New: is.Literals()}
		if was.Len() == 0 {
			change.Kind, change.Old = Added, nil
		} else if is.Len() == 0 {
			change.Kind, change.New = Removed, nil
		}
		changes = append(changes, change)
	}
	return changes
}

// sameMeaning also compares what commands give, since their inputs may have changed.
func sameMeaning(a, b Value) bool {
	if a.Len() != b.Len() {
		return false
	}
	for i, x := range a.Items() {
		y := b.Index(i)
		xText, _ := x.Text(nil) // a failure reads as empty, which is change enough
		yText, _ := y.Text(nil)
		if x.Literal() != y.Literal() || x.Varies() != y.Varies() || xText != yText {
			return false
		}
	}
	return true
}
