package reader

import (
	"testing"

	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

func TestPaths(t *testing.T) {
	begin(t, "paths")
	const speed = 60
	ctx := t.Context()
	w, position, berries := loadedIsland(t)
	deer, from, to := position, world.CellAt(position, w.CellSize()), world.CellAt(berries, w.CellSize())
	//shown
	expect(t, "the walk", walk.Status, route.Found)
	expect(t, "whether the deer moves", deer != position, true)
	//shown
	expect(t, "the plan", plan.Status, route.Found)
	heroCell, wolfCell := from, world.Cell{X: from.X + 1, Y: from.Y}
	//shown
	expect(t, "the wolf's next step", next, heroCell)
}
