package worldfile_test

import (
	"fmt"
	"log"
	"os"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

func Example() {
	level, err := worldfile.Load(os.DirFS("testdata"), "edges", nil)
	if err != nil {
		log.Fatal(err)
	}
	defer level.Close()

	camera := render.Camera{Size: geom.V(800, 600)}
	level.World.Look(camera)
	if err := level.Step(1.0 / 60); err != nil {
		log.Print(err) // the world goes on
	}
	var list render.List
	level.Draw(&list, camera)
	fmt.Println(level.World.Land(level.FromFile(world.Cell{X: -18, Y: -9})))
	// Output: 1 true
}

func ExampleFile() {
	plants, err := worldfile.ParsePlants("plant.xml", []byte("<ROOT>\n  <!-- by the shore -->\n</ROOT>"), nil)
	if err != nil {
		log.Fatal(err)
	}
	plants.Add(worldfile.Plant{Type: 2, X: 415, Y: 87})
	data, err := plants.Bytes()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s", data)
	// Output:
	// <ROOT>
	//   <!-- by the shore -->
	//   <plant>
	//     <plantType>2</plantType>
	//     <positionX>415</positionX>
	//     <positionY>87</positionY>
	//   </plant>
	// </ROOT>
}
