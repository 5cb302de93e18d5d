package route

import (
	"context"
	"math"
	"slices"

	"github.com/copra-kit/copra/world"
)

// Finder searches one terrain, and sees its edits from the next search on. It
// keeps its memory between searches, and belongs to one goroutine at a time.
type Finder struct {
	tiles
	terrain world.Terrain
	opts    Options
	far     *farSight // made by the first search that needs it

	nodes  []node
	open   queue
	goal   place
	target world.Cell
	// thrift scales the distance left to a cost that cannot be too high. It is 0 for a Field.
	thrift  float64
	legend  *world.Legend // nil when all cells cost 1
	reach   int           // how many chunk borders one jump may cross
	nearest uint32        // the node closest to the goal
	gap     float64       // its distance from the goal

	searching bool
	status    Status
}

type node struct {
	place
	cost   float64
	parent uint32 // its own number, for a start
	dx, dy int8   // the direction it was reached in
	closed bool
}

// NewFinder returns a finder for a terrain.
func NewFinder(terrain world.Terrain, opts *Options) *Finder {
	f := &Finder{terrain: terrain, opts: opts.withDefaults()}
	f.read, f.size = terrain.Chunk, f.opts.Size
	return f
}

// Find returns a cheapest path over the land that is loaded: by jump point
// search, or by A* if the legend has costs.
func (f *Finder) Find(ctx context.Context, from, to world.Cell) Path {
	f.Start(from, to)
	for {
		if f.run(256) || ctx.Err() != nil {
			return f.path()
		}
	}
}

// Start begins a search that [Finder.Continue] carries out a piece at a time,
// for a game with one thread. Any other search by this finder abandons it.
func (f *Finder) Start(from, to world.Cell) {
	f.reset()
	f.thrift, f.target = f.legend.MinCost(), to
	f.reach = int(min(distance(from, to)/world.ChunkSize+1, maxReach))
	start := f.place(from)
	if start.blocked() {
		f.finish()
		return
	}
	if f.goal = f.place(to); f.goal.blocked() && !f.metUnknown {
		f.finish()
		return
	}
	f.offer(start, 0, 0, direction{})
}

// Continue expands at most so many nodes of the search that [Finder.Start]
// began, and returns its path once it is done.
func (f *Finder) Continue(nodes int) (path Path, done bool) {
	if !f.run(nodes) {
		return Path{Status: Partial}, false
	}
	return f.path(), true
}

func (f *Finder) reset() {
	f.begin()
	f.nodes, f.open, f.goal, f.gap = f.nodes[:0], f.open[:0], place{}, math.Inf(1)
	f.status, f.searching, f.legend = Partial, true, nil
	if legend := f.terrain.Legend(); legend.Weighted() && !f.opts.IgnoreCosts {
		f.legend = legend
	}
}

// finish ends a search that has nowhere left to go.
func (f *Finder) finish() { f.status, f.searching = f.deadEnd(), false }

func (f *Finder) deadEnd() Status {
	if f.metUnknown {
		return Unknown
	}
	return Unreachable
}

func (f *Finder) spent() bool { return len(f.nodes) > f.opts.MaxNodes || f.touched > f.opts.MaxChunks }

func (f *Finder) run(steps int) (done bool) {
	for ; steps > 0 && f.searching; steps-- {
		switch id, ok := f.takeCheapest(); {
		case !ok:
			f.finish()
		case f.nodes[id].place == f.goal:
			f.status, f.searching, f.nearest = Found, false, id
		case f.spent():
			f.searching = false
		case f.legend != nil:
			f.stepFrom(id)
		default:
			f.jumpFrom(id)
		}
	}
	return !f.searching
}

func (f *Finder) takeCheapest() (id uint32, ok bool) {
	for len(f.open) > 0 {
		if id := f.open.pop().node; !f.nodes[id].closed {
			f.nodes[id].closed = true
			return id, true
		}
	}
	return 0, false
}

// nodeAt returns the number of a place's node in this search.
func (f *Finder) nodeAt(p place) (id uint32, ok bool) {
	if p.tile.nodes == nil {
		return 0, false
	}
	id = p.tile.nodes[p.y&63<<6|p.x&63]
	return id, int(id) < len(f.nodes) && f.nodes[id].place == p
}

// offer records a way to a place, if it is the cheapest so far.
func (f *Finder) offer(p place, cost float64, parent uint32, d direction) {
	id, known := f.nodeAt(p)
	if known && cost >= f.nodes[id].cost {
		return
	}
	left := distance(p.cell(), f.target)
	if !known {
		if p.tile.nodes == nil {
			p.tile.nodes = new([world.ChunkSize * world.ChunkSize]uint32)
		}
		id = uint32(len(f.nodes))
		p.tile.nodes[p.y&63<<6|p.x&63] = id
		f.nodes = append(f.nodes, node{place: p})
		if left < f.gap {
			f.nearest, f.gap = id, left
		}
	}
	n := &f.nodes[id]
	n.cost, n.parent, n.dx, n.dy = cost, parent, int8(d.x), int8(d.y)
	f.open.push(queued{cost + float64(left*f.thrift), float32(left), id})
}

func (f *Finder) costAt(p place) float64 {
	if f.legend == nil {
		return 1
	}
	return f.legend.Cost(p.tile.sources[0].At(int(p.x), int(p.y)))
}

// stepFrom offers a node's eight neighbours.
func (f *Finder) stepFrom(id uint32) {
	from := f.nodes[id]
	here := f.costAt(from.place)
	try := func(d direction, length float64) bool {
		to := f.step(from.place, d.x, d.y)
		if to.blocked() {
			return false
		}
		f.offer(to, from.cost+float64(length*(here+f.costAt(to))/2), id, d)
		return true
	}
	up, down := try(direction{0, -1}, 1), try(direction{0, 1}, 1)
	for dx := int32(-1); dx <= 1; dx += 2 {
		beside := try(direction{dx, 0}, 1)
		if beside && up {
			try(direction{dx, -1}, diagonal)
		}
		if beside && down {
			try(direction{dx, 1}, diagonal)
		}
	}
}

func (f *Finder) path() Path {
	if len(f.nodes) == 0 {
		return Path{Status: f.status}
	}
	corners := make([]world.Cell, 0, 16)
	var onward node
	for id := f.nearest; ; id = onward.parent {
		n := f.nodes[id]
		if id == f.nearest || n.dx != onward.dx || n.dy != onward.dy {
			corners = append(corners, n.cell())
		}
		if onward = n; n.parent == id {
			break
		}
	}
	slices.Reverse(corners)
	return Path{Status: f.status, Corners: corners, Cost: f.nodes[f.nearest].cost}
}
