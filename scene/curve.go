package scene

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

// curve takes a number of cycles to how far a slot is from its start value to its end value.
type curve func(cycles float64) float64

// ramp repeats a curve of 0 to 1. The end of a cycle counts as 1, not as the next one's 0.
func ramp(f curve) curve {
	return func(cycles float64) float64 {
		part := cycles - math.Floor(cycles)
		if cycles > 0 && (part < slack && cycles > 0.5 || part > 1-slack) {
			return 1
		}
		return f(part)
	}
}

func (c *compiler) curve(v orxconf.Value) curve {
	if v.Index(0).Literal() == "" {
		return ramp(func(t float64) float64 { return t })
	}
	curves := map[string]curve{
		"linear":   ramp(func(t float64) float64 { return t }),
		"smooth":   ramp(func(t float64) float64 { return t * t * (3 - 2*t) }),
		"smoother": ramp(func(t float64) float64 { return t * t * t * (t*(6*t-15) + 10) }),
		"sine":     func(t float64) float64 { return (1 - math.Cos(2*math.Pi*t)) / 2 },
		"triangle": func(t float64) float64 { return 1 - math.Abs(2*(t-math.Floor(t))-1) },
		"square":   func(t float64) float64 { return math.Floor(2 * (t + 0.25 - math.Floor(t+0.25))) },
		"bezier":   nil,
	}
	addEasings(curves)
	f, err := oneOf(curves)(v.Index(0), nil)
	if c.ok(err) && f == nil {
		first := read(c, v.Index(1), vec3{}, parseVector).first
		second := read(c, v.Index(2), ones(), parseVector).first
		f = ramp(bezier(first.xy(), second.xy()))
	}
	return f
}

// addEasings adds the thirty easings of the web, each family from its "in" form.
func addEasings(curves map[string]curve) {
	power := func(n float64) curve { return func(t float64) float64 { return math.Pow(t, n) } }
	back := func(overshoot float64) curve {
		return func(t float64) float64 { return t * t * ((overshoot+1)*t - overshoot) }
	}
	expo := func(t float64) float64 {
		if t == 0 {
			return 0
		}
		return math.Exp2(10*t - 10)
	}
	elastic := func(period float64) curve {
		return func(t float64) float64 { return expo(t) * math.Cos((10*t-10)*2*math.Pi/period) }
	}
	ins := map[string]curve{
		"quad": power(2), "cubic": power(3), "quart": power(4), "quint": power(5),
		"sine": func(t float64) float64 { return 1 - math.Cos(t*math.Pi/2) },
		"circ": func(t float64) float64 { return 1 - math.Sqrt(1-t*t) },
		"expo": expo, "back": back(1.70158), "elastic": elastic(3),
		"bounce": func(t float64) float64 { return 1 - bounce(1-t) },
	}
	// These two have other constants in their "in-out" form.
	halves := map[string]curve{"back": back(1.70158 * 1.525), "elastic": elastic(4.5)}
	for name, in := range ins {
		half := in
		if halves[name] != nil {
			half = halves[name]
		}
		curves["easein"+name] = ramp(in)
		curves["easeout"+name] = ramp(func(t float64) float64 { return 1 - in(1-t) })
		curves["easeinout"+name] = ramp(func(t float64) float64 {
			if t < 0.5 {
				return half(2*t) / 2
			}
			return 1 - half(2-2*t)/2
		})
	}
}

// bounce is four parabolas, each a quarter as high as the last.
func bounce(t float64) float64 {
	t *= 2.75
	middle, height := 2.625, 1.0/64
	switch {
	case t < 1:
		middle, height = 0, 1
	case t < 2:
		middle, height = 1.5, 1.0/4
	case t < 2.5:
		middle, height = 2.25, 1.0/16
	}
	return (t-middle)*(t-middle) + 1 - height
}

// bezier is the cubic from (0, 0) to (1, 1) with two control points, as y of x.
func bezier(p, q geom.Vec) curve {
	along := func(a, b, u float64) float64 { return 3*u*(1-u)*((1-u)*a+u*b) + u*u*u }
	return func(x float64) float64 {
		low, high := 0.0, 1.0
		for range 30 {
			if middle := (low + high) / 2; along(p.X, q.X, middle) < x {
				low = middle
			} else {
				high = middle
			}
		}
		return along(p.Y, q.Y, low)
	}
}
