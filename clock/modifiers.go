package clock

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// maxAverage is far more ticks than anyone smooths over.
const maxAverage = 1000

// Modifiers change the length of each tick, in the order of the fields. Zero
// turns one off.
type Modifiers struct {
	// Fixed replaces the length. Negative means the clock's Tick, if it has one.
	Fixed float64
	// Multiply scales it.
	Multiply float64
	// Maxed caps it.
	Maxed float64
	// Average makes it the mean of itself and up to so many earlier results, at most 1000.
	Average int
}

func (c *Clock) modify(dt float64) float64 {
	m := &c.Modifiers
	if m.Fixed > 0 {
		dt = m.Fixed
	} else if m.Fixed < 0 && c.tick > 0 {
		dt = c.tick
	}
	if m.Multiply != 0 {
		dt *= m.Multiply
	}
	if m.Maxed != 0 {
		dt = min(dt, m.Maxed)
	}
	return c.average(dt, min(max(m.Average, 0), maxAverage))
}

func (c *Clock) average(dt float64, n int) float64 {
	c.outputs = c.outputs[:copy(c.outputs, c.outputs[max(len(c.outputs)-n, 0):])]
	if n == 0 {
		return dt
	}
	for _, earlier := range c.outputs {
		dt += earlier
	}
	dt /= float64(len(c.outputs) + 1)
	c.outputs = append(c.outputs, dt)
	return dt
}

// ParseOptions reads the Frequency and the ModifierList items of an Orx clock
// section. A frequency that is empty, 0 or "display" ticks at every step. With
// no modifiers the clock gets "fixed -1", as in Orx.
func ParseOptions(frequency string, modifierList []string) (*Options, error) {
	opts := &Options{}
	if frequency != "" && !strings.EqualFold(frequency, "display") {
		hertz, ok := finite(frequency)
		if !ok || hertz < 0 {
			return nil, fmt.Errorf("clock: the frequency %q is neither a number from 0 up nor display", frequency)
		}
		if hertz > 0 {
			opts.Tick = 1 / hertz
		}
	}
	if len(modifierList) == 0 {
		opts.Modifiers.Fixed = -1
	}
	for _, item := range modifierList {
		if !opts.Modifiers.set(strings.Fields(item)) {
			return nil, fmt.Errorf("clock: the modifier %q is not fixed, multiply, maxed or average with a number", item)
		}
	}
	return opts, nil
}

func (m *Modifiers) set(words []string) bool {
	if len(words) != 2 {
		return len(words) == 0
	}
	value, ok := finite(words[1])
	switch words[0] {
	case "fixed":
		m.Fixed = value
	case "multiply":
		m.Multiply = value
	case "maxed":
		m.Maxed = value
	case "average":
		m.Average = int(min(max(value, 0), maxAverage))
	default:
		return false
	}
	return ok
}

func finite(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}
