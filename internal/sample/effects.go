package main

import (
	"image"
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

// effects makes the particle effects, each with its image embedded.
func effects() (files, error) {
	made := files{}
	for name, effect := range effectDefs() {
		def := effect.def
		def.YFlip, def.TextureName = 1, "island-"+name+".png"
		if err := def.Embed(paintParticle(effect.shape)); err != nil {
			return nil, err
		}
		data, _, err := def.Encode(particle.Plist)
		if err != nil {
			return nil, err
		}
		made["effects/"+name+".plist"] = data
	}
	return made, nil
}

// A particleShape gives the brightness and opacity at a point of the square from -1 to 1, y down.
type particleShape func(x, y float64) (light, alpha float64)

type sampleEffect struct {
	shape particleShape
	def   particle.Def
}

func effectDefs() map[string]sampleEffect {
	about := func(value, variance float64) particle.Range { return particle.Range{Value: value, Variance: variance} }
	hue := func(r, g, b, a, vary float64) particle.Color {
		return particle.Color{R: about(r, vary), G: about(g, vary/2), B: about(b, 0), A: about(a, 0)}
	}
	glow, over := render.Blend{Src: render.SrcAlpha, Dst: render.One}, render.Blend{Src: render.One, Dst: render.OneMinusSrcAlpha}
	return map[string]sampleEffect{
		"campfire": {flameShape, particle.Def{
			MaxParticles: 70, Duration: particle.Forever, Life: about(0.8, 0.3), Angle: about(90, 14), Speed: about(26, 12),
			SpawnBox: geom.V(10, 3), Gravity: geom.V(0, 85), RadialAccel: about(-22, 10), TangentialAccel: about(0, 22),
			StartSize: about(32, 7), EndSize: about(7, 3), StartRotation: about(0, 18), EndRotation: about(0, 35),
			StartColor: hue(1, 0.42, 0.1, 0.7, 0.1), EndColor: hue(0.9, 0.1, 0.02, 0.1, 0), Blend: glow,
		}},
		"smoke": {puffShape, particle.Def{
			MaxParticles: 26, Duration: particle.Forever, Life: about(3.2, 0.7), Angle: about(88, 10), Speed: about(30, 6),
			SpawnBox: geom.V(4, 2), Gravity: geom.V(7, 1), StartSize: about(14, 4), EndSize: about(64, 14),
			StartRotation: about(0, 180), EndRotation: about(0, 220),
			StartColor: hue(0.6, 0.58, 0.57, 0.42, 0), EndColor: hue(0.88, 0.88, 0.92, 0, 0), Blend: over,
		}},
		"rain": {streakShape, particle.Def{
			MaxParticles: 650, Duration: particle.Forever, Life: about(0.55, 0.15), Angle: about(-102, 1), Speed: about(560, 90),
			SpawnBox: geom.V(720, 520), StartSize: about(34, 10), EndSize: about(particle.SameAsStart, 0),
			StartRotation: about(12, 0), EndRotation: about(12, 0),
			StartColor: hue(0.75, 0.86, 1, 0.15, 0), EndColor: hue(0.85, 0.93, 1, 0.75, 0), Blend: over,
		}},
		"fireflies": {glimmerShape, particle.Def{
			MaxParticles: 36, Duration: particle.Forever, Life: about(4, 1.5), Angle: about(0, 180), Speed: about(12, 8),
			SpawnBox: geom.V(320, 220), RadialAccel: about(0, 5), TangentialAccel: about(0, 9), StartSize: about(2, 2), EndSize: about(44, 10),
			StartColor: hue(0.85, 1, 0.35, 1, 0.12), EndColor: hue(0.7, 1, 0.25, 0, 0), Blend: over,
		}},
		"leaves": {leafShape, particle.Def{
			MaxParticles: 150, Duration: 0.09, Life: about(0.9, 0.25), Angle: about(90, 70), Speed: about(105, 45),
			SpawnBox: geom.V(14, 10), Gravity: geom.V(0, -240), StartSize: about(16, 4), EndSize: about(11, 3),
			StartRotation: about(0, 180), EndRotation: about(0, 420),
			StartColor: hue(0.45, 0.78, 0.25, 1, 0.2), EndColor: hue(0.62, 0.7, 0.2, 0.25, 0.15), Blend: over,
		}},
		"sparkle": {starShape, particle.Def{
			MaxParticles: 60, Duration: 0.15, Life: about(0.55, 0.2), Mode: particle.RadiusMode, Angle: about(0, 180),
			StartRadius: about(5, 4), EndRadius: about(44, 16), Orbit: about(110, 50), StartSize: about(16, 7), EndSize: about(3, 2),
			StartRotation: about(0, 15), EndRotation: about(60, 60),
			StartColor: hue(1, 0.95, 0.7, 1, 0), EndColor: hue(1, 0.72, 0.25, 0.7, 0), Blend: over,
		}},
	}
}

func paintParticle(shape particleShape) *image.NRGBA {
	const side = 48
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		light, alpha := shape((float64(i%side)+0.5)*2/side-1, (float64(i/side)+0.5)*2/side-1)
		grey := byte(255 * light)
		copy(img.Pix[4*i:], []byte{grey, grey, grey, byte(255*min(max(alpha, 0), 1) + 0.5)})
	}
	return img
}

// falloff eases from 1 at a distance of 0 to 0 at a distance of 1.
func falloff(distance float64) float64 {
	t := min(max(1-distance, 0), 1)
	return t * t * (3 - 2*t)
}

func flameShape(x, y float64) (light, alpha float64) {
	return 1, 1.25 * falloff(math.Hypot(x/(0.62+0.3*y), y))
}

func puffShape(x, y float64) (light, alpha float64) {
	turn := math.Atan2(y, x)
	return 0.92 - 0.08*y, falloff(math.Hypot(x, y) / (0.86 + 0.08*math.Sin(3*turn) + 0.05*math.Sin(5*turn+1)))
}

func streakShape(x, y float64) (light, alpha float64) {
	return 1, falloff(math.Abs(x)/0.09) * min((y+1)/1.5, (1-y)*6)
}

func glimmerShape(x, y float64) (light, alpha float64) {
	distance := math.Hypot(x, y)
	return 1, 1.4*falloff(distance/0.24) + 0.3*falloff(distance)
}

func leafShape(x, y float64) (light, alpha float64) {
	across := x - 0.12*(1-y*y)
	light = 0.88 + math.Copysign(0.12, across) - 0.14*falloff(math.Abs(across)/0.08)
	return light, (0.48*(0.9-y*y)*(1+0.25*y) - math.Abs(across)) * 16
}

func starShape(x, y float64) (light, alpha float64) {
	return 1, (1 - math.Sqrt(math.Abs(x)) - math.Sqrt(math.Abs(y))) * 5
}
