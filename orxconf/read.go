package orxconf

import (
	"math/rand/v2"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// Vector is Orx's vector. In a position, a smaller Z is nearer.
type Vector struct{ X, Y, Z float64 }

// XY drops Z.
func (v Vector) XY() geom.Vec { return geom.V(v.X, v.Y) }

// String returns "(x, y, z)" as the engine prints it, to six digits.
func (v Vector) String() string {
	return "(" + formatG(v.X) + ", " + formatG(v.Y) + ", " + formatG(v.Z) + ")"
}

// take narrows v to one item and returns its text, with its command run. A read
// made by a command passes that command's run.
func (v *Value) take(rng rand.Source, r *run) (string, error) {
	e := v.entry
	if e == nil || v.index == noItem {
		return "", v.Err()
	}
	var text string
	if e.items == nil && !e.isList && e.form == FormPlain {
		text = e.raw()
	} else {
		if v.index == anyItem {
			v.index = int32(pick(e.len(), rng))
		}
		text = v.written(int(v.index))
	}
	if len(text) < 2 || text[0] != '%' {
		return text, nil
	}
	if text[1] == '%' {
		return text[1:], nil
	}
	if r == nil {
		r = &run{cfg: v.cfg, rng: rng}
	}
	return r.lazy(*v, text)
}

func (v *Value) badValue(text, want string) error {
	d := diag.Errorf(v.Pos(), "bad-value", "%q is not %s", text, want)
	d.Key = v.asked.name + "." + v.key
	return d
}

// Text reads an item as it stands: a range stays text.
func (v Value) Text(rng rand.Source) (string, error) { return v.take(rng, nil) }

// Int reads a signed 32-bit integer, keeping the low bits of a larger one as the
// engine does. It takes 0x and # for base 16, 0b for 2 and a leading 0 for 8,
// and ignores what follows the number.
func (v Value) Int(rng rand.Source) (int, error) {
	n, err := readInteger(v, rng, scanInt32, 1<<32-1)
	return int(n), err
}

// Uint32 is [Value.Int] without a sign: -1 is 4294967295.
func (v Value) Uint32(rng rand.Source) (uint32, error) {
	return readInteger(v, rng, scanUint32, 1<<32-1)
}

// Int64 is [Value.Int] for 64 bits.
func (v Value) Int64(rng rand.Source) (int64, error) { return readInteger(v, rng, scanInt64, 1<<64-1) }

// Uint64 is [Value.Uint32] for 64 bits.
func (v Value) Uint64(rng rand.Source) (uint64, error) {
	return readInteger(v, rng, scanUint64, 1<<64-1)
}

// readInteger draws with the bits of the generator that mask keeps.
func readInteger[T int64 | uint32 | uint64](v Value, rng rand.Source, scan scanner[T], mask uint64) (T, error) {
	text, err := v.take(rng, nil)
	if err != nil {
		return 0, err
	}
	if !v.entry.ranged {
		if n, used := scan(text); used > 0 {
			return n, nil
		}
	}
	r, ok := parseRange(text, v.entry.ranged, scan)
	switch {
	case !ok:
		return 0, v.badValue(text, "an integer")
	case !r.random || r.stepped && r.step <= 0:
		return r.low, nil
	case r.low > r.high:
		return 0, diag.Errorf(v.Pos(), "reversed-range", "as integers the range %q runs backwards, from %d down to %d", text, r.low, r.high)
	case rng == nil:
		return r.low, nil
	}
	return r.low + T(drawOffset(rng.Uint64()&mask, uint64(r.high-r.low), uint64(r.step))), nil
}

// Float reads a number as C's strtod does, ignoring what follows it. The
// engine's value is float32 of the result; ranges are drawn in float32.
func (v Value) Float(rng rand.Source) (float64, error) {
	text, err := v.take(rng, nil)
	if err != nil {
		return 0, err
	}
	f, ok := floatOf(text, v.entry.ranged, rng)
	if !ok {
		return 0, v.badValue(text, "a number")
	}
	return f, nil
}

func floatOf(text string, ranged bool, rng rand.Source) (float64, bool) {
	if !ranged {
		f, n := scanFloat(text)
		return f, n > 0
	}
	r, ok := parseRange(text, ranged, scanFloat)
	if !r.random || rng == nil || r.stepped && !(r.step > 0) {
		return r.low, ok
	}
	return drawFloat(rng, r.low, r.high, r.step), true
}

// Bool reads true or false in any letter case, or an integer that is true unless 0.
func (v Value) Bool(rng rand.Source) (bool, error) {
	text, err := v.take(rng, nil)
	if err != nil {
		return false, err
	}
	b, ok := parseBool(text)
	if !ok {
		return false, v.badValue(text, "true, false or an integer")
	}
	return b, nil
}

// Vector reads (x, y) or (x, y, z), in round or curly brackets.
func (v Value) Vector(rng rand.Source) (Vector, error) {
	text, err := v.take(rng, nil)
	if err != nil {
		return Vector{}, err
	}
	vector, ok := vectorOf(text, v.entry.ranged, rng, scanVector)
	if !ok {
		return Vector{}, v.badValue(text, "a vector such as (1, 2) or (1, 2, 3)")
	}
	return vector, nil
}

func vectorOf(text string, ranged bool, rng rand.Source, scan scanner[Vector]) (Vector, bool) {
	r, ok := parseRange(text, ranged, scan)
	if !r.random || rng == nil || r.step.X < 0 || r.step.Y < 0 || r.step.Z < 0 {
		return r.low, ok
	}
	return Vector{
		drawFloat(rng, r.low.X, r.high.X, r.step.X),
		drawFloat(rng, r.low.Y, r.high.Y, r.step.Y),
		drawFloat(rng, r.low.Z, r.high.Z, r.step.Z),
	}, true
}
