package worldfile_test

import (
	"fmt"
	"log"
	"os"
	"testing/fstest"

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

func ExampleClassKind() {
	level, err := worldfile.Load(fstest.MapFS{"camp.tmx": {Data: []byte(`
<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
 <objectgroup><object id="1" name="old chest" class="Chest" x="20" y="20"/></objectgroup>
</map>`)}}, "camp.tmx", nil)
	if err != nil {
		panic(err)
	}
	defer level.Close()
	level.World.Look(render.Camera{})
	if err := level.World.Settle(); err != nil {
		panic(err)
	}
	for _, e := range level.World.Entities(nil, geom.R(0, 0, 64, 64)) {
		if e.Kind == worldfile.ClassKind("Chest") {
			fmt.Println(level.Object(e).Name)
		}
	}
	// Output: old chest
}

func ExampleParseLands() {
	lands, err := worldfile.ParseLands("land.xml", []byte("<ROOT></ROOT>"), nil)
	if err != nil {
		panic(err)
	}
	lands.Add(worldfile.Land{Type: 2, Sprite: "grass.png"})
	lands.Insert(0, worldfile.Land{Type: 1, Sprite: "sand.png"}) // under the grass
	for _, land := range lands.Items() {
		fmt.Println(land.Type, land.Sprite)
	}
	// Output:
	// 1 sand.png
	// 2 grass.png
}

func ExamplePlant_Cell() {
	fmt.Println(worldfile.Plant{X: -15, Y: 87}.Cell(worldfile.Exact, 10))
	// Output: (-2,8)
}

func ExampleLoadLands() {
	files := fstest.MapFS{
		"land.xml":  {Data: []byte("<ROOT><land><landType>2</landType><positionX>30</positionX><positionY>0</positionY><sprite>a.png</sprite></land></ROOT>")},
		"world.ini": {Data: []byte("[Land2]\nName = marsh")},
	}
	lands, err := worldfile.LoadLands(files, "land.xml", nil)
	if err != nil {
		panic(err)
	}
	settings, err := worldfile.LoadSettings(files, "world.ini", nil)
	if err != nil {
		panic(err)
	}
	for _, land := range lands.Items() {
		fmt.Println(settings.Types[land.Type].Name, land.X, land.Sprite)
	}
	// Output: marsh 30 a.png
}
