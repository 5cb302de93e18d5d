package main

import (
	"math"
	"math/rand/v2"

	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

// plainEmitter is the baseline: a struct of arrays, straight loops, and math.Sincos.
// It has no camera, node or position type to apply.
type plainEmitter struct {
	def     *particle.Def
	random  *rand.Rand
	n       int
	counter float32

	ttl, x, y, size, dsize, spin, dspin []float32
	r, g, b, a, dr, dg, db, da          []float32
	vx, vy, radial, tangential          []float32
	angle, orbit, radius, dradius       []float32
	columns                             [][]float32
}

func newPlain(def *particle.Def, seed uint64) *plainEmitter {
	e := &plainEmitter{def: def, random: rand.New(rand.NewPCG(seed, 1))}
	columns := []*[]float32{&e.ttl, &e.x, &e.y, &e.size, &e.dsize, &e.spin, &e.dspin, &e.r, &e.g, &e.b, &e.a, &e.dr, &e.dg, &e.db, &e.da}
	if def.Mode == particle.RadiusMode {
		columns = append(columns, &e.angle, &e.orbit, &e.radius, &e.dradius)
	} else {
		columns = append(columns, &e.vx, &e.vy, &e.radial, &e.tangential)
	}
	for _, column := range columns {
		*column = make([]float32, def.MaxParticles)
		e.columns = append(e.columns, *column)
	}
	return e
}

func (e *plainEmitter) pick(r particle.Range) float32 {
	return float32(r.Value) + float32(r.Variance)*(2*e.random.Float32()-1)
}

func sincos(radians float32) (sin, cos float32) {
	s, c := math.Sincos(float64(radians))
	return float32(s), float32(c)
}

const radiansPerDegree = math.Pi / 180

func (e *plainEmitter) spawn() {
	d, i := e.def, e.n
	e.n++
	e.ttl[i] = max(0, e.pick(d.Life))
	ramp := func(from, to particle.Range, low, high float32) (value, rate float32) {
		value = min(max(e.pick(from), low), high)
		return value, (min(max(e.pick(to), low), high) - value) / e.ttl[i]
	}
	const far = math.MaxFloat32
	e.r[i], e.dr[i] = ramp(d.StartColor.R, d.EndColor.R, 0, 1)
	e.g[i], e.dg[i] = ramp(d.StartColor.G, d.EndColor.G, 0, 1)
	e.b[i], e.db[i] = ramp(d.StartColor.B, d.EndColor.B, 0, 1)
	e.a[i], e.da[i] = ramp(d.StartColor.A, d.EndColor.A, 0, 1)
	e.size[i], e.dsize[i] = ramp(d.StartSize, d.EndSize, 0, far)
	e.spin[i], e.dspin[i] = ramp(d.StartRotation, d.EndRotation, -far, far)
	angle := e.pick(d.Angle) * radiansPerDegree
	if d.Mode == particle.RadiusMode {
		e.angle[i], e.orbit[i] = angle, e.pick(d.Orbit)*radiansPerDegree
		e.radius[i], e.dradius[i] = ramp(d.StartRadius, d.EndRadius, -far, far)
		return
	}
	sin, cos := sincos(angle)
	speed := e.pick(d.Speed)
	e.x[i], e.y[i] = e.pick(particle.Range{Variance: d.SpawnBox.X}), e.pick(particle.Range{Variance: d.SpawnBox.Y})
	e.vx[i], e.vy[i], e.radial[i], e.tangential[i] = cos*speed, sin*speed, e.pick(d.RadialAccel), e.pick(d.TangentialAccel)
}

func (e *plainEmitter) step(dt float32) {
	interval := float32(e.def.Life.Value) / float32(e.def.MaxParticles)
	if e.n < e.def.MaxParticles {
		e.counter += dt
	}
	for ; e.n < e.def.MaxParticles && e.counter >= interval; e.counter -= interval {
		e.spawn()
	}
	for i := 0; i < e.n; {
		if e.ttl[i] -= dt; e.ttl[i] > 0 {
			i++
			continue
		}
		e.n--
		for _, column := range e.columns {
			column[i] = column[e.n]
		}
	}
	e.move(dt)
	for i := range e.n {
		e.r[i] += e.dr[i] * dt
		e.g[i] += e.dg[i] * dt
		e.b[i] += e.db[i] * dt
		e.a[i] += e.da[i] * dt
		e.size[i] = max(0, e.size[i]+e.dsize[i]*dt)
		e.spin[i] += e.dspin[i] * dt
	}
}

func (e *plainEmitter) move(dt float32) {
	if e.def.Mode == particle.RadiusMode {
		for i := range e.n {
			e.angle[i] += e.orbit[i] * dt
			e.radius[i] += e.dradius[i] * dt
			sin, cos := sincos(e.angle[i])
			e.x[i], e.y[i] = -cos*e.radius[i], -sin*e.radius[i]
		}
		return
	}
	gravityX, gravityY := float32(e.def.Gravity.X), float32(e.def.Gravity.Y)
	for i := range e.n {
		var dx, dy float32
		if length := float32(math.Sqrt(float64(e.x[i]*e.x[i] + e.y[i]*e.y[i]))); length > 0 {
			dx, dy = e.x[i]/length, e.y[i]/length
		}
		e.vx[i] += (dx*e.radial[i] - dy*e.tangential[i] + gravityX) * dt
		e.vy[i] += (dy*e.radial[i] + dx*e.tangential[i] + gravityY) * dt
		e.x[i] += e.vx[i] * dt
		e.y[i] += e.vy[i] * dt
	}
}

func (e *plainEmitter) draw(list *render.List) {
	out := list.Quads(render.Material{Blend: e.def.Blend}, e.n)
	for i := range e.n {
		sin, cos := sincos(e.spin[i] * radiansPerDegree)
		s, c, x, y, scale := sin*e.size[i]/2, cos*e.size[i]/2, e.x[i], -e.y[i], e.a[i]*255
		r, g, b, a := uint8(e.r[i]*scale), uint8(e.g[i]*scale), uint8(e.b[i]*scale), uint8(scale)
		quad := out[4*i:][:4]
		quad[0] = render.Vertex{X: x - c - s, Y: y - s + c, U: 0, V: 32, R: r, G: g, B: b, A: a}
		quad[1] = render.Vertex{X: x + c - s, Y: y + s + c, U: 32, V: 32, R: r, G: g, B: b, A: a}
		quad[2] = render.Vertex{X: x - c + s, Y: y - s - c, U: 0, V: 0, R: r, G: g, B: b, A: a}
		quad[3] = render.Vertex{X: x + c + s, Y: y + s - c, U: 32, V: 0, R: r, G: g, B: b, A: a}
	}
}
