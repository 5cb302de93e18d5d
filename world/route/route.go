// Package route finds paths over a world's land.
//
//	finder := route.NewFinder(w, nil)
//	walk := finder.Walk(ctx, deer, berries) // from and to, in pixels
//	deer = walk.Advance(speed * dt)         // each step, until walk.Done()
//
//	path := finder.Find(ctx, from, to) // in cells: a cheapest path
//
// A step goes to any of a cell's eight neighbours, and a diagonal one needs both
// cells beside it open. It costs its length in cells, 1 or √2, times the mean
// cost of the two cells that it joins.
//
// [Finder.Find] is exact, [Finder.Plan] crosses a whole world nearly as
// directly, and a [Field] leads any number of agents to one goal.
package route

import (
	"cmp"

	"github.com/copra-kit/copra/world"
)

// Status says how a search ended.
type Status uint8

// The statuses.
const (
	// Unreachable: there is no way.
	Unreachable Status = iota
	// Found: the path reaches the goal.
	Found
	// Partial: the search ran out of nodes or chunks, or its context ended.
	Partial
	// Unknown: there is no way over the land that is loaded, but the search met land that is not.
	Unknown
)

// String returns the status's name in lower case.
func (s Status) String() string {
	return [...]string{"unreachable", "found", "partial", "unknown"}[min(s, Unknown)]
}

// Options adjusts a [Finder] or a [Field]. Nil means the defaults.
type Options struct {
	// Size is the side of the agent in cells, at most 64. A path's cells are
	// those under its top-left corner, and give its costs. Zero means 1.
	Size int
	// IgnoreCosts counts every open cell as 1, which makes searches much faster on weighted land.
	IgnoreCosts bool
	// MaxNodes is how many places one search may keep, at about 60 bytes each. Zero means 1,048,576.
	MaxNodes int
	// MaxChunks is how many chunks one exact search may read, at up to 18 KB each. Zero means 2,048.
	MaxChunks int
}

func (o *Options) withDefaults() Options {
	var set Options
	if o != nil {
		set = *o
	}
	set.Size = min(max(set.Size, 1), world.ChunkSize)
	set.MaxNodes, set.MaxChunks = min(cmp.Or(set.MaxNodes, 1<<20), 1<<30), cmp.Or(set.MaxChunks, 2048)
	return set
}

// Path is the result of a search.
type Path struct {
	Status Status
	// Corners holds the start, each turn, and the end; between two of them the
	// way is straight or diagonal. Unless the status is Found, the end is the
	// nearest place to the goal that the search kept. It is empty if the start
	// or the goal is solid.
	Corners []world.Cell
	// Cost is the cost of all its steps: its length in cells, if all land costs 1.
	Cost float64
}

// Cells returns every cell of the path, from start to end.
func (p Path) Cells() []world.Cell {
	var cells []world.Cell
	for i, corner := range p.Corners {
		if i > 0 {
			step := heading(p.Corners[i-1], corner)
			for c := step.from(p.Corners[i-1], 1); c != corner; c = step.from(c, 1) {
				cells = append(cells, c)
			}
		}
		cells = append(cells, corner)
	}
	return cells
}

// direction is a step to a neighbour: each of x and y is -1, 0 or 1.
type direction struct{ x, y int32 }

func heading(from, to world.Cell) direction {
	return direction{int32(cmp.Compare(to.X, from.X)), int32(cmp.Compare(to.Y, from.Y))}
}

func (d direction) from(c world.Cell, steps int32) world.Cell {
	return world.Cell{X: c.X + d.x*steps, Y: c.Y + d.y*steps}
}

// diagonal is √2 to 32 binary places, so that sums of steps are exact and equal paths tie.
const diagonal = 6074001000.0 / (1 << 32)

// distance returns the length of the shortest way between two cells over open land.
func distance(a, b world.Cell) float64 {
	dx, dy := int64(a.X)-int64(b.X), int64(a.Y)-int64(b.Y)
	dx, dy = max(dx, -dx), max(dy, -dy)
	return float64(max(dx, dy)) + float64(float64(min(dx, dy))*(diagonal-1))
}
