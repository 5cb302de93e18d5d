package route

import (
	"context"
	"math"
	"slices"

	"github.com/copra-kit/copra/world"
)

// area is a node of the chunk graph: the cells of one chunk that are joined to each other and to its border.
type area struct {
	chunk  world.ChunkPos
	number uint8
}

// door is where two areas of neighbouring chunks meet: a run along a side of the far one.
type door struct {
	to area
	run
}

func (d door) cell(along int32) world.Cell {
	x, y := sideCell(d.side, min(max(along, d.first), d.last))
	origin := d.to.chunk.Origin()
	return world.Cell{X: origin.X + x, Y: origin.Y + y}
}

// crossing returns the cell of the door that is nearest the straight line between two cells.
func (d door) crossing(from, to world.Cell) world.Cell {
	origin := d.cell(0)
	across, along := [2]float64{float64(from.X) - float64(origin.X), float64(to.X) - float64(origin.X)},
		[2]float64{float64(from.Y) - float64(origin.Y), float64(to.Y) - float64(origin.Y)}
	if d.side >= 2 {
		across, along = along, across
	}
	part := math.Abs(across[0]) / max(math.Abs(across[0])+math.Abs(across[1]), 1)
	offset := along[0] + float64((along[1]-along[0])*part)
	return d.cell(d.first + int32(min(max(math.Round(offset), 0), 63)))
}

// visit is the cheapest known way into an area.
type visit struct {
	area
	closed bool
	entry  world.Cell
	parent uint32
	cost   float64
}

// graph is the state of one search over areas. Nothing outlives it, so no edit can leave it out of date.
type graph struct {
	*Plan
	summaries map[world.ChunkPos]summary
	uniform   map[sources]summary
	doubtful  map[world.ChunkPos]bool // chunks whose masks depend on unknown land
	unknown   int                     // how many times a search has met an unknown chunk
	legend    *world.Legend

	visits  []visit
	visited map[area]uint32
	open    queue
	haste   float64
}

// summary prefers the baked one. Edited chunks have none, and are labelled from their cells.
func (g *graph) summary(at world.ChunkPos) summary {
	s, ok := g.summaries[at]
	if !ok {
		if s = g.baked(at); !s.valid() {
			s = g.label(at)
		}
		g.summaries[at] = s
	}
	if g.doubtful[at] {
		g.unknown++
	}
	return s
}

func (g *graph) baked(at world.ChunkPos) summary {
	if g.archive == nil || g.finder.size > 1 || !inRange(at) {
		return nil
	}
	s, err := g.archive.Summary(at)
	g.fail(err)
	return s
}

func (g *graph) label(at world.ChunkPos) summary {
	from, known := g.finder.sources(at)
	if !known {
		g.doubtful[at] = true
	}
	if from[0] == nil {
		return nil
	}
	s, ok := g.uniform[from]
	if !ok {
		blocked := blockedFor(g.finder.size, from)
		s = summarize(&blocked, from[0])
		if _, uniform := from[0].Uniform(); uniform && len(g.uniform) < 64 {
			g.uniform[from] = s
		}
	}
	return s
}

// doors visits the ways out of an area.
func (g *graph) doors(from area, through func(door)) {
	own := g.summary(from.chunk)
	for i := range own.runs() {
		near := own.run(i)
		if near.area != from.number {
			continue
		}
		step := [4]direction{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}[near.side]
		chunk := world.ChunkPos{X: from.chunk.X + step.x, Y: from.chunk.Y + step.y}
		other := g.summary(chunk)
		for j := range other.runs() {
			far := other.run(j)
			far.first, far.last = max(far.first, near.first), min(far.last, near.last)
			if far.side == near.side^1 && far.first <= far.last {
				through(door{area{chunk, far.area}, far})
			}
		}
	}
}

// locate returns the area of an open cell and the cells of its chunk that it is
// joined to. ok is false if those do not reach the border.
func (g *graph) locate(p place) (a area, joined world.Mask, ok bool) {
	joined = flood(&p.tile.lines[0], p.x, p.y)
	s := g.summary(p.tile.at)
	for i := range s.runs() {
		r := s.run(i)
		if x, y := sideCell(r.side, r.first); joined[y]>>x&1 != 0 {
			return area{p.tile.at, r.area}, joined, true
		}
	}
	return area{}, joined, false
}

