package plist

import (
	"iter"
	"slices"
)

// A draft is a value as a batch has left it so far. Only the containers that
// edits pass through are opened into drafts of their own.
type draft struct {
	// origin is what stood here in the file. It is missing for an inserted value.
	origin, value Value
	key           string
	removed       bool
	children      *draftChildren
	prev, next    *draft
}

// draftChildren lists an opened container's values, removed ones included, and
// finds the live ones in constant time.
type draftChildren struct {
	ring  draft // the head of a circular list
	byKey map[string]*draft
	// An array's items are before, then after reversed. The gap between the two
	// follows the edits, so a run of nearby insertions or deletions is linear.
	before, after []*draft
}

func (d *draft) open() {
	if d.children != nil {
		return
	}
	c := &draftChildren{}
	c.ring.prev, c.ring.next = &c.ring, &c.ring
	if d.value.Kind() == KindDict {
		c.byKey = make(map[string]*draft, d.value.Len())
	}
	drafts := make([]draft, d.value.Len())
	for i, value := range d.value.children() {
		child := &drafts[i]
		child.value, child.key = value, value.Key()
		if d.value == d.origin {
			child.origin = value
		}
		if c.byKey != nil {
			c.insertEntry(nil, child)
		} else {
			c.insertItem(i, child)
		}
	}
	d.children = c
}

// child returns the live value of an opened container that step names, or nil.
func (d *draft) child(step string) *draft {
	if d.children.byKey != nil {
		return d.children.byKey[step]
	}
	return d.children.item(arrayIndex(step))
}

func (c *draftChildren) all() iter.Seq[*draft] {
	return func(yield func(*draft) bool) {
		for d := c.ring.next; d != &c.ring && yield(d); {
			d = d.next
		}
	}
}

// link puts d before next, or last if next is nil.
func (c *draftChildren) link(next, d *draft) {
	if next == nil {
		next = &c.ring
	}
	d.prev, d.next = next.prev, next
	d.prev.next, next.prev = d, d
}

func (c *draftChildren) insertEntry(next, d *draft) {
	c.link(next, d)
	c.byKey[d.key] = d
}

func (c *draftChildren) length() int { return len(c.before) + len(c.after) }

func (c *draftChildren) item(i int) *draft {
	switch {
	case i < 0 || i >= c.length():
		return nil
	case i < len(c.before):
		return c.before[i]
	}
	return c.after[c.length()-1-i]
}

func (c *draftChildren) moveGap(i int) {
	from, to, keep := &c.before, &c.after, i
	if i > len(c.before) {
		from, to, keep = &c.after, &c.before, c.length()-i
	}
	slices.Reverse((*from)[keep:])
	*to, *from = append(*to, (*from)[keep:]...), (*from)[:keep]
}

func (c *draftChildren) insertItem(i int, d *draft) {
	c.link(c.item(i), d)
	c.moveGap(i)
	c.before = append(c.before, d)
}

func (c *draftChildren) removeItem(i int) {
	c.moveGap(i + 1)
	c.before = c.before[:i]
}

// result returns the value with every edit inside it made.
func (d *draft) result() (Value, error) {
	if d.children == nil {
		return d.value, nil
	}
	m := newMarshaller(BinaryFormat, depthCeiling)
	return Value{t: m.tree}, m.copyDraft(d)
}

func (m marshaller) copyDraft(d *draft) error {
	if d.children == nil {
		return m.copyValue(d.value)
	}
	return m.container(d.value.Kind(), func() error {
		for child := range d.children.all() {
			if child.removed {
				continue
			}
			if d.value.Kind() == KindDict {
				m.addKey(m.sideNode(kindKey, 0, child.key))
			}
			if err := m.copyDraft(child); err != nil {
				return err
			}
		}
		return nil
	})
}
