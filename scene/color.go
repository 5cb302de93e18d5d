package scene

import (
	"math"
	"math/rand/v2"

	"github.com/copra-kit/copra/orxconf"
)

// Color multiplies what an object shows. Its channels run from 0 to 1.
type Color struct{ R, G, B float64 }

// colorIn reads a colour in a space, with channels from 0 to 1.
func colorIn(space orxconf.ColorSpace) parser[vec3] {
	return func(item orxconf.Value, rng rand.Source) (vec3, error) {
		c, err := item.ColorIn(space, rng)
		if space == orxconf.RGB255 {
			return vec3{c.X / 255, c.Y / 255, c.Z / 255}, err
		}
		return vec3{c.X, c.Y, c.Z}, err
	}
}

// color reads the first of a section's keys for colour.
func (c *compiler) color(section orxconf.Section) prop[Color] {
	spaces := [...]orxconf.ColorSpace{orxconf.RGB255, orxconf.RGB, orxconf.HSL, orxconf.HSV}
	for i, key := range [...]string{"Color", "RGB", "HSL", "HSV"} {
		p := read(c, section.Get(key), Color{}, func(item orxconf.Value, rng rand.Source) (Color, error) {
			v, err := colorIn(spaces[i])(item, rng)
			return colorFrom(spaces[i], v), err
		})
		if p.isSet() {
			p.text = key + p.text
			return p
		}
	}
	return prop[Color]{first: Color{1, 1, 1}}
}

func colorFrom(space orxconf.ColorSpace, v vec3) Color {
	var chroma, top float64
	switch space {
	case orxconf.HSL:
		chroma = (1 - math.Abs(2*v[2]-1)) * v[1]
		top = v[2] + chroma/2
	case orxconf.HSV:
		chroma, top = v[2]*v[1], v[2]
	default:
		return Color{v[0], v[1], v[2]}
	}
	channel := func(sector float64) float64 {
		k := math.Mod(sector+6*(v[0]-math.Floor(v[0])), 6)
		return top - chroma*max(0, min(k, 4-k, 1))
	}
	return Color{channel(5), channel(3), channel(1)}
}

func (c Color) in(space orxconf.ColorSpace) vec3 {
	if space != orxconf.HSL && space != orxconf.HSV {
		return vec3{c.R, c.G, c.B}
	}
	top, bottom := max(c.R, c.G, c.B), min(c.R, c.G, c.B)
	chroma := top - bottom
	level, fullest := top, top
	if space == orxconf.HSL {
		level, fullest = (top+bottom)/2, 1-math.Abs(top+bottom-1)
	}
	if chroma == 0 || fullest == 0 {
		return vec3{0, 0, level}
	}
	hue := (c.R-c.G)/chroma + 4
	switch top {
	case c.R:
		hue = math.Mod((c.G-c.B)/chroma+6, 6)
	case c.G:
		hue = (c.B-c.R)/chroma + 2
	}
	return vec3{hue / 6, chroma / fullest, level}
}
