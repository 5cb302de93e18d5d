package collide_test

import (
	"fmt"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
)

func Example() {
	const heroID, treeID, berryID = 1, 2, 3
	const solid, pickup = 1, 2 // layers

	var bodies collide.Index
	hero := bodies.Add(collide.Def{ID: heroID, Box: geom.R(0, 0, 10, 10)})
	bodies.Add(collide.Def{ID: treeID, Box: geom.R(40, -50, 20, 100), Still: true, Layers: solid})
	bodies.Add(collide.Def{ID: berryID, Box: geom.R(32, 22, 4, 4), Still: true, Layers: pickup})

	box, hit := bodies.Move(nil, hero, geom.V(1000, 20), solid)
	fmt.Println(box, "stopped by", hit.ID)

	var tracker collide.Tracker
	began, _ := tracker.Update(&bodies)
	fmt.Println(began)
	// Output:
	// {{30,20},{10,10}} stopped by 2
	// [{1 3}]
}

// fenced returns a field of cells 10 pixels wide, with a fence in column 5 down to row 4.
func fenced() world.Terrain {
	w, err := world.New(&world.Source{
		Info:  world.Info{Bounds: world.Area{W: 20, H: 20}, CellSize: geom.V(10, 10)},
		Cells: func(world.ChunkPos, *world.Cells) error { return nil },
	}, nil)
	if err != nil {
		panic(err)
	}
	if err := w.Fill(world.Area{X: 5, Y: -9, W: 1, H: 14}, world.Wall); err != nil {
		panic(err)
	}
	return w.Blocking()
}

func ExampleMove() {
	land, hero := fenced(), geom.R(0, 0, 8, 8)
	fmt.Println(collide.Sweep(land, hero, geom.V(84, 10)).Point) // stops at the fence
	hero, hit := collide.Move(land, hero, geom.V(84, 10))        // slides along it
	fmt.Println(hero, hit.Kind, hit.Cell)
	// Output:
	// {42,5}
	// {{42,10},{8,8}} land {5 0}
}

func ExampleRay() {
	eye, target := geom.V(5, 5), geom.V(105, 5)
	fmt.Println("the fence is at", collide.Ray(fenced(), eye, target).Distance)

	var bodies collide.Index
	deer := bodies.Add(collide.Def{ID: 7, Box: geom.R(30, 0, 10, 10)})
	hit := bodies.Ray(eye, target, collide.AllLayers)
	box, _ := bodies.Box(deer)
	fmt.Println("body", hit.ID, "of", bodies.Len(), "is at", hit.Distance, box)
	// Output:
	// the fence is at 45
	// body 7 of 1 is at 25 {{30,0},{10,10}}
}

func ExampleSweepBoxes() {
	arrow, boar := geom.R(0, 0, 10, 10), geom.R(110, 0, 10, 10)
	fmt.Println(collide.SweepBoxes(arrow, geom.V(150, 0), boar, geom.V(-50, 0)).Time)
	// Output: 0.5
}

func ExampleTracker_Contacts() {
	var bodies collide.Index
	bodies.Add(collide.Def{ID: 1, Box: geom.R(0, 0, 10, 10)})
	bodies.Add(collide.Def{ID: 2, Box: geom.R(5, 5, 10, 10)})
	var tracker collide.Tracker
	tracker.Update(&bodies)
	began, _ := tracker.Update(&bodies)
	fmt.Println(began, tracker.Contacts())
	// Output: [] [{1 2}]
}
