package clock_test

import (
	"fmt"

	"github.com/copra-kit/copra/clock"
)

func ExampleClock_Every() {
	c := clock.New(&clock.Options{Tick: 0.5, FixedStep: true})
	drip := c.Every(1, clock.Forever, func() { fmt.Println("drip at", c.Time()) })
	c.After(2.5, drip.Stop)
	c.Step(3.25)
	fmt.Println(drip.Done(), c.DT(), c.Fraction())
	// Output:
	// drip at 1
	// drip at 2
	// true 0.5 0.5
}

func ExampleClock_Restart() {
	c := clock.New(&clock.Options{Tick: 1, FixedStep: true})
	c.OnChange = func(change clock.Change) {
		if change == clock.Restarted {
			fmt.Println("the level took", c.Time())
		}
	}
	c.Step(2.5)
	c.Resync() // forget the half second, as after a loading screen
	fmt.Println(c.Fraction())
	c.Restart()
	fmt.Println(c.Time())
	// Output:
	// 0
	// the level took 2
	// 0
}
