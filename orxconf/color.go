package orxconf

import (
	"math"
	"math/rand/v2"
	"strings"
	"sync"
)

// ColorSpace says what a colour's name is converted to.
type ColorSpace uint8

// The colour spaces. In all but RGB255, each component runs from 0 to 1.
const (
	RGB255 ColorSpace = iota
	RGB
	HSL
	HSV
)

// Color reads red, green and blue from 0 to 255: a vector, or a key of the
// [Color] section, which knows the 148 CSS names.
func (v Value) Color(rng rand.Source) (Vector, error) { return v.ColorIn(RGB255, rng) }

// ColorIn is [Value.Color] with names converted to a colour space. A vector is
// taken to be in that space already.
func (v Value) ColorIn(space ColorSpace, rng rand.Source) (Vector, error) {
	text, err := v.take(rng, nil)
	if err != nil {
		return Vector{}, err
	}
	color, ok := vectorOf(text, v.entry.ranged, rng, func(s string) (Vector, int) {
		if vector, n := scanVector(s); n > 0 {
			return vector, n
		}
		name, _, _ := strings.Cut(s, "~")
		named := v.cfg.Section(colorSection).Get(strings.Trim(name, blanks))
		if !named.Exists() {
			return Vector{}, 0
		}
		rgb, err := named.Vector(rng)
		if err != nil {
			return Vector{}, 0
		}
		return space.from(rgb), len(name)
	})
	if !ok {
		return Vector{}, v.badValue(text, "a colour such as (255, 99, 71) or Tomato")
	}
	return color, nil
}

func (space ColorSpace) from(rgb255 Vector) Vector {
	if space == RGB255 {
		return rgb255
	}
	r, g, b := rgb255.X/255, rgb255.Y/255, rgb255.Z/255
	high, low := max(r, g, b), min(r, g, b)
	chroma := high - low
	switch {
	case space == RGB:
		return Vector{r, g, b}
	case chroma == 0:
		return Vector{0, 0, high}
	case space == HSV:
		return Vector{hue(r, g, b, chroma), chroma / high, high}
	}
	return Vector{hue(r, g, b, chroma), chroma / (1 - math.Abs(high+low-1)), (high + low) / 2}
}

func hue(r, g, b, chroma float64) float64 {
	switch max(r, g, b) {
	case r:
		return math.Mod((g-b)/chroma+6, 6) / 6
	case g:
		return ((b-r)/chroma + 2) / 6
	}
	return ((r-g)/chroma + 4) / 6
}

// builtinColors is shared by every config and never changes.
var builtinColors = sync.OnceValue(func() *section {
	s := &section{}
	for line := range strings.Lines(colorNames) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), " = ")
		for _, spelling := range [...]string{name, strings.ReplaceAll(name, " ", "")} {
			s.put(plainEntry(spelling, value))
			s.put(plainEntry(strings.ToLower(spelling), value))
		}
	}
	return s
})

// aliasColors lets a file's own colours be named in lower case and capitalised,
// ahead of the built-in ones.
func (c *Config) aliasColors() {
	colors := c.sections[colorSection]
	colors.under = &section{under: builtinColors()}
	for i := range colors.entries {
		name := colors.entries[i].name()
		if name == "" {
			continue
		}
		for _, alias := range [...]string{strings.ToLower(name), strings.ToUpper(name[:1]) + name[1:]} {
			e := plainEntry(alias, "@"+colorSection+"."+name)
			e.form = FormReference
			colors.under.put(e)
		}
	}
}
