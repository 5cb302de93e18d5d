package route

import (
	"context"

	"github.com/copra-kit/copra/world"
)

// Plan is a long way, chunk by chunk, that is turned into cells one leg at a time.
// It shares its finder's memory, and so its goroutine.
type Plan struct {
	// Status says whether the plan reaches the goal. A Partial or Unknown one
	// leads to the nearest place that was found, and an Unreachable one nowhere.
	Status Status

	*farSight
	thrift    float64
	at, goal  world.Cell
	waypoints []world.Cell // one for each chunk still to cross
}

// legChunks is how many waypoints a leg uses up. It aims twice as far and keeps
// only its first half, so that the way does not bend towards the waypoints.
const legChunks = 2

// Plan finds a way of any length by searching the graph of the chunks' connected
// areas. It is right about whether a way exists, and near the cheapest but not
// exact. On a *world.World it reads land that is not loaded, without keeping it,
// and the error is a failure to do so.
func (f *Finder) Plan(ctx context.Context, from, to world.Cell) (*Plan, error) {
	p := &Plan{farSight: f.sight(), at: from, goal: to}
	p.finder.reset()
	p.thrift = p.finder.legend.MinCost()
	p.Status, p.waypoints = p.search(ctx)
	return p, p.err
}

func (p *Plan) search(ctx context.Context) (Status, []world.Cell) {
	f := p.finder
	start, goal := f.place(p.at), f.place(p.goal)
	if start.blocked() || goal.blocked() {
		return f.deadEnd(), nil
	}
	g := graph{
		Plan: p, legend: f.legend, summaries: map[world.ChunkPos]summary{}, uniform: map[sources]summary{},
		doubtful: map[world.ChunkPos]bool{}, visited: map[area]uint32{},
	}
	first, joined, leaves := g.locate(start)
	last, _, entered := g.locate(goal)
	switch {
	case start.tile == goal.tile && joined[goal.y]>>goal.x&1 != 0:
		return Found, []world.Cell{p.goal}
	case !leaves || !entered:
		return f.deadEnd(), nil
	}
	return g.search(ctx, first, last)
}

// Done reports whether there are no more legs.
func (p *Plan) Done() bool { return len(p.waypoints) == 0 }

// Next returns the next leg, which starts where the last one ended and is a few
// chunks long. It sees the land as it is now. A leg that is not Found ends the
// plan, as when an edit has closed the way; plan again from where the agent is.
func (p *Plan) Next(ctx context.Context) (Path, error) {
	if p.Done() {
		return Path{Status: p.Status, Corners: []world.Cell{p.at}}, nil
	}
	p.refresh()
	aim := min(2*legChunks, len(p.waypoints)) - 1
	leg := p.finder.Find(ctx, p.at, p.waypoints[aim])
	switch {
	case leg.Status != Found:
		p.Status, p.waypoints = leg.Status, nil
	case aim == len(p.waypoints)-1:
		p.waypoints = nil
	default:
		leg, p.waypoints = p.finder.firstHalf(leg), p.waypoints[legChunks:]
	}
	if len(leg.Corners) > 0 {
		p.at = leg.Corners[len(leg.Corners)-1]
	}
	return leg, p.err
}

// Path returns all the remaining legs as one.
func (p *Plan) Path(ctx context.Context) (Path, error) {
	var whole Path
	for !p.Done() && ctx.Err() == nil {
		leg, err := p.Next(ctx)
		if err != nil {
			return Path{Status: Unknown}, err
		}
		whole.Cost += leg.Cost
		for _, corner := range leg.Corners {
			whole.extend(corner)
		}
	}
	if whole.Status = p.Status; !p.Done() {
		whole.Status = Partial
	}
	return whole, nil
}

// extend adds a cell in line with the path's end, without adding a corner where it does not turn.
func (p *Path) extend(c world.Cell) {
	switch n := len(p.Corners); {
	case n > 0 && p.Corners[n-1] == c:
	case n > 1 && heading(p.Corners[n-2], p.Corners[n-1]) == heading(p.Corners[n-1], c):
		p.Corners[n-1] = c
	default:
		p.Corners = append(p.Corners, c)
	}
}

// firstHalf cuts short the path that the finder has just found.
func (f *Finder) firstHalf(path Path) Path {
	cells, half := path.Cells(), Path{Status: Found}
	for i, c := range cells[:len(cells)/2+1] {
		if half.extend(c); i > 0 {
			half.Cost += float64(distance(cells[i-1], c) * (f.costAt(f.place(cells[i-1])) + f.costAt(f.place(c))) / 2)
		}
	}
	return half
}
