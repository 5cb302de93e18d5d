package route

import (
	"context"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
)

// Walk is an agent's progress along a path, in pixels. The zero value is done.
type Walk struct {
	// Status is that of the search. Unless it is Found, the walk ends short of its goal.
	Status Status
	at     geom.Vec
	ahead  []geom.Vec
}

// Walk finds a path for an agent whose centre is at from. It runs through the
// middles of cells, so an agent no larger than Options.Size touches nothing
// solid. An end that is in or against solid land moves to the nearest open cell close by.
func (f *Finder) Walk(ctx context.Context, from, to geom.Vec) Walk {
	f.begin()
	start, goal := f.nearestOpen(from), f.nearestOpen(to)
	return f.Follow(from, f.Find(ctx, start, goal))
}

// Follow returns a walk from a point along a path that is already found, such as a leg of a [Plan].
func (f *Finder) Follow(from geom.Vec, path Path) Walk {
	walk := Walk{Status: path.Status, at: from, ahead: make([]geom.Vec, len(path.Corners))}
	for i, corner := range path.Corners {
		walk.ahead[i] = f.centre(corner)
	}
	return walk
}

// centre returns the middle of an agent that stands on a cell.
func (f *Finder) centre(c world.Cell) geom.Vec {
	half := float64(f.size) / 2
	return geom.V(float64(c.X)+half, float64(c.Y)+half).Mul(f.terrain.CellSize())
}

func (f *Finder) nearestOpen(p geom.Vec) world.Cell {
	size := f.terrain.CellSize()
	own := world.CellAt(p.Sub(size.Scale(float64(f.size-1)/2)), size)
	if !f.place(own).blocked() {
		return own
	}
	best, radius := own, int32(f.size+1)
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			c := world.Cell{X: own.X + x, Y: own.Y + y}
			if !f.place(c).blocked() && (best == own || f.centre(c).Sub(p).Len() < f.centre(best).Sub(p).Len()) {
				best = c
			}
		}
	}
	return best
}

// Advance goes a distance further, or to the end, and returns the agent's new centre.
func (w *Walk) Advance(distance float64) geom.Vec {
	for len(w.ahead) > 0 && distance > 0 {
		way := w.ahead[0].Sub(w.at)
		length := way.Len()
		if length > distance {
			w.at = w.at.Add(way.Scale(distance / length))
			break
		}
		w.at, w.ahead, distance = w.ahead[0], w.ahead[1:], distance-length
	}
	return w.at
}

// Done reports whether the walk has reached its end.
func (w *Walk) Done() bool { return len(w.ahead) == 0 }
