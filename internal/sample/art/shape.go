package art

import "math"

// shape gives the distance from a point to its edge, negative inside. Distances
// make smooth edges, outlines and soft joins cheap.
type shape func(x, y float64) float64

type point struct{ x, y float64 }

func circle(cx, cy, r float64) shape {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - r }
}

func ellipse(cx, cy, rx, ry float64) shape {
	return func(x, y float64) float64 {
		x, y = x-cx, y-cy
		level, slope := math.Hypot(x/rx, y/ry), math.Hypot(x/(rx*rx), y/(ry*ry))
		if level < 0.01 {
			return -min(rx, ry)
		}
		return level * (level - 1) / slope
	}
}

// box is a rectangle about its centre, with rounded corners.
func box(cx, cy, w, h, radius float64) shape {
	return func(x, y float64) float64 {
		x, y = math.Abs(x-cx)-w/2+radius, math.Abs(y-cy)-h/2+radius
		return math.Hypot(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius
	}
}

// along returns how far along the segment from a to b the point nearest p is, from 0 to 1, and its distance.
func along(p, a, b point) (t, distance float64) {
	dx, dy := b.x-a.x, b.y-a.y
	t = clamp(((p.x-a.x)*dx + (p.y-a.y)*dy) / (dx*dx + dy*dy + 1e-9))
	return t, math.Hypot(p.x-a.x-t*dx, p.y-a.y-t*dy)
}

// limb is a line with round ends, whose radius goes from r0 to r1.
func limb(x0, y0, x1, y1, r0, r1 float64) shape {
	return func(x, y float64) float64 {
		t, distance := along(point{x, y}, point{x0, y0}, point{x1, y1})
		return distance - mix(r0, r1, t)
	}
}

func line(x0, y0, x1, y1, r float64) shape { return limb(x0, y0, x1, y1, r, r) }

func bezier(a, control, b point, t float64) point {
	return point{mix(mix(a.x, control.x, t), mix(control.x, b.x, t), t), mix(mix(a.y, control.y, t), mix(control.y, b.y, t), t)}
}

// stroke is a curve from a to b whose radius varies along it.
func stroke(a, control, b point, radius func(t float64) float64) shape {
	const steps = 12
	var parts []shape
	for i := range steps {
		t0, t1 := float64(i)/steps, float64(i+1)/steps
		p, q := bezier(a, control, b, t0), bezier(a, control, b, t1)
		parts = append(parts, limb(p.x, p.y, q.x, q.y, radius(t0), radius(t1)))
	}
	return union(parts...)
}

func even(r float64) func(float64) float64 { return func(float64) float64 { return r } }

func tapered(r0, r1 float64) func(float64) float64 {
	return func(t float64) float64 { return mix(r0, r1, t) }
}

func leafy(r float64) func(float64) float64 {
	return func(t float64) float64 { return 0.4 + r*math.Sin(math.Pi*math.Pow(t, 0.85)) }
}

// polygon takes its corners as x, y, x, y and so on.
func polygon(xy ...float64) shape {
	return func(x, y float64) float64 {
		nearest, sign := math.Inf(1), 1.0
		for i := 0; i < len(xy); i += 2 {
			a, b := point{xy[i], xy[i+1]}, point{xy[(i+2)%len(xy)], xy[(i+3)%len(xy)]}
			_, distance := along(point{x, y}, a, b)
			nearest = min(nearest, distance)
			if a.y > y != (b.y > y) && x < a.x+(y-a.y)*(b.x-a.x)/(b.y-a.y) {
				sign = -sign
			}
		}
		return sign * nearest
	}
}

func union(parts ...shape) shape {
	return func(x, y float64) float64 {
		d := math.Inf(1)
		for _, part := range parts {
			d = min(d, part(x, y))
		}
		return d
	}
}

func (s shape) within(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), other(x, y)) }
}

func (s shape) without(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), -other(x, y)) }
}

func (s shape) grown(by float64) shape { return func(x, y float64) float64 { return s(x, y) - by } }

func (s shape) moved(dx, dy float64) shape {
	return func(x, y float64) float64 { return s(x-dx, y-dy) }
}

// turned turns the shape clockwise about the origin.
func (s shape) turned(radians float64) shape {
	sin, cos := math.Sincos(radians)
	return func(x, y float64) float64 { return s(x*cos+y*sin, y*cos-x*sin) }
}

// paired adds the shape's mirror image across x = 0. The shape lies on the right.
func (s shape) paired() shape { return func(x, y float64) float64 { return s(math.Abs(x), y) } }

// blurred widens the edge from one pixel to width pixels.
func (s shape) blurred(width float64) shape {
	return func(x, y float64) float64 { return s(x, y) / width }
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }
func clamp(v float64) float64     { return min(max(v, 0), 1) }
