package world_test

import (
	"bytes"
	"image/color"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/save"
)

// TestVersion1Samples holds every later Copra to reading what the first wrote.
// Never write the samples again.
func TestVersion1Samples(t *testing.T) {
	const packFile, saveFile = "testdata/v1.pack", "testdata/v1.export"
	store := save.NewMemory()
	check(save.Import(store, saveFile, bytes.NewReader(must(os.ReadFile(saveFile))), nil))
	pack := must(world.LoadPack(os.DirFS("."), packFile, nil))
	defer pack.Close()
	check(pack.Verify())
	w := must(world.New(pack, &world.Options{Store: store}))
	for c := (world.Cell{Y: -64}); c.Y < 0; c.Y++ {
		for c.X = -64; c.X < 128; c.X++ {
			want := sampleLand(c)
			if sampleHole.Contains(c) {
				want = 9
			}
			if landAt(w, c) != want {
				t.Fatalf("cell %v holds %d, want %d", c, landAt(w, c), want)
			}
		}
	}
	got := w.Entities(nil, geom.R(-640, -640, 1920, 640))
	want := []world.Entity{
		{ID: 0x802b5f6bd5630971, Kind: 1, Position: middle(1, -1)},
		{ID: 0xffcc25341405a5bc, Kind: 1, Position: geom.V(7.25, -3), Payload: []byte("moved")},
		{ID: 1, Kind: -5, Ref: 6, Position: geom.V(-1, -2)},
	}
	if diff := cmp.Diff(want, got); diff != "" || w.BakeChanged() || !w.Legend().Solid(2) || must(w.Add(world.Entity{})) != 2 {
		t.Errorf("the entities, key, legend or next ID changed:\n%s", diff)
	}
}

var sampleHole = world.Area{X: -2, Y: -9, W: 5, H: 3}

// sampleLand gives each codec a chunk.
func sampleLand(c world.Cell) world.Land {
	return []world.Land{stripes(c, 0), world.Land(c.X*7-c.Y) % 5, world.Wall}[c.Chunk().X+1]
}

// describedInfo sets every part of a pack's catalogue.
func describedInfo() world.Info {
	return world.Info{
		Key: world.Key{1, 2, 15: 3}, CellSize: geom.V(12.5, 8), Bounds: world.Area{X: -64, Y: -64, W: 192, H: 64},
		Legend: world.NewLegend(map[world.Land]world.LandType{
			1: {Name: "沼泽", Cost: 2.5, Color: color.NRGBA{1, 2, 3, 4}},
			2: {Name: "rock", Solid: true},
		}),
		Kinds: map[world.Kind]world.KindInfo{-5: {Name: "palm", Object: "Palm", Color: color.NRGBA{5, 6, 7, 8}}},
		Art:   []world.Art{{Image: "lands/a b.png", Part: geom.R(1, 2, 3, 4), Rect: geom.R(-5, -6, 7.5, 8)}},
		Axes:  world.Axes{Up: true, Rows: 9},
	}
}

var describedEntity = world.Entity{Kind: -5, Ref: 6, Position: geom.V(-1.5, -2), Payload: []byte("ripe")}

func TestVersion1CatalogueAndSummaries(t *testing.T) {
	pack := must(world.LoadPack(os.DirFS("testdata"), "v1-described.pack", nil))
	defer pack.Close()
	if diff := cmp.Diff(describedInfo(), pack.Info(), cmp.Transformer("Types", (*world.Legend).Types)); diff != "" {
		t.Error(diff)
	}
	w := must(world.New(pack, nil))
	defer w.Close()
	// Plans read the stored summaries, so what they mean is part of the format.
	for _, at := range []world.ChunkPos{{X: -1, Y: -1}, {Y: -1}} {
		if stored := must(w.Summary(at)); len(stored) == 0 || !bytes.Equal(stored, route.Summarize(must(w.Load(at)))) {
			t.Errorf("chunk %v has the summary %x", at, stored)
		}
	}
	want := describedEntity
	want.ID = 0xbec680f3908562b7
	if diff := cmp.Diff([]world.Entity{want}, w.Entities(nil, geom.R(-800, -512, 1600, 512))); diff != "" {
		t.Error(diff)
	}
}

func TestLaterSavedWorldIsRefused(t *testing.T) {
	store := save.NewMemory()
	var batch save.Batch
	batch.Put("world/header", []byte{2})
	check(store.Commit(&batch))
	_, err := world.New(striped(roomy, 0), &world.Options{Store: store})
	wantCode(t, err, "unsupported-version")
	_, err = world.VerifySave(store)
	wantCode(t, err, "unsupported-version")
}
