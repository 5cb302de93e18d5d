// Package particle loads, runs and saves the particle effects of cocos2d-x,
// Axmol, Creator, Particle Designer and Starling: .plist and .pex files.
//
//	def, err := particle.Load(fsys, "fx/fire.plist", nil)
//	fire := particle.NewEmitter(def, 42) // same seed and steps, same particles
//	fire.SetPosition(geom.V(160, 200))
//
//	fire.Step(1.0 / 60)      // each tick
//	fire.Draw(&list, camera) // each frame
//
// A [Def] is what the file says, in the file's own units: y up and degrees. An
// [Emitter] runs one as cocos2d-x 4.0 does, in Copra's world, where y is down.
package particle

import (
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Range is a quantity that each particle draws at birth, evenly from
// Value - Variance to Value + Variance.
type Range struct{ Value, Variance float64 }

// Color is a straight (not premultiplied) colour. Each channel is clamped to 0..1 once drawn.
type Color struct{ R, G, B, A Range }

// Mode is the law by which particles move.
type Mode int

// The modes, with the numbers that emitterType gives them.
const (
	GravityMode Mode = iota // launched, then accelerated
	RadiusMode              // orbiting the emitter
)

// String returns "gravity" or "radius".
func (m Mode) String() string {
	if m == RadiusMode {
		return "radius"
	}
	return "gravity"
}

// PositionType says what live particles do when their emitter moves.
type PositionType int

// The position types, with the numbers that Creator gives them.
const (
	Free     PositionType = iota // they stay where they are in the world
	Relative                     // they stay where they are in the emitter's parent
	Grouped                      // they move with the emitter
)

// Dialect is the engine whose behaviour an emitter follows.
type Dialect int

// The dialects.
const (
	// Cocos2dx is cocos2d-x 4.0, down to the fault by which removing dead
	// particles can take a live one too: effects were tuned by eye against it.
	Cocos2dx Dialect = iota
	// Creator obeys EmissionRate and PositionType, ignores YFlip and Name,
	// removes only the dead, and gives quads the shape of their image.
	Creator
)

// Values with a meaning of their own.
const (
	Forever     = -1 // as Duration: never stop emitting
	SameAsStart = -1 // as EndSize.Value or EndRadius.Value: keep the value drawn at birth
)

// Def describes an effect. Lengths are pixels, times seconds and angles
// degrees, with y up, as in the file. Start a new one from [Preset].
//
// A copy made by assignment is independent of the original, and saves into the
// same file, which is all that an editor's undo needs.
type Def struct {
	// Name is Particle Designer 2's configName. When it is not empty, cocos2d-x
	// drops the fractions of StartRadius, EndRadius and Orbit.
	Name string
	// MaxParticles is how many can live at once. It also sets the rate: see [Def.Rate].
	MaxParticles int
	// Duration is how long the emitter emits, or Forever.
	Duration float64
	// Life of 0 refills the emitter at once.
	Life Range
	Mode Mode
	// Angle is the launch direction, anticlockwise from the right. In radius
	// mode it is the place on the orbit, anticlockwise from the left.
	Angle Range
	// EditorPosition is where the emitter stood in its editor. An Emitter ignores it.
	EditorPosition geom.Vec
	// SpawnBox is half the size of the box in which particles are born, in gravity mode.
	SpawnBox geom.Vec

	// StartSize and EndSize are the side of a particle's square.
	StartSize, EndSize   Range
	StartColor, EndColor Color
	// StartRotation and EndRotation turn the image clockwise.
	StartRotation, EndRotation Range
	// Blend is as the file has it, in OpenGL's numbers even if Creator wrote its own.
	Blend render.Blend
	// YFlip is yCoordFlipped, normally 1. It multiplies movement in gravity
	// mode, on both axes, so that 0 freezes it; and y in radius mode.
	YFlip int

	// In gravity mode, Speed is the launch speed. RadialAccel pushes away from
	// the emitter and TangentialAccel anticlockwise around it.
	Speed, RadialAccel, TangentialAccel Range
	Gravity                             geom.Vec
	// RotationIsDir starts each particle turned towards its launch direction.
	RotationIsDir bool

	// In radius mode, the radius goes from StartRadius (maxRadius in the file) to
	// EndRadius (minRadius), at Orbit degrees a second, anticlockwise.
	StartRadius, EndRadius, Orbit Range

	// Dialect is not stored in files. EmissionRate, in particles a second, and
	// PositionType are, but only Creator obeys them.
	Dialect      Dialect
	EmissionRate float64
	PositionType PositionType

	// TextureName names an image beside the file. If there is one, it wins over TextureData.
	TextureName string
	// TextureData is the embedded image as the file spells it. See [Def.Embed] and [Def.Embedded].
	TextureData string
	// Texture is what particles are drawn with. Nil means a soft white dot.
	Texture *render.Texture
	// TextureFile is the file that Texture was read from, or empty if it was not read from one.
	TextureFile string

	// Warnings are what loading found odd but could go on from.
	Warnings diag.List

	origin *origin // nil unless the Def was read from a file
}

// Rate returns the particles emitted a second while there is room for them:
// MaxParticles / Life, which is infinite for a life of 0, unless the dialect
// obeys EmissionRate.
func (d *Def) Rate() float64 {
	if d.Dialect == Creator && d.EmissionRate != 0 {
		return d.EmissionRate
	}
	if d.MaxParticles <= 0 {
		return 0
	}
	return float64(float32(d.MaxParticles) / float32(d.Life.Value))
}

// Mirror turns the motion upside down. Starling runs .pex files with y down
// and Particle Designer with y up, and a file does not say which it was made for.
func (d *Def) Mirror() {
	for _, v := range []*float64{&d.Angle.Value, &d.Gravity.Y, &d.TangentialAccel.Value, &d.Orbit.Value} {
		*v = 0 - *v // never a negative zero
	}
}
