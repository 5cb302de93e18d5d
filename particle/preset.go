package particle

import (
	"maps"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/render"
)

// PresetNames lists the classic effects that [Preset] knows, in alphabetical order.
func PresetNames() []string { return slices.Sorted(maps.Keys(presets())) }

// Preset returns one of the engine's classic effects, such as "fire", with a
// soft dot embedded as its texture. Letter case does not matter.
func Preset(name string) (*Def, error) {
	d, ok := presets()[strings.ToLower(name)]
	if !ok {
		problem := diag.Errorf(diag.Pos{}, "unknown-preset", "there is no preset %q; there are %s", name, strings.Join(PresetNames(), ", "))
		problem.Notes = suggest.Notes(name, slices.Values(PresetNames()))
		return nil, problem
	}
	if d.Duration == 0 {
		d.Duration = Forever
	}
	d.YFlip, d.EndSize, d.TextureName = 1, Range{Value: SameAsStart}, "copra-dot.png"
	return &d, d.Embed(dot())
}

func tone(r, g, b, a float64) Color {
	return Color{Range{Value: r}, Range{Value: g}, Range{Value: b}, Range{Value: a}}
}

func (c Color) vary(r, g, b, a float64) Color {
	c.R.Variance, c.G.Variance, c.B.Variance, c.A.Variance = r, g, b, a
	return c
}

// presets has the engine's numbers, but for three effects whose rate it sets in
// code. A file's rate is always its count over its life, so their counts are
// that rate times the life.
func presets() map[string]Def {
	glow, over := render.Blend{Src: render.SrcAlpha, Dst: render.One}, render.Blend{Src: render.One, Dst: render.OneMinusSrcAlpha}
	around, down, middle := Range{90, 360}, Range{-90, 5}, geom.V(240, 160)
	ember, black, grey := tone(0.76, 0.25, 0.12, 1), tone(0, 0, 0, 1), tone(0.5, 0.5, 0.5, 1)
	return map[string]Def{
		"fire": {
			MaxParticles: 250, Life: Range{3, 0.25}, Angle: Range{90, 10}, Speed: Range{60, 20}, SpawnBox: geom.V(40, 20),
			StartSize: Range{54, 10}, StartColor: ember, EndColor: black, Blend: glow, EditorPosition: geom.V(240, 60),
		},
		"fireworks": {
			MaxParticles: 1500, Life: Range{3.5, 1}, Angle: Range{90, 20}, Speed: Range{180, 50}, Gravity: geom.V(0, -90),
			StartSize: Range{8, 2}, StartColor: grey.vary(0.5, 0.5, 0.5, 0.1), EndColor: tone(0.1, 0.1, 0.1, 0.2).vary(0.1, 0.1, 0.1, 0.2),
			Blend: over, EditorPosition: middle,
		},
		"sun": {
			MaxParticles: 350, Life: Range{1, 0.5}, Angle: around, Speed: Range{20, 5},
			StartSize: Range{30, 10}, StartColor: ember, EndColor: black, Blend: glow, EditorPosition: middle,
		},
		"galaxy": {
			MaxParticles: 200, Life: Range{4, 1}, Angle: around, Speed: Range{60, 10}, RadialAccel: Range{-80, 0}, TangentialAccel: Range{80, 0},
			StartSize: Range{37, 10}, StartColor: tone(0.12, 0.25, 0.76, 1), EndColor: black, Blend: glow, EditorPosition: middle,
		},
		"flower": {
			MaxParticles: 250, Life: Range{4, 1}, Angle: around, Speed: Range{80, 10}, RadialAccel: Range{-60, 0}, TangentialAccel: Range{15, 0},
			StartSize: Range{30, 10}, StartColor: grey.vary(0.5, 0.5, 0.5, 0.5), EndColor: black, Blend: glow, EditorPosition: middle,
		},
		"meteor": {
			MaxParticles: 150, Life: Range{2, 1}, Angle: around, Speed: Range{15, 5}, Gravity: geom.V(-200, 200),
			StartSize: Range{60, 10}, StartColor: tone(0.2, 0.4, 0.7, 1).vary(0, 0, 0.2, 0.1), EndColor: black, Blend: glow, EditorPosition: middle,
		},
		"spiral": {
			MaxParticles: 500, Life: Range{12, 0}, Angle: Range{90, 0}, Speed: Range{150, 0}, RadialAccel: Range{-380, 0}, TangentialAccel: Range{45, 0},
			StartSize: Range{20, 0}, StartColor: grey.vary(0.5, 0.5, 0.5, 0), EndColor: grey.vary(0.5, 0.5, 0.5, 0), Blend: over, EditorPosition: middle,
		},
		// 7,000 a second. The count no longer stops it at 700, so the duration does, in the sixth step.
		"explosion": {
			MaxParticles: 35000, Duration: 0.095, Life: Range{5, 2}, Angle: around, Speed: Range{70, 40}, StartSize: Range{15, 10},
			StartColor: tone(0.7, 0.1, 0.2, 1).vary(0.5, 0.5, 0.5, 0), EndColor: tone(0.5, 0.5, 0.5, 0).vary(0.5, 0.5, 0.5, 0),
			Blend: over, EditorPosition: middle,
		},
		"smoke": {
			MaxParticles: 200, Life: Range{4, 1}, Angle: Range{90, 5}, Speed: Range{25, 10}, SpawnBox: geom.V(20, 0), StartSize: Range{60, 10},
			StartColor: tone(0.8, 0.8, 0.8, 1).vary(0.02, 0.02, 0.02, 0), EndColor: black, Blend: over, EditorPosition: geom.V(240, 0),
		},
		"snow": { // 10 a second
			MaxParticles: 450, Life: Range{45, 15}, Angle: down, Speed: Range{5, 1}, Gravity: geom.V(0, -1), SpawnBox: geom.V(240, 0),
			RadialAccel: Range{0, 1}, TangentialAccel: Range{0, 1}, StartSize: Range{10, 5},
			StartColor: tone(1, 1, 1, 1), EndColor: tone(1, 1, 1, 0), Blend: over, EditorPosition: geom.V(240, 330),
		},
		"rain": { // 20 a second
			MaxParticles: 90, Life: Range{4.5, 0}, Angle: down, Speed: Range{130, 30}, Gravity: geom.V(10, -10), SpawnBox: geom.V(240, 0),
			RadialAccel: Range{0, 1}, TangentialAccel: Range{0, 1}, StartSize: Range{4, 2},
			StartColor: tone(0.7, 0.8, 1, 1), EndColor: tone(0.7, 0.8, 1, 0.5), Blend: over, EditorPosition: geom.V(240, 320),
		},
	}
}
