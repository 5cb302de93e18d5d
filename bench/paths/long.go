package main

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/internal/worldgen"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

// longPlans plans between random open cells of a baked world of which nothing is loaded.
func longPlans(r *measure.Report) {
	const side, trips = 8192, 40
	ctx := context.Background()
	var file bytes.Buffer
	measure.Must(world.Bake(ctx, &file, worldgen.Source(side, side, 1, 0), &world.BakeOptions{Summarize: route.Summarize}))
	w := measure.Must(world.New(measure.Must(world.ParsePack("generated", file.Bytes(), nil)), nil))
	defer w.Close()

	random, finder := rand.New(rand.NewPCG(1, 2)), route.NewFinder(w, nil)
	var found, cutOff int
	var planning, refusing, refining time.Duration
	var cells int
	for range trips {
		from, to := openCell(w, random), openCell(w, random)
		start := time.Now()
		plan := measure.Must(finder.Plan(ctx, from, to))
		if plan.Status != route.Found {
			measure.Agree("a plan's status", plan.Status, route.Unreachable)
			cutOff, refusing = cutOff+1, refusing+time.Since(start)
			continue
		}
		found, planning, start = found+1, planning+time.Since(start), time.Now()
		path := measure.Must(plan.Path(ctx))
		measure.Agree("a planned path's status", path.Status, route.Found)
		cells, refining = cells+len(path.Cells()), refining+time.Since(start)
	}
	mean := func(name string, total time.Duration, count int) {
		r.Row(name, measure.Duration(total/time.Duration(max(count, 1))), "", "", "", true)
	}
	mean(fmt.Sprintf("plan %d cells on a weighted 8,192² world (mean of %d)", cells/max(found, 1), found), planning, found)
	mean("  turn 128 cells of it into steps", refining*128, cells)
	mean(fmt.Sprintf("  find that there is no way (mean of %d)", cutOff), refusing, cutOff)
	usual, worst := excess(w, random)
	r.Row("  cost of plans over optimal: mean, worst", fmt.Sprintf("%.3f, %.2f", usual, worst), "", "", "", true)
	alone := measure.Must(w.Peek(coastChunk(w, random)))
	mean("summarize a coast chunk", measure.Race(func() { route.Summarize(alone) })[0], 1)
}

func openCell(w *world.World, random *rand.Rand) world.Cell {
	for b := w.Bounds(); ; {
		c := world.Cell{X: b.X + random.Int32N(b.W), Y: b.Y + random.Int32N(b.H)}
		if !w.Legend().Solid(measure.Must(w.Peek(c.Chunk())).At(c.Offset())) {
			return c
		}
	}
}

func coastChunk(w *world.World, random *rand.Rand) world.ChunkPos {
	for {
		if at := openCell(w, random).Chunk(); !measure.Must(w.Peek(at)).Open() {
			return at
		}
	}
}

// excess returns how much more plans cost than the cheapest paths, over trips short enough to search exactly.
func excess(w *world.World, random *rand.Rand) (mean, worst float64) {
	ctx, finder := context.Background(), route.NewFinder(w, nil)
	var planned, least float64
	for trips := 0; trips < 20; {
		from, to := openCell(w, random), openCell(w, random)
		if way := max(from.X-to.X, to.X-from.X, from.Y-to.Y, to.Y-from.Y); way < 400 || way > 700 {
			continue
		}
		path := measure.Must(measure.Must(finder.Plan(ctx, from, to)).Path(ctx))
		if path.Status != route.Found {
			continue
		}
		best, optimal, err := finder.FindAnywhere(ctx, from, to)
		if measure.Check(err); optimal {
			trips, planned, least, worst = trips+1, planned+path.Cost, least+best.Cost, max(worst, path.Cost/best.Cost)
		}
	}
	return planned / least, worst
}
