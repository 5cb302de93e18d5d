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
	group      uint8
}

// Index finds bodies by place, wherever they are and whatever their sizes. The
// zero value is empty and needs no tuning. Queries refile bodies as needed, so
// it belongs to one goroutine at a time, except as [Index.Settle] allows.
type Index struct {
	groups [2]group
	count  int
}

// body is 48 bytes and holds no pointer.
type body struct {
	box             geom.Rect
	id              uint64
	generation      uint16
	layers, touches uint16
	state           uint8 // present, hidden or removed
	// drift is how far the body is from where its group filed it, in the group's driftUnit.
	drift uint8
}

// The groups of an index.
const (
	moving = iota
	still
)

// The states of a body.
const (
	present = iota
	hidden  // its box touches nothing
	removed
)

// Len returns the number of bodies.
func (x *Index) Len() int { return x.count }

// Add adds a body.
func (x *Index) Add(def Def) Body {
	which := uint8(bit(def.Still))
	g := &x.groups[which]
	slot := uint32(len(g.bodies))
	if g.free > 0 {
		slot = g.free - 1
		g.free = uint32(g.bodies[slot].id)
	} else {
		g.bodies = append(withRoom(g.bodies, len(g.bodies)+1), body{})
	}
	b := &g.bodies[slot]
	*b = body{id: def.ID, generation: b.generation + 1, layers: cmp.Or(def.Layers, 1), touches: cmp.Or(def.Touches, AllLayers), state: hidden}
	x.count++
	handle := Body{slot, b.generation, which}
	g.loosen(b, handle)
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
	if bodies := x.groups[handle.group].bodies; int(handle.slot) < len(bodies) {
		if b := &bodies[handle.slot]; b.generation == handle.generation && b.state != removed {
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
	b.state = removed
	x.count--
	if b.generation < math.MaxUint16 { // otherwise retire the slot, or an old handle would come to life
		g := &x.groups[handle.group]
		b.id, g.free = uint64(g.free), handle.slot+1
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
	g := &x.groups[handle.group]
	g.changed = true
	switch {
	case b.state == hidden || box.W != b.box.W || box.H != b.box.H || !usable(box):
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
			x.groups[i].rebuild()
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
		x.groups[i].each(area, layers, visit)
	}
}
