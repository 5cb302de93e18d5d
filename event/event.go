// Package event delivers typed events to handlers, at once and in order.
//
//	var hits event.Topic[Hit]
//	handler := hits.Add(func(id event.ID, hit Hit) bool {
//		return !hit.Target.Shielded // false vetoes the hit
//	})
//	if hits.Send(Melee, hit) {
//		hit.Target.Health -= hit.Damage
//	}
//	handler.Remove()
//
// There is no queue and no lock: use a topic from one goroutine at a time.
package event

import "slices"

// ID tells apart the events of one topic. It runs from 0 to 31.
type ID uint8

// Mask is a set of IDs.
type Mask uint32

// All is the mask of every ID, which a handler starts with.
const All = ^Mask(0)

// MaskOf returns the set of the given IDs. It panics on one above 31.
func MaskOf(ids ...ID) Mask {
	var mask Mask
	for _, id := range ids {
		if id > 31 {
			panic("event: an ID is at most 31")
		}
		mask |= 1 << id
	}
	return mask
}

// Handler is one registration of a function with a topic.
type Handler struct {
	mask    Mask
	removed bool
	topic   interface{ noteRemoval() }
}

// Remove stops the handler from being called, even by a send under way.
// Removing it again does nothing.
func (h *Handler) Remove() {
	if !h.removed {
		h.removed = true
		h.topic.noteRemoval()
	}
}

// Only makes the handler hear just the given IDs, and returns it.
func (h *Handler) Only(ids ...ID) *Handler {
	h.ChangeMask(MaskOf(ids...), All)
	return h
}

// ChangeMask takes the IDs in remove from those that the handler hears, and
// then adds those in add.
func (h *Handler) ChangeMask(add, remove Mask) { h.mask = h.mask&^remove | add }

// Topic is the events that carry a T, and their handlers. The zero value is
// ready to use; do not copy it afterwards.
type Topic[T any] struct {
	handlers []registration[T]
	sending  int
	stale    bool
}

type registration[T any] struct {
	*Handler
	call func(ID, T) bool
}

// Add registers a function after those already there. It returns true to let
// the send go on, and false to veto it. One added during a send starts with the next.
func (t *Topic[T]) Add(handle func(id ID, payload T) bool) *Handler {
	h := &Handler{mask: All, topic: t}
	t.handlers = append(t.handlers, registration[T]{h, handle})
	return h
}

// Send calls each handler that hears id, and reports whether none vetoed. A
// handler may send, add and remove. It does not allocate, and panics on an ID above 31.
func (t *Topic[T]) Send(id ID, payload T) bool {
	bit := MaskOf(id)
	t.sending++
	defer t.endSend()
	for _, h := range t.handlers {
		if !h.removed && h.mask&bit != 0 && !h.call(id, payload) {
			return false
		}
	}
	return true
}

func (t *Topic[T]) endSend() {
	t.sending--
	t.sweep()
}

func (t *Topic[T]) noteRemoval() {
	t.stale = true
	t.sweep()
}

// sweep drops removed handlers, once no send is walking the list.
func (t *Topic[T]) sweep() {
	if t.stale && t.sending == 0 {
		t.handlers = slices.DeleteFunc(t.handlers, func(r registration[T]) bool { return r.removed })
		t.stale = false
	}
}
