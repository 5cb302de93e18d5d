package art

import (
	"image"
	"math"
	"math/rand/v2"
)

// openSea is the colour of open water, which no image covers.
const openSea = 0x2a8fb8

var (
	sand    = rgb(0xf2dda4)
	meadow  = rgb(0x8fcb62)
	lagoon  = rgb(0x5fd0cf)
	seaFoam = rgb(0xeefcf5)
)

// Blob is an irregular patch of ground about the origin. Each of its layers is
// an image of Size in the world, so layers placed at one point line up.
type Blob struct {
	Size image.Point
	seed uint64
	edge shape
}

// NewBlob returns a blob that leaves margin pixels around it for its shore.
func NewBlob(seed uint64, size image.Point, margin float64) *Blob {
	rx, ry := float64(size.X)/2-margin, float64(size.Y)/2-margin
	bay := min(rx, ry) * 0.2
	oval := ellipse(0, 0, rx-bay, ry-bay)
	return &Blob{Size: size, seed: seed, edge: func(x, y float64) float64 {
		return oval(x, y) + bay*noise(seed, x/bay/2.6, y/bay/2.6) + bay*0.22*noise(seed+1, x/bay/0.9, y/bay/0.9)
	}}
}

// Distance returns how far a point is outside the blob's edge; it is negative inside.
func (b *Blob) Distance(x, y float64) float64 { return b.edge(x, y) }

// noise is smooth and lies between -1 and 1, with features about one unit across.
func noise(seed uint64, x, y float64) float64 {
	// Turning the lattice hides its rows.
	x, y = 0.8*x+0.6*y, 0.8*y-0.6*x
	left, top := math.Floor(x), math.Floor(y)
	corner := func(dx, dy float64) float64 {
		h := (uint64(int64(left+dx))*0x9e3779b97f4a7c15 ^ uint64(int64(top+dy))*0xc2b2ae3d27d4eb4f) + seed*0x165667b19e3779f9
		h = (h ^ h>>32) * 0xd6e8feb86659fd93
		return float64((h^h>>32)&0xffff)/0x8000 - 1
	}
	ease := func(t float64) float64 { return t * t * (3 - 2*t) }
	u, v := ease(x-left), ease(y-top)
	return mix(mix(corner(0, 0), corner(1, 0), u), mix(corner(0, 1), corner(1, 1), u), v)
}

// canvas returns one on which a pixel covers step pixels of the world.
func (b *Blob) canvas(step int) *canvas {
	c := centered(b.Size.X/step, b.Size.Y/step)
	c.step = float64(step)
	return c
}

// rippled is the blob's edge, moved out by so much and made wavy.
func (b *Blob) rippled(by, height, length float64) shape {
	return func(x, y float64) float64 {
		return b.edge(x, y) - by + height*noise(b.seed+uint64(length), x/length, y/length)
	}
}

// patches are soft-cornered areas that cover the part of the ground where noise is above level.
func (b *Blob) patches(length, level float64) shape {
	return func(x, y float64) float64 {
		return (level - noise(b.seed+uint64(length), x/length, y/length*1.5)) * length * 0.6
	}
}

// scatter paints about one mark for each area square pixels inside a shape.
func (b *Blob) scatter(c *canvas, inside shape, area int, mark shape, paint ink) {
	random := rand.New(rand.NewPCG(b.seed, uint64(area)))
	for range b.Size.X * b.Size.Y / area {
		at := point{float64(random.IntN(b.Size.X) - b.Size.X/2), float64(random.IntN(b.Size.Y) - b.Size.Y/2)}
		if inside(at.x, at.y) < -14 {
			c.fillNear(at, 12, mark, paint)
		}
	}
}

var tuft = union(limb(0, 0, 0, -7, 1.2, 0.4), limb(2.5, 0, 5.5, -5, 1.1, 0.4).paired())

// Shallows is the pale water around a beach, small and meant to be stretched.
func (b *Blob) Shallows() *image.NRGBA {
	c := b.canvas(8)
	c.fill(b.rippled(85, 14, 110).blurred(15), lagoon)
	return c.image()
}

// Surf is the foam and wet sand at a beach's edge.
func (b *Blob) Surf() *image.NRGBA {
	c := b.canvas(2)
	wave := b.rippled(44, 7, 50)
	c.fill(wave.without(wave.grown(-3.5)).without(b.patches(70, 0)), seaFoam.alpha(0.7))
	c.fill(b.rippled(29, 6, 42), lagoon.lit(0.35))
	c.fill(b.rippled(19, 5, 26), seaFoam)
	c.fill(b.rippled(11, 3, 34), sand.shaded(0.13))
	return c.image()
}

// Sand is a beach.
func (b *Blob) Sand() *image.NRGBA {
	c := b.canvas(1)
	c.fill(b.edge, sand)
	b.scatter(c, b.edge, 4200, union(circle(0, 0, 1.2), circle(6, 3, 0.9), circle(-3, 5, 0.8)), sand.shaded(0.17))
	b.scatter(c, b.edge, 15000, stroke(point{-9, 1}, point{0, -3}, point{9, 1}, leafy(0.6)), sand.shaded(0.1))
	return c.image()
}

// GrassInset is how far inside a beach's edge its grass begins.
const GrassInset = 95

// Grass is the meadow inside a beach.
func (b *Blob) Grass() *image.NRGBA {
	c, edge := b.canvas(1), b.rippled(-GrassInset, 7, 24)
	c.fill(edge.moved(0, 5), meadow.shaded(0.3))
	c.fill(edge, meadow)
	c.fill(b.patches(130, 0.3).within(edge.grown(-16)), meadow.lit(0.12))
	b.scatter(c, edge, 5200, tuft, meadow.shaded(0.2))
	b.scatter(c, edge, 24000, union(circle(0, 0, 1.8), circle(7, 4, 1.4)), shirt)
	return c.image()
}

// Woods is the darker ground under trees.
func (b *Blob) Woods() *image.NRGBA { return b.undergrowth(rgb(0x69b257), rgb(0x5ea651)) }

// Marsh is wet ground with pools.
func (b *Blob) Marsh() *image.NRGBA { return b.undergrowth(rgb(0x7c9c55), rgb(0x5c9487)) }

func (b *Blob) undergrowth(ground, patch ink) *image.NRGBA {
	c, edge := b.canvas(1), b.rippled(0, 6, 20)
	c.fill(edge, ground)
	c.fill(b.patches(64, 0.25).within(edge.grown(-18)), patch)
	b.scatter(c, edge, 3000, tuft, ground.shaded(0.25))
	return c.image()
}

// Pond is fresh water with lily pads.
func (b *Blob) Pond() *image.NRGBA {
	c := b.canvas(1)
	c.fill(b.edge.grown(7), meadow.shaded(0.35))
	c.fill(b.edge.grown(3), timber.shaded(0.15))
	water := b.edge.grown(3).within(b.edge.grown(3).moved(0, 9))
	c.fill(water, lagoon.lit(0.3))
	c.fill(water.grown(-4), lagoon)
	c.fill(b.rippled(-36, 6, 40), lagoon.toward(rgb(openSea), 0.45))
	b.scatter(c, water, 5000, line(-7, 0, 7, 0, 1), seaFoam.alpha(0.7))
	b.scatter(c, water, 11000, ellipse(0, 0, 10, 6.5).without(limb(0, 0, 10, -5, 0.3, 3)), leaf)
	return c.image()
}
