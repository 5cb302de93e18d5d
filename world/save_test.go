package world_test

import (
	"errors"
	"runtime"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/worldgen"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
)

func TestASaveHoldsOnlyWhatDiffers(t *testing.T) {
	store := &watchedStore{Store: save.NewMemory()}
	w := settled(&world.Options{Store: store, OnSave: func(b *save.Batch) { b.Put("player", []byte("here")) }}, cameraAt(0, 0))
	undone, kept := world.Cell{X: 70}, world.Cell{X: 9000, Y: -1}
	check(w.SetLand(undone, 9))
	check(w.Save())
	check(w.SetLand(undone, stripes(undone, 0)))
	check(w.SetLand(kept, 9))
	check(w.Put(entitiesIn(w, world.ChunkPos{})[0]))
	check(w.Save())
	want := world.SaveStats{Records: 4, Bake: w.Info().Key, Chunks: 1, Cells: 1}
	if got := must(world.VerifySave(store)); got != want || store.commits.Load() != 2 || w.Unsaved() || w.Stats().Pending != 0 {
		t.Errorf("got %+v in %d commits, want %+v in 2", got, store.commits.Load(), want)
	}
	w = settled(&world.Options{Store: store})
	if !slices.Equal(w.Edited(), []world.ChunkPos{kept.Chunk()}) || !w.Bounds().Contains(kept) {
		t.Errorf("reopened, the edited chunks are %v in %v", w.Edited(), w.Bounds())
	}
}

func TestAChangedBakeKeepsEdits(t *testing.T) {
	withTrees := func(shift int32, xs ...float64) *world.Source {
		src := striped(world.Area{W: 64, H: 64}, shift)
		src.Entities = func(world.ChunkPos, *world.Cells) (trees []world.Entity) {
			for _, x := range xs {
				trees = append(trees, world.Entity{Position: geom.V(x, x)})
			}
			return trees
		}
		return src
	}
	opts := &world.Options{Store: save.NewMemory()}
	w := must(world.New(packOf(withTrees(0, 10, 20, 20, 30)), opts))
	trees := entitiesIn(w, world.ChunkPos{})
	trees[3].Payload = []byte("carved")
	w.Remove(trees[1].ID)
	check(w.Put(trees[3]))
	check(w.SetLand(world.Cell{X: 5}, 9))
	check(w.Save())

	// The designer repaints the land, plants a tree first in the list and deletes the carved one.
	w = must(world.New(packOf(withTrees(50, 5, 10, 20, 20)), opts))
	if !w.BakeChanged() || landAt(w, world.Cell{X: 5}) != 9 || landAt(w, world.Cell{X: 6}) != 1 {
		t.Error("the edit should lie over the new land, and the change be reported")
	}
	if got := entitiesIn(w, world.ChunkPos{}); !cmp.Equal(got[1:], []world.Entity{trees[0], trees[2], trees[3]}) {
		t.Errorf("the trees are %v", got)
	}
	if check(w.Save()); w.BakeChanged() {
		t.Error("a save should adopt the new bake")
	}

	coarse := &world.Source{Info: world.Info{CellSize: geom.V(16, 16)}}
	_, err := world.New(coarse, opts)
	wantCode(t, err, "save-cell-size")
	wantCode(t, w.Rebase(coarse), "save-cell-size")
}

func TestChangesDuringABackgroundSaveAreKept(t *testing.T) {
	store := &watchedStore{Store: save.NewMemory(), gate: make(chan struct{})}
	opts := &world.Options{Store: store, Budget: 1, ManualSave: true}
	w := settled(opts)
	check(w.SetLand(world.Cell{}, 8))
	if !w.StartSave() || w.StartSave() {
		t.Error("one save at a time should start")
	}
	check(w.SetLand(world.Cell{}, 9))
	check(w.Step(0))
	close(store.gate)
	check(w.Close())
	if got, saved := landAt(w, world.Cell{}), landAt(settled(opts), world.Cell{}); got != 9 || saved != 8 || !w.Unsaved() {
		t.Errorf("the world holds %d and the save %d, want 9 and 8", got, saved)
	}
}

