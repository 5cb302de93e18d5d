package world

import (
	"cmp"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// population is the entities in memory.
type population struct {
	homes     map[ID]*resident
	awake     map[ID]bool
	unsettled []ID // those that may have to wake or sleep
	hooks     Hooks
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
