package particle

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/render"
)

// Property describes one numeric key of an effect file, for editors.
type Property struct {
	// Key is its name in a plist, and what [Def.Get] and [Def.Set] take.
	Key string `json:"key"`
	// Label and Unit are for people.
	Label string `json:"label"`
	Unit  string `json:"unit,omitempty"`
	// Group is "emitter", "gravity", "radius", "size", "color", "blend", or
	// "creator" for the keys that only Creator obeys.
	Group string `json:"group"`
	// Type is "real", "integer" or "bool".
	Type string `json:"type"`
	// Min and Max bound the usual values, as a slider would. They are not limits.
	Min float64 `json:"min"`
	Max float64 `json:"max"`
	// VarianceOf is the key that this one is the variance of, if any.
	VarianceOf string `json:"varianceOf,omitempty"`

	field func(*Def) any // a pointer into the Def
}

// The keys that get special treatment.
const (
	keyMaxParticles = "maxParticles"
	keyLife         = "particleLifespan"
	keyMode         = "emitterType"
	keyBlendSrc     = "blendFuncSource"
	keyBlendDst     = "blendFuncDestination"
	keyYFlip        = "yCoordFlipped"
	keyRate         = "emissionRate"
	keyPositionType = "positionType"
	keyName         = "configName"
	keyTextureName  = "textureFileName"
	keyTextureData  = "textureImageData"
)

var properties = slices.Concat(
	single("emitter", keyMaxParticles, "Max particles", "", 0, 2000, func(d *Def) any { return &d.MaxParticles }),
	single("emitter", "duration", "Duration", "s", -1, 10, func(d *Def) any { return &d.Duration }),
	single("emitter", keyMode, "Mode", "", 0, 1, func(d *Def) any { return (*int)(&d.Mode) }),
	varied("emitter", keyLife, "particleLifespanVariance", "Life", "s", 0, 10, func(d *Def) *Range { return &d.Life }),
	varied("emitter", "angle", "angleVariance", "Angle", "°", -360, 360, func(d *Def) *Range { return &d.Angle }),
	single("emitter", "sourcePositionx", "Editor x", "px", 0, 1000, func(d *Def) any { return &d.EditorPosition.X }),
	single("emitter", "sourcePositiony", "Editor y", "px", 0, 1000, func(d *Def) any { return &d.EditorPosition.Y }),
	single("emitter", keyYFlip, "Y flip", "", -1, 1, func(d *Def) any { return &d.YFlip }),

	single("gravity", "sourcePositionVariancex", "Spawn box x", "px", 0, 500, func(d *Def) any { return &d.SpawnBox.X }),
	single("gravity", "sourcePositionVariancey", "Spawn box y", "px", 0, 500, func(d *Def) any { return &d.SpawnBox.Y }),
	varied("gravity", "speed", "speedVariance", "Speed", "px/s", 0, 1000, func(d *Def) *Range { return &d.Speed }),
	single("gravity", "gravityx", "Gravity x", "px/s²", -1000, 1000, func(d *Def) any { return &d.Gravity.X }),
	single("gravity", "gravityy", "Gravity y", "px/s²", -1000, 1000, func(d *Def) any { return &d.Gravity.Y }),
	varied("gravity", "radialAcceleration", "radialAccelVariance", "Radial acceleration", "px/s²", -1000, 1000,
		func(d *Def) *Range { return &d.RadialAccel }),
	varied("gravity", "tangentialAcceleration", "tangentialAccelVariance", "Tangential acceleration", "px/s²", -1000, 1000,
		func(d *Def) *Range { return &d.TangentialAccel }),
	single("gravity", "rotationIsDir", "Face the launch direction", "", 0, 1, func(d *Def) any { return &d.RotationIsDir }),

	varied("radius", "maxRadius", "maxRadiusVariance", "Start radius", "px", 0, 500, func(d *Def) *Range { return &d.StartRadius }),
	varied("radius", "minRadius", "minRadiusVariance", "End radius", "px", -1, 500, func(d *Def) *Range { return &d.EndRadius }),
	varied("radius", "rotatePerSecond", "rotatePerSecondVariance", "Orbit", "°/s", -720, 720, func(d *Def) *Range { return &d.Orbit }),

	varied("size", "startParticleSize", "startParticleSizeVariance", "Start size", "px", 0, 256, func(d *Def) *Range { return &d.StartSize }),
	varied("size", "finishParticleSize", "finishParticleSizeVariance", "End size", "px", -1, 256, func(d *Def) *Range { return &d.EndSize }),
	varied("size", "rotationStart", "rotationStartVariance", "Start rotation", "°", -720, 720, func(d *Def) *Range { return &d.StartRotation }),
	varied("size", "rotationEnd", "rotationEndVariance", "End rotation", "°", -720, 720, func(d *Def) *Range { return &d.EndRotation }),

	channels("startColor", "Start", func(d *Def) *Color { return &d.StartColor }),
	channels("finishColor", "End", func(d *Def) *Color { return &d.EndColor }),
	single("blend", keyBlendSrc, "Source factor", "", 0, 776, func(d *Def) any { return &d.Blend.Src }),
	single("blend", keyBlendDst, "Destination factor", "", 0, 776, func(d *Def) any { return &d.Blend.Dst }),

	single("creator", keyRate, "Emission rate", "/s", 0, 2000, func(d *Def) any { return &d.EmissionRate }),
	single("creator", keyPositionType, "Position type", "", 0, 2, func(d *Def) any { return (*int)(&d.PositionType) }),
)

