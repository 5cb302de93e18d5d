package plist

import (
	"iter"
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
// finds the live ones by key or index.
type draftChildren struct {
	ring  draft // the head of a circular list
	byKey map[string]*draft
	items *itemTree // an array's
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
			c.link(nil, child)
		}
	}
	if c.byKey == nil {
		c.items = newItemTree(drafts, make([]itemTree, len(drafts)))
	}
	d.children = c
}

// child returns the live value of an opened container that step names, or nil.
func (d *draft) child(step string) *draft {
	if d.children.byKey != nil {
		return d.children.byKey[step]
	}
	return d.children.items.at(arrayIndex(step))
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

func (c *draftChildren) length() int { return c.items.length() }

func (c *draftChildren) insertItem(i int, d *draft) {
	c.link(c.items.at(i), d)
	before, after := c.items.split(i)
	c.items = before.join(&itemTree{item: d, size: 1}).join(after)
}

func (c *draftChildren) removeItem(i int) {
	before, rest := c.items.split(i)
	_, after := rest.split(1)
	c.items = before.join(after)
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
