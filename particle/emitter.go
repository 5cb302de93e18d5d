package particle

import (
	"iter"
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Emitter runs an effect. It allocates when it is made, and when SetDef gives
// it more particles, but never to step or draw. It is not safe for concurrent use.
type Emitter struct {
	// Tint multiplies every particle's colour and opacity.
	Tint render.Tint
	// Filter says how the texture is sampled.
	Filter render.Filter

	pool           pool
	capacity       int
	move           moveParams
	rate, duration float32
	counter        float32 // time not yet turned into particles
	elapsed        float32
	active, paused bool
	dialect        Dialect

	positionType  PositionType
	local, parent geom.Affine
	// anchorBase keeps anchors small, so that float32 is enough far from the world's origin.
	anchorBase geom.Vec

	look   look
	random generator
	recipe recipe
	def    *Def
	// loadedDice lets tests replay the engine's own random numbers.
	loadedDice func(i, batch int) dice
}

// NewEmitter returns a running emitter at the world's origin, with no particles
// yet. The same seed and the same calls give the same particles.
func NewEmitter(def *Def, seed uint64) *Emitter {
	e := &Emitter{local: geom.Identity(), parent: geom.Identity()}
	e.SetDef(def)
	e.Restart(seed)
	return e
}

// Def returns the definition last given. Changing it has no effect until the next SetDef.
func (e *Emitter) Def() *Def { return e.def }

// SetDef changes the definition of a running emitter, as an editor or a reload
// does. Live particles carry on if they fit and the mode is the same. It undoes
// SetRate, but not SetFrame.
func (e *Emitter) SetDef(def *Def) {
	next := newRecipe(def)
	if next.radiusMode != e.recipe.radiusMode {
		e.pool.n = 0
	}
	e.move = moveParams{gravityX: float32(def.Gravity.X), gravityY: float32(def.Gravity.Y), flip: float32(def.YFlip)}
	if def.Dialect == Creator {
		e.move.flip = 1
		e.SetPositionType(def.PositionType)
	} else if e.dialect == Creator {
		e.SetPositionType(Free)
	}
	e.def, e.recipe, e.dialect = def, next, def.Dialect
	e.rate, e.duration = float32(def.Rate()), float32(def.Duration)
	e.capacity = max(def.MaxParticles, 0)
	e.pool.resize(e.capacity)
	e.look.setDef(def)
}

// SetRate sets the particles emitted a second, in place of [Def.Rate]. At 0 the
// emitter's clock stands still, and only Burst makes particles.
func (e *Emitter) SetRate(perSecond float64) { e.rate = float32(max(perSecond, 0)) }

// Position returns where the emitter is in its parent.
func (e *Emitter) Position() geom.Vec { return geom.V(e.local.TX, e.local.TY) }

// SetPosition moves the emitter within its parent, which is the world unless SetTransform gave it one.
func (e *Emitter) SetPosition(p geom.Vec) { e.local.TX, e.local.TY = p.X, p.Y }

// SetTransform places the emitter as a node of a scene: local takes it into its
// parent and parent takes that into the world. As in the engine, the present
// scale and rotation apply to all live particles, whatever the position type.
func (e *Emitter) SetTransform(local, parent geom.Affine) { e.local, e.parent = local, parent }

// SetPositionType says what live particles do when the emitter moves. It starts
// as Free, or as the Def says in the Creator dialect. A change gathers those
// left behind at the emitter.
func (e *Emitter) SetPositionType(t PositionType) {
	if t == e.positionType {
		return
	}
	e.positionType = t
	e.anchorBase = e.anchor()
	for i := range e.pool.live() {
		e.pool.blocks[i].anchorX, e.pool.blocks[i].anchorY = column{}, column{}
	}
}

// anchor returns the point that a particle born now stays by.
func (e *Emitter) anchor() geom.Vec {
	switch e.positionType {
	case Free:
		return e.parent.Apply(e.Position())
	case Relative:
		return e.Position()
	}
	return geom.Vec{}
}

// Step advances the effect by dt seconds. Like the engine it does not subdivide
// dt, so a long step emits its particles in one clump. A dt that is negative or
// not finite does nothing.
func (e *Emitter) Step(dt float64) {
	if !(dt >= 0 && dt <= math.MaxFloat32) {
		return
	}
	e.move.dt = float32(dt)
	if e.active && e.rate != 0 {
		e.emit(e.move.dt)
		e.elapsed += e.move.dt
		if e.duration != Forever && e.duration < e.elapsed {
			e.Stop()
		}
	}
	// The engine removes and then moves. Particles move independently, so the
	// other order gives the same result, in one pass over memory.
	e.advance()
	e.pool.removeDead(e.dialect == Creator)
}

func (e *Emitter) advance() {
	if e.recipe.radiusMode {
		moveRadius(e.pool.live(), e.pool.dead, &e.move)
	} else {
		moveGravity(e.pool.live(), e.pool.dead, &e.move)
	}
}

// emit spawns what is due. Live counts depend on its float32 rounding.
func (e *Emitter) emit(dt float32) {
	interval, count := 1/e.rate, e.capacity-e.pool.n
	if count > 0 {
		e.counter = max(e.counter+dt, 0)
	}
	due := e.counter / interval
	if e.dialect == Creator { // which waits until the interval is exceeded
		due = float32(math.Ceil(float64(due))) - 1
	}
	if due < float32(count) {
		count = int(max(due, 0))
	}
	if count == 0 {
		return
	}
	if !e.paused {
		e.spawn(count)
	}
	e.counter -= mul(interval, float32(count))
}

const (
	prewarmRate       = 60
	maxPrewarmSeconds = 600
)

// Prewarm runs the effect for a time, in sixtieths of a second, so that a fire
// is already burning when it is first seen. It runs ten minutes at most.
func (e *Emitter) Prewarm(seconds float64) {
	for steps := math.Round(min(seconds, maxPrewarmSeconds) * prewarmRate); steps > 0; steps-- {
		e.Step(1.0 / prewarmRate)
	}
}

// Burst makes count particles at once, or as many as there is room for, even if
// the emitter is stopped or paused. It returns how many it made.
func (e *Emitter) Burst(count int) int {
	count = max(min(count, e.capacity-e.pool.n), 0)
	e.spawn(count)
	if e.recipe.radiusMode { // put them on their orbits, in case they are drawn before the next step
		e.move.dt = 0
		e.advance()
	}
	return count
}

// Start begins the emission again from its start. Live particles run on.
func (e *Emitter) Start() { e.active, e.elapsed = true, 0 }

// Stop ends the emission. Live particles run on.
func (e *Emitter) Stop() { e.active, e.elapsed, e.counter = false, e.duration, 0 }

// Reset is the engine's resetSystem: Start, and the live particles die in the next step.
func (e *Emitter) Reset() {
	e.Start()
	if e.dialect == Creator {
		e.pool.n, e.counter = 0, 0
	}
	for i := range e.pool.live() {
		e.pool.blocks[i].ttl = column{}
	}
}

// Restart makes the emitter run as a new one with this seed would, keeping its
// place and settings. With Prewarm it goes to any moment of an effect.
func (e *Emitter) Restart(seed uint64) {
	e.Start()
	e.pool.n, e.counter, e.paused = 0, 0, false
	e.random = generator(seed)
	e.random = generator(e.random.next()) // so that no simple relation between seeds survives
}

// SetPaused holds back new particles while the clock and the live ones run on. To
// freeze an effect, do not step it.
func (e *Emitter) SetPaused(paused bool) { e.paused = paused }

// Active reports whether the emission has yet to end.
func (e *Emitter) Active() bool { return e.active }

// Done reports whether the emission has ended and the last particle has died.
func (e *Emitter) Done() bool { return !e.active && e.pool.n == 0 }

// Len returns the number of live particles.
func (e *Emitter) Len() int { return e.pool.n }

// Particle is the state of one live particle.
type Particle struct {
	// Offset is from where the emitter was at its birth, before the emitter's
	// scale and rotation, in pixels with y down.
	Offset geom.Vec
	// Life is the seconds left, Size the side in pixels, and Rotation radians clockwise.
	Life, Size, Rotation float64
	// R, G, B and A are its straight colour, 0 to 1.
	R, G, B, A float64
}

// Particles returns the live particles in the order they are drawn.
func (e *Emitter) Particles() iter.Seq[Particle] {
	return func(yield func(Particle) bool) {
		for slot := 0; slot < e.pool.n; slot++ {
			b, i := e.pool.slot(slot)
			if !yield(Particle{
				Offset: geom.V(float64(b.x[i]), -float64(b.y[i])),
				Life:   float64(b.ttl[i]), Size: float64(b.size[i]), Rotation: float64(b.spin[i]) * math.Pi / 180,
				R: float64(b.r[i]), G: float64(b.g[i]), B: float64(b.b[i]), A: float64(b.a[i]),
			}) {
				return
			}
		}
	}
}
