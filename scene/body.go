package scene

import (
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
)

const (
	everyLayer = 1 << iota
	solidLayer
)

// box is an upright rectangle about an object's position.
type box struct {
	geom.Rect
	layers uint16
}

func (c *compiler) box(section orxconf.Section) *box {
	size := read(c, section.Get("BoxSize"), vec3{}, vectorOr(ones()))
	if !size.isSet() {
		return nil
	}
	corner := c.vector(section.Get("BoxOffset")).first.sub(size.first.scale(0.5))
	b := &box{geom.R(corner[0], corner[1], size.first[0], size.first[1]), everyLayer}
	if b.Empty() {
		c.ok(badValue(section.Get("BoxSize"), "a size above 0"))
	}
	if c.flag(section.Get("BoxSolid"), false) {
		b.layers |= solidLayer
	}
	return b
}

// bodies is the scene's collision boxes.
type bodies struct {
	index       collide.Index
	tracker     collide.Tracker
	boxed       []*Object          // with the deleted, until their contacts have ended
	bySerial    map[uint64]*Object // the same
	found, gone []uint64
}

func (o *Object) setBody(b *box) {
	s := o.scene
	s.index.Remove(o.body)
	if o.body = (collide.Body{}); b == nil {
		return
	}
	o.body = s.index.Add(collide.Def{ID: o.serial, Box: o.Box(), Layers: b.layers})
	if s.bySerial == nil {
		s.bySerial = map[uint64]*Object{}
	}
	if s.bySerial[o.serial] == nil {
		s.bySerial[o.serial], s.boxed = o, append(s.boxed, o)
	}
}

func (o *Object) placeBody() {
	if o.def.box != nil {
		o.scene.index.Set(o.body, o.Box())
	}
}

// Box returns the object's collision box in the world, which is empty if it has
// none. Scale, rotation and flips leave it alone.
func (o *Object) Box() geom.Rect {
	if o.def.box == nil {
		return geom.Rect{}
	}
	return o.def.box.Add(o.WorldPose().Position)
}

// Move adds delta to the position. An object with a box and no parent slides
// along solid land and solid boxes, and the hit tells of the first that it met.
// Speed moves an object in the same way.
func (o *Object) Move(delta geom.Vec) collide.Hit {
	if o.def.box == nil || o.parent != nil || o.camera != nil {
		o.Position = o.Position.Add(delta)
		return collide.Hit{}
	}
	var land world.Terrain
	if o.scene.world != nil {
		land = o.scene.world
	}
	o.placeBody()
	to, hit := o.scene.index.Move(land, o.body, delta, solidLayer)
	if hit.Kind != collide.Invalid {
		o.Position = o.def.box.positionFor(to, hit)
	}
	return hit
}

// positionFor returns the position that puts the box at to, which may be flush
// with a wall. It keeps a hair's breadth away, lest rounding sink the box in.
func (b *box) positionFor(to geom.Rect, hit collide.Hit) geom.Vec {
	const hair = 1.0 / (1 << 16)
	return to.Min().Sub(b.Min()).Add(hit.Normal.Scale(hair))
}

// Query appends to buffer the objects whose boxes overlapped an area when they
// last moved or were stepped, in order of creation.
func (s *Scene) Query(buffer []*Object, area geom.Rect) []*Object {
	s.found = s.index.Query(s.found[:0], area, everyLayer)
	slices.Sort(s.found)
	for _, serial := range s.found {
		buffer = append(buffer, s.bySerial[serial])
	}
	return buffer
}

func (s *Scene) findContacts() {
	if len(s.boxed) == 0 {
		return
	}
	// Those that a handler deletes below must stay known until the next step ends their contacts.
	gone := s.gone[:0]
	s.boxed = slices.DeleteFunc(s.boxed, func(o *Object) bool {
		if o.deleted {
			gone = append(gone, o.serial)
		} else {
			o.placeBody()
		}
		return o.deleted
	})
	began, ended := s.tracker.Update(&s.index)
	for _, c := range ended {
		a, b := s.bySerial[c.A], s.bySerial[c.B]
		for _, e := range [2]Event{{Object: a, Other: b}, {Object: b, Other: a}} {
			if !e.Object.deleted {
				s.Events.Send(Parted, e)
			}
		}
	}
	for _, c := range began {
		a, b := s.bySerial[c.A], s.bySerial[c.B]
		for _, e := range [2]Event{{Object: a, Other: b}, {Object: b, Other: a}} {
			if !a.deleted && !b.deleted {
				s.Events.Send(Touched, e)
			}
		}
	}
	for _, serial := range gone {
		delete(s.bySerial, serial)
	}
	s.gone = gone
}
