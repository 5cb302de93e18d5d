package world_test

import (
	"bytes"
	"crypto/sha256"
	"os"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/save"
)

// FuzzPack mends a pack's checksums, reads it, and plans a route by the summaries in it.
func FuzzPack(f *testing.F) {
	f.Add(bakeBytes(striped(straddling, 0), &world.BakeOptions{Summarize: route.Summarize}))
	f.Add(must(os.ReadFile("testdata/v1.pack")))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		data = bytes.Clone(data)
		world.Reseal(data)
		pack, err := world.ParsePack("a.pack", data, nil)
		if err != nil || pack.Verify() != nil {
			return
		}
		w := must(world.New(pack, nil))
		from, to := world.Cell{X: -69, Y: -9}, world.Cell{X: 77, Y: 18}
		for at := range straddling.Chunks() {
			must(w.Load(at))
		}
		plan, err := route.NewFinder(w, &route.Options{MaxNodes: 2000, MaxChunks: 16}).Plan(t.Context(), from, to)
		if err != nil {
			return
		}
		path, _ := plan.Path(t.Context())
		for _, c := range path.Cells() {
			if must(w.Load(c.Chunk())); w.Solid(c) {
				t.Fatalf("the route passes through %v", c)
			}
		}
	})
}

// FuzzSave imports an export whose hash is right. A save that verifies must load.
func FuzzSave(f *testing.F) {
	good := must(os.ReadFile("testdata/v1.export"))
	f.Add(good[:len(good)-sha256.Size])
	pack := must(world.ParsePack("v1.pack", must(os.ReadFile("testdata/v1.pack")), nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		sum, store := sha256.Sum256(data), save.NewMemory()
		if save.Import(store, "x", bytes.NewReader(append(bytes.Clone(data), sum[:]...)), nil) != nil {
			return
		}
		_, fault := world.VerifySave(store)
		w, err := world.New(pack, &world.Options{Store: store})
		if err != nil {
			return
		}
		for at := range pack.Info().Bounds.Chunks() {
			if _, err := w.Load(at); err != nil && fault == nil {
				t.Errorf("the save verifies, but loading gives %v", err)
			}
		}
	})
}
