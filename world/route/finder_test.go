package route_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/internal/testland"
	"github.com/copra-kit/copra/world/route"
)

func Example() {
	// A field of 20 x 20 cells with a fence across most of it.
	w, _ := world.New(&world.Source{
		Info:  world.Info{Bounds: world.Area{W: 20, H: 20}, CellSize: geom.V(10, 10)},
		Cells: func(world.ChunkPos, *world.Cells) error { return nil },
	}, nil)
	defer w.Close()
	_ = w.Fill(world.Area{X: 5, Y: -9, W: 1, H: 14}, world.Wall)

	finder := route.NewFinder(w.Blocking(), nil)
	path := finder.Find(context.Background(), world.Cell{X: 2, Y: 3}, world.Cell{X: 8, Y: 3})
	fmt.Printf("%v %v %.2f\n", path.Status, path.Corners, path.Cost)

	walk := finder.Walk(context.Background(), geom.V(25, 35), geom.V(85, 35))
	for !walk.Done() {
		fmt.Printf("%.0f\n", walk.Advance(40))
	}
	// Output:
	// found [{2 3} {4 5} {6 5} {8 3}] 7.66
	// {57 55}
	// {85 35}
}

func TestFindAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		o := anyOracle(rt, 140, 90)
		finder := route.NewFinder(o, &o.opts)
		for range 2 {
			from := o.anyOpenCell()
			costs := o.costs(from)
			for range 8 {
				to := o.anyOpenCell()
				path, want := finder.Find(t.Context(), from, to), costs(to)
				if found := path.Status == route.Found; found == math.IsInf(want, 1) || found && !near(path.Cost, want) {
					rt.Fatalf("%v to %v: got %+v, want cost %v", from, to, path, want)
				}
				o.checkWalkable(rt, path, from, to)
			}
			// The same finder must notice edits and chunks that go away.
			for range 200 {
				o.Set(o.AnyCell(o.random), world.Wall)
			}
			o.Missing[o.AnyCell(o.random).Chunk()] = o.random.IntN(3) == 0
			o.survey()
		}
	})
}

func TestFieldAgreesWithBruteForce(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		o := anyOracle(rt, 80, 80)
		field, goals := route.NewField(o, &o.opts), []world.Cell{o.anyOpenCell(), o.anyOpenCell()}
		field.Aim(t.Context(), 30, o.anyOpenCell())
		const reach = 50.123
		if status := field.Aim(t.Context(), reach, goals...); status != route.Found {
			rt.Fatal(status)
		}
		costs := o.costs(goals...)
		for range 300 {
			c := o.AnyCell(o.random)
			next, cost, ok := field.Next(c)
			if ok != (costs(c) <= reach) || ok && !near(cost, costs(c)) || cost > 0 && !near(cost, o.step(c, next)+costs(next)) {
				rt.Fatalf("Next(%v) = %v, %v, %v; want cost %v", c, next, cost, ok, costs(c))
			}
		}
	})
}

func TestWalkTouchesNothingSolid(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		o := anyOracle(rt, 70, 70)
		side := float64(10 * o.opts.Size)
		centre := func(c world.Cell) geom.Vec { return c.Rect(o.Size).Min().Add(geom.V(side/2, side/2)) }
		from, to := o.anyOpenCell(), o.anyOpenCell()
		walk := route.NewFinder(o, &o.opts).Walk(t.Context(), centre(from), centre(to))
		if !o.open(from) || !o.open(to) {
			return
		}
		for at := centre(from); !walk.Done(); {
			next := walk.Advance(3.7)
			kind, _ := collide.Overlap(o, geom.R(next.X, next.Y, 0, 0).Grow(side/2-0.01))
			if kind != collide.Nothing || next.Sub(at).Len() > 3.701 || walk.Done() && walk.Status == route.Found && next != centre(to) {
				rt.Fatalf("stepped from %v to %v, on %v", at, next, kind)
			}
			at = next
		}
	})
}

