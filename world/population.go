package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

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

// population is the entities in memory.
type population struct {
	homes     map[ID]*resident
	awake     map[ID]bool
	unsettled []ID // those that may have to wake or sleep
	hooks     Hooks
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

func (w *World) house(e *Entity, r *resident) {
	w.homes[e.ID] = r
	w.bytes += entityCost + int64(len(e.Payload))
	if w.awake[e.ID] {
		r.waking++
	}
}

func (w *World) unhouse(e *Entity, r *resident) {
	delete(w.homes, e.ID)
	w.bytes -= entityCost + int64(len(e.Payload))
	if w.awake[e.ID] {
		r.waking--
	}
}

func (c *content) find(id ID) *Entity {
	if i := indexOf(c.own, id); i >= 0 {
		return &c.own[i]
	}
	return &c.baked[indexOf(c.baked, id)]
}

// Entity returns an entity, and false if there is none of that ID in a loaded chunk.
func (w *World) Entity(id ID) (Entity, bool) {
	if r := w.homes[id]; r != nil {
		return *r.find(id), true
	}
	return Entity{}, false
}

// Entities appends to buffer the loaded entities whose positions are in area, in
// depth order: from the top down, and those level with each other by ID.
func (w *World) Entities(buffer []Entity, area geom.Rect) []Entity {
	start := len(buffer)
	w.eachLoaded(spanOf(area, w.CellSize()), func(r *resident) {
		for _, entities := range [2][]Entity{r.baked, r.own} {
			for i := range entities {
				if area.Contains(entities[i].Position) {
					buffer = append(buffer, entities[i])
				}
			}
		}
	})
	slices.SortFunc(buffer[start:], func(a, b Entity) int { return cmp.Or(cmp.Compare(a.Position.Y, b.Position.Y), cmp.Compare(a.ID, b.ID)) })
	return buffer
}

// eachLoaded visits the loaded chunks of a span, row by row.
func (w *World) eachLoaded(s span, visit func(*resident)) {
	if s.count() > 4*int64(len(w.chunks))+64 {
		for _, at := range slices.SortedFunc(maps.Keys(w.chunks), rowOrder) {
			if s.contains(at) {
				visit(w.chunks[at])
			}
		}
		return
	}
	for at := range s.all {
		if r := w.chunks[at]; r != nil {
			visit(r)
		}
	}
}

// Add puts a new entity in the world, loading its chunk if it must, and returns
// its ID. The ID in e is ignored. The world keeps e.Payload.
func (w *World) Add(e Entity) (ID, error) {
	r, err := w.chunkUnder(e.Position)
	if err != nil {
		return 0, err
	}
	w.lastID++
	e.ID = w.lastID
	w.insert(e, r)
	return e.ID, nil
}

// Put replaces the loaded entity that has e's ID, which may move it to any chunk.
func (w *World) Put(e Entity) error {
	from := w.homes[e.ID]
	if from == nil {
		return diag.Errorf(diag.Pos{}, "no-entity", "no loaded chunk holds entity %d", e.ID)
	}
	if from.find(e.ID).unchanged(&e) {
		return nil
	}
	from.busy = true
	to, err := w.chunkUnder(e.Position)
	from.busy = false
	if err != nil {
		return err
	}
	if i := indexOf(to.own, e.ID); i >= 0 {
		w.bytes += int64(len(e.Payload) - len(to.own[i].Payload))
		to.own[i] = e
		w.touch(to)
		return nil
	}
	w.Remove(e.ID)
	w.insert(e, to)
	return nil
}

// Remove takes a loaded entity out of the world, and reports whether there was one.
func (w *World) Remove(id ID) bool {
	r := w.homes[id]
	if r == nil {
		return false
	}
	w.unhouse(r.find(id), r)
	if i := indexOf(r.own, id); i >= 0 {
		r.own = slices.Delete(r.own, i, i+1)
	} else {
		i = indexOf(r.baked, id)
		r.baked, r.gone = slices.Delete(r.baked, i, i+1), append(r.gone, id)
	}
	w.touch(r)
	if w.awake[id] {
		w.unsettled = append(w.unsettled, id)
	}
	return true
}

func (w *World) chunkUnder(p geom.Vec) (*resident, error) {
	if !inRange(p, w.CellSize()) {
		return nil, diag.Errorf(diag.Pos{}, "entity-position", "an entity cannot stand at %g,%g", p.X, p.Y)
	}
	return w.need(CellAt(p, w.CellSize()).Chunk())
}

func (w *World) insert(e Entity, r *resident) {
	r.own = append(r.own, e)
	w.house(&e, r)
	w.touch(r)
	if w.awake[e.ID] != r.held() {
		w.unsettled = append(w.unsettled, e.ID)
	}
}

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
