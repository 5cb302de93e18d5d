package route_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/internal/scen"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/worldfile"
)

func TestMovingAILengths(t *testing.T) {
	dir, solved := testenv.Corpus(t, "world", "movingai"), 0
	for _, name := range []string{"arena.map", "lak304d.map", "64room_000.map", "maze512-32-9.map"} {
		level, err := worldfile.Load(os.DirFS(dir), name, nil)
		if err != nil {
			t.Fatal(err)
		}
		defer level.Close()
		data, err := os.ReadFile(filepath.Join(dir, name+".scen"))
		if err != nil {
			t.Fatal(err)
		}
		queries, err := scen.Parse(name, data, nil)
		if err != nil {
			t.Fatal(err)
		}
		finder := route.NewFinder(level.World.Blocking(), nil)
		for _, q := range queries {
			if path := finder.Find(t.Context(), q.From, q.To); path.Status != route.Found || math.Abs(path.Cost-q.Length) > 0.001 {
				t.Fatalf("%s: %+v: got %v, %v", name, q, path.Status, path.Cost)
			}
			solved++
		}
	}
	if solved != 10_973 {
		t.Errorf("solved %d queries", solved)
	}
}
