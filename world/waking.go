package world

import (
	"maps"
	"slices"
)

// unsettle queues a chunk's entities to be woken or put to sleep.
func (w *World) unsettle(r *resident) {
	for _, entities := range [2][]Entity{r.baked, r.own} {
		for i := range entities {
			w.unsettled = append(w.unsettled, entities[i].ID)
		}
	}
}

// settleEntities wakes and puts to sleep. What the hooks add waits for the next
// call, so that a Wake that spawns cannot keep it going for ever.
func (w *World) settleEntities() {
	due := w.unsettled
	w.unsettled = nil
	for _, id := range due {
		if w.awake[id] && !w.nearCamera(id) {
			w.sync(id)
		}
		if near := w.nearCamera(id); near != w.awake[id] {
			w.setAwake(id, near)
		}
	}
	if w.unsettled == nil {
		w.unsettled = due[:0]
	}
}

func (w *World) nearCamera(id ID) bool {
	r := w.homes[id]
	return r != nil && r.held()
}

func (w *World) setAwake(id ID, awake bool) {
	r := w.homes[id]
	if awake {
		w.awake[id] = true
		r.waking++
		if w.hooks.Wake != nil {
			w.hooks.Wake(*r.find(id))
		}
		return
	}
	delete(w.awake, id)
	if r != nil {
		r.waking--
	}
	if w.hooks.Sleep != nil {
		w.hooks.Sleep(id)
	}
}

func (w *World) sync(id ID) {
	if w.hooks.Sync == nil {
		return
	}
	if e, ok := w.Entity(id); ok {
		e.Payload = slices.Clone(e.Payload) // so that the hook may write over it
		w.hooks.Sync(&e)
		if e.ID = id; w.homes[id] != nil { // the hook may have removed it
			w.report(w.Put(e))
		}
	}
}

func (w *World) syncAll() {
	if w.hooks.Sync != nil {
		for _, id := range w.awakeIDs() {
			w.sync(id)
		}
	}
}

func (w *World) awakeIDs() []ID { return slices.Sorted(maps.Keys(w.awake)) }

// Hooks lets a game keep a live object for each entity near a camera. They are
// called from Step, Settle, Save and Rebase, on the caller's goroutine, and may
// add, change and remove entities. Any of them may be nil.
type Hooks struct {
	// Wake is called when an entity comes to be in a chunk that a camera holds.
	Wake func(e Entity)
	// Sync asks for an awake entity's present Position, Kind and Payload, before each
	// save and before it would sleep. If it has walked to a chunk that a camera
	// still holds, it stays awake.
	Sync func(e *Entity)
	// Sleep is called when an awake entity is no longer in such a chunk, or was removed.
	Sleep func(id ID)
}

// SetHooks replaces the hooks. The old ones are told to put their entities to
// sleep at once, and the new ones to wake them at the next Step.
func (w *World) SetHooks(hooks Hooks) {
	w.syncAll()
	for _, id := range w.awakeIDs() {
		w.setAwake(id, false)
		w.unsettled = append(w.unsettled, id)
	}
	w.hooks = hooks
}
