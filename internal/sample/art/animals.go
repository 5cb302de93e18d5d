package art

import (
	"fmt"
	"image"
	"math"
)

// The frames in each animal's move.
const (
	CrabFrames   = 4
	RabbitFrames = 6
)

// Animals returns the crab's and the rabbit's frames, named like "crab_01.png". They face right.
func Animals() map[string]*image.NRGBA {
	frames := map[string]*image.NRGBA{}
	for i := range CrabFrames {
		frames[fmt.Sprintf("crab_%02d.png", i+1)] = crab(2 * math.Pi * float64(i) / CrabFrames)
	}
	for i := range RabbitFrames {
		frames[fmt.Sprintf("rabbit_%02d.png", i+1)] = rabbit(float64(i) / RabbitFrames)
	}
	return frames
}

func crab(phase float64) *image.NRGBA {
	c, shell := standing(56, 48), rgb(0xf0674a)
	c.shadow(15, 4)
	for _, side := range []float64{-1, 1} {
		for leg := range 3 {
			n := float64(leg)
			step := math.Sin(phase + n*2.1 + side)
			tip := point{side*(17-3*n) + 1.6*step, -3 + 1.6*n - 1.4*max(0, step)}
			c.solid(stroke(point{side * 7, -8 + n}, point{tip.x, -10 + 2*n}, tip, tapered(1.4, 0.8)), shell.shaded(0.15), 0.6)
		}
		claw := point{side * 15, -19 + 1.5*side*math.Sin(phase)}
		c.solid(stroke(point{side * 8, -10}, point{side * 15, -11}, claw, even(1.5)), shell, 0.8)
		c.solid(ellipse(claw.x, claw.y, 4.4, 5).without(limb(claw.x, claw.y, claw.x-side*2, claw.y-6, 1, 2.4)), shell, 1.6)
		c.solid(line(side*4, -14, side*4.4, -19, 1), shell, 0.5)
	}
	c.solid(ellipse(0, -9.5, 11.5, 7.2), shell, 2.6)
	c.solid(circle(4.4, -20, 2.7).paired(), white, 0.6)
	c.fill(union(circle(-3.8, -20, 1.4), circle(5, -20, 1.4)), dark)
	c.fill(stroke(point{-2.6, -9.5}, point{0, -7}, point{2.6, -9.5}, even(0.6)), dark)
	return c.image()
}

func rabbit(t float64) *image.NRGBA {
	c, fur := standing(56, 64), rgb(0xf3e9dc)
	height := math.Sin(math.Pi * t)
	c.shadow(12-3*height, 4-height)
	pitch := -0.4 * math.Sin(2*math.Pi*t)
	posed := func(s shape) shape { return s.turned(pitch).moved(0, -9-10*height) }
	c.solid(posed(circle(-11.5, -1, 3.8)), white, 1.2)
	c.solid(posed(stroke(point{9, -11}, point{10 - 2*height, -18}, point{9 - 7*height, -25 + 2*height}, leafy(2.4))), fur.shaded(0.15), 1)
	c.solid(posed(line(6, 3, 7.5+3*height, 7, 2.1)), fur, 1)
	c.solid(posed(union(ellipse(-1, 0, 10+height, 7.6-height), ellipse(8.5, -6.5, 7, 6))), fur, 2.4)
	c.solid(posed(line(-6-2*height, 6, -1-11*height, 7.2+2*height, 2.3)), fur, 1)
	ear := func(width float64) shape {
		return posed(stroke(point{6, -11}, point{4.5 - 2*height, -18}, point{2 - 7*height, -24 + 4*height}, leafy(width)))
	}
	c.solid(ear(2.7), fur, 1)
	c.fill(ear(0.9), rgb(0xf2a6a0))
	c.fill(posed(ellipse(10.5, -7.4, 1.3, 1.7)), dark)
	c.fill(posed(circle(15, -5.4, 1.3)), rgb(0xe9857f))
	return c.image()
}
