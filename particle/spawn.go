package particle

import (
	"math"
	"math/bits"

	"github.com/copra-kit/copra/geom"
)

// The engine's own conversions, to its own precision.
const (
	radiansPerDegree = 0.01745329252
	degreesPerRadian = 57.29577951
)

// The quantities that a particle draws at birth.
const (
	drawLife, drawX, drawY       = 0, 1, 2
	drawStartColor, drawEndColor = 3, 7 // four channels each
	drawStartSize, drawEndSize   = 11, 12
	drawStartSpin, drawEndSpin   = 13, 14
	drawAngle                    = 15
	drawMotion                   = 16 // speed, radial and tangential; or start radius, end radius and orbit
	drawCount                    = 20 // one is spare: they are rolled four at a time
)

// dice is one particle's random numbers, each in [-1, 1).
type dice [drawCount]float32

// recipe is a Def as the simulation needs it.
type recipe struct {
	value, variance          [drawCount]float32
	keepSize, keepRadius     bool
	radiusMode, faceVelocity bool
}

func newRecipe(d *Def) recipe {
	motion := [3]Range{d.Speed, d.RadialAccel, d.TangentialAccel}
	if d.Mode == RadiusMode {
		motion = [3]Range{d.StartRadius, d.EndRadius, d.Orbit}
		if d.Name != "" && d.Dialect == Cocos2dx {
			for i := range motion {
				motion[i].Value = math.Trunc(motion[i].Value)
			}
		}
	}
	r := recipe{
		keepSize: float32(d.EndSize.Value) == SameAsStart, keepRadius: float32(motion[1].Value) == SameAsStart,
		radiusMode: d.Mode == RadiusMode, faceVelocity: d.RotationIsDir,
	}
	start, end := d.StartColor, d.EndColor
	for i, quantity := range [drawCount]Range{
		drawLife: d.Life, drawX: {Variance: d.SpawnBox.X}, drawY: {Variance: d.SpawnBox.Y},
		drawStartColor: start.R, start.G, start.B, start.A,
		drawEndColor: end.R, end.G, end.B, end.A,
		drawStartSize: d.StartSize, drawEndSize: d.EndSize,
		drawStartSpin: d.StartRotation, drawEndSpin: d.EndRotation,
		drawAngle: d.Angle, drawMotion: motion[0], motion[1], motion[2],
	} {
		r.value[i], r.variance[i] = float32(quantity.Value), float32(quantity.Variance)
	}
	return r
}

// generator is a Weyl sequence put through a wide multiply (wyrand). It is our
// own so that a seed gives the same particles in every release of Go.
type generator uint64

func (g *generator) next() uint64 {
	*g += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*g), uint64(*g)^0xe7037ed1a0b428db)
	return high ^ low
}

// roll gives each number 16 bits, one more than the engine does.
func (g *generator) roll(d *dice) {
	const unit = 1.0 / 32768
	for i := 0; i < drawCount; i += 4 {
		word := g.next()
		d[i], d[i+1] = float32(int16(word))*unit, float32(int16(word>>16))*unit
		d[i+2], d[i+3] = float32(int16(word>>32))*unit, float32(int16(word>>48))*unit
	}
}

// spawn appends count particles, for which there must be room.
func (e *Emitter) spawn(count int) {
	if e.pool.n == 0 {
		e.anchorBase = e.anchor()
	}
	anchor := e.anchor().Sub(e.anchorBase)
	for i := range count {
		var rolled dice
		if e.loadedDice != nil {
			rolled = e.loadedDice(i, count)
		} else {
			e.random.roll(&rolled)
		}
		b, lane := e.pool.slot(e.pool.n)
		e.recipe.bear(b, lane, &rolled, anchor)
		e.pool.n++
	}
}

// bear sets one lane to a newborn particle. It uses up the dice.
func (r *recipe) bear(b *block, i uint, v *dice, anchor geom.Vec) {
	i %= lanes // spares a bounds check on every line
	for k := range v {
		v[k] = mad(r.variance[k], v[k], r.value[k])
	}
	var perSecond float32
	if v[drawLife] > 0 {
		perSecond = 1 / v[drawLife]
	}
	ramp := func(from, to float32) (value, rate float32) { return from, (to - from) * perSecond }
	channel := func(c int) (value, rate float32) {
		return ramp(min(max(v[drawStartColor+c], 0), 1), min(max(v[drawEndColor+c], 0), 1))
	}
	b.ttl[i] = max(v[drawLife], 0)
	b.anchorX[i], b.anchorY[i] = float32(anchor.X), float32(anchor.Y)
	b.r[i], b.dr[i] = channel(0)
	b.g[i], b.dg[i] = channel(1)
	b.b[i], b.db[i] = channel(2)
	b.a[i], b.da[i] = channel(3)
	b.spin[i], b.dspin[i] = ramp(v[drawStartSpin], v[drawEndSpin])
	b.size[i], b.dsize[i] = ramp(max(v[drawStartSize], 0), max(v[drawEndSize], 0))
	if r.keepSize {
		b.dsize[i] = 0
	}
	angle := mul(v[drawAngle], radiansPerDegree)
	if r.radiusMode {
		b.motion[orbitAngle][i], b.motion[orbitRate][i] = angle, v[drawMotion+2]*radiansPerDegree
		b.motion[orbitRadius][i], b.motion[orbitGrowth][i] = ramp(v[drawMotion], v[drawMotion+1])
		if r.keepRadius {
			b.motion[orbitGrowth][i] = 0
		}
		return // the first move places it
	}
	sin, cos := math.Sincos(float64(angle))
	vx, vy := mul(float32(cos), v[drawMotion]), mul(float32(sin), v[drawMotion])
	b.x[i], b.y[i] = v[drawX], v[drawY]
	b.motion[velocityX][i], b.motion[velocityY][i] = vx, vy
	b.motion[radialAccel][i], b.motion[tangentialAccel][i] = v[drawMotion+1], v[drawMotion+2]
	if r.faceVelocity {
		b.spin[i] = float32(math.Atan2(float64(vy), float64(vx))) * -degreesPerRadian
	}
}
