package render

import "github.com/copra-kit/copra/geom"

// Camera says which part of the world a target shows. The zero value shows
// world coordinates as target pixels, which suits a status line or a menu.
type Camera struct {
	// Center is the world point in the middle of the view.
	Center geom.Vec
	// Size is the view's size in target pixels. Zero puts Center at the target's
	// top-left corner and leaves the view without bounds.
	Size geom.Vec
	// Zoom is target pixels per world pixel. Zero means 1.
	Zoom float64
	// Rotation turns the camera clockwise, in radians, so the world turns the other way.
	Rotation float64
}

// Transform returns the transform from the world to the target.
func (c Camera) Transform() geom.Affine {
	zoom := c.zoom()
	m := geom.Place(geom.Vec{}, -c.Rotation, geom.V(zoom, zoom))
	center := m.ApplyLinear(c.Center)
	m.TX, m.TY = c.Size.X/2-center.X, c.Size.Y/2-center.Y
	return m
}

// ToWorld returns the world point that a point of the target shows.
func (c Camera) ToWorld(p geom.Vec) geom.Vec { return c.inverse().Apply(p) }

// View returns the smallest upright rectangle of the world that holds all that
// the camera sees, and false if the camera has no Size.
func (c Camera) View() (geom.Rect, bool) {
	target := geom.Rect{W: c.Size.X, H: c.Size.Y}
	return c.inverse().Bounds(target), !target.Empty()
}

func (c Camera) inverse() geom.Affine {
	scale := 1 / c.zoom()
	return geom.Translate(c.Size.Scale(-0.5)).Then(geom.Place(c.Center, c.Rotation, geom.V(scale, scale)))
}

func (c Camera) zoom() float64 {
	if c.Zoom == 0 {
		return 1
	}
	return c.Zoom
}
