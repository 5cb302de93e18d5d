package collide_test

import (
	"fmt"

	"github.com/copra-kit/copra/geom"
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
