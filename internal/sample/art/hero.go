package art

import (
	"fmt"
	"image"
	"math"
)

var (
	skin      = rgb(0xf6c39a)
	hair      = rgb(0x7a4630)
	straw     = rgb(0xf2cf6b)
	coral     = rgb(0xe8604c)
	shirt     = rgb(0xfaf3e3)
	denim     = rgb(0x3f7fb5)
	timber    = rgb(0xa9703f)
	steel     = rgb(0xc3ced8)
	canvasBag = rgb(0x7f9a4e)
)

// The frames in each of the hero's moves.
const (
	WalkFrames = 8
	IdleFrames = 4
	ChopFrames = 5
)

// Facings are the ways that the hero is drawn. "side" faces right.
var Facings = []string{"down", "up", "side"}

// pose is one moment of a move.
type pose struct {
	facing string
	stride float64 // -1 to 1: how far the near leg is forward
	lift   float64 // -1 to 1: which foot is off the ground
	bob    float64 // pixels that the body sinks
	blink  bool
	armed  bool
	swing  float64 // the axe arm's angle from straight up, in radians
}

// Hero returns the castaway's frames, named like "walk_down_01.png".
func Hero() map[string]*image.NRGBA {
	frames := map[string]*image.NRGBA{}
	for _, facing := range Facings {
		add := func(move string, i int, p pose) {
			p.facing = facing
			frames[fmt.Sprintf("%s_%s_%02d.png", move, facing, i+1)] = drawHero(p)
		}
		for i := range WalkFrames {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / WalkFrames)
			add("walk", i, pose{stride: sin, lift: cos, bob: 2*math.Abs(sin) - 1.2})
		}
		for i := range IdleFrames {
			add("idle", i, pose{bob: []float64{0, 0.6, 1.2, 0.6}[i], blink: i == 3})
		}
		for i := range ChopFrames {
			add("chop", i, pose{armed: true, swing: []float64{0.5, -0.35, 0.8, 1.9, 1.5}[i], bob: []float64{0, -1.5, 0, 2, 1}[i], stride: 0.4})
		}
	}
	return frames
}

func drawHero(p pose) *image.NRGBA {
	c := standing(96, 96)
	c.shadow(15, 5.5)
	if p.facing == "side" {
		heroFromSide(c, p)
	} else {
		heroFaceOn(c, p)
	}
	return c.image()
}

func heroFaceOn(c *canvas, p pose) {
	back := p.facing == "up"
	for _, side := range []float64{-1, 1} {
		footY := -2.5 + 2.2*side*p.stride - 2*max(0, side*p.lift)
		c.solid(line(4.6*side, -13, 4.8*side, footY-1, 2.6), skin, 1.5)
		c.solid(ellipse(5*side, footY, 4, 2.8), hair, 1.2)
	}
	c.origin.y += p.bob
	axeArm := func() { heroAxe(c, point{9, -28}, p.swing*1.5) }
	if p.armed && back {
		heroAxe(c, point{9, -28}, 0.9-p.swing*0.55)
	}
	c.solid(box(0, -14.5, 17.5, 9, 3).without(line(0, -11.5, 0, -8, 0.8)), denim, 2)
	for _, side := range []float64{-1, 1} {
		if side < 0 || !p.armed {
			heroArm(c, point{9 * side, -28}, point{12.5 * side, -18 - 2.6*side*p.stride})
		}
	}
	heroShirt(c, box(0, -24.5, 18, 16, 5))
	if back {
		c.solid(box(0, -24, 14.5, 14, 4), canvasBag, 2)
		c.solid(box(0, -27.5, 14.5, 6.5, 3), canvasBag.lit(0.15), 1)
		c.fill(circle(0, -24.5, 1.5), straw)
	} else {
		c.fill(line(6, -31, 6.5, -20, 1.2).paired(), canvasBag.shaded(0.25))
	}
	head := ellipse(0, -42, 13, 11.8)
	c.solid(union(head, circle(12.6, -40.5, 2.6).paired()), skin, 2)
	if back {
		c.solid(head.within(box(0, -46, 30, 25, 6)), hair, 2.5)
	} else {
		c.fill(union(ellipse(-6, -49.5, 8, 5), ellipse(6.5, -50, 7, 4.5), ellipse(12.5, -46, 2.6, 5).paired()).within(head.grown(0.8)), hair)
		heroEye(c, -5.2, p.blink)
		heroEye(c, 5.2, p.blink)
		c.fill(ellipse(8.6, -36.8, 2.5, 1.5).paired(), coral.alpha(0.45))
		c.fill(stroke(point{-2.2, -35.8}, point{0, -33.6}, point{2.2, -35.8}, even(0.65)), dark)
	}
	heroHat(c, 0)
	if p.armed && !back {
		axeArm()
	}
}

