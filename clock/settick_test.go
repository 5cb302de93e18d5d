package clock_test

import (
	"testing"

	"github.com/copra-kit/copra/clock"
)

func TestSetTick(t *testing.T) {
	c := clock.New(&clock.Options{Tick: 1, FixedStep: true})
	c.Step(0.5)
	c.SetTick(0.25)
	c.SetTick(0)
	if c.Step(0.3); c.Time() != 0.75 || c.DT() != 0.25 {
		t.Errorf("the time is %v, in ticks of %v", c.Time(), c.DT())
	}
}
