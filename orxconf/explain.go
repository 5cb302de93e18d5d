package orxconf

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Step is what a look-up does in one section.
type Step string

// The steps. Value, Self, Missing and Cycle end a look-up.
const (
	StepParent        Step = "parent"         // the key is not here; on to the parent
	StepDefaultParent Step = "default-parent" // the key is not here; on to the default parent
	StepReference     Step = "reference"      // the key refers to another
	StepValue         Step = "value"          // the key has its items here
	StepSelf          Step = "self"           // the key is @, the name of the section asked
	StepMissing       Step = "missing"        // there is nowhere left to look
	StepCycle         Step = "cycle"          // the look-up has been here before
)

// Hop is one step on the way from a key to its value.
type Hop struct {
	Section string `json:"section"`
	Key     string `json:"key"`
	Step    Step   `json:"step"`
	// Text is the parent's name, or the reference or value as it would be saved.
	Text string `json:"text,omitempty"`
	// Pos is where Text is written; zero for what is built in or set by code.
	Pos diag.Pos `json:"pos"`
}

// Explain returns each hop of inheritance and reference that [Section.Get]
// takes. The last says how it ended, unless it ran into [Options.MaxDepth].
func (s Section) Explain(key string) []Hop {
	if !s.Exists() {
		return []Hop{{Section: s.name, Key: key, Step: StepMissing}}
	}
	var hops []Hop
	seen := map[cursor]bool{}
	for at := (cursor{s.section, key}); len(hops) <= s.cfg.opts.MaxDepth; {
		if seen[at] {
			return append(hops, Hop{Section: at.section.name, Key: at.key, Step: StepCycle})
		}
		seen[at] = true
		hop, next := s.cfg.hop(s.section, at)
		hops = append(hops, hop)
		if at = next; at.section == nil {
			if hop.Step == StepReference {
				name, _, _ := strings.Cut(hop.Text[1:], ".")
				hops = append(hops, Hop{Section: name, Key: at.key, Step: StepMissing})
			}
			break
		}
	}
	return hops
}

func (c *Config) hop(asked *section, at cursor) (hop Hop, next cursor) {
	hop = Hop{Section: at.section.name, Key: at.key}
	if e := at.section.find(at.key, hashKey(at.key)); e != nil {
		hop.Step, hop.Text, hop.Pos = StepValue, e.format(), place{e.file, e.value.start}.pos()
		if e.isSelf() {
			hop.Step = StepSelf
		} else if e.form == FormReference {
			hop.Step, next = StepReference, c.follow(asked, e, at.key, nil)
		}
		return hop, next
	}
	next = cursor{c.above(at.section), at.key}
	if next.section == nil {
		hop.Step, hop.Pos = StepMissing, at.section.at.pos()
		return hop, next
	}
	hop.Step, hop.Text, hop.Pos = StepParent, next.section.name, c.parentPlace(at.section).pos()
	if at.section.parent == nil {
		hop.Step = StepDefaultParent
	}
	return hop, next
}

// parentPlace returns where the section above s is named.
func (c *Config) parentPlace(s *section) place {
	if s.parent != nil {
		return s.parentAt
	}
	if config := c.sections[configSection]; config != nil {
		if e := config.own("DefaultParent", hashKey("DefaultParent")); e != nil {
			return place{e.file, e.value.start}
		}
	}
	return s.at
}

// endlessError describes a look-up that did not end.
func (s Section) endlessError(key string) *diag.Diagnostic {
	hops := s.Explain(key)
	last := hops[len(hops)-1]
	if last.Step != StepCycle {
		return diag.Errorf(hops[0].Pos, "too-deep", "looking up %s.%s passes the limit of %d parents and references", s.name, key, s.cfg.opts.MaxDepth)
	}
	first := slices.IndexFunc(hops, func(h Hop) bool { return h.Section == last.Section && h.Key == last.Key })
	names, places := []string{}, []diag.Pos{}
	for _, hop := range hops[first : len(hops)-1] {
		names, places = append(names, hop.Section+"."+hop.Key), append(places, hop.Pos)
	}
	return describeCycle("reference-cycle", "references go round in a circle", names, places)
}
