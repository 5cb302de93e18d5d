package geom

import "math"

// Affine is a 2D transform: x' = A·x + C·y + TX and y' = B·x + D·y + TY.
// Its zero value maps everything to the origin; start from [Identity].
//
// Products are rounded before they are added, so that results are the same on
// processors that fuse the two operations.
type Affine struct{ A, B, C, D, TX, TY float64 }

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{A: 1, D: 1} }

// Translate returns the transform that moves by v.
func Translate(v Vec) Affine { return Affine{A: 1, D: 1, TX: v.X, TY: v.Y} }

// Scale returns the transform that scales about the origin.
func Scale(v Vec) Affine { return Affine{A: v.X, D: v.Y} }

// Place returns the transform that scales, then turns clockwise, then moves to position.
func Place(position Vec, radians float64, scale Vec) Affine {
	sin, cos := 0.0, 1.0
	if radians != 0 {
		sin, cos = math.Sincos(radians)
	}
	return Affine{cos * scale.X, sin * scale.X, -sin * scale.Y, cos * scale.Y, position.X, position.Y}
}

// Then returns the transform that applies m and then n.
func (m Affine) Then(n Affine) Affine {
	x, y, t := n.ApplyLinear(Vec{m.A, m.B}), n.ApplyLinear(Vec{m.C, m.D}), n.Apply(Vec{m.TX, m.TY})
	return Affine{x.X, x.Y, y.X, y.Y, t.X, t.Y}
}

// Apply transforms a point.
func (m Affine) Apply(p Vec) Vec {
	return Vec{float64(m.A*p.X) + float64(m.C*p.Y) + m.TX, float64(m.B*p.X) + float64(m.D*p.Y) + m.TY}
}

// ApplyLinear transforms a displacement, which the translation does not affect.
func (m Affine) ApplyLinear(v Vec) Vec {
	return Vec{float64(m.A*v.X) + float64(m.C*v.Y), float64(m.B*v.X) + float64(m.D*v.Y)}
}

// Bounds returns the smallest upright rectangle that holds r once transformed.
func (m Affine) Bounds(r Rect) Rect {
	origin, across, down := m.Apply(r.Min()), m.ApplyLinear(Vec{X: r.W}), m.ApplyLinear(Vec{Y: r.H})
	return Rect{
		origin.X + min(across.X, 0) + min(down.X, 0), origin.Y + min(across.Y, 0) + min(down.Y, 0),
		math.Abs(across.X) + math.Abs(down.X), math.Abs(across.Y) + math.Abs(down.Y),
	}
}

// Invert returns the transform that undoes m, and false if m flattens the plane.
func (m Affine) Invert() (Affine, bool) {
	det := float64(m.A*m.D) - float64(m.B*m.C)
	if det == 0 || math.IsNaN(det) || math.IsInf(det, 0) {
		return Affine{}, false
	}
	inverse := Affine{A: m.D / det, B: -m.B / det, C: -m.C / det, D: m.A / det}
	t := inverse.ApplyLinear(Vec{-m.TX, -m.TY})
	inverse.TX, inverse.TY = t.X, t.Y
	return inverse, true
}
