package art

import (
	"image"
	"math"
	"math/rand/v2"
)

var (
	leaf  = rgb(0x4fae4f)
	stone = rgb(0x9ba5b0)
	berry = rgb(0xe6405f)
	husk  = rgb(0x86552f)
	sawn  = rgb(0xedc88c)
)

// Props returns what stands on the island.
func Props() map[string]*image.NRGBA {
	return map[string]*image.NRGBA{
		"palm_01.png": palm(18), "palm_02.png": palm(-14), "tree_01.png": tree(1, leaf), "tree_02.png": tree(5, rgb(0x3d9a5c)),
		"stump.png": stump(), "bush.png": bush(false), "bush_berries.png": bush(true), "rock.png": rock(),
		"fern.png": fern(), "flowers.png": flowers(), "reeds.png": reeds(), "starfish.png": starfish(),
		"campfire.png": campfire(), "tent.png": tent(),
	}
}

func palm(lean float64) *image.NRGBA {
	c := standing(176, 208)
	c.shadow(34, 11)
	root, bend, top := point{0, -4}, point{-lean * 0.5, -65}, point{lean, -122}
	for i := range 9 {
		t := float64(i) / 9
		from, to := bezier(root, bend, top, t), bezier(root, bend, top, t+1.0/9)
		c.solid(limb(from.x, from.y, to.x, to.y+2, mix(7.5, 4.5, t), mix(8.5, 5.8, t)), timber.lit(0.12*float64(i%2)), 3)
	}
	frond := func(dx, dy, rise float64, paint ink) {
		control, tip := point{top.x + dx*0.55, top.y + dy*0.3 - rise}, point{top.x + dx, top.y + dy}
		blade := stroke(top, control, tip, leafy(9))
		for _, t := range []float64{0.42, 0.6, 0.76} {
			at := bezier(top, control, tip, t)
			blade = blade.without(limb(at.x, at.y+3, at.x+dx*0.1, at.y+12, 0.6, 2.6))
		}
		c.solid(blade, paint, 3.5)
		c.fill(stroke(top, control, tip, tapered(1, 0.3)), paint.lit(0.45))
	}
	for _, side := range []float64{-1, 1} {
		frond(side*30, -44, 22, leaf.shaded(0.22))
		frond(side*50, 36, 22, leaf.shaded(0.3))
		frond(side*58, -18, 28, leaf.shaded(0.08))
	}
	for _, nut := range []point{{-7, 10}, {7, 11}, {0, 17}} {
		c.solid(circle(top.x+nut.x, top.y+nut.y, 6.2), husk, 2.4)
	}
	frond(-63, 12, 28, leaf.lit(0.1))
	frond(63, 15, 28, leaf.lit(0.05))
	return c.image()
}

// foliage paints clumps of leaves, each given as x, y and radius, back to front.
func foliage(c *canvas, seed uint64, paint ink, clumps ...[3]float64) {
	random := rand.New(rand.NewPCG(seed, 1))
	shapes := make([]shape, len(clumps))
	for i, k := range clumps {
		parts := []shape{circle(k[0], k[1], k[2]*0.85)}
		for angle := random.Float64(); angle < 2*math.Pi; angle += 0.62 + 0.25*random.Float64() {
			parts = append(parts, circle(k[0]+k[2]*0.74*math.Cos(angle), k[1]+k[2]*0.68*math.Sin(angle), k[2]*(0.3+0.08*random.Float64())))
		}
		shapes[i] = union(parts...)
	}
	c.fill(union(shapes...).grown(1.3), paint.shaded(0.9))
	for i, k := range clumps {
		tone := paint.shaded(0.3 * (1 - float64(i+1)/float64(len(clumps))))
		c.fill(shapes[i], tone.shaded(0.25))
		c.fill(shapes[i].within(shapes[i].moved(-k[2]*0.12, -k[2]*0.26)), tone)
		c.fill(shapes[i].grown(-k[2]*0.42).moved(-k[2]*0.2, -k[2]*0.32), tone.lit(0.2))
	}
}

func trunk(top float64) shape {
	return union(limb(0, -7, 0, top, 9.5, 7.5), limb(3, -9, 13, -1, 6, 2.4).paired(), limb(0, -8, 1, 1, 6, 3))
}

func tree(seed uint64, paint ink) *image.NRGBA {
	c := standing(144, 176)
	c.shadow(44, 14)
	c.solid(trunk(-55), timber.shaded(0.12), 4)
	c.fill(union(line(-2, -12, -3, -24, 0.7), line(3, -22, 3, -34, 0.7)), timber.shaded(0.6))
	foliage(c, seed, paint, [3]float64{30, -66, 28}, [3]float64{-31, -67, 28}, [3]float64{0, -62, 25},
		[3]float64{22, -98, 29}, [3]float64{-23, -96, 28}, [3]float64{-2, -113, 27}, [3]float64{-4, -86, 24})
	return c.image()
}

func stump() *image.NRGBA {
	c := standing(48, 48)
	c.shadow(17, 5)
	c.solid(trunk(-9), timber.shaded(0.12), 3)
	c.solid(ellipse(0, -14, 8.8, 4.8), sawn, 0.8)
	c.fill(ellipse(0, -14, 5, 2.6).without(ellipse(0, -14, 3.8, 1.6)), timber)
	return c.image()
}

func berries(c *canvas, radius float64, places ...point) {
	for _, p := range places {
		c.solid(circle(p.x, p.y, radius), berry, radius*0.4)
		c.fill(circle(p.x-radius*0.3, p.y-radius*0.35, radius*0.27), white.alpha(0.85))
	}
}

