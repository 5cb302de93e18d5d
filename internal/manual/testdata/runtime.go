package reader

import (
	"testing"

	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
)

type Fighter struct {
	Health   int
	Shielded bool
}

type Hit struct {
	Target *Fighter
	Damage int
}

type ticker struct{ ticks int }

func (g *ticker) Step(float64) { g.ticks++ }

func TestRuntime(t *testing.T) {
	begin(t, "runtime")
	const Melee, Arrow event.ID = 0, 1
	hit := Hit{&Fighter{Health: 10}, 3}
	//shown
	expect(t, "health", hit.Target.Health, 7)
	game, elapsed, spawnWave := &ticker{}, 0.04, func() { t.Error("a wave came early") }
	//shown
	expect(t, "ticks", game.ticks, 2)
	cfg, err := orxconf.Load(fsys, "game.ini", nil)
	must(t, err)
	//shown
	expect(t, "the tick", opts.Tick, 0.05)
	refreshed := false
	refreshLabels := func() { refreshed = true }
	{
		//shown
		expect(t, "the text", text, "木材")
	}
	expect(t, "whether labels were refreshed", refreshed, true)
}
