package clock

import (
	"cmp"
	"slices"
)

// Priority orders the callbacks of a tick: the highest runs first.
type Priority int8

// Orx's priorities.
const (
	Lowest Priority = iota - 3
	Lower
	Low
	Normal
	High
	Higher
	Highest
)

// Forever is the count of a timer that repeats until it is stopped.
const Forever = -1

// Task is a callback or a timer of a clock. One added during a tick starts with the next.
type Task struct {
	onTick   func(dt float64)
	priority Priority

	onTime     func()
	delay, due float64
	// left is the calls to come: negative for no end, 0 when done or stopped.
	left int
}

// Stop ends the task. It is safe during a tick, and takes effect at once.
func (t *Task) Stop() { t.left = 0 }

// Done reports whether the task was stopped or has made its last call.
func (t *Task) Done() bool { return t.left == 0 }

// OnTick calls a function at every tick, after the timers. Equal priorities run
// in the order added.
func (c *Clock) OnTick(priority Priority, call func(dt float64)) *Task {
	t := &Task{onTick: call, priority: priority, left: Forever}
	c.callbacks, c.unsorted = append(c.callbacks, t), true
	return t
}

// After calls a function once, at the first tick that is delay seconds away.
func (c *Clock) After(delay float64, call func()) *Task { return c.Every(delay, 1, call) }

// Every calls a function count times, or [Forever], at most once a tick. As in
// Orx each delay counts from the call before, so lateness adds up. A count of 0
// gives a task that is already done.
func (c *Clock) Every(delay float64, count int, call func()) *Task {
	t := &Task{onTime: call, delay: delay, due: c.time + delay, left: count}
	c.timers = append(c.timers, t)
	return t
}

func (c *Clock) runTasks() {
	if c.unsorted {
		slices.SortStableFunc(c.callbacks, func(a, b *Task) int { return cmp.Compare(b.priority, a.priority) })
		c.unsorted = false
	}
	callbacks := c.callbacks // without those that a timer adds
	for _, t := range c.timers {
		if !t.Done() && c.time+slack >= t.due {
			if t.due = c.time + t.delay; t.left > 0 {
				t.left--
			}
			t.onTime()
		}
	}
	for _, t := range callbacks {
		if !t.Done() {
			t.onTick(c.dt)
		}
	}
	c.timers = slices.DeleteFunc(c.timers, (*Task).Done)
	c.callbacks = slices.DeleteFunc(c.callbacks, (*Task).Done)
}
