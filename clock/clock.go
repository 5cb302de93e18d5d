// Package clock turns the time that a game's loop supplies into ticks, with
// Orx's modifiers, timers, priorities and pause, or with a true fixed step.
//
//	c := clock.New(&clock.Options{Tick: 1.0 / 60, FixedStep: true})
//	c.OnTick(clock.Normal, world.Step)
//	c.After(2.5, spawnWave)
//	c.Modifiers.Multiply = 0.25 // slow motion
//	c.Step(elapsed)             // once a frame
//
// Times are seconds. Clocks are independent of each other; use each from one
// goroutine at a time.
package clock

import (
	"cmp"
	"math"
)

// slack forgives the rounding of sums, so that sixty sixtieths make a second.
const slack = 1e-9

// Options set up a clock. Nil gives one that ticks at every step.
type Options struct {
	// Tick is the least time between ticks. Zero means every step.
	Tick float64
	// FixedStep makes every tick exactly Tick long, as many in a step as fit,
	// and keeps the remainder. The modifiers then act on the time supplied, so
	// slow motion gives fewer ticks and not shorter ones. Without it, as in Orx,
	// a clock ticks at most once a step and drops the remainder. It needs a Tick.
	FixedStep bool
	// MaxCatchUp limits a fixed-step clock's ticks in one step; time beyond
	// that is dropped, so that a slow frame cannot snowball. Zero means 8.
	MaxCatchUp int
	Modifiers  Modifiers
}

// Change is something that is about to happen to a clock.
type Change uint8

// The changes.
const (
	Paused Change = iota
	Resumed
	Resynced
	Restarted
)

// Clock is a source of ticks. The zero value ticks at every step.
type Clock struct {
	// Modifiers may be changed at any time.
	Modifiers Modifiers
	// OnChange, if set, is called just before each [Change].
	OnChange func(Change)

	tick       float64
	maxCatchUp int // 0 unless the step is fixed

	time, dt, partial float64
	outputs           []float64 // the latest, for Modifiers.Average
	paused, stepping  bool

	timers, callbacks []*Task
	unsorted          bool
}

// New returns a running clock at time 0.
func New(opts *Options) *Clock {
	if opts == nil {
		return &Clock{}
	}
	c := &Clock{Modifiers: opts.Modifiers, tick: opts.Tick}
	if opts.FixedStep && opts.Tick > 0 {
		c.maxCatchUp = max(cmp.Or(opts.MaxCatchUp, 8), 1)
	}
	return c
}

// Step gives the clock the real time that has passed. It does nothing while the
// clock is paused, from inside the clock's own tick, or if elapsed is negative
// or not finite. It does not allocate.
func (c *Clock) Step(elapsed float64) {
	if c.paused || c.stepping || !(elapsed >= 0) || math.IsInf(elapsed, 1) {
		return
	}
	c.stepping = true
	defer func() { c.stepping = false }()
	if c.maxCatchUp > 0 {
		c.catchUp(elapsed)
	} else if c.partial += elapsed; c.partial+slack >= c.tick {
		dt := c.modify(c.partial)
		c.partial = 0
		c.advance(dt)
	}
}

func (c *Clock) catchUp(elapsed float64) {
	c.partial += max(c.modify(elapsed), 0)
	for ticks := 0; c.partial+slack >= c.tick && !c.paused; ticks++ {
		if ticks == c.maxCatchUp {
			c.partial = math.Mod(c.partial+slack, c.tick)
			return
		}
		c.partial -= c.tick
		c.advance(c.tick)
	}
}

func (c *Clock) advance(dt float64) {
	c.dt = dt
	c.time += dt
	c.runTasks()
}

// Time returns the sum of all ticks so far.
func (c *Clock) Time() float64 { return c.time }

// DT returns the length of the latest tick.
func (c *Clock) DT() float64 { return c.dt }

// Fraction returns how far the clock is towards its next tick, from 0 to 1.
// With a fixed step, draw that far between the last two states.
func (c *Clock) Fraction() float64 {
	if c.tick <= 0 {
		return 0
	}
	return min(max(c.partial/c.tick, 0), 1)
}

// SetTick changes [Options.Tick], and keeps the time gathered so far. A clock
// with a fixed step ignores a tick that is not above zero.
func (c *Clock) SetTick(tick float64) {
	if tick > 0 || c.maxCatchUp == 0 {
		c.tick = tick
	}
}

// Paused reports whether the clock is paused.
func (c *Clock) Paused() bool { return c.paused }

// SetPaused stops or resumes the clock. Time spent paused is never delivered.
func (c *Clock) SetPaused(paused bool) {
	if paused == c.paused {
		return
	}
	if paused {
		c.announce(Paused)
	} else {
		c.announce(Resumed)
	}
	c.paused = paused
}

// Resync drops the time gathered towards the next tick. From inside the
// clock's own tick it does nothing and returns false.
func (c *Clock) Resync() bool {
	if c.stepping {
		return false
	}
	c.announce(Resynced)
	c.partial = 0
	return true
}

// Restart is [Clock.Resync], and also sets the time back to 0. As in Orx,
// timers stay due at the times they had.
func (c *Clock) Restart() bool {
	if c.stepping {
		return false
	}
	c.announce(Restarted)
	c.time, c.dt, c.partial = 0, 0, 0
	return true
}

func (c *Clock) announce(change Change) {
	if c.OnChange != nil {
		c.OnChange(change)
	}
}
