package scene

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/geom"
)

// slack forgives the rounding of sums, so that sixty sixtieths make a second.
const slack = 1e-9

// playback is an FX as it runs on one object.
type playback struct {
	*fx
	time   float64 // negative while it waits its turn
	marks  []mark  // one for each slot
	listed bool    // it came from FXList
}

// mark is how far a slot has got in this loop.
type mark struct {
	applied     vec3
	begun, over bool
}

// AddFX starts the FX of a section. One that is already running carries on, and is not added again.
func (o *Object) AddFX(name string) error {
	c := o.scene.book
	d := c.fxs[name]
	if d == nil {
		err := c.run(func() {
			if section, ok := c.named(name); ok {
				d = c.fx(section)
			}
		})
		if err != nil {
			return err
		}
	}
	if !o.HasFX(name) {
		o.startFX(d, false)
	}
	return nil
}

// HasFX reports whether the FX of a section is running on the object.
func (o *Object) HasFX(name string) bool {
	return slices.ContainsFunc(o.fxs, func(p playback) bool { return p.name == name })
}

// RemoveFX stops an FX. As in Orx, what it has done stays done.
func (o *Object) RemoveFX(name string) {
	o.fxs = slices.DeleteFunc(o.fxs, func(p playback) bool { return p.name == name })
}

func (o *Object) startFX(d *fxDef, listed bool) {
	p := playback{fx: d.draw(o.scene), marks: make([]mark, len(d.defs)), listed: listed}
	if d.stagger {
		for _, earlier := range o.fxs {
			p.time = min(p.time, earlier.time-earlier.duration)
		}
	}
	p.time -= d.delay
	o.fxs = append(o.fxs, p)
}

func (o *Object) startListedFX(l listedFX) {
	o.startFX(l.fxDef, true)
	if l.recursive {
		for _, child := range o.children {
			child.startListedFX(l)
		}
	}
}

// maxLoopsPerStep keeps a loop of microseconds from hanging the game.
const maxLoopsPerStep = 64

func (o *Object) stepFX(dt float64) {
	kept := 0
	for i := range o.fxs {
		p := &o.fxs[i]
		p.time += dt
		p.apply(o)
		for loops := 1; p.loop && p.duration > 0 && p.time >= p.duration; loops++ {
			if p.time -= p.duration; loops == maxLoopsPerStep {
				p.time = math.Mod(p.time, p.duration)
			}
			clear(p.marks)
			p.apply(o)
		}
		if p.loop || p.time+slack < p.duration {
			if kept != i {
				o.fxs[kept] = *p
			}
			kept++
		}
	}
	clear(o.fxs[kept:])
	o.fxs = o.fxs[:kept]
}

// apply brings the object up to the playback's time. A relative slot applies only
// what has changed since its last step, so FXs and the game add up. An absolute
// one sets the value, and keeps the FX's later slots off it.
func (p *playback) apply(o *Object) {
	var locked [targets]bool
	for i := range p.slots {
		s, m := &p.slots[i], &p.marks[i]
		if m.over || p.time+slack < s.start {
			continue
		}
		m.over = p.time+slack >= s.end
		// A slot that ends in this step makes way for one that takes over from it.
		if locked[s.def.target] {
			continue
		}
		value := s.at(p.time, m.over)
		if s.def.absolute {
			locked[s.def.target] = !m.over
			o.change(s.def, value, false)
		} else {
			o.change(s.def, m.advance(s.def.target, value), true)
		}
	}
}

// advance returns the change that leads from the mark's value to a new one.
func (m *mark) advance(t target, value vec3) vec3 {
	last := t.neutral()
	if m.begun {
		last = m.applied
	}
	if t != onScale {
		m.applied, m.begun = value, true
		return value.sub(last)
	}
	const least = 1e-6 // a scale of zero could never be undone
	for axis := range value {
		if math.Abs(value[axis]) < least {
			value[axis] = least
		}
	}
	m.applied, m.begun = value, true
	return vec3{value[0] / last[0], value[1] / last[1], 1}
}

// undo takes back what the relative slots have done in this loop, or just those
// that are still running, which do it again at their next step.
func (p *playback) undo(o *Object, endedToo bool) {
	for i, s := range p.slots {
		if p.marks[i].begun && (endedToo || !p.marks[i].over) {
			o.change(s.def, p.marks[i].advance(s.def.target, s.def.target.neutral()), true)
		}
	}
}

func (s *slot) at(time float64, over bool) vec3 {
	length := s.end - s.start
	elapsed, part := max(time-s.start, 0), 1.0
	if over {
		elapsed = length
	} else {
		part = elapsed / length
	}
	pace := 1 + (s.acceleration-1)*part
	cycles := part * pace
	if s.period > 0 {
		cycles = elapsed * pace / s.period
	}
	k := s.def.curve(cycles + s.phase)
	if s.amplification != 1 && s.acceleration != 0 {
		k *= 1 + (s.amplification-1)*part*pace/s.acceleration
	}
	if s.power != 1 {
		k = math.Copysign(math.Pow(math.Abs(k), s.power), k)
	}
	return s.from.add(s.to.sub(s.from).scale(k))
}

// change sets a slot's target to v, or changes it by v.
func (o *Object) change(d *slotDef, v vec3, relative bool) {
	to := func(old float64, by float64) float64 {
		if relative {
			return old + by
		}
		return by
	}
	both := func(old *geom.Vec, by geom.Vec) { *old = geom.V(to(old.X, by.X), to(old.Y, by.Y)) }
	along := v.xy()
	if d.turns {
		along = geom.Place(geom.Vec{}, o.Rotation, geom.V(1, 1)).Apply(along)
	}
	if d.scales {
		along = along.Mul(o.Scale)
	}
	switch d.target {
	case onAlpha:
		o.Alpha = to(o.Alpha, v[0])
	case onRotation:
		o.Rotation = to(o.Rotation, v[0]*math.Pi/180)
	case onPosition:
		both(&o.Position, along)
		o.Z = to(o.Z, v[2])
	case onSpeed:
		both(&o.Speed, along)
	case onSize:
		size := o.Size()
		both(&size, v.xy())
		o.SetSize(size)
	case onOrigin:
		both(&o.origin, v.xy())
	case onColor:
		if relative {
			v = v.add(o.Color.in(d.space))
		}
		o.Color = colorFrom(d.space, v)
	case onScale:
		if relative {
			o.Scale = o.Scale.Mul(v.xy())
		} else {
			o.Scale = v.xy()
		}
	}
}
