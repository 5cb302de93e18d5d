package game

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/scene"
)

// with changes a part of the screen, unless its section has been taken out.
func (g *Game) with(name string, change func(*scene.Object)) {
	if o := g.screen.Child(name); o != nil {
		change(o)
	}
}

func (g *Game) showStatus() {
	g.with("Sky", func(o *scene.Object) {
		cloud := colorOf(g.rules.Overcast)
		o.Color = blend(g.light, scene.Color{R: g.light.R * cloud.R, G: g.light.G * cloud.G, B: g.light.B * cloud.B}, g.rain)
	})
	g.with("Rain", func(o *scene.Object) { o.Alpha = g.rain })
	g.with("Sun", func(o *scene.Object) { o.Hidden = g.isNight() })
	g.with("Moon", func(o *scene.Object) { o.Hidden = !g.isNight() })
	g.with("Date", func(o *scene.Object) { o.SetText(g.date()) })
	g.with("Hint", func(o *scene.Object) { o.SetText(g.hint()) })
	g.with("Health", func(o *scene.Object) { o.Scale.X = g.Health / g.rules.Health })
	g.with("Heart", func(o *scene.Object) {
		if g.Health < g.rules.Weak {
			g.check(o.AddFX("Beat"))
		}
	})
	g.with("Bag", func(o *scene.Object) {
		for _, slot := range o.Children() {
			text := strconv.Itoa(g.Bag[thingOf(slot).Holds])
			if count := slot.Child("Count"); count != nil && count.Text() != text {
				count.SetText(text)
				g.check(slot.AddFX("Beat"))
			}
		}
	})
}

func (g *Game) date() string {
	day, part := math.Modf(g.days())
	hour := time.Time{}.Add(time.Duration(part * float64(24*time.Hour))).Truncate(10 * time.Minute)
	return strings.NewReplacer("{day}", strconv.Itoa(int(day)+1), "{time}", hour.Format("15:04")).Replace(g.Words("Date"))
}

func (g *Game) hint() string {
	switch {
	case g.Scene.Clock.Paused():
		return "$Paused"
	case g.target != nil:
		return thingOf(g.target).Hint
	}
	return "$Keys"
}

// Words returns a string of the locale.
func (g *Game) Words(key string) string { return g.Scene.Locale.Get(locale.Text, key).Literal() }

// say shows a message for a while.
func (g *Game) say(text string) {
	g.with("Message", func(o *scene.Object) {
		o.SetText(text)
		o.RemoveFX("Linger")
		g.check(o.AddFX("Linger"))
	})
}

func (g *Game) speak(language string) {
	if language != "" && g.check(g.Scene.Locale.Select(locale.Default, language)) {
		g.Language = language
	}
}

func (g *Game) nextLanguage() string {
	all := g.Scene.Locale.Languages()
	if len(all) == 0 {
		return ""
	}
	return all[(slices.Index(all, g.Scene.Locale.Language(locale.Default))+1)%len(all)]
}
