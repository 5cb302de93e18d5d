package route_test

import (
	"math"
	"math/rand/v2"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/internal/testland"
	"github.com/copra-kit/copra/world/route"
)

// oracle works a terrain's paths out cell by cell, with no chunks, masks or heap.
type oracle struct {
	*testland.Terrain
	random *rand.Rand
	opts   route.Options
	fits   []bool // by cell: whether the agent can stand there
}

// anyOracle straddles chunk borders, at negative coordinates or at the ends of their range.
func anyOracle(t *rapid.T, w, h int32) *oracle {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	corner := []int32{-70, -70, -64, math.MinInt32 + 10, math.MaxInt32 - 10 - max(w, h)}[random.IntN(5)]
	o := &oracle{Terrain: testland.Random(random, world.Area{X: corner, Y: corner, W: w, H: h}), random: random}
	o.opts.Size = []int{1, 1, 1, 2, 3}[random.IntN(5)]
	if random.IntN(3) == 0 {
		o.Types = testland.Weighted()
	}
	o.survey()
	return o
}

func (o *oracle) survey() {
	size := int32(max(o.opts.Size, 1))
	o.fits = make([]bool, o.Area.W*o.Area.H)
	for i := range int32(len(o.fits)) {
		o.fits[i] = true
		for j := range size * size {
			if o.Blocked(world.Cell{X: o.Area.X + i%o.Area.W + j%size, Y: o.Area.Y + i/o.Area.W + j/size}) {
				o.fits[i] = false
			}
		}
	}
}

func (o *oracle) open(c world.Cell) bool { return o.Area.Contains(c) && o.fits[o.Index(c)] }

func (o *oracle) anyOpenCell() (c world.Cell) {
	for range 30 {
		if c = o.AnyCell(o.random); o.open(c) {
			break
		}
	}
	return c
}

// step returns the cost of one step, or infinity if it is not allowed.
func (o *oracle) step(a, b world.Cell) float64 {
	dx, dy := b.X-a.X, b.Y-a.Y
	if max(dx, -dx, dy, -dy) != 1 || !o.open(a) || !o.open(b) || !o.open(world.Cell{X: a.X, Y: b.Y}) || !o.open(world.Cell{X: b.X, Y: a.Y}) {
		return math.Inf(1)
	}
	return math.Sqrt(float64(dx*dx+dy*dy)) * (o.Types.Cost(o.At(a)) + o.Types.Cost(o.At(b))) / 2
}

// costs relaxes steps until nothing changes, and returns each cell's cost from the nearest source.
func (o *oracle) costs(sources ...world.Cell) func(world.Cell) float64 {
	costs, waiting := make([]float64, len(o.fits)), make([]bool, len(o.fits))
	for i := range costs {
		costs[i] = math.Inf(1)
	}
	for _, c := range sources {
		if o.open(c) {
			costs[o.Index(c)] = 0
		}
	}
	for pending := sources; len(pending) > 0; pending = pending[1:] {
		a := pending[0]
		waiting[o.Index(a)] = false
		for i := range int32(9) {
			b := world.Cell{X: a.X + i%3 - 1, Y: a.Y + i/3 - 1}
			if cost := costs[o.Index(a)] + o.step(a, b); o.open(b) && cost < costs[o.Index(b)]-1e-9 {
				if costs[o.Index(b)] = cost; !waiting[o.Index(b)] {
					waiting[o.Index(b)], pending = true, append(pending, b)
				}
			}
		}
	}
	return func(c world.Cell) float64 { return costs[o.Index(c)] }
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-6 }

// checkWalkable wants a path whose every step is allowed and whose cost is their sum.
func (o *oracle) checkWalkable(t rapid.TB, path route.Path, from, to world.Cell) {
	t.Helper()
	cells, cost := path.Cells(), 0.0
	for i := 1; i < len(cells); i++ {
		cost += o.step(cells[i-1], cells[i])
	}
	if !near(cost, path.Cost) || len(cells) > 0 && cells[0] != from || path.Status == route.Found && cells[len(cells)-1] != to {
		t.Fatalf("%v to %v: walking %+v costs %v", from, to, path, cost)
	}
}
