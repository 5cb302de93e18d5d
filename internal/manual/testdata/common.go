package reader

import (
	"io/fs"
	"os"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

const dt = 1.0 / 60

// What the pages take for granted.
var (
	fsys   fs.FS = os.DirFS(".")
	list   render.List
	camera render.Camera
)

// begin goes to a page's folder, where the player's saves go too.
func begin(t *testing.T, page string) {
	t.Chdir(page)
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	list.Reset()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func quads() int { return len(list.Vertices) / 4 }

// loadedIsland returns the sample's world, and two points on its land.
func loadedIsland(t *testing.T) (w *world.World, here, there geom.Vec) {
	level, err := worldfile.Load(fsys, "island", nil)
	must(t, err)
	w = level.World
	for at := range w.Bounds().Chunks() {
		_, err = w.Load(at)
		must(t, err)
	}
	middle := func(x, y int32) geom.Vec { return level.FromFile(world.Cell{X: x, Y: y}).Rect(w.CellSize()).Center() }
	return w, middle(11, 6), middle(-68, 45)
}
