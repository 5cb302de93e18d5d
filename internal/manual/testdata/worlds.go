package reader

import (
	"embed"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save/local"
	"github.com/copra-kit/copra/world/worldfile"
)

func TestWorlds(t *testing.T) {
	begin(t, "worlds")
	const soil, sapling = 7, 2
	player, state := geom.V(90, -50), []byte("young")
	camera := render.Camera{Center: player, Size: geom.V(640, 480)}
	//shown
	land, _ := w.Land(world.CellAt(player, w.CellSize()))
	expect(t, "the land", land, soil)
	expect(t, "whether anything is unsaved", w.Unsaved(), false)
	expect(t, "whether it is drawn", quads() > 0, true)
	must(t, level.Close())
	must(t, store.Close())
}