func bush(ripe bool) *image.NRGBA {
	c := standing(72, 64)
	c.shadow(27, 7)
	foliage(c, 3, rgb(0x45a365), [3]float64{14, -13, 14}, [3]float64{-14, -13, 14}, [3]float64{1, -27, 16}, [3]float64{-1, -12, 13})
	if ripe {
		berries(c, 3, point{-17, -15}, point{-7, -29}, point{8, -32}, point{17, -16}, point{3, -18}, point{-6, -8})
	}
	return c.image()
}

func rock() *image.NRGBA {
	c := standing(72, 64)
	c.shadow(28, 7)
	c.solid(polygon(-21, -3, -18, -22, -6, -33, 10, -30, 19, -16, 19, -2, 0, 1).grown(2.5), stone, 6)
	c.fill(polygon(-16, -22, -6, -31, 8, -28, 5, -20, -7, -17).grown(1), stone.lit(0.4))
	c.fill(union(line(5, -17, 8, -9, 0.7), line(8, -9, 4, -4, 0.6)), stone.shaded(0.65))
	c.solid(polygon(15, 1, 17, -8, 24, -9, 28, 0).grown(2), stone, 3)
	return c.image()
}

func fern() *image.NRGBA {
	c := standing(56, 40)
	for i, dx := range []float64{-20, 20, -12, 12, 1} {
		c.solid(stroke(point{dx * 0.1, 0}, point{dx * 0.3, -19}, point{dx, -26 + math.Abs(dx)*0.75}, leafy(2.8)), leaf.lit(0.05*float64(i)), 1.2)
	}
	return c.image()
}

func flowers() *image.NRGBA {
	c := standing(48, 40)
	for i, p := range []point{{-10, -13}, {10, -15}, {0, -22}} {
		c.fill(stroke(point{p.x * 0.4, 0}, point{p.x * 0.5, -8}, p, even(0.9)), leaf.shaded(0.4))
		var petals []shape
		for k := range 5 {
			petals = append(petals, circle(0, -3.1, 2.3).turned(float64(k)*2*math.Pi/5).moved(p.x, p.y))
		}
		c.solid(union(petals...), []ink{white, rgb(0xffd35c), rgb(0xff9db8)}[i], 0.8)
		c.fill(circle(p.x, p.y, 1.7), rgb(0xf08a2c))
	}
	return c.image()
}

func reeds() *image.NRGBA {
	c := standing(48, 64)
	for _, tip := range []point{{-16, -24}, {16, -27}, {-9, -38}, {8, -44}, {-1, -28}} {
		c.solid(stroke(point{tip.x * 0.3, 0}, point{tip.x * 0.35, tip.y * 0.7}, tip, tapered(1.6, 0.3)), rgb(0x86ad4a), 0.8)
		if tip.y < -30 {
			c.solid(line(tip.x*0.68, tip.y+9, tip.x, tip.y, 2.3), husk, 1.2)
		}
	}
	return c.image()
}

func starfish() *image.NRGBA {
	c := standing(32, 32)
	var arms []shape
	for k := range 5 {
		arms = append(arms, limb(0, 0, 0, -7.5, 3.4, 1.4).turned(0.3+float64(k)*2*math.Pi/5).moved(0, -8))
	}
	c.solid(union(arms...), rgb(0xff9a62), 1.4)
	c.fill(circle(0, -8, 1.1), shirt)
	return c.image()
}

func log(c *canvas, from, to point, radius float64) {
	c.solid(line(from.x, from.y, to.x, to.y, radius), timber, radius*0.55)
	c.solid(circle(from.x, from.y, radius*0.85), sawn, 0.5)
	c.fill(circle(from.x, from.y, radius*0.3), timber)
}

func campfire() *image.NRGBA {
	c := standing(72, 64)
	c.fill(ellipse(0, -9, 23, 11).blurred(3), rgb(0x43302c))
	c.fill(ellipse(0, -9, 11, 5.5).blurred(4), rgb(0xff7a2e))
	stones := func(from, to int) {
		for k := from; k < to; k++ {
			sin, cos := math.Sincos(math.Pi + (float64(k)+0.5)*2*math.Pi/10)
			c.solid(ellipse(23*cos, -9+10.5*sin, 5.8, 4.4), stone.shaded(0.1*float64(k%3)), 2)
		}
	}
	stones(0, 5)
	log(c, point{12, -6}, point{-7, -17}, 3.6)
	log(c, point{-12, -6}, point{7, -18}, 3.6)
	stones(5, 10)
	return c.image()
}

func tent() *image.NRGBA {
	c, cloth := standing(144, 112), rgb(0xf1e0b8)
	c.fill(ellipse(4, -3, 62, 12).blurred(2.5), rgb(0x1c2a3a).alpha(0.26))
	side := polygon(-14, -70, 30, -78, 60, -14, 26, 0).grown(1.5)
	c.solid(side, cloth.shaded(0.15), 3)
	c.fill(union(line(0, -73, 37, -4, 3.6), line(18, -76, 51, -10, 3.4)).within(side), coral.shaded(0.12))
	c.solid(union(line(-19, -81, -13, -68, 1.6), line(-9, -81, -15, -68, 1.6)), timber, 0.8)
	c.solid(polygon(-14, -70, 26, 0, -56, -2).grown(1.5), cloth, 3)
	c.fill(polygon(-14, -52, 2, 1, -32, 0), rgb(0x4a3038))
	c.solid(polygon(-14, -52, -31, -1, -39, -14).grown(0.5), cloth.lit(0.4), 1.5)
	return c.image()
}