func TestWalkStartsAndEndsBesideWalls(t *testing.T) {
	walk := route.NewFinder(testland.Draw("#...#"), nil).Walk(t.Context(), geom.V(8, 5), geom.V(44, 5))
	if end := walk.Advance(1000); walk.Status != route.Found || end != geom.V(35, 5) {
		t.Errorf("got %v at %v", walk.Status, end)
	}
}

// walledIn is endless open land, but for a ring of walls round the cell 0,0.
func walledIn() *testland.Terrain {
	terrain := testland.New(world.Area{X: -1, Y: -1, W: 3, H: 3}, 0)
	for i := range int32(9) {
		terrain.Set(world.Cell{X: i%3 - 1, Y: i/3 - 1}, world.Wall)
	}
	terrain.Set(world.Cell{}, 0)
	return terrain
}

func TestStatuses(t *testing.T) {
	gap := testland.New(world.Area{W: 192, H: 5}, world.Wall)
	gap.Missing[world.ChunkPos{X: 1}] = true
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	inside, outside, ctx := world.Cell{}, world.Cell{X: 150, Y: 2}, t.Context()
	for name, c := range map[string]struct {
		path route.Path
		want route.Status
	}{
		"same cell":     {route.NewFinder(gap, nil).Find(ctx, inside, inside), route.Found},
		"walled in":     {route.NewFinder(walledIn(), nil).Find(ctx, inside, outside), route.Unreachable},
		"solid goal":    {route.NewFinder(walledIn(), nil).Find(ctx, outside, world.Cell{X: 1}), route.Unreachable},
		"no corner cut": {route.NewFinder(testland.Draw(".#", "#."), nil).Find(ctx, inside, world.Cell{X: 1, Y: 1}), route.Unreachable},
		"unloaded way":  {route.NewFinder(gap, nil).Find(ctx, inside, outside), route.Unknown},
		"unloaded goal": {route.NewFinder(gap, nil).Find(ctx, inside, world.Cell{X: 70}), route.Unknown},
		"MaxNodes":      {route.NewFinder(walledIn(), &route.Options{MaxNodes: 50, MaxChunks: 1e9}).Find(ctx, outside, inside), route.Partial},
		"MaxChunks":     {route.NewFinder(walledIn(), &route.Options{MaxChunks: 50, MaxNodes: 1e9}).Find(ctx, outside, inside), route.Partial},
		"context":       {route.NewFinder(walledIn(), &route.Options{MaxChunks: 1e9, MaxNodes: 1e9}).Find(ended, outside, inside), route.Partial},
	} {
		if c.path.Status != c.want {
			t.Errorf("%s: got %v, want %v", name, c.path.Status, c.want)
		}
	}
	if status := route.NewField(walledIn(), &route.Options{MaxNodes: 500}).Aim(ctx, math.Inf(1), outside); status != route.Partial {
		t.Errorf("an endless field is %v", status)
	}
}

func TestEndlessOpenLand(t *testing.T) {
	path := route.NewFinder(walledIn(), nil).Find(t.Context(), world.Cell{X: -1500, Y: 9}, world.Cell{X: 1500, Y: 709})
	if want := 2300 + 700*math.Sqrt2; path.Status != route.Found || !near(path.Cost, want) {
		t.Errorf("got %+v, want cost %v", path, want)
	}
}

func TestContinueAndIgnoreCosts(t *testing.T) {
	terrain := testland.Draw(".~~~.", ".....")
	terrain.Types = testland.Weighted()
	from, to, finder := world.Cell{}, world.Cell{X: 4}, route.NewFinder(terrain, nil)
	want := finder.Find(t.Context(), from, to)
	finder.Start(from, to)
	path, done := finder.Continue(1)
	calls := 1
	for ; !done; calls++ {
		path, done = finder.Continue(1)
	}
	if calls < 5 || !reflect.DeepEqual(path, want) || !near(want.Cost, 2+2*math.Sqrt2) {
		t.Errorf("got %+v in %d calls, want %+v", path, calls, want)
	}
	if path := route.NewFinder(terrain, &route.Options{IgnoreCosts: true}).Find(t.Context(), from, to); path.Cost != 4 {
		t.Errorf("ignoring costs: %+v", path)
	}
}