func (g *graph) costOf(at world.ChunkPos) float64 {
	if s := g.summaries[at]; s != nil {
		return g.legend.Cost(s.land())
	}
	return 1
}

// A search overrates the way still to go: entry cells are rough, so an exact
// estimate would buy little and would visit a wide band of the world. After
// patience areas, and each time that number doubles, it overrates it again.
const (
	haste    = 1.1
	patience = 4096
)

func (g *graph) enqueue(id uint32) {
	left := distance(g.visits[id].entry, g.goal)
	g.open.push(queued{g.visits[id].cost + float64(left*g.thrift*g.haste), float32(left), id})
}

func (g *graph) hurry() {
	g.haste, g.open = g.haste*haste, g.open[:0]
	for id := range g.visits {
		if !g.visits[id].closed {
			g.enqueue(uint32(id))
		}
	}
}

func (g *graph) offer(a area, entry world.Cell, cost float64, parent uint32) {
	id, known := g.visited[a]
	if !known {
		id = uint32(len(g.visits))
		g.visited[a], g.visits = id, append(g.visits, visit{})
	}
	left := distance(entry, g.goal)
	weigh := func(cost, left float64) float64 { return cost + float64(left*g.thrift) }
	if v := &g.visits[id]; !known || !v.closed && weigh(cost, left) < weigh(v.cost, distance(v.entry, g.goal)) {
		*v = visit{area: a, entry: entry, parent: parent, cost: cost}
		g.enqueue(id)
	}
}

// search runs A* from start. A flood from the goal follows more slowly, so that a
// goal on a small island is known to be unreachable without visiting a continent.
func (g *graph) search(ctx context.Context, start, goal area) (Status, []world.Cell) {
	g.haste = haste
	g.offer(start, g.at, 0, 0)
	back := backFlood{seen: map[area]bool{goal: true}, pending: []area{goal}}
	nearest, metUnknown, hurryAt := uint32(0), false, patience
	for steps := 1; len(g.open) > 0; steps++ {
		id := g.open.pop().node
		v := g.visits[id]
		if v.closed {
			continue
		}
		g.visits[id].closed = true
		if distance(v.entry, g.goal) < distance(g.visits[nearest].entry, g.goal) {
			nearest = id
		}
		switch {
		case v.area == goal:
			return Found, append(g.entries(id), g.goal)
		case (len(back.seen) < patience || len(back.seen) < len(g.visits)/4) && back.provesCutOff(g):
			return Unreachable, nil
		case len(g.visits)+len(back.seen) > g.finder.opts.MaxNodes || g.err != nil || steps%64 == 0 && ctx.Err() != nil:
			return Partial, g.entries(nearest)
		}
		before, price := g.unknown, g.costOf(v.chunk)
		g.doors(v.area, func(d door) {
			entry := d.crossing(v.entry, g.goal)
			g.offer(d.to, entry, v.cost+float64(distance(v.entry, entry)*price), id)
		})
		metUnknown = metUnknown || g.unknown > before
		if len(g.visits) >= hurryAt {
			g.hurry()
			hurryAt *= 2
		}
	}
	if metUnknown {
		return Unknown, g.entries(nearest)
	}
	return Unreachable, nil
}

func (g *graph) entries(id uint32) (cells []world.Cell) {
	for ; id != 0; id = g.visits[id].parent {
		cells = append(cells, g.visits[id].entry)
	}
	slices.Reverse(cells)
	return cells
}

type backFlood struct {
	seen    map[area]bool
	pending []area
	gaveUp  bool // it met the forward search or unknown land, and so can prove nothing
}

// provesCutOff takes one step, and reports whether the goal's surroundings are now known to be closed.
func (b *backFlood) provesCutOff(g *graph) bool {
	if b.gaveUp {
		return false
	}
	from, before := b.pending[0], g.unknown
	b.pending = b.pending[1:]
	g.doors(from, func(d door) {
		if !b.seen[d.to] {
			b.seen[d.to], b.pending = true, append(b.pending, d.to)
		}
	})
	_, met := g.visited[from]
	b.gaveUp = met || g.unknown > before
	return !b.gaveUp && len(b.pending) == 0
}
