package scene

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

func splitWords(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return unicode.IsSpace(r) || r == '|' || r == ',' })
}

// spot is a point of a rectangle: a fraction of its size, and pixels from there.
type spot struct {
	fraction geom.Vec
	offset   vec3
	worded   bool
	snap     func(float64) float64
}

func (p *spot) in(size geom.Vec) geom.Vec {
	at := p.fraction.Mul(size)
	if p.snap != nil {
		at = geom.V(p.snap(at.X), p.snap(at.Y))
	}
	return at.Add(p.offset.xy())
}

// parseSpot reads words such as "top left", then a vector or a depth. Either may be left out.
func parseSpot(item orxconf.Value, rng rand.Source) (spot, error) {
	if !startsWithLetter(item.Literal()) && !item.IsCommand() {
		offset, err := vectorOr(vec3{2: 1})(item, rng)
		return spot{offset: offset}, err
	}
	text, err := item.Text(rng)
	if err != nil {
		return spot{}, err
	}
	return spotOf(item, text, rng)
}

func startsWithLetter(text string) bool { return strings.IndexFunc(text, unicode.IsLetter) == 0 }

func spotOf(item orxconf.Value, text string, rng rand.Source) (spot, error) {
	var p spot
	end := strings.IndexAny(text+"(", "({+-.0123456789")
	for _, word := range splitWords(text[:end]) {
		if !p.worded {
			p.worded, p.fraction = true, geom.V(0.5, 0.5)
		}
		words := []string{"left", "right", "top", "bottom", "truncate", "round", "center"}
		switch i := slices.Index(words, word); i {
		case -1:
			return p, badWord(item, word, words)
		case 0, 1:
			p.fraction.X = float64(i)
		case 2, 3:
			p.fraction.Y = float64(i - 2)
		case 4:
			p.snap = math.Floor
		case 5:
			p.snap = math.Round
		}
	}
	if end == len(text) {
		return p, nil
	}
	// The numbers may be a range, which only a config knows how to draw from.
	scratch := orxconf.New(nil)
	err := scratch.Set("s", "k", orxconf.Raw(strings.TrimSpace(text[end:])))
	if err == nil {
		p.offset, err = vectorOr(vec3{2: 1})(scratch.Section("s").Get("k"), rng)
	}
	if err != nil {
		return p, badValue(item, "a place such as (1, 2) or top left (1, 2)")
	}
	return p, nil
}

// placement is a Position: a point of the parent, and before "->" the point of
// the object that goes there in place of its pivot.
type placement struct {
	spot
	handle *spot
}

func parsePlacement(item orxconf.Value, rng rand.Source) (placement, error) {
	from, to, hasHandle := strings.Cut(item.Literal(), "->")
	if !hasHandle {
		at, err := parseSpot(item, rng)
		return placement{spot: at}, err
	}
	handle, err := spotOf(item, from, rng)
	if err != nil {
		return placement{}, err
	}
	at, err := spotOf(item, to, rng)
	return placement{at, &handle}, err
}

// parentSpace returns the size and depth of what an object hangs from, and its pivot.
func (o *Object) parentSpace() (size vec3, pivot geom.Vec, ok bool) {
	switch {
	case o.camera != nil:
		c := o.camera
		return vec3{c.Size.X, c.Size.Y, c.Far - c.Near}, c.Size.Scale(0.5), true
	case o.parent != nil:
		size := o.parent.Size()
		return vec3{size.X, size.Y, 1}, o.parent.pivotIn(size), true
	}
	return vec3{}, geom.Vec{}, false
}

func (o *Object) setScale(d *def) {
	o.Scale = d.scale.draw(o.scene).xy()
	space, _, hasParent := o.parentSpace()
	if !hasParent || !d.parentSpace.second || !d.scale.isSet() {
		return
	}
	size := o.Size()
	if size.X <= 0 || size.Y <= 0 {
		size = geom.V(1, 1)
	}
	o.Scale = geom.V(o.Scale.X*space[0]/size.X, o.Scale.Y*space[1]/size.Y)
	if o.Scale.X == 0 {
		o.Scale.X = o.Scale.Y
	} else if o.Scale.Y == 0 {
		o.Scale.Y = o.Scale.X
	}
}

func (o *Object) setPosition(d *def) {
	p := d.position.draw(o.scene)
	space, pivot, hasParent := o.parentSpace()
	if hasParent && d.parentSpace.first {
		p.offset = vec3{p.offset[0] * space[0], p.offset[1] * space[1], p.offset[2] * space[2]}
	}
	o.Position, o.Z = p.in(space.xy()), p.offset[2]
	if p.worded {
		o.Position = o.Position.Sub(pivot)
	}
	if p.handle != nil {
		size := o.Size()
		o.Position = o.Position.Add(o.pivotIn(size).Sub(p.handle.in(size)).Mul(o.Scale))
	}
}
