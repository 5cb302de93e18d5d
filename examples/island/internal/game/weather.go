package game

import (
	"image/color"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/scene"
)

// rules are the keys of [Rules], which game.ini explains.
type rules struct {
	Health, Hunger, Chill, Weak, Autosave, Follow, Fade float64
	DayLength, Morning, Dusk, Spell, Gather             float64
	Daylight                                            []color.NRGBA
	Overcast                                            color.NRGBA
	Rains                                               []bool
	Builds                                              string
	Costs, Foods                                        []string
}

// readRules keeps the old rules if the new ones are broken.
func (g *Game) readRules() {
	var r rules
	section := g.Scene.Config().Section("Rules")
	err := section.Decode(&r, nil)
	if err == nil && !(r.Health > 0 && r.DayLength > 0 && r.Spell > 0 && len(r.Daylight) > 0 && len(r.Rains) > 0) {
		err = diag.Errorf(section.Pos(), "bad-value", "[Rules] needs Daylight, Rains, and a Health, DayLength and Spell above 0")
	}
	if g.check(err) {
		g.rules = r
	}
	g.check(g.Scene.Config().Section("Hero").Decode(&g.skills, nil))
}

type weather struct {
	light          scene.Color
	darkness, rain float64 // 0 to 1
	warm, cold     bool
}

func (g *Game) days() float64 { return g.Time / g.rules.DayLength }

func (g *Game) isNight() bool { return g.darkness > g.rules.Dusk }

func (g *Game) lightSky() {
	hours, part := math.Modf(g.days() * float64(len(g.rules.Daylight)))
	g.light = blend(colorOf(cycle(g.rules.Daylight, hours)), colorOf(cycle(g.rules.Daylight, hours+1)), part)
	g.darkness = 1 - min(g.light.R, g.light.G)
}

func (g *Game) stepWeather(dt float64) {
	g.lightSky()
	raining, wet := cycle(g.rules.Rains, g.Time/g.rules.Spell), 0.0
	if raining {
		wet = 1
	}
	g.rain += (wet - g.rain) * ease(g.rules.Gather, dt)

	cold := (raining || g.isNight()) && !g.warm
	if g.Health -= g.rules.Hunger * dt; cold {
		g.Health -= g.rules.Chill * dt
	}
	if cold && !g.cold {
		g.say("$Cold")
	}
	g.cold, g.warm = cold, false // until a fire says otherwise
	if g.Health <= 0 {
		g.Health, g.Bag = g.rules.Health, map[string]int{}
		g.jumpTo(g.home)
		g.say("$Fainted")
	}
}

// cycle returns an item of a list that repeats for ever.
func cycle[T any](list []T, i float64) T { return list[uint(i)%uint(len(list))] }

func colorOf(c color.NRGBA) scene.Color {
	return scene.Color{R: float64(c.R) / 255, G: float64(c.G) / 255, B: float64(c.B) / 255}
}

func blend(a, b scene.Color, t float64) scene.Color {
	return scene.Color{R: a.R + (b.R-a.R)*t, G: a.G + (b.G-a.G)*t, B: a.B + (b.B-a.B)*t}
}
