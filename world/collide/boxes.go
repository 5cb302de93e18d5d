package collide

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// SweepBoxes moves two boxes over the same span of time, and returns where the
// first is when they meet. Boxes that overlap at the start may part freely.
func SweepBoxes(box geom.Rect, delta geom.Vec, other geom.Rect, otherDelta geom.Vec) Hit {
	relative := delta.Sub(otherDelta)
	if !usable(box) || !usable(other) || !finite(relative) {
		return Hit{Kind: Invalid, Point: box.Min()}
	}
	time, side, met := meet(box, relative, other)
	if !met {
		return travelled(box, delta, 1)
	}
	hit := travelled(box, delta, time)
	hit.Kind, hit.Normal = Other, side
	hit.Point = against(box, hit.Point, other.Add(otherDelta.Scale(time)), side)
	return hit
}

func travelled(box geom.Rect, delta geom.Vec, time float64) Hit {
	return Hit{Point: box.Min().Add(delta.Scale(time)), Time: time, Distance: time * math.Hypot(delta.X, delta.Y)}
}

// meet returns when and on which side a moving box, or a point, starts to overlap a still one.
func meet(box geom.Rect, delta geom.Vec, other geom.Rect) (time float64, side geom.Vec, met bool) {
	inX, outX := passage(box.X, box.W, delta.X, other.X, other.W)
	inY, outY := passage(box.Y, box.H, delta.Y, other.Y, other.H)
	time, side = inX, normal(0, delta.X)
	if inY >= inX {
		time, side = inY, normal(1, delta.Y)
	}
	return math.Abs(time), side, time >= 0 && time < min(outX, outY, 1)
}

// passage returns when two extents on one axis start and stop overlapping.
func passage(start, length, delta, other, otherLength float64) (in, out float64) {
	near, far := other-(start+length), other+otherLength-start
	switch {
	case delta > 0:
		return near / delta, far / delta
	case delta < 0:
		return far / delta, near / delta
	case far > 0 && (near < 0 || near == 0 && length == 0):
		return math.Inf(-1), math.Inf(1)
	}
	return math.Inf(1), math.Inf(-1)
}

// against corrects a box's place so that it lies exactly against one side of another.
func against(box geom.Rect, place geom.Vec, other geom.Rect, side geom.Vec) geom.Vec {
	switch {
	case side.X < 0:
		place.X = flush(other.X, box.W)
	case side.X > 0:
		place.X = other.X + other.W
	case side.Y < 0:
		place.Y = flush(other.Y, box.H)
	default:
		place.Y = other.Y + other.H
	}
	return place
}

// Move slides a body by delta as the function [Move] does, stopping also at
// bodies in any of the solid layers, and leaves it there. terrain may be nil.
// Bodies that it overlaps at the start do not stop it.
func (x *Index) Move(terrain world.Terrain, b Body, delta geom.Vec, solid uint16) (geom.Rect, Hit) {
	box, _ := x.Box(b)
	if !usable(box) || !finite(delta) {
		return box, Hit{Kind: Invalid, Point: box.Min()}
	}
	box, hit := slide(box, delta, func(box geom.Rect, delta geom.Vec) Hit {
		hit := travelled(box, delta, 1)
		if terrain != nil {
			hit = Sweep(terrain, box, delta)
		}
		if hit.Kind == Invalid {
			return hit
		}
		return x.stopAtBodies(x.lookUp(b), box, delta, solid, hit)
	})
	x.Set(b, box)
	return box, hit
}

// stopAtBodies shortens a sweep that ended in hit.
func (x *Index) stopAtBodies(self *body, box geom.Rect, delta geom.Vec, solid uint16, hit Hit) Hit {
	landEnd, crowded := hit.Point, false
	area := between(box.Min(), landEnd, box.Size())
	x.each(area, solid, func(other *body) {
		if other == self || box.Overlaps(other.box) {
			return
		}
		crowded = true
		if time, side, met := meet(box, delta, other.box); met && time < hit.Time {
			hit = travelled(box, delta, time)
			hit.Kind, hit.ID, hit.Normal = Other, other.id, side
			hit.Point = clamp(against(box, hit.Point, other.box, side), box.Min(), landEnd)
		}
	})
	if !crowded {
		return hit
	}
	// Rounding may leave the box a hair inside a body, which would then no longer stop it.
	x.each(between(hit.Point, hit.Point, box.Size()), solid, func(other *body) {
		end := geom.R(hit.Point.X, hit.Point.Y, box.W, box.H)
		if other != self && end.Overlaps(other.box) && !box.Overlaps(other.box) {
			_, side, _ := meet(box, delta, other.box)
			hit.Point = clamp(against(box, hit.Point, other.box, side), box.Min(), hit.Point)
		}
	})
	return hit
}

func clamp(p, a, b geom.Vec) geom.Vec {
	return geom.V(min(max(p.X, min(a.X, b.X)), max(a.X, b.X)), min(max(p.Y, min(a.Y, b.Y)), max(a.Y, b.Y)))
}

// between returns an area that holds a box of the given size at both places, with a little to spare.
func between(a, b, size geom.Vec) geom.Rect {
	const spare = 1.0 / 1024
	low, high := geom.V(-maxCoordinate, -maxCoordinate), geom.V(maxCoordinate, maxCoordinate)
	a, b = clamp(a, low, high), clamp(b, low, high)
	return geom.R(min(a.X, b.X), min(a.Y, b.Y), math.Abs(a.X-b.X)+size.X, math.Abs(a.Y-b.Y)+size.Y).Grow(spare)
}

// Ray returns the first body in any of the layers on the line from one point to
// another. It passes over bodies that it starts inside, such as the shooter.
func (x *Index) Ray(from, to geom.Vec, layers uint16) Hit {
	point, delta := geom.R(from.X, from.Y, 0, 0), to.Sub(from)
	if !finite(delta) {
		return Hit{Kind: Invalid, Point: from}
	}
	// The box around a long, slanting ray holds many bodies, so go a piece at a time.
	const pieces = 16
	hit := travelled(point, delta, 1)
	for start := 0.0; start < hit.Time; start += 1.0 / pieces {
		area := between(from.Add(delta.Scale(start)), from.Add(delta.Scale(start+1.0/pieces)), geom.Vec{})
		x.each(area, layers, func(other *body) {
			if time, side, met := meet(point, delta, other.box); met && time < hit.Time {
				hit = travelled(point, delta, time)
				hit.Kind, hit.ID, hit.Normal = Other, other.id, side
				hit.Point = against(point, hit.Point, other.box, side)
			}
		})
	}
	return hit
}
