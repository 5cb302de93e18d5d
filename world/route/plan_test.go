package route_test

import (
	"bytes"
	"context"
	"errors"
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/internal/testland"
	"github.com/copra-kit/copra/world/route"
)

func planned(t rapid.TB, finder *route.Finder, from, to world.Cell) route.Path {
	t.Helper()
	plan, err := finder.Plan(context.Background(), from, to)
	if err != nil {
		t.Fatal(err)
	}
	path, err := plan.Path(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func TestPlanAgreesWithBruteForce(t *testing.T) {
	var got, best float64
	rapid.Check(t, func(t *rapid.T) {
		o := anyOracle(t, 270, 80)
		o.Missing[o.AnyCell(o.random).Chunk()] = o.random.IntN(4) == 0
		o.survey()
		finder, from := route.NewFinder(o, &o.opts), o.anyOpenCell()
		costs := o.costs(from)
		for range 4 {
			to := o.anyOpenCell()
			path := planned(t, finder, from, to)
			if (path.Status == route.Found) == math.IsInf(costs(to), 1) {
				t.Fatalf("%v to %v: got %+v, want cost %v", from, to, path, costs(to))
			}
			if o.checkWalkable(t, path, from, to); path.Status == route.Found {
				got, best = got+path.Cost, best+costs(to)
			}
		}
	})
	if t.Logf("plans cost %.3f times the least", got/best); got > 1.1*best {
		t.Fail()
	}
}

func TestPlanKnowsAnIslandFromEndlessLand(t *testing.T) {
	terrain := testland.New(world.Area{X: -100, Y: -100, W: 200, H: 200}, 0)
	for i := int32(-100); i < 100; i++ {
		for _, c := range []world.Cell{{X: i, Y: -100}, {X: i, Y: 99}, {X: -100, Y: i}, {X: 99, Y: i}} {
			terrain.Set(c, world.Wall)
		}
	}
	far := world.Cell{X: 5000, Y: -3000}
	if path := planned(t, route.NewFinder(terrain, nil), far, world.Cell{}); path.Status != route.Unreachable {
		t.Errorf("got %v", path.Status)
	}
	if path := planned(t, route.NewFinder(terrain, &route.Options{MaxNodes: 20}), far, world.Cell{X: 200}); path.Status != route.Partial {
		t.Errorf("past MaxNodes: got %v", path.Status)
	}
	terrain.Missing[world.ChunkPos{X: 1}] = true
	if plan, _ := route.NewFinder(terrain, nil).Plan(t.Context(), world.Cell{X: -9}, far); plan.Status != route.Unknown {
		t.Errorf("with a chunk missing: got %v", plan.Status)
	}
}

// watched counts the chunks whose cells a plan reads.
type watched struct {
	*world.World
	peeks   int
	failure error
}

func (w *watched) Peek(at world.ChunkPos) (*world.Chunk, error) {
	if w.peeks++; w.failure != nil {
		return nil, w.failure
	}
	return w.World.Peek(at)
}

// bakedCorridor is 40 chunks long and 3 cells wide, with nothing loaded.
func bakedCorridor(t *testing.T) *watched {
	area := world.Area{X: -20 * 64, Y: 10, W: 40 * 64, H: 3}
	legend := world.NewLegend(map[world.Land]world.LandType{0: {Solid: true}})
	var file bytes.Buffer
	_, err := world.Bake(t.Context(), &file, &world.Source{
		Info: world.Info{Bounds: area, CellSize: geom.V(10, 10), Legend: legend},
		Cells: func(_ world.ChunkPos, cells *world.Cells) error {
			for i := range cells {
				cells[i] = 1
			}
			return nil
		},
	}, &world.BakeOptions{Summarize: route.Summarize})
	pack, packErr := world.ParsePack("corridor", file.Bytes(), nil)
	if err := errors.Join(err, packErr); err != nil {
		t.Fatal(err)
	}
	w, err := world.New(pack, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = w.Close() })
	return &watched{World: w}
}

func TestPlanUsesTheBakeAndSeesEdits(t *testing.T) {
	w, from, to := bakedCorridor(t), world.Cell{X: -1200, Y: 11}, world.Cell{X: 1200, Y: 11}
	finder := route.NewFinder(w, nil)
	early, err := finder.Plan(t.Context(), from, to)
	if err != nil || early.Status != route.Found || w.peeks > 4 {
		t.Fatalf("got %v, %v after reading %d chunks", early.Status, err, w.peeks)
	}
	for land, want := range []route.Status{route.Unreachable, route.Found} {
		if err := w.Fill(world.Area{X: 700, Y: 10, W: 1, H: 3}, world.Land(land)); err != nil {
			t.Fatal(err)
		}
		if path := planned(t, finder, from, to); path.Status != want || want == route.Found && path.Cost != 2400 {
			t.Errorf("with land %d across: got %+v", land, path)
		}
		if path, _ := early.Path(t.Context()); path.Status != route.Unreachable {
			t.Errorf("a plan from before the wall is %v", path.Status)
		}
	}
	w.failure = errors.New("bad disk")
	if _, err := route.NewFinder(w, nil).Plan(t.Context(), from, to); !errors.Is(err, w.failure) {
		t.Errorf("got %v", err)
	}
}

func TestFindAnywhere(t *testing.T) {
	w, from, to := bakedCorridor(t), world.Cell{X: -1200, Y: 11}, world.Cell{X: 1200, Y: 11}
	for maxChunks, want := range map[int]bool{0: true, 12: false} {
		path, optimal, err := route.NewFinder(w, &route.Options{MaxChunks: maxChunks}).FindAnywhere(t.Context(), from, to)
		if err != nil || path.Status != route.Found || path.Cost != 2400 || optimal != want {
			t.Errorf("MaxChunks %d: got %+v, %v, %v", maxChunks, path, optimal, err)
		}
	}
}

func TestFindAnywhereDoesNotFollowAPlanThatFallsShort(t *testing.T) {
	w, from, to := bakedCorridor(t), world.Cell{X: -1200, Y: 11}, world.Cell{X: 1200, Y: 11}
	path, optimal, err := route.NewFinder(w, &route.Options{MaxChunks: 12, MaxNodes: 30}).FindAnywhere(t.Context(), from, to)
	if err != nil || optimal || path.Status != route.Partial || path.Cost > 12*world.ChunkSize {
		t.Errorf("got %+v, %v, %v", path, optimal, err)
	}
}

// Going round this wall takes enough areas for the search to hurry.
func TestPlanRoundALongWall(t *testing.T) {
	const half = 6400
	terrain := testland.New(world.Area{Y: -half, W: 1, H: 2 * half}, 0)
	for y := int32(-half); y < half; y++ {
		terrain.Set(world.Cell{Y: y}, world.Wall)
	}
	path := planned(t, route.NewFinder(terrain, nil), world.Cell{X: -10}, world.Cell{X: 10})
	if path.Status != route.Found || path.Cost < 2*half || path.Cost > 1.1*2*half {
		t.Errorf("got %v at a cost of %v", path.Status, path.Cost)
	}
}