func heroFromSide(c *canvas, p pose) {
	if !p.armed {
		heroArm(c, point{0, -28 + p.bob}, point{9 * p.stride, -18.5 + p.bob})
	}
	for _, side := range []float64{-1, 1} {
		foot := point{8 * side * p.stride, -2.5 - 3.2*max(0, side*p.lift)}
		far := 0.12 * (1 - side)
		c.solid(line(0, -13, foot.x, foot.y-1, 2.7), skin.shaded(far), 1.5)
		c.solid(ellipse(foot.x+1.6, foot.y, 4.8, 2.7), hair.shaded(far), 1.2)
	}
	c.origin.y += p.bob
	c.solid(box(-9, -24, 9, 14, 3.5), canvasBag, 2)
	c.solid(box(0, -14.5, 13, 9, 3), denim, 2)
	heroShirt(c, box(0, -24.5, 14, 16, 5))
	head := ellipse(1, -42, 12.4, 11.8)
	c.solid(union(head, circle(13.2, -39, 1.8)), skin, 2)
	c.fill(union(ellipse(-8, -43, 7.5, 10), ellipse(3, -50.5, 11, 5)).within(head.grown(0.8)), hair)
	c.fill(circle(-1.2, -40, 2.6), skin.shaded(0.12))
	heroEye(c, 7.8, p.blink)
	c.fill(ellipse(4.8, -36.4, 2.5, 1.5), coral.alpha(0.45))
	c.fill(stroke(point{8.2, -35.2}, point{9.4, -34.2}, point{10.6, -34.9}, even(0.6)), dark)
	heroHat(c, 1)
	if p.armed {
		heroAxe(c, point{1, -28}, p.swing)
	} else {
		heroArm(c, point{0, -28}, point{-8 * p.stride, -18.5})
	}
}

func heroShirt(c *canvas, body shape) {
	c.solid(body, shirt, 2.5)
	c.fill(union(box(0, -27, 30, 2.6, 0), box(0, -21.4, 30, 2.6, 0)).within(body), coral)
}

func heroArm(c *canvas, shoulder, hand point) {
	c.solid(limb(shoulder.x, shoulder.y, hand.x, hand.y, 2.3, 2.8), skin, 1.5)
	c.solid(line(shoulder.x, shoulder.y, mix(shoulder.x, hand.x, 0.25), mix(shoulder.y, hand.y, 0.25), 3.1), shirt, 1.2)
}

func heroEye(c *canvas, x float64, blink bool) {
	if blink {
		c.fill(line(x-1.8, -40, x+1.8, -40, 0.7), dark)
		return
	}
	c.fill(ellipse(x, -40.4, 1.8, 2.6), dark)
	c.fill(circle(x-0.5, -41.4, 0.75), white)
}

func heroHat(c *canvas, x float64) {
	c.solid(ellipse(x, -52.5, 20, 6), straw, 2)
	crown := ellipse(x, -56, 11, 9.5).within(ellipse(x, -62, 17, 11))
	c.solid(crown, straw, 2.5)
	c.fill(crown.without(ellipse(x, -65.5, 17, 11)), coral)
}

func heroAxe(c *canvas, shoulder point, swing float64) {
	held := func(s shape) shape { return s.turned(swing).moved(shoulder.x, shoulder.y) }
	c.solid(held(line(0, -8, 0, -29, 1.6)), timber, 1)
	c.solid(held(polygon(-2.5, -28, 2, -28, 9, -31, 9.5, -20.5, 2, -23, -2.5, -23).grown(0.5)), steel, 1.5)
	sin, cos := math.Sincos(swing)
	heroArm(c, shoulder, point{shoulder.x + 11*sin, shoulder.y - 11*cos})
}
