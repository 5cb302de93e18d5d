package world_test

import (
	"fmt"
	"log"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
)

func Example() {
	const sea, grass, bridge = 0, 1, 2
	island := &world.Source{
		Info: world.Info{
			Bounds: world.Area{X: -100, Y: -100, W: 200, H: 200},
			Legend: world.NewLegend(map[world.Land]world.LandType{sea: {Solid: true}}),
		},
		Cells: func(_ world.ChunkPos, cells *world.Cells) error {
			for i := range cells {
				cells[i] = grass
			}
			return nil
		},
	}
	store := save.NewMemory()
	w, err := world.New(island, &world.Options{Store: store})
	if err != nil {
		log.Fatal(err)
	}
	w.Look(render.Camera{Center: geom.V(1000, 0), Size: geom.V(800, 600)})
	if err := w.Settle(); err != nil { // a game calls Step each frame
		log.Fatal(err)
	}
	offshore := world.Cell{X: 100}
	fmt.Println("solid:", w.Solid(offshore))

	if err := w.SetLand(offshore, bridge); err != nil {
		log.Fatal(err)
	}
	if err := w.Save(); err != nil {
		log.Fatal(err)
	}
	stats, _ := world.VerifySave(store)
	fmt.Println("solid:", w.Solid(offshore), "saved cells:", stats.Cells)
	// Output:
	// solid: true
	// solid: false saved cells: 1
}
