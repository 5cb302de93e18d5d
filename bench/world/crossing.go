package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"slices"
	"time"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/worldgen"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/save/boltstore"
)

const (
	budget    = 64e6
	heapLimit = 128e6
	// The camera goes corner to corner at 20 pixels a frame on each axis, which is
	// about a screen a second. It digs, plants and fells every few frames.
	pace      = 20
	editEvery = 4
	saveEvery = 600
	dug       = world.Land(7)
)

func crossing(r *measure.Report, dir, keep string, side int32) {
	cells := int64(side) * int64(side)
	entities := max(cells*1_000_000>>32, 1)
	began := time.Now()
	pack, stats, err := world.BakeCached(context.Background(), cmp.Or(keep, filepath.Join(dir, "big.pack")),
		worldgen.Source(side, side, 1, entities), &world.BakeOptions{Summarize: route.Summarize})
	measure.Check(err)
	defer pack.Close()
	measure.Agree("entities", stats.Entities, entities)
	if stats.Baked > 0 {
		r.Row(fmt.Sprintf("generate and bake %d² cells and %d entities", side, entities), measure.Duration(time.Since(began)), "", "", "", true)
	}
	r.Row("the pack", measure.Bytes(stats.Bytes), "", "", "", true)
	perCell := float64(stats.Bytes-stats.EntityBytes-stats.SummaryBytes) / float64(cells)
	r.Row("bytes a cell, with index and checksums", fmt.Sprintf("%.4f", perCell), "", "", "<= 0.05", perCell <= 0.05)
	r.Row("bytes a cell, with entities and the chunk graph too", fmt.Sprintf("%.4f", float64(stats.Bytes)/float64(cells)), "", "", "", true)

	savePath := filepath.Join(dir, "crossing.save")
	c := cross(pack, savePath, side)
	slices.Sort(c.steps)
	r.Row(fmt.Sprintf("crossing: median of %d steps", len(c.steps)), measure.Duration(c.steps[len(c.steps)/2]), "", "", "", true)
	r.Row("crossing: 99.9th percentile", measure.Duration(c.steps[len(c.steps)*999/1000]), "", "", "", true)
	r.Row("crossing: worst step", measure.Duration(c.steps[len(c.steps)-1]), "", "", "", true)
	r.Row("crossing: steps that lacked a chunk", fmt.Sprint(c.late), "", "", "0", c.late == 0)
	r.Row(fmt.Sprintf("crossing: most chunk bytes, over %d loads", c.loads), measure.Bytes(c.chunkBytes), "", "", "<= 64 MB", c.chunkBytes <= budget)
	r.Row("crossing: most Go heap, garbage included", measure.Bytes(c.heap), "", "", "<= 128 MB", c.heap <= heapLimit)
	r.Row(fmt.Sprintf("crossing: the save, of %d edits", len(c.holes)), measure.Bytes(measure.Must(os.Stat(savePath)).Size()), "", "", "", true)
	checkSave(pack, savePath, c.holes)
}

type crossed struct {
	steps             []time.Duration
	holes             []world.Cell
	late              int
	loads, chunkBytes int64
	heap              uint64
}

func cross(pack *world.Pack, savePath string, side int32) (c crossed) {
	store := measure.Must(boltstore.Open(savePath, nil))
	defer store.Close()
	w := measure.Must(world.New(pack, &world.Options{Store: store, Budget: budget}))
	camera := render.Camera{Size: geom.V(1920, 1080)}
	w.Look(camera)
	measure.Check(w.Settle())
	heap := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	var seen []world.Entity
	runtime.GC()
	for frame := range int(side) * cell / pace {
		began := time.Now()
		camera.Center = geom.V(float64(frame*pace), float64(frame*pace))
		w.Look(camera)
		measure.Check(w.Step(1.0 / 60))
		view, _ := camera.View()
		seen = w.Entities(seen[:0], view)
		if frame%editEvery == 0 {
			c.holes = append(c.holes, play(w, camera.Center, seen))
		}
		if frame%saveEvery == 0 {
			w.StartSave()
		}
		c.steps = append(c.steps, time.Since(began))

		metrics.Read(heap)
		stats := w.Stats()
		c.heap, c.chunkBytes, c.loads = max(c.heap, heap[0].Value.Uint64()), max(c.chunkBytes, stats.Bytes), stats.Loads
		c.late += min(stats.Missing, 1)
	}
	measure.Check(w.Save())
	return c
}

// play digs a hole, drops an item and removes what stands highest on the screen.
func play(w *world.World, at geom.Vec, seen []world.Entity) world.Cell {
	hole := world.CellAt(at, w.CellSize())
	measure.Check(w.Fill(world.Area{X: hole.X, Y: hole.Y, W: 3, H: 3}, dug))
	measure.Must(w.Add(world.Entity{Kind: 9, Position: at, Payload: []byte("a heap of earth")}))
	if len(seen) > 0 && seen[0].Payload == nil {
		w.Remove(seen[0].ID)
	}
	return hole
}

// checkSave opens the save afresh and looks for every hole and item.
func checkSave(pack *world.Pack, savePath string, holes []world.Cell) {
	store := measure.Must(boltstore.Open(savePath, nil))
	defer store.Close()
	w := measure.Must(world.New(pack, &world.Options{Store: store}))
	for _, hole := range holes {
		measure.Agree("a dug cell", measure.Must(w.Load(hole.Chunk())).At(hole.Offset()), dug)
	}
	measure.Agree("dropped items", measure.Must(world.VerifySave(store)).Entities, len(holes))
}
