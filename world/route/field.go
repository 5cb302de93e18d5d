package route

import (
	"context"

	"github.com/copra-kit/copra/world"
)

// Field knows the cheapest way to the nearest of its goals from every cell
// around them, so that one search serves any number of agents. Between calls to
// Aim it may be read from many goroutines.
type Field struct{ finder *Finder }

// NewField returns a field that has no goal yet.
func NewField(terrain world.Terrain, opts *Options) *Field { return &Field{NewFinder(terrain, opts)} }

// Aim sets the goals, and covers the loaded cells from which one can be reached
// for at most maxCost. It returns Found if it covered them all, and Partial if a
// limit or the context stopped it first. Call it again after the land changes.
func (d *Field) Aim(ctx context.Context, maxCost float64, goals ...world.Cell) Status {
	f := d.finder
	f.reset()
	for _, goal := range goals {
		if p := f.place(goal); !p.blocked() {
			f.offer(p, 0, uint32(len(f.nodes)), direction{})
		}
	}
	for steps := 1; ; steps++ {
		id, ok := f.takeCheapest()
		switch {
		case !ok:
			return Found
		case f.nodes[id].cost > maxCost:
			f.nodes[id].closed = false
			return Found
		case f.spent() || steps%256 == 0 && ctx.Err() != nil:
			return Partial
		}
		f.stepFrom(id)
	}
}

// Next returns the neighbour to step to from a cell, which at a goal is the
// goal itself, and the cost of the whole way. ok is false outside the field.
func (d *Field) Next(from world.Cell) (next world.Cell, cost float64, ok bool) {
	f := d.finder
	if t := f.all[from.Chunk()]; t != nil {
		if id, ok := f.nodeAt(place{t, from.X & 63, from.Y & 63}); ok && f.nodes[id].closed {
			return f.nodes[f.nodes[id].parent].cell(), f.nodes[id].cost, true
		}
	}
	return from, 0, false
}
