package collide_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/internal/testland"
)

func seeded(t *rapid.T) *rand.Rand { return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)) }

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// anyTerrain straddles chunk borders, near the origin or far from it on either side.
func anyTerrain(random *rand.Rand) *testland.Terrain {
	corner := pick[int32](random, -70, -70, 65_500, -1_000_000)
	terrain := testland.Random(random, world.Area{X: corner, Y: corner + 3, W: 140, H: 135})
	terrain.Size = pick(random, geom.V(10, 10), geom.V(16, 8), geom.V(0.1, 0.3))
	if random.IntN(4) == 0 {
		terrain.Missing[terrain.AnyCell(random).Chunk()] = true
	}
	return terrain
}

// anyVec returns up to so many cells each way, often whole or half cells, which make ties.
func anyVec(random *rand.Rand, terrain *testland.Terrain, cells float64) geom.Vec {
	v := geom.V(random.Float64()*2-1, random.Float64()*2-1).Scale(cells)
	if random.IntN(2) == 0 {
		v = geom.V(math.Round(v.X*2)/2, math.Round(v.Y*2)/2)
	}
	return pick(random, v, v, v, geom.V(v.X, 0), geom.V(0, v.Y), geom.V(v.X, v.X)).Mul(terrain.Size)
}

func anyBox(random *rand.Rand, terrain *testland.Terrain) geom.Rect {
	size := anyVec(random, terrain, 2).Add(terrain.Size.Scale(pick(random, 0.5, 1.0)))
	box := terrain.AnyCell(random).Rect(terrain.Size).Add(anyVec(random, terrain, 1))
	box.W, box.H = max(size.X, terrain.Size.X/4), max(size.Y, terrain.Size.Y/4)
	return box
}

// blockedCells returns every solid or unknown cell in and around an area.
func blockedCells(terrain *testland.Terrain, area geom.Rect) (cells []world.Cell) {
	low, high := world.CellAt(area.Min(), terrain.Size), world.CellAt(area.Max(), terrain.Size)
	for y := low.Y - 1; y <= high.Y+1; y++ {
		for x := low.X - 1; x <= high.X+1; x++ {
			if c := (world.Cell{X: x, Y: y}); terrain.Blocked(c) {
				cells = append(cells, c)
			}
		}
	}
	return cells
}

func overlapsLand(terrain *testland.Terrain, box geom.Rect) bool {
	for _, c := range blockedCells(terrain, box) {
		low, high := c.Rect(terrain.Size), world.Cell{X: c.X + 1, Y: c.Y + 1}.Rect(terrain.Size)
		if box.X < high.X && low.X < box.X+box.W && box.Y < high.Y && low.Y < box.Y+box.H {
			return true
		}
	}
	return false
}

// firstOverlap returns when a moving box first overlaps any of some others, or 1.
func firstOverlap(box geom.Rect, delta geom.Vec, others []geom.Rect, grow float64) float64 {
	first := 1.0
	for _, other := range others {
		other = other.Grow(grow)
		x0, x1 := (other.X-box.W-box.X)/delta.X, (other.X+other.W-box.X)/delta.X
		y0, y1 := (other.Y-box.H-box.Y)/delta.Y, (other.Y+other.H-box.Y)/delta.Y
		if in, out := max(min(x0, x1), min(y0, y1), 0), min(max(x0, x1), max(y0, y1)); in < out {
			first = min(first, in)
		}
	}
	return first
}

// checkTime wants a hit no sooner than slightly larger obstacles would give, and no later than slightly smaller ones.
func checkTime(t *rapid.T, hit collide.Hit, box geom.Rect, delta geom.Vec, others []geom.Rect) {
	const hair = 1e-7
	if early, late := firstOverlap(box, delta, others, hair), firstOverlap(box, delta, others, -hair); !(hit.Time >= early && hit.Time <= late) {
		t.Fatalf("%v by %v: got %+v, want a time from %v to %v", box, delta, hit, early, late)
	}
	if want := box.Min().Add(delta.Scale(hit.Time)); hit.Point.Sub(want).Len() > hair {
		t.Fatalf("%v by %v: got %+v, want the point %v", box, delta, hit, want)
	}
}

func landOnTheWay(terrain *testland.Terrain, box geom.Rect, delta geom.Vec) (rects []geom.Rect) {
	box = box.Grow(0.01)
	for _, c := range blockedCells(terrain, box.Union(box.Add(delta))) {
		rects = append(rects, c.Rect(terrain.Size))
	}
	return rects
}

func checkCell(t *rapid.T, terrain *testland.Terrain, hit collide.Hit) {
	if hit.Kind != collide.Nothing && (!terrain.Blocked(hit.Cell) || terrain.Missing[hit.Cell.Chunk()] != (hit.Kind == collide.Unknown)) {
		t.Fatalf("%+v does not describe its cell", hit)
	}
}

func TestSweepAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := seeded(t)
		terrain := anyTerrain(random)
		for range 20 {
			box := anyBox(random, terrain)
			if kind, _ := collide.Overlap(terrain, box); (kind != collide.Nothing) != overlapsLand(terrain, box) {
				t.Fatalf("Overlap(%v) = %v", box, kind)
			} else if kind != collide.Nothing {
				continue
			}
			for range 8 { // later moves start against walls
				delta := anyVec(random, terrain, pick(random, 1.0, 6, 70))
				hit := collide.Sweep(terrain, box, delta)
				checkTime(t, hit, box, delta, landOnTheWay(terrain, box, delta))
				checkCell(t, terrain, hit)
				moved, _ := collide.Move(terrain, box, delta)
				if overlapsLand(terrain, moved) || overlapsLand(terrain, geom.R(hit.Point.X, hit.Point.Y, box.W, box.H)) {
					t.Fatalf("%v by %v ends in land, at %v", box, delta, moved)
				}
				box = moved
			}
		}
	})
}

func TestRayAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := seeded(t)
		terrain := anyTerrain(random)
		for range 40 {
			from, delta := anyBox(random, terrain).Min(), anyVec(random, terrain, pick(random, 3.0, 120))
			point, hit := geom.R(from.X, from.Y, 0, 0), collide.Ray(terrain, from, from.Add(delta))
			checkTime(t, hit, point, delta, landOnTheWay(terrain, point, delta))
			checkCell(t, terrain, hit)
		}
	})
}

func TestMove(t *testing.T) {
	terrain := testland.Draw(
		"....#.....",
		"....#.###.",
		"......###.",
		".#....###.",
	)
	for name, c := range map[string]struct {
		box                geom.Rect
		delta, end, normal geom.Vec
	}{
		"no speed tunnels":           {geom.R(1, 1, 2, 2), geom.V(1e300, 0), geom.V(38, 1), geom.V(-1, 0)},
		"slides over seams":          {geom.R(0, 0, 10, 10), geom.V(25, -5), geom.V(25, 0), geom.V(0, 1)},
		"slides into a corner":       {geom.R(0, 0, 10, 10), geom.V(99, -5), geom.V(30, 0), geom.V(-1, 1)},
		"fits an exact gap":          {geom.R(50, 0, 10, 10), geom.V(0, 30), geom.V(50, 30), geom.Vec{}},
		"slides off an exact corner": {geom.R(0, 20, 10, 10), geom.V(5, 5), geom.V(5, 20), geom.V(0, -1)},
		"leaves a wall":              {geom.R(38, 2, 5, 5), geom.V(-20, 0), geom.V(18, 2), geom.Vec{}},
		"goes no deeper":             {geom.R(58, 22, 5, 5), geom.V(30, 0), geom.V(65, 22), geom.V(-1, 0)},
		"digs itself out":            {geom.R(82, 12, 5, 5), geom.V(-80, 0), geom.V(50, 12), geom.V(1, 0)},
	} {
		if box, hit := collide.Move(terrain, c.box, c.delta); box.Min() != c.end || hit.Normal != c.normal {
			t.Errorf("%s: got %v, %+v", name, box, hit)
		}
	}
}

func TestRayStopsAtExactCorner(t *testing.T) {
	for _, rows := range [][]string{{".#", ".."}, {"..", "#."}, {"..", ".#"}} {
		if hit := collide.Ray(testland.Draw(rows...), geom.V(5, 5), geom.V(15, 15)); hit.Kind != collide.Land || hit.Point != geom.V(10, 10) {
			t.Errorf("%v: got %+v", rows, hit)
		}
	}
}

func TestBadNumbersAndLimits(t *testing.T) {
	endless, box := testland.New(world.Area{}, 0), geom.R(0, 0, 5, 5)
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		for _, hit := range []collide.Hit{
			collide.Sweep(endless, box, geom.V(0, bad)), collide.Sweep(endless, geom.R(bad, 0, 5, 5), geom.V(1, 1)),
			collide.Sweep(endless, geom.R(0, 0, 5, bad), geom.V(1, 1)), collide.Ray(endless, geom.V(bad, 0), geom.V(1, 1)),
			collide.SweepBoxes(box, geom.V(bad, 0), box, geom.Vec{}), new(collide.Index).Ray(geom.Vec{}, geom.V(bad, 0), 1),
		} {
			if hit.Kind != collide.Invalid {
				t.Errorf("%v: got %+v", bad, hit)
			}
		}
	}
	if hit := collide.Sweep(endless, geom.R(0, 0, 10*collide.MaxBoxSide+1, 5), geom.V(1, 1)); hit.Kind != collide.Invalid {
		t.Errorf("past MaxBoxSide: got %+v", hit)
	}
	for _, hit := range []collide.Hit{collide.Sweep(endless, box, geom.V(-1e30, 7)), collide.Ray(endless, geom.Vec{}, geom.V(1e30, 7))} {
		if hit.Kind != collide.Unknown || math.Round(hit.Distance) != 10*collide.MaxReach {
			t.Errorf("past MaxReach: got %+v", hit)
		}
	}
	if hit := collide.Ray(endless, geom.V(10*math.MaxInt32, 0), geom.V(10*math.MaxInt32+99, 0)); hit.Kind != collide.Unknown {
		t.Errorf("past the last cell: got %+v", hit)
	}
}
