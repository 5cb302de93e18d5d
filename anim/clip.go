// Package anim plays frame animations: those of cocos animation files, a sheet's
// own (Aseprite's tags), and runs of numbered frames.
//
//	frames := atlas.NewSet(fsys, nil)
//	file, err := anim.Load(fsys, "hero_anim.plist", &anim.Options{Frames: frames})
//	hero := atlas.NewSprite(nil)
//	player := anim.Player{Sprite: hero}
//	player.Play(file.Clip("walk"))
//
//	player.Step(1.0 / 60) // each tick
//	hero.Draw(&list, camera)
//
// A [Clip] is a pure function of time, shared by any number of players.
package anim

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
)

// Forever is the [Clip.Loops] of a clip that never ends.
const Forever = -1

// Key is one frame of a clip.
type Key struct {
	// Name is the frame's name, and Frame the frame itself. Frame is nil only
	// in a clip that was parsed and not yet bound.
	Name  string
	Frame *atlas.Frame
	// Duration is how long it shows, in seconds. It may be zero.
	Duration float64
	// Notification is delivered when the key is reached, unless it is nil. Its
	// values are string, int64, float64, bool, []any and map[string]any.
	Notification map[string]any

	origin interface{ Pos() diag.Pos }
}

// Pos returns where the key's file names its frame.
func (k *Key) Pos() diag.Pos {
	if k.origin == nil {
		return diag.Pos{}
	}
	return k.origin.Pos()
}

// Clip is a sequence of frames with their times. Make one with [NewClip].
type Clip struct {
	Name string
	// Loops counts plays, not repeats: 1 plays once. See also [Forever].
	Loops int
	// Restore brings back the sprite's earlier frame when the clip ends.
	Restore bool
	// Unit is the file's "delay" or "delayPerUnit", in seconds. The keys' durations already include it.
	Unit float64

	keys     []Key
	starts   []float64 // of each key, then the length of a loop
	notifies bool
}

// NewClip returns a clip that plays keys once. A duration that is negative or
// not finite counts as zero.
func NewClip(name string, keys []Key) *Clip {
	c := &Clip{Name: name, Loops: 1}
	c.setKeys(slices.Clone(keys))
	return c
}

func (c *Clip) setKeys(keys []Key) {
	c.keys, c.starts = keys, make([]float64, len(keys)+1)
	for i := range keys {
		if d := keys[i].Duration; !(d > 0) || math.IsInf(c.starts[i]+d, 0) {
			keys[i].Duration = 0
		}
		c.starts[i+1] = c.starts[i] + keys[i].Duration
		c.notifies = c.notifies || keys[i].Notification != nil
	}
}

// Keys returns the clip's keys, in order. Do not change them.
func (c *Clip) Keys() []Key { return c.keys }

// Start returns the seconds into a loop at which key i is reached.
func (c *Clip) Start(i int) float64 { return c.starts[i] }

// LoopDuration returns the length of one loop, in seconds.
func (c *Clip) LoopDuration() float64 {
	if len(c.keys) == 0 {
		return 0
	}
	return c.starts[len(c.keys)]
}

// Duration returns the length of all loops, in seconds. It is infinite for a
// clip that never ends.
func (c *Clip) Duration() float64 {
	loop := c.LoopDuration()
	if c.Loops < 0 && loop > 0 {
		return math.Inf(1)
	}
	return loop * float64(max(c.Loops, 0))
}

// Index returns which key shows t seconds after the start, or -1 if there are no
// keys. A boundary belongs to the later key, and after the end the last one stays.
func (c *Clip) Index(t float64) int {
	if !(t > 0) {
		t = 0
	}
	if t+slack >= c.Duration() {
		return len(c.keys) - 1
	}
	return c.indexInLoop(math.Mod(t+slack, c.LoopDuration()))
}

// slack is how near a boundary counts as on it, in seconds. Six ticks of 1/60
// should reach a key that starts at 0.1, however their sum was rounded.
const slack = 1e-9

func (c *Clip) indexInLoop(t float64) int {
	after, _ := slices.BinarySearchFunc(c.starts[:len(c.keys)], t, func(start, t float64) int {
		if start <= t {
			return -1
		}
		return 1
	})
	return after - 1
}

// At returns the frame that shows t seconds after the start, or nil if there is none.
func (c *Clip) At(t float64) *atlas.Frame {
	if i := c.Index(t); i >= 0 {
		return c.keys[i].Frame
	}
	return nil
}
