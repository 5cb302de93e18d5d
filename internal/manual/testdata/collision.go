package reader

import (
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world/collide"
)

func TestCollision(t *testing.T) {
	begin(t, "collision")
	w, here, _ := loadedIsland(t)
	box, velocity := geom.R(here.X, here.Y, 8, 8), geom.V(0, 1e6)
	//shown
	expect(t, "the coast's normal", hit.Normal, geom.V(0, -1))
	heroBox := geom.R(here.X, here.Y, 8, 8)
	treeBox, berryBox := heroBox.Add(geom.V(0, 10)), heroBox.Add(geom.V(4, 0))
	//shown
	expect(t, "where the tree stops the hero", heroBox.Y, here.Y+2)
	expect(t, "contacts", len(began), 1)
}
