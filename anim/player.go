package anim

import (
	"math"

	"github.com/copra-kit/copra/atlas"
)

// Player runs a clip. The zero value is idle, and stepping allocates nothing.
type Player struct {
	// Sprite, if it is not nil, is given each frame as it is reached.
	Sprite *atlas.Sprite
	// Notify, if it is not nil, is called for each key with a notification, once
	// a loop and in order however long the step, after the key's frame is set.
	// It may call Play or Stop, which ends the step.
	Notify func(key *Key)
	// Speed multiplies time. Zero means 1; to pause, stop stepping.
	Speed float64
	// Loops replaces the clip's own count, unless it is zero. See also [Forever].
	Loops int
	// Reverse plays the keys from last to first. It is read by Play.
	Reverse bool

	clip     *Clip
	frame    *atlas.Frame
	original *atlas.Frame
	time     float64 // into this loop
	loop     float64 // whole loops done; an endless clip can outrun any int
	reached  int     // keys of this loop, counted in playing order
	playing  bool
	reversed bool
	run      uint32 // changes when a Notify call takes the player elsewhere
}

// Play starts a clip and shows its first frame; that key's notification waits for
// the next Step. A nil or empty clip leaves the player idle.
func (p *Player) Play(clip *Clip) {
	p.Stop()
	p.clip, p.reversed, p.time, p.loop, p.reached = clip, p.Reverse, 0, 0, 0
	if clip == nil || len(clip.keys) == 0 {
		return
	}
	p.original, p.playing = p.frame, true
	if p.Sprite != nil {
		p.original = p.Sprite.Frame
	}
	p.show(p.key(0).Frame)
}

// Stop ends the clip, and brings back the earlier frame if the clip restores it.
func (p *Player) Stop() {
	p.run++
	if p.playing && p.clip.Restore {
		p.show(p.original)
	}
	p.playing = false
}

// Step moves on by dt seconds. Time that is negative or not finite counts as none.
func (p *Player) Step(dt float64) {
	if !p.playing {
		return
	}
	if p.Speed != 0 {
		dt = float64(dt * p.Speed)
	}
	if dt > 0 && !math.IsInf(dt, 0) {
		p.time += dt
	}
	length := p.clip.LoopDuration()
	for p.reachKeys() && (p.time+slack >= length || p.loops() == 0) {
		if p.loop++; p.isOver() || length <= slack {
			p.loop, p.time = p.loop-1, length
			p.Stop()
			return
		}
		p.time, p.reached = p.time-length, 0
		p.skipUnheardLoops(length)
	}
}

// reachKeys passes the keys of this loop that are due, and reports false if a
// notification took the player elsewhere.
func (p *Player) reachKeys() bool {
	for run := p.run; p.reached < len(p.clip.keys) && p.start(p.reached) <= p.time+slack; {
		key := p.key(p.reached)
		p.reached++
		p.show(key.Frame)
		if key.Notification != nil && p.Notify != nil {
			if p.Notify(key); p.run != run {
				return false
			}
		}
	}
	return true
}

// maxLoopsPerStep keeps a step of years, or a loop of microseconds, from hanging the game.
const maxLoopsPerStep = 1 << 16

// skipUnheardLoops jumps over whole loops in which nobody would be told anything.
func (p *Player) skipUnheardLoops(length float64) {
	if p.time < length {
		return
	}
	rest := math.Mod(p.time, length)
	due := math.Round((p.time - rest) / length)
	if left := float64(p.loops()) - p.loop; p.loops() >= 0 && due >= left {
		due, rest = left-1, length // the last loop is played out, which ends the clip
	}
	heard := 0.0
	if p.Notify != nil && p.clip.notifies {
		heard = maxLoopsPerStep
	}
	if due > heard {
		p.loop += due - heard
		p.time = float64(heard*length) + rest
	}
}

// Seek jumps to t seconds after the start. The keys that it passes do not notify.
// With it a reloaded clip can take over where the old one was.
func (p *Player) Seek(t float64) {
	if p.clip == nil || len(p.clip.keys) == 0 {
		return
	}
	notify, speed := p.Notify, p.Speed
	p.Notify, p.Speed = nil, 1
	p.run++
	p.time, p.loop, p.reached, p.playing = 0, 0, 0, true
	p.Step(t)
	p.Notify, p.Speed = notify, speed
}

// Clip returns the clip that is playing or last played, or nil.
func (p *Player) Clip() *Clip { return p.clip }

// Frame returns the frame to show, or nil if there has been none.
func (p *Player) Frame() *atlas.Frame { return p.frame }

// Playing reports whether a clip has started and has not yet ended or been stopped.
func (p *Player) Playing() bool { return p.playing }

// Time returns the clip's seconds since its start.
func (p *Player) Time() float64 {
	if p.clip == nil {
		return 0
	}
	return float64(p.loop*p.clip.LoopDuration()) + p.time
}

func (p *Player) loops() int {
	if p.Loops != 0 {
		return p.Loops
	}
	return p.clip.Loops
}

func (p *Player) isOver() bool { return p.loops() >= 0 && p.loop >= float64(p.loops()) }

// key returns the nth key in playing order, and start the time at which it is reached.
func (p *Player) key(n int) *Key {
	if p.reversed {
		n = len(p.clip.keys) - 1 - n
	}
	return &p.clip.keys[n]
}

func (p *Player) start(n int) float64 {
	switch {
	case p.loops() == 0:
		return 0
	case p.reversed:
		return p.clip.LoopDuration() - p.clip.starts[len(p.clip.keys)-n]
	}
	return p.clip.starts[n]
}

func (p *Player) show(f *atlas.Frame) {
	p.frame = f
	if p.Sprite != nil {
		p.Sprite.SetFrame(f)
	}
}
