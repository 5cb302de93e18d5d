package clock_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/clock"
)

// deliveries returns the ticks of each step, or "-" for none.
func deliveries(c *clock.Clock, steps ...float64) string {
	var all, ticks []string
	defer c.OnTick(clock.Normal, func(dt float64) { ticks = append(ticks, fmt.Sprintf("%.6g", dt)) }).Stop()
	for _, elapsed := range steps {
		ticks = nil
		if c.Step(elapsed); ticks == nil {
			ticks = []string{"-"}
		}
		all = append(all, strings.Join(ticks, "+"))
	}
	return strings.Join(all, " ")
}

func TestTicks(t *testing.T) {
	fromConfig := func(frequency string, modifiers ...string) *clock.Options {
		opts, err := clock.ParseOptions(frequency, modifiers)
		if err != nil {
			t.Fatal(err)
		}
		return opts
	}
	uneven := []float64{.25, .125, .25, .25, .25, 2, .25}
	for _, test := range []struct {
		opts  *clock.Options
		steps []float64
		want  string
	}{
		// Observed in the engine.
		{&clock.Options{Tick: .5}, uneven, "- - 0.625 - 0.5 2 -"},
		{fromConfig("2"), uneven, "- - 0.5 - 0.5 0.5 -"},
		{fromConfig("2", "multiply 2"), uneven, "- - 1.25 - 1 4 -"},
		{fromConfig("0", "multiply 2", "maxed 1"), []float64{.25, 2, .25}, "0.5 1 0.5"},
		{fromConfig("display", "average 2"), []float64{1, 2, 4, 4}, "1 1.5 2.16667 2.55556"},
		// Ours.
		{&clock.Options{Tick: .5, FixedStep: true}, uneven, "- - 0.5 - 0.5 0.5+0.5+0.5+0.5 -"},
		{&clock.Options{Tick: .5, FixedStep: true, MaxCatchUp: 2}, []float64{9.25, 0, .25}, "0.5+0.5 - 0.5"},
		{&clock.Options{Tick: 1, FixedStep: true, Modifiers: clock.Modifiers{Multiply: .5}}, []float64{1, 1, 1, 1}, "- 1 - 1"},
		{nil, []float64{-1, math.NaN(), math.Inf(1), 1}, "- - - 1"},
	} {
		if got := deliveries(clock.New(test.opts), test.steps...); got != test.want {
			t.Errorf("%+v: got %s, want %s", test.opts, got, test.want)
		}
	}
}

func TestTimerLatenessAddsUp(t *testing.T) {
	var c clock.Clock
	var fired []float64
	timer := c.Every(.5, 3, func() { fired = append(fired, c.Time()) })
	deliveries(&c, .375, .375, .375, .375, 3, .5)
	if !slices.Equal(fired, []float64{.75, 1.5, 4.5}) || !timer.Done() {
		t.Errorf("fired at %v", fired)
	}
}

func TestPauseResyncRestart(t *testing.T) {
	var changes []clock.Change
	c := clock.New(&clock.Options{Tick: 1})
	c.OnChange = func(change clock.Change) { changes = append(changes, change) }
	c.SetPaused(true)
	got := deliveries(c, 5)
	c.SetPaused(false)
	got += " " + deliveries(c, 1, .75)
	c.Resync()
	got += " " + deliveries(c, .75)
	c.Restart()
	if got != "- 1 - -" || c.Time() != 0 || !slices.Equal(changes, []clock.Change{clock.Paused, clock.Resumed, clock.Resynced, clock.Restarted}) {
		t.Errorf("ticks %s, time %v, changes %v", got, c.Time(), changes)
	}
}

func TestOrderWithinATick(t *testing.T) {
	var c clock.Clock
	var order []string
	on := func(name string, priority clock.Priority) *clock.Task {
		return c.OnTick(priority, func(float64) { order = append(order, name) })
	}
	on("n1", clock.Normal)
	on("lowest", clock.Lowest)
	on("highest", clock.Highest)
	on("n2", clock.Normal)
	stopped := on("stopped", clock.High)
	c.After(.5, func() {
		order = append(order, "timer")
		stopped.Stop()
		on("late", clock.Higher)
		if c.Step(1); c.Restart() || c.Resync() {
			t.Error("a clock was reset inside its own tick")
		}
	})
	c.Step(1)
	c.Step(1)
	if got, want := strings.Join(order, " "), "timer highest n1 n2 lowest highest late n1 n2 lowest"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFixedStepNeitherDriftsNorAllocates(t *testing.T) {
	c := clock.New(&clock.Options{Tick: 1.0 / 60, FixedStep: true})
	seconds := 0
	c.Every(1, clock.Forever, func() { seconds++ })
	if n := testing.AllocsPerRun(144*600-1, func() { c.Step(1.0 / 144) }); n != 0 || seconds != 600 {
		t.Errorf("%v allocations and %d seconds, want 0 and 600", n, seconds)
	}
}

func TestBadSettings(t *testing.T) {
	for _, bad := range [][]string{{"fast"}, {"-1"}, {"nan"}, {"", "Multiply 2"}, {"", "maxed"}, {"", "fixed x"}} {
		if _, err := clock.ParseOptions(bad[0], bad[1:]); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func Example() {
	c := clock.New(&clock.Options{Tick: 0.25, FixedStep: true})
	c.OnTick(clock.Normal, func(dt float64) { fmt.Println("tick", dt) })
	c.After(0.5, func() { fmt.Println("timer at", c.Time()) })
	c.Step(0.625)
	fmt.Println("fraction", c.Fraction())
	// Output:
	// tick 0.25
	// timer at 0.5
	// tick 0.25
	// fraction 0.5
}
