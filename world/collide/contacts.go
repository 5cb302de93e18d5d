package collide

import (
	"cmp"
	"slices"
)

// Contact is two bodies that overlap, by ID, the lower first.
type Contact struct{ A, B uint64 }

// Contacts appends every pair of overlapping bodies, once each, leaving out
// pairs of still ones. The same calls always give the same order.
func (x *Index) Contacts(contacts []Contact) []Contact {
	movers, standers := &x.groups[moving], &x.groups[still]
	if movers.changed {
		movers.rebuild()
	}
	if standers.stale || len(standers.loose)*movers.count > len(standers.bodies) {
		standers.rebuild()
	}
	p := pairs{bodies: movers.bodies, contacts: contacts}
	for i := range movers.levels {
		p.within(&movers.grids[i])
		for j := range i {
			p.across(&movers.grids[i], &movers.grids[j])
		}
	}
	p.flush()
	if standers.count == 0 {
		return p.contacts
	}
	for i := range movers.levels {
		for _, e := range movers.grids[i].entries {
			a := &movers.bodies[e.slot]
			standers.each(a.box, a.touches, func(b *body) { p.confirm(a, b) })
		}
	}
	return p.contacts
}

// pairs gathers likely pairs from the rough boxes without branching, and then
// confirms them in a batch, so that reads of scattered bodies overlap in time.
type pairs struct {
	bodies   []body
	contacts []Contact
	likely   [256][2]uint32
	count    int
}

func (p *pairs) confirm(a, b *body) {
	if a.layers&b.touches != 0 && b.layers&a.touches != 0 && a.box.Overlaps(b.box) {
		p.contacts = append(p.contacts, Contact{min(a.id, b.id), max(a.id, b.id)})
	}
}

func (p *pairs) flush() {
	for _, pair := range p.likely[:p.count] {
		p.confirm(&p.bodies[pair[0]], &p.bodies[pair[1]])
	}
	p.count = 0
}

func (p *pairs) compare(e *entry, others []entry) {
	for i := range others {
		p.likely[uint8(p.count)] = [2]uint32{e.slot, others[i].slot}
		if p.count += e.near(&others[i]); p.count == len(p.likely) {
			p.flush()
		}
	}
}

// within compares each entry with the rest of its cell, the next cell, and the three cells below.
func (p *pairs) within(g *grid) {
	for i := range g.entries {
		e := &g.entries[i]
		if below := e.bucket + g.stride; below < g.mask {
			p.compare(e, g.entries[i+1:g.starts[e.bucket+2]])
			p.compare(e, g.entries[g.starts[below-1]:g.starts[below+2]])
			continue
		}
		next, _ := g.run(e.bucket+1, 1)
		head, tail := g.run(e.bucket+g.stride-1, 3)
		for _, others := range [...][]entry{g.entries[i+1 : g.starts[e.bucket+1]], next, head, tail} {
			p.compare(e, others)
		}
	}
}

// across looks up the bodies of the emptier grid in the fuller one.
func (p *pairs) across(few, many *grid) {
	if len(few.entries) > len(many.entries) {
		few, many = many, few
	}
	for _, e := range few.entries {
		a := &p.bodies[e.slot]
		many.search(a.box, 0, func(slot uint32) { p.confirm(a, &p.bodies[slot]) })
	}
}

// Tracker tells which contacts are new and which have ended. The zero value knows of none.
type Tracker struct{ before, now, began, ended []Contact }

// Update finds an index's contacts and compares them with those of the last
// call. Both results are in order of ID, and valid until the next call.
func (t *Tracker) Update(x *Index) (began, ended []Contact) {
	t.before, t.now = t.now, x.Contacts(t.before[:0])
	slices.SortFunc(t.now, compareContacts)
	t.now = slices.Compact(t.now) // several bodies may share an ID
	t.began, t.ended = without(t.began[:0], t.now, t.before), without(t.ended[:0], t.before, t.now)
	return t.began, t.ended
}

// Contacts returns all the contacts that the last Update found, in order of ID.
func (t *Tracker) Contacts() []Contact { return t.now }

func compareContacts(a, b Contact) int { return cmp.Or(cmp.Compare(a.A, b.A), cmp.Compare(a.B, b.B)) }

// without appends the contacts of all that are not in some. Both are sorted.
func without(result, all, some []Contact) []Contact {
	for _, c := range all {
		for len(some) > 0 && compareContacts(some[0], c) < 0 {
			some = some[1:]
		}
		if len(some) == 0 || some[0] != c {
			result = append(result, c)
		}
	}
	return result
}
