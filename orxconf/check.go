package orxconf

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// A link is a member of a cycle, and the place where it names the next.
type link struct {
	name string
	at   place
}

func cycleError(code, what string, links []link) *diag.Diagnostic {
	names, places := make([]string, len(links)), make([]diag.Pos, len(links))
	for i, l := range links {
		names[i], places[i] = l.name, l.at.pos()
	}
	return describeCycle(code, what, names, places)
}

func describeCycle(code, what string, names []string, places []diag.Pos) *diag.Diagnostic {
	const shown = 16
	path := slices.Clone(names[:min(len(names), shown)])
	if len(names) > shown {
		path = append(path, "...")
	}
	d := diag.Errorf(places[0], code, "%s: %s -> %s", what, strings.Join(path, " -> "), names[0])
	for i := 1; i < min(len(names), shown); i++ {
		d.Notes = append(d.Notes, diag.Notef(places[i], "", "%s leads to %s here", names[i], names[(i+1)%len(names)]))
	}
	return d
}

// parentCycles reports each circle of parents once.
func (c *Config) parentCycles() (cycles diag.List) {
	walkOf := make([]int32, len(c.order)+1) // by rank: the walk that first reached the section
	for i, s := range c.order {
		walk := int32(i + 1)
		for s != nil && walkOf[s.rank] == 0 {
			walkOf[s.rank] = walk
			s = c.above(s)
		}
		if s != nil && walkOf[s.rank] == walk && len(cycles) < maxReports {
			cycles = append(cycles, *c.parentCycle(s))
		}
	}
	return cycles
}

func (c *Config) parentCycle(start *section) *diag.Diagnostic {
	var links []link
	throughDefault := false
	for s := start; len(links) == 0 || s != start; s = c.above(s) {
		links = append(links, link{s.name, c.parentPlace(s)})
		throughDefault = throughDefault || s.parent == nil
	}
	d := cycleError("parent-cycle", "sections inherit from each other", links)
	if throughDefault {
		d.Notes = append(d.Notes, diag.Notef(diag.Pos{}, "", "the last ancestor of the default parent must opt out of it, as in [Name@@]"))
	}
	return d
}

// Check reads every key of every section, inherited ones too, and returns the
// errors that loading cannot see: cycles of references and of commands, and
// reads that pass a limit. Dangling references are normal and are not reported.
func (c *Config) Check() diag.List {
	var problems diag.List
	seen := map[diag.Pos]bool{}
	failed := map[*entry]bool{} // not to be run again for each section that inherits them
	for s := range c.Sections() {
		for key := range s.Keys() {
			v := s.Get(key)
			if v.entry != nil && failed[v.entry] {
				continue
			}
			err := v.fault()
			if err == nil {
				continue
			}
			if failed[v.entry] = true; seen[err.Pos] {
				continue
			}
			seen[err.Pos] = true
			for _, note := range err.Notes {
				seen[note.Pos] = true // the same cycle, entered elsewhere
			}
			if problems = append(problems, *err); len(problems) == maxReports {
				return problems
			}
		}
	}
	return problems
}

// fault returns what stops the value from being read as any type, short of being missing.
func (v Value) fault() *diag.Diagnostic {
	if v.endless {
		return v.section().endlessError(v.key)
	}
	for _, it := range v.Items() {
		if _, err := it.Text(nil); err != nil {
			return &diag.From(err)[0]
		}
	}
	return nil
}
