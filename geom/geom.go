// Package geom holds the points, rectangles and transforms that Copra's
// packages share, and cocos's way of writing them as text.
//
//	r, err := geom.ParseRect("{{2,868},{110,102}}")
//	m := geom.Place(geom.V(100, 50), math.Pi/2, geom.V(2, 2))
//	corner := m.Apply(r.Max())
//
// At run time y points down, lengths are pixels and angles are radians, clockwise.
package geom

import "math"

// Vec is a point, a displacement or a size.
type Vec struct{ X, Y float64 }

// V is shorthand for Vec{x, y}.
func V(x, y float64) Vec { return Vec{x, y} }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v - w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Scale returns v times k.
func (v Vec) Scale(k float64) Vec { return Vec{float64(v.X * k), float64(v.Y * k)} }

// Mul multiplies v by w, axis by axis.
func (v Vec) Mul(w Vec) Vec { return Vec{float64(v.X * w.X), float64(v.Y * w.Y)} }

// Len returns the length of v.
func (v Vec) Len() float64 { return math.Sqrt(float64(v.X*v.X) + float64(v.Y*v.Y)) }

// Unit returns v scaled to length 1, or zero if v is zero.
func (v Vec) Unit() Vec {
	length := v.Len()
	if length == 0 {
		return Vec{}
	}
	return Vec{v.X / length, v.Y / length}
}

// Rect is a half-open rectangle: it holds its top and left edges only.
type Rect struct{ X, Y, W, H float64 }

// R is shorthand for Rect{x, y, w, h}.
func R(x, y, w, h float64) Rect { return Rect{x, y, w, h} }

// Min returns the top-left corner.
func (r Rect) Min() Vec { return Vec{r.X, r.Y} }

// Max returns the bottom-right corner.
func (r Rect) Max() Vec { return Vec{r.X + r.W, r.Y + r.H} }

// Size returns the width and height.
func (r Rect) Size() Vec { return Vec{r.W, r.H} }

// Center returns the middle of r.
func (r Rect) Center() Vec { return Vec{r.X + r.W/2, r.Y + r.H/2} }

// Empty reports whether r has no area.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Add returns r moved by v.
func (r Rect) Add(v Vec) Rect { return Rect{r.X + v.X, r.Y + v.Y, r.W, r.H} }

// Grow returns r with a margin on every side. A negative margin shrinks it.
func (r Rect) Grow(margin float64) Rect {
	return Rect{r.X - margin, r.Y - margin, r.W + 2*margin, r.H + 2*margin}
}

// Contains reports whether p is in r.
func (r Rect) Contains(p Vec) bool {
	return p.X >= r.X && p.X < r.X+r.W && p.Y >= r.Y && p.Y < r.Y+r.H
}

// Overlaps reports whether r and s share any area. Touching is not overlapping.
func (r Rect) Overlaps(s Rect) bool {
	return r.X < s.X+s.W && s.X < r.X+r.W && r.Y < s.Y+s.H && s.Y < r.Y+r.H && !r.Empty() && !s.Empty()
}

// Union returns the smallest rectangle that holds r and s. An empty one is left out.
func (r Rect) Union(s Rect) Rect {
	if r.Empty() {
		return s
	}
	if s.Empty() {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.X+r.W, s.X+s.W) - x, max(r.Y+r.H, s.Y+s.H) - y}
}
