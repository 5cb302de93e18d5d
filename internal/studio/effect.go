package studio

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/particle"
)

const effectKey = "effect"

// loadEffect returns the document's effect, which must not be changed. One whose
// texture is broken still opens, so that it can be given another.
func loadEffect(c *call) (*particle.Def, error) {
	return load(c, effectKey, func() (*particle.Def, error) {
		def, err := c.env.File(c.name).Effect()
		if err == nil {
			broken := def.LoadTexture(c.env.FS)
			def.Warnings = append(def.Warnings, diag.From(broken)...)
		}
		return def, err
	})
}

// editEffect changes a copy of the effect and splices what differs into its file.
func editEffect(c *call, change func(*particle.Def) error) (*particle.Def, error) {
	loaded, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	def := *loaded
	if err := change(&def); err != nil {
		return nil, err
	}
	data, lost, err := def.Encode(def.Format())
	if len(lost) > 0 {
		return nil, &lost[0]
	}
	c.put(c.name, data)
	return &def, err
}

// setEffectValues keeps the edited effect, so that dragging a slider decodes no texture,
// unless the edit may have mended what a warning is about.
func setEffectValues(c *call, values map[string]float64) error {
	def, err := editEffect(c, func(def *particle.Def) error {
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if err := def.Set(key, values[key]); err != nil {
				return err
			}
		}
		return nil
	})
	edited := func(w diag.Diagnostic) bool { _, ok := values[w.Key]; return ok }
	if err == nil && !slices.ContainsFunc(def.Warnings, edited) {
		c.keep(effectKey, def)
	}
	return err
}

func onEffectSet(c *call, args struct{ Values map[string]float64 }) (any, error) {
	return nil, setEffectValues(c, args.Values)
}

// effectProperties returns the keys that a format can carry.
func effectProperties(format particle.Format) []particle.Property {
	return slices.DeleteFunc(particle.Properties(), func(p particle.Property) bool {
		return format == particle.Pex && (p.Group == "creator" || p.Key == "rotationIsDir")
	})
}

func onEffectRead(c *call, _ none) (any, error) {
	def, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	properties, values := effectProperties(def.Format()), map[string]float64{}
	for _, p := range properties {
		values[p.Key], _ = def.Get(p.Key)
	}
	return map[string]any{
		"properties": properties, "values": values, "ticks": effectTicks(def),
		"texture": describeEffectTexture(c, def), "problems": problemsOf(def.Warnings),
	}, nil
}

// effectTicks returns how long an effect lasts or, if it never ends, is worth scrubbing through.
func effectTicks(def *particle.Def) int {
	life := def.Life.Value + math.Abs(def.Life.Variance)
	seconds := max(2*life, 4)
	if def.Duration != particle.Forever {
		seconds = max(def.Duration, 0) + life
	}
	return int(min(math.Ceil(seconds*ticksPerSecond)+1, maxSeekTicks))
}

// The bounds are those of a picture of the effect, around an emitter at the origin.
func onEffectBounds(c *call, _ none) (any, error) {
	def, err := loadEffect(c)
	if err != nil {
		return nil, err
	}
	thinned := *def
	thinned.MaxParticles = min(def.MaxParticles, 2000)
	r := kinds.EffectBounds(&thinned)
	return map[string]float64{"x": r.X, "y": r.Y, "w": cmp.Or(r.W, 1), "h": cmp.Or(r.H, 1)}, nil
}
