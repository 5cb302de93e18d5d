package collide

import (
	"cmp"
	"math"

	"github.com/copra-kit/copra/geom"
)

// AllLayers selects every body.
const AllLayers uint16 = math.MaxUint16

// Def describes a body to add to an [Index].
type Def struct {
	// ID is the caller's own number for the body, which queries and contacts report.
	ID uint64
	// Box is where it is. An empty box, or one with NaN or a coordinate beyond ±2³⁶, touches nothing.
	Box geom.Rect
	// Still is for what seldom moves, such as a plant. Still bodies cost
	// nothing while they stay put, and make no contacts with each other.
	Still bool
	// Layers has a bit for each layer that the body is in. Zero means 1, the first.
	Layers uint16
	// Touches has the layers that it makes contacts with; both bodies must agree. Zero means all.
	Touches uint16
}

// Body is a handle to a body in an [Index]. The zero value names none, and
// neither does the handle of a removed body, ever again.
type Body struct {
	slot       uint32
	generation uint16
}

// Index finds bodies by place, wherever they are and whatever their sizes. The
// zero value is empty and needs no tuning. Queries refile bodies as needed, so
// it belongs to one goroutine at a time, except as [Index.Settle] allows.
type Index struct {
	bodies []body
	free   uint32 // the first free slot plus one; a free body's id holds the next
	count  int
	groups [2]group // moving, then still
}

// body is 48 bytes and holds no pointer.
type body struct {
	box             geom.Rect
	id              uint64
	generation      uint16
	layers, touches uint16
	state           uint8
	// drift is how far the body is from where its group filed it, in the group's driftUnit.
	drift uint8
}

// A body's state is its group, with flags.
const (
	moving  = 0
	still   = 1
	hidden  = 2 // its box touches nothing
	removed = 4
)

// Len returns the number of bodies.
func (x *Index) Len() int { return x.count }

// Add adds a body.
func (x *Index) Add(def Def) Body {
	slot := uint32(len(x.bodies))
	if x.free > 0 {
		slot = x.free - 1
		x.free = uint32(x.bodies[slot].id)
	} else {
		x.bodies = append(withRoom(x.bodies, len(x.bodies)+1), body{})
	}
	b := &x.bodies[slot]
	*b = body{id: def.ID, generation: b.generation + 1, layers: cmp.Or(def.Layers, 1), touches: cmp.Or(def.Touches, AllLayers), state: hidden}
	if def.Still {
		b.state |= still
	}
	x.count++
	handle := Body{slot, b.generation}
	x.groups[b.state&still].loosen(b, handle)
	x.Set(handle, def.Box)
	return handle
}

// withRoom grows by an eighth, not append's quarter or more, to keep down the bytes a body.
func withRoom[T any](s []T, size int) []T {
	if size <= cap(s) {
		return s
	}
	return append(make([]T, 0, size+size/8+16), s...)
}

func (x *Index) lookUp(handle Body) *body {
	if int(handle.slot) < len(x.bodies) {
		if b := &x.bodies[handle.slot]; b.generation == handle.generation && b.state&removed == 0 {
			return b
		}
	}
	return nil
}

// Remove removes a body, if it is still there.
func (x *Index) Remove(handle Body) {
	b := x.lookUp(handle)
	if b == nil {
		return
	}
	x.Set(handle, geom.Rect{})
	b.state |= removed
	x.count--
	if b.generation < math.MaxUint16 { // otherwise retire the slot, or an old handle would come to life
		b.id, x.free = uint64(x.free), handle.slot+1
	}
}

// Box returns where a body is, and false if it has been removed.
func (x *Index) Box(handle Body) (geom.Rect, bool) {
	if b := x.lookUp(handle); b != nil {
		return b.box, true
	}
	return geom.Rect{}, false
}

// Set puts a body somewhere, whatever is in the way. It ignores a removed body.
func (x *Index) Set(handle Body, box geom.Rect) {
	b := x.lookUp(handle)
	if b == nil || b.box == box {
		return
	}
	g := &x.groups[b.state&still]
	g.changed = true
	switch {
	case b.state&hidden != 0 || box.W != b.box.W || box.H != b.box.H || !usable(box):
		g.reshape(b, handle, box)
	case !g.stale && b.drift != loose:
		g.addDrift(b, handle, math.Abs(box.X-b.box.X)+math.Abs(box.Y-b.box.Y))
	}
	b.box = box
}

// Settle files every body where it now is. Until the next change, Box, Query
// and Ray may then be called from many goroutines at once.
func (x *Index) Settle() {
	for i := range x.groups {
		if x.groups[i].changed {
			x.groups[i].rebuild(x.bodies, uint8(i))
		}
	}
}

// Query appends to ids the bodies in any of the layers that overlap an area.
func (x *Index) Query(ids []uint64, area geom.Rect, layers uint16) []uint64 {
	x.each(area, layers, func(b *body) { ids = append(ids, b.id) })
	return ids
}

func (x *Index) each(area geom.Rect, layers uint16, visit func(*body)) {
	for i := range x.groups {
		x.eachIn(uint8(i), area, layers, visit)
	}
}

func (x *Index) eachIn(which uint8, area geom.Rect, layers uint16, visit func(*body)) {
	g := &x.groups[which]
	if g.count == 0 || layers == 0 || area.Empty() || math.IsNaN(area.X+area.W) || math.IsNaN(area.Y+area.H) {
		return
	}
	if g.stale {
		g.rebuild(x.bodies, which)
	}
	offer := func(b *body) {
		if b.state == which && b.layers&layers != 0 && b.box.Overlaps(area) {
			visit(b)
		}
	}
	for i := range g.levels {
		g.grids[i].search(area, float64(g.drift)*g.driftUnit, func(slot uint32) {
			if b := &x.bodies[slot]; b.drift != loose {
				offer(b)
			}
		})
	}
	for _, handle := range g.loose {
		if b := &x.bodies[handle.slot]; b.generation == handle.generation {
			offer(b)
		}
	}
}
