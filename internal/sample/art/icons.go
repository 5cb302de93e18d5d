package art

import (
	"image"
	"image/color"
	"math"
)

// Icons returns the items that can be picked up, and the pieces of the status line.
func Icons() map[string]*image.NRGBA {
	icons := map[string]*image.NRGBA{"panel.9.png": panel(), "glow.png": glow()}
	for name, draw := range map[string]func(*canvas){
		"wood.png": wood, "coconut.png": coconut, "berries.png": berryBunch, "stone.png": pebble,
		"heart.png": heart, "sun.png": sun, "moon.png": moon,
	} {
		c := centered(32, 32)
		draw(c)
		icons[name] = c.image()
	}
	return icons
}

func wood(c *canvas) {
	log(c, point{-2, 7}, point{9, -1}, 4.4)
	log(c, point{-8, 1}, point{4, -7}, 4.6)
}

func coconut(c *canvas) {
	c.solid(circle(0, 0, 10), husk, 3.5)
	c.fill(union(circle(-4, -3, 1.4), circle(0.5, -4.5, 1.4), circle(-0.5, 0, 1.4)), husk.shaded(0.85))
}

func berryBunch(c *canvas) {
	c.solid(stroke(point{0, -4}, point{3, -11}, point{11, -10}, leafy(2.8)), leaf, 1.2)
	berries(c, 5, point{-1, -3}, point{5.5, 4}, point{-5, 5})
}

func pebble(c *canvas) {
	c.solid(polygon(-9, 5, -7, -4, 1, -7, 8, -2, 9, 6).grown(2), stone, 3.5)
	c.fill(polygon(-5, -3, 1, -6, 4, -3, -1, -1), stone.lit(0.45))
}

func heart(c *canvas) {
	c.solid(union(circle(5, -4, 6.2).paired(), polygon(-8.4, -1, 8.4, -1, 0, 8.5).grown(1.6)), berry, 3)
	c.fill(ellipse(-6, -6, 2, 1.4), white.alpha(0.85))
}

func sun(c *canvas) {
	for k := range 8 {
		c.solid(line(0, -10.5, 0, -12.5, 1.3).turned(float64(k)*math.Pi/4), rgb(0xffb43a), 0.5)
	}
	c.solid(circle(0, 0, 7), rgb(0xffd24f), 2)
}

func moon(c *canvas) { c.solid(circle(0, 0, 10.5).without(circle(6, -4, 9)), rgb(0xe4ecff), 2) }

// glow is a pool of light, to be added over the night.
func glow() *image.NRGBA {
	c := centered(64, 64)
	c.fill(func(x, y float64) float64 { return 0.5 - math.Pow(clamp(1-(x*x+y*y)/(31*31)), 3) }, white)
	return c.image()
}

// panel is a nine-patch: the black pixels of its border mark the part that stretches.
func panel() *image.NRGBA {
	c := centered(42, 42)
	plate := box(0, 0, 38, 38, 11)
	c.fill(plate, rgb(0x1d2736).alpha(0.78))
	c.fill(plate.without(plate.grown(-1.5)), rgb(0xf1e0b8).alpha(0.55))
	img := c.image()
	for i := 16; i < 26; i++ {
		img.Set(i, 0, color.Black)
		img.Set(0, i, color.Black)
	}
	return img
}
