package anim

import (
	"cmp"
	"slices"

	"github.com/copra-kit/copra/atlas"
)

// defaultDelay is the seconds that a frame shows when its sheet does not say, as in Aseprite.
const defaultDelay = 0.1

// FromSheet returns the animations that a sheet itself holds: Aseprite's tags,
// or a Pixi sheet's lists. A name that is not in the sheet is left out.
func FromSheet(sheet *atlas.Sheet) []*Clip {
	var frames atlas.Set
	frames.Add(sheet)
	clips := make([]*Clip, len(sheet.Animations))
	for i, animation := range sheet.Animations {
		names, loops := unroll(animation)
		var keys []Key
		for _, name := range names {
			if f := frames.Frame(name); f != nil {
				keys = append(keys, Key{Name: name, Frame: f, Duration: cmp.Or(f.Duration, defaultDelay), origin: f})
			}
		}
		clips[i] = &Clip{Name: animation.Name, Loops: loops}
		clips[i].setKeys(keys)
	}
	return clips
}

// maxUnrolledPasses is the longest ping-pong that is spelled out key by key.
// A longer one loops, and so may end on another frame.
const maxUnrolledPasses = 16

// unroll returns one loop's frames and the number of loops. A ping-pong counts
// each direction as a pass, and shows the frame that it turns on once.
func unroll(a atlas.Animation) (names []string, loops int) {
	cycle := a.Cycle()
	switch {
	case a.Repeat == 0:
		return cycle, Forever
	case !a.PingPong || len(a.Frames) < 2:
		return cycle, a.Repeat
	case a.Repeat > maxUnrolledPasses:
		return cycle, (a.Repeat + 1) / 2
	}
	return slices.Repeat(cycle, a.Repeat/2+1)[:a.Repeat*(len(a.Frames)-1)+1], 1
}