func TestAPayloadChangedInPlaceIsSaved(t *testing.T) {
	opts := &world.Options{Store: save.NewMemory()}
	w := settled(opts)
	id := must(w.Add(world.Entity{Payload: []byte{1}}))
	check(w.Save())
	e, _ := w.Entity(id)
	e.Payload[0]++
	check(w.Put(e))
	check(w.Save())
	if got := entitiesIn(settled(opts), world.ChunkPos{})[0]; got.Payload[0] != 2 {
		t.Errorf("saved %+v", got)
	}
}

func TestManyChangesAreSavedEarly(t *testing.T) {
	for _, full := range []bool{false, true} {
		store := &watchedStore{Store: save.NewMemory()}
		store.full.Store(full)
		w := settled(&world.Options{Store: store, Budget: 8000})
		check(w.Fill(world.Area{W: 64 * 40, H: 1}, 9))
		if store.commits.Load() != 0 {
			t.Error("an unloaded chunk was committed alone")
		}
		if err := errors.Join(w.Step(0), w.Close()); errors.Is(err, errDiskFull) != full {
			t.Errorf("full = %t gave %v", full, err)
		}
		check(errors.Join(w.Step(0), w.Close()))
		if store.commits.Load() != 1 || w.Stats().Pending > 0 != full || landAt(w, world.Cell{}) != 9 {
			t.Errorf("full = %t: %d commits, %+v", full, store.commits.Load(), w.Stats())
		}
	}
	wantCode(t, settled(nil).Save(), "no-store")
}

func TestLostAndSenselessRecordsAreReported(t *testing.T) {
	for _, change := range []save.Change{
		{Key: "world/chunk/0,0", Delete: true}, {Key: "world/chunk/0,0", Value: []byte{9}},
		{Key: "world/header", Delete: true}, {Key: "world/header", Value: []byte{1, 2}},
		{Key: "world/region/0,0", Value: []byte{1}},
	} {
		opts := &world.Options{Store: save.NewMemory()}
		w := settled(opts)
		check(w.SetLand(world.Cell{}, 9))
		check(w.Save())
		check(opts.Store.Commit(&save.Batch{Changes: []save.Change{change}}))
		w, err := world.New(striped(roomy, 0), opts)
		if err == nil {
			_, err = w.Load(world.ChunkPos{})
		}
		if _, verifyErr := world.VerifySave(opts.Store); !errors.Is(err, save.ErrDamaged) || !errors.Is(verifyErr, save.ErrDamaged) {
			t.Errorf("%+v: playing gave %v and verifying %v", change, err, verifyErr)
		}
	}
}

// TestCrossing is the benchmark's crossing at a sixteenth of the width.
func TestCrossing(t *testing.T) {
	const side, entities, budget = 4096, 4000, 2 << 20
	pack := packOf(worldgen.Source(side, side, 1, entities))
	stats := pack.Stats()
	if perCell := float64(stats.Bytes-stats.EntityBytes) / (side * side); perCell > 0.05 || stats.Entities != entities {
		t.Errorf("%.4f bytes a cell and %d entities", perCell, stats.Entities)
	}
	opts := &world.Options{Store: save.NewMemory(), Budget: budget}
	w, before := must(world.New(pack, opts)), liveHeap()
	for i := range int32(side / 8) {
		camera := render.Camera{Center: geom.V(80*float64(i), 80*float64(i)), Size: geom.V(1920, 1080)}
		w.Look(camera)
		check(w.Step(1.0 / 15))
		check(w.SetLand(world.Cell{X: 8 * i, Y: 8 * i}, 9))
		if i%50 == 0 {
			w.StartSave()
		}
		if s := w.Stats(); s.Bytes > budget {
			t.Fatalf("step %d is over budget: %+v", i, s)
		}
	}
	check(w.Save())
	// The budget is only worth something if it counts what is really held.
	if held := liveHeap() - before; held > w.Stats().Bytes*5/4 {
		t.Errorf("the heap grew by %d bytes, but the world counts %d", held, w.Stats().Bytes)
	}
	w = must(world.New(pack, opts))
	for i := range int32(side / 8) {
		if landAt(w, world.Cell{X: 8 * i, Y: 8 * i}) != 9 {
			t.Fatalf("edit %d was lost", i)
		}
	}
}

func liveHeap() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}
