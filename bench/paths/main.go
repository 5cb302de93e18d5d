// Paths measures path finding on the Moving AI maps of the corpus, and long plans on a generated world.
package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/internal/scen"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

// grid is a map as the rival holds it.
type grid struct {
	width, height int32
	open          []bool
}

func (g *grid) isOpen(x, y int32) bool {
	return x >= 0 && y >= 0 && x < g.width && y < g.height && g.open[y*g.width+x]
}

func readGrid(path string) *grid {
	rows := strings.Fields(string(measure.Must(os.ReadFile(path))))[7:]
	g := &grid{width: int32(len(rows[0])), height: int32(len(rows))}
	for _, mark := range strings.Join(rows, "") {
		g.open = append(g.open, strings.ContainsRune(".GS", mark))
	}
	return g
}

func (g *grid) world() *world.World {
	return measure.Must(world.New(&world.Source{
		Info: world.Info{Bounds: world.Area{W: g.width, H: g.height}, Legend: world.NewLegend(map[world.Land]world.LandType{0: {Solid: true}})},
		Cells: func(at world.ChunkPos, cells *world.Cells) error {
			for i := range int32(len(cells)) {
				if g.isOpen(at.Origin().X+i%world.ChunkSize, at.Origin().Y+i/world.ChunkSize) {
					cells[i] = 1
				}
			}
			return nil
		},
	}, nil))
}

// sample keeps about so many queries, spread evenly from the shortest to the longest.
func sample(all []scen.Query, count int) (queries []scen.Query) {
	for i := 0; i < len(all); i += max(1, len(all)/count) {
		queries = append(queries, all[i])
	}
	return queries
}

func compare(r *measure.Report, name string, count int, target float64) {
	path := filepath.Join(os.Getenv("COPRA_CORPUS"), "world", "movingai", name+".map")
	g, ctx := readGrid(path), context.Background()
	queries := sample(measure.Must(scen.Parse(name, measure.Must(os.ReadFile(path+".scen")), nil)), count)
	finder, rival := route.NewFinder(g.world().Blocking(), nil), newArrayAStar(g)
	solveAll := func(length func(from, to world.Cell) float64) func() {
		return func() {
			for _, q := range queries {
				measure.Agree("whether the length is optimal", math.Abs(length(q.From, q.To)-q.Length) < 0.01, true)
			}
		}
	}
	times := measure.Race(solveAll(func(from, to world.Cell) float64 { return finder.Find(ctx, from, to).Cost }), solveAll(rival.length))
	label := fmt.Sprintf("%d paths on %s, against array A*", len(queries), name)
	if target > 0 {
		r.Faster(label, times[0], times[1], target)
	} else {
		r.Row(label, measure.Duration(times[0]), measure.Duration(times[1]), fmt.Sprintf("%.3gx", float64(times[1])/float64(times[0])), "", true)
	}

	var planned, least, worst float64
	for _, q := range queries {
		path := measure.Must(measure.Must(finder.Plan(ctx, q.From, q.To)).Path(ctx))
		measure.Agree("a plan's status", path.Status, route.Found)
		planned, least, worst = planned+path.Cost, least+q.Length, max(worst, path.Cost/max(q.Length, 1))
	}
	r.Row("  length of plans over optimal: mean, worst", fmt.Sprintf("%.3f, %.2f", planned/least, worst), "", "", "", true)
}

func main() {
	measure.Main(func(r *measure.Report) {
		if os.Getenv("COPRA_CORPUS") == "" {
			measure.Check(errors.New("set COPRA_CORPUS to the folder that holds world/movingai"))
		}
		r.Part("lak304d", func() { compare(r, "lak304d", 773, 15) })
		r.Part("64room_000", func() { compare(r, "64room_000", 2030, 15) })
		r.Part("maze", func() { compare(r, "maze512-32-9", 50, 0) })
		r.Part("plans", func() { longPlans(r) })
	})
}
