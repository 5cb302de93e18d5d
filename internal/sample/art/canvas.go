// Package art draws the sample game's pictures from shapes and noise, so that
// the project owns all of its art.
package art

import (
	"image"
	"image/color"
	"math"
)

// ink is a colour with straight channels from 0 to 1.
type ink struct{ r, g, b, a float64 }

func rgb(hex uint32) ink {
	return ink{float64(hex>>16) / 255, float64(hex>>8&255) / 255, float64(hex&255) / 255, 1}
}

func (c ink) alpha(a float64) ink { return ink{c.r, c.g, c.b, a} }

func (c ink) toward(d ink, t float64) ink {
	return ink{mix(c.r, d.r, t), mix(c.g, d.g, t), mix(c.b, d.b, t), c.a}
}

// Shadows lean to violet and highlights to cream, as under a low sun.
func (c ink) shaded(t float64) ink {
	return c.toward(ink{c.r * 0.3, c.g * 0.22, 0.12 + c.b*0.25, 1}, t)
}
func (c ink) lit(t float64) ink { return c.toward(rgb(0xfffbd6), t) }

var (
	white = rgb(0xffffff)
	dark  = rgb(0x33222e)
)

// canvas is a picture being painted. Shapes are placed about its origin.
type canvas struct {
	w, h   int
	origin point
	// step is how many units of a shape one pixel covers.
	step float64
	pix  []ink
}

func newCanvas(w, h int, origin point) *canvas {
	return &canvas{w: w, h: h, origin: origin, step: 1, pix: make([]ink, w*h)}
}

// Foot is where a sprite of the world touches the ground, as a fraction of its size from the top left.
var Foot = struct{ X, Y float64 }{0.5, 0.875}

// standing returns a canvas whose origin is the sprite's foot.
func standing(w, h int) *canvas {
	return newCanvas(w, h, point{float64(w) * Foot.X, float64(h) * Foot.Y})
}

func centered(w, h int) *canvas { return newCanvas(w, h, point{float64(w) / 2, float64(h) / 2}) }

func (c *canvas) fill(s shape, paint ink) {
	c.fillRect(image.Rect(0, 0, c.w, c.h), s, paint)
}

// fillNear is fill for a small shape on a large canvas.
func (c *canvas) fillNear(at point, reach float64, s shape, paint ink) {
	x, y, r := int(at.x/c.step+c.origin.x), int(at.y/c.step+c.origin.y), int(reach/c.step)+2
	c.fillRect(image.Rect(x-r, y-r, x+r, y+r).Intersect(image.Rect(0, 0, c.w, c.h)), s.moved(at.x, at.y), paint)
}

func (c *canvas) fillRect(r image.Rectangle, s shape, paint ink) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			distance := s((float64(x)+0.5-c.origin.x)*c.step, (float64(y)+0.5-c.origin.y)*c.step) / c.step
			if a := paint.a * clamp(0.5-distance); a > 0 {
				under := &c.pix[y*c.w+x]
				total := a + under.a*(1-a)
				*under = under.toward(paint, a/total).alpha(total)
			}
		}
	}
}

// solid paints a rounded thing: outlined, lit from the upper left, and shaded depth pixels in.
func (c *canvas) solid(s shape, paint ink, depth float64) {
	c.fill(s.grown(1.2), paint.shaded(0.9))
	c.fill(s, paint)
	c.fill(s.without(s.moved(-0.6*depth, -depth)), paint.shaded(0.28))
	c.fill(s.without(s.moved(0.3*depth, 0.5*depth)), paint.lit(0.35))
}

// shadow paints the shade on the ground under the origin.
func (c *canvas) shadow(rx, ry float64) {
	c.fill(ellipse(0, 0, rx, ry).blurred(2.5), rgb(0x1c2a3a).alpha(0.26))
}

func (c *canvas) image() *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, c.w, c.h))
	to8 := func(v float64) uint8 { return uint8(math.Round(clamp(v) * 255)) }
	for i, p := range c.pix {
		if to8(p.a) > 0 {
			img.SetNRGBA(i%c.w, i/c.w, color.NRGBA{to8(p.r), to8(p.g), to8(p.b), to8(p.a)})
		}
	}
	return img
}
