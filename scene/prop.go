package scene

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/orxconf"
)

// parser reads one item. With a nil generator a range gives its first bound.
type parser[T any] func(item orxconf.Value, rng rand.Source) (T, error)

// prop is a key whose items have all been found sound, ready to be drawn from.
type prop[T any] struct {
	text  string // as written, to tell whether a reload changed it; empty if absent
	first T      // the value, unless it varies
	value orxconf.Value
	parse parser[T] // nil unless it varies
}

// read checks a key. One that is absent or empty gives fallback.
func read[T any](c *compiler, v orxconf.Value, fallback T, parse parser[T]) prop[T] {
	p := prop[T]{first: fallback}
	for i, item := range c.items(v) {
		if got, err := parse(item, nil); c.ok(err) && i == 0 {
			p.first, p.text = got, strings.Join(v.Literals(), "#")
		}
	}
	if p.isSet() && v.Varies() {
		p.value, p.parse = v, parse
	}
	return p
}

func (p *prop[T]) isSet() bool { return p.text != "" }

func (p *prop[T]) draw(s *Scene) T {
	if p.parse == nil {
		return p.first
	}
	item := p.value.Index(s.pick(p.value.Len()))
	if item.Literal() == "" {
		return p.first
	}
	got, err := p.parse(item, &s.random)
	if err != nil { // a command can fail at any time
		s.report(err)
		return p.first
	}
	return got
}

// or returns p if its key is set, and q if not.
func (p prop[T]) or(q prop[T]) prop[T] {
	if p.isSet() {
		return p
	}
	return q
}

// differs reports whether a key is written otherwise than it was. Without an old one, it does.
func (p *prop[T]) differs(old *prop[T], fresh bool) bool { return fresh || p.text != old.text }

func (c *compiler) number(v orxconf.Value, fallback float64) prop[float64] {
	return read(c, v, fallback, parseNumber)
}

func (c *compiler) flag(v orxconf.Value, fallback bool) bool {
	return read(c, v, fallback, orxconf.Value.Bool).first
}

func (c *compiler) vector(v orxconf.Value) prop[vec3] { return read(c, v, vec3{}, parseVector) }

func badValue(item orxconf.Value, want string) *diag.Diagnostic {
	return diag.Errorf(item.Pos(), "bad-value", "%q is not %s", item.Literal(), want)
}

func parseNumber(item orxconf.Value, rng rand.Source) (float64, error) {
	f, err := item.Float(rng)
	if err == nil && !(math.Abs(f) <= math.MaxFloat32) {
		return 0, badValue(item, "a finite number")
	}
	return f, err
}

func parseAngle(item orxconf.Value, rng rand.Source) (float64, error) {
	degrees, err := parseNumber(item, rng)
	return degrees * math.Pi / 180, err
}

func parseVector(item orxconf.Value, rng rand.Source) (vec3, error) {
	v, err := item.Vector(rng)
	if err == nil && !(math.Abs(v.X)+math.Abs(v.Y)+math.Abs(v.Z) <= math.MaxFloat32) {
		return vec3{}, badValue(item, "a finite vector")
	}
	return vec3{v.X, v.Y, v.Z}, err
}

// vectorOr reads a vector, or a number that stands for one when multiplied by axes.
func vectorOr(axes vec3) parser[vec3] {
	return func(item orxconf.Value, rng rand.Source) (vec3, error) {
		if bracket := strings.IndexAny(item.Literal(), "({") == 0; bracket || item.IsCommand() {
			if v, err := parseVector(item, rng); err == nil || bracket {
				return v, err
			}
		}
		f, err := parseNumber(item, rng)
		return axes.scale(f), err
	}
}

// oneOf reads one of some lower-case words, in any case.
func oneOf[T any](words map[string]T) parser[T] {
	return func(item orxconf.Value, rng rand.Source) (T, error) {
		text, err := item.Text(rng)
		meaning, known := words[strings.ToLower(text)]
		if err == nil && !known {
			err = badWord(item, text, slices.Sorted(maps.Keys(words)))
		}
		return meaning, err
	}
}

func badWord(item orxconf.Value, word string, words []string) error {
	d := diag.Errorf(item.Pos(), "bad-value", "%q is none of: %s", word, strings.Join(words, ", "))
	d.Notes = suggest.Notes(word, slices.Values(words))
	return d
}

// pair is two switches that one key sets, such as the axes of a flip.
type pair struct{ first, second bool }

// eitherOrBoth reads the name of one switch, or a word for both or neither.
func eitherOrBoth(first, second string) parser[pair] {
	return oneOf(map[string]pair{
		first: {first: true}, second: {second: true},
		"both": {true, true}, "true": {true, true}, "1": {true, true}, "none": {}, "false": {}, "0": {},
	})
}

// vec3 is a position with depth, or a colour.
type vec3 [3]float64

func ones() vec3 { return vec3{1, 1, 1} }

func (v vec3) xy() geom.Vec    { return geom.V(v[0], v[1]) }
func (v vec3) add(w vec3) vec3 { return vec3{v[0] + w[0], v[1] + w[1], v[2] + w[2]} }
func (v vec3) sub(w vec3) vec3 { return vec3{v[0] - w[0], v[1] - w[1], v[2] - w[2]} }

func (v vec3) scale(k float64) vec3 {
	return vec3{float64(v[0] * k), float64(v[1] * k), float64(v[2] * k)}
}