func single(group, key, label, unit string, low, high float64, field func(*Def) any) []Property {
	p := Property{Key: key, Label: label, Unit: unit, Group: group, Type: "integer", Min: low, Max: high, field: field}
	switch field(new(Def)).(type) {
	case *float64:
		p.Type = "real"
	case *bool:
		p.Type = "bool"
	}
	return []Property{p}
}

func varied(group, key, varianceKey, label, unit string, low, high float64, field func(*Def) *Range) []Property {
	variance := single(group, varianceKey, label+" variance", unit, 0, high, func(d *Def) any { return &field(d).Variance })
	variance[0].VarianceOf = key
	return append(single(group, key, label, unit, low, high, func(d *Def) any { return &field(d).Value }), variance...)
}

func channels(key, label string, field func(*Def) *Color) (all []Property) {
	for i, name := range []string{"Red", "Green", "Blue", "Alpha"} {
		all = append(all, varied("color", key+name, key+"Variance"+name, label+" "+string(name[0]|0x20)+name[1:], "", 0, 1,
			func(d *Def) *Range { c := field(d); return [...]*Range{&c.R, &c.G, &c.B, &c.A}[i] })...)
	}
	return all
}

// Properties lists every numeric key that a file can carry, in the order an editor would show them.
func Properties() []Property { return slices.Clone(properties) }

func findProperty(key string) *Property {
	if i := slices.IndexFunc(properties, func(p Property) bool { return p.Key == key }); i >= 0 {
		return &properties[i]
	}
	return nil
}

func (p *Property) get(d *Def) float64 {
	switch field := p.field(d).(type) {
	case *float64:
		return *field
	case *int:
		return float64(*field)
	case *render.Factor:
		return float64(*field)
	case *bool:
		if *field {
			return 1
		}
	}
	return 0
}

func (p *Property) set(d *Def, value float64) {
	switch field := p.field(d).(type) {
	case *float64:
		*field = value
	case *int:
		*field = int(value)
	case *render.Factor:
		*field = render.Factor(value)
	case *bool:
		*field = value != 0
	}
}

// check returns why the property of d cannot have this value, or nil.
func (p *Property) check(d *Def, value float64) *diag.Diagnostic {
	if p.Type == "integer" {
		value = math.Trunc(value)
	}
	refuse := func(code, why string, args ...any) *diag.Diagnostic {
		problem := diag.Errorf(d.Pos(p.Key), code, "%s is %.10g, but "+why, append([]any{p.Key, value}, args...)...)
		problem.Key = p.Key
		return problem
	}
	switch {
	case !(math.Abs(value) <= math.MaxFloat32):
		return refuse("bad-value", "must be a finite number that a float32 can hold")
	case value < 0 && (p.Key == keyMaxParticles || p.Key == keyLife):
		return refuse("bad-value", "cannot be negative")
	case p.Key == keyMaxParticles && value > float64(d.options().MaxParticles):
		return refuse("too-many-particles", "the limit is %d", d.options().MaxParticles)
	case p.Type == "integer" && math.Abs(value) > math.MaxInt32:
		return refuse("bad-value", "must fit in 32 bits")
	case p.Key == keyMode && value != 0 && value != 1:
		return refuse("bad-value", "must be 0 (gravity) or 1 (radius)")
	case p.Key == keyPositionType && (value < 0 || value > 2):
		return refuse("bad-value", "must be 0 (free), 1 (relative) or 2 (grouped)")
	case p.Group == "blend" && !isFactor(value):
		return refuse("bad-value", "must be 0, 1 or 768 to 776")
	}
	return nil
}

func isFactor(v float64) bool { return v == 0 || v == 1 || v >= 768 && v <= 776 }

// Get returns the value of one of the [Properties], and whether there is one by that key.
func (d *Def) Get(key string) (float64, bool) {
	if p := findProperty(key); p != nil {
		return p.get(d), true
	}
	return 0, false
}

// Set changes one of the [Properties]. It refuses a value that loading would refuse.
func (d *Def) Set(key string, value float64) error {
	p := findProperty(key)
	if p == nil {
		problem := diag.Errorf(d.Pos(""), "unknown-key", "an effect has no numeric key %q", key)
		var keys []string
		for _, p := range properties {
			keys = append(keys, p.Key)
		}
		problem.Notes = suggest.Notes(key, slices.Values(keys))
		return problem
	}
	if problem := p.check(d, value); problem != nil {
		return problem
	}
	p.set(d, value)
	return nil
}

// Validate returns an error for each value that loading would refuse. It is for
// a Def whose fields were set directly.
func (d *Def) Validate() error {
	var problems diag.List
	for _, p := range properties {
		if problem := p.check(d, p.get(d)); problem != nil {
			problems = append(problems, *problem)
		}
	}
	return problems.Err()
}

// texts are the keys that are not numbers.
var texts = []struct {
	key   string
	field func(*Def) *string
}{
	{keyName, func(d *Def) *string { return &d.Name }},
	{keyTextureName, func(d *Def) *string { return &d.TextureName }},
	{keyTextureData, func(d *Def) *string { return &d.TextureData }},
}
