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

// meadow returns a world of one open chunk, which is loaded.
func meadow(store save.Store) *world.World {
	w, err := world.New(&world.Source{
		Info:  world.Info{Bounds: world.Area{W: 64, H: 64}},
		Cells: func(world.ChunkPos, *world.Cells) error { return nil },
	}, &world.Options{Store: store})
	if err != nil {
		panic(err)
	}
	if _, err := w.Load(world.ChunkPos{}); err != nil {
		panic(err)
	}
	return w
}

func ExampleWorld_Edit() {
	const soil = 1
	w := meadow(save.NewMemory())
	defer w.Close()
	before := w.Snapshot() // for a search on another goroutine
	err := w.Edit(world.Area{W: 8, H: 8}, func(c world.Cell, old world.Land) world.Land {
		if c.Y%2 == 0 { // furrows
			return soil
		}
		return old
	})
	if err != nil {
		panic(err)
	}
	fmt.Println(w.Chunk(world.ChunkPos{}).At(0, 0), before.Chunk(world.ChunkPos{}).At(0, 0))
	fmt.Println(w.Edited(), w.Unsaved(), w.BakeChanged())
	// Output:
	// 1 0
	// [{0 0}] true false
}

func ExampleWorld_Put() {
	w := meadow(nil)
	defer w.Close()
	id, err := w.Add(world.Entity{Position: geom.V(50, 50), Payload: []byte("seed")})
	if err != nil {
		panic(err)
	}
	plant, _ := w.Entity(id)
	plant.Payload = []byte("sapling")
	if err := w.Put(plant); err != nil {
		panic(err)
	}
	fmt.Printf("%s\n", w.Entities(nil, geom.R(0, 0, 100, 100))[0].Payload)
	// Output: sapling
}

func ExampleWorld_AddClass() {
	w := meadow(nil)
	defer w.Close()
	byBoat := w.AddClass(world.NewLegend(map[world.Land]world.LandType{0: {Solid: true}}))
	fmt.Println(w.Chunk(world.ChunkPos{}).Open(), byBoat.Chunk(world.ChunkPos{}).Open())
	// Output: true false
}

func ExamplePainter() {
	w := meadow(nil)
	defer w.Close()
	painter := world.NewPainter(w, nil, nil) // this world has no pictures, so its lands' colours are drawn
	defer painter.Release()

	var list render.List
	painter.Draw(&list, render.Camera{Center: geom.V(320, 320), Size: geom.V(200, 100)})
	fmt.Println(list.Bounds().Contains(geom.V(100, 50)))
	// Output: true
}
