package route_test

import (
	"context"
	"fmt"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
)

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

func ExampleField() {
	toFire := route.NewField(fenced(), nil)
	fmt.Println(toFire.Aim(context.Background(), 20, world.Cell{X: 8, Y: 5}))
	fmt.Println(toFire.Next(world.Cell{X: 2, Y: 5})) // for each wolf
	// Output:
	// found
	// {3 5} 6 true
}

func ExampleFinder_Continue() {
	finder := route.NewFinder(fenced(), nil)
	finder.Start(world.Cell{X: 2, Y: 3}, world.Cell{X: 8, Y: 3})
	for { // a piece each frame
		if path, done := finder.Continue(100); done {
			fmt.Printf("%v %.2f\n", path.Status, path.Cost)
			break
		}
	}
	// Output: found 7.66
}

func ExampleFinder_Plan() {
	ctx, finder := context.Background(), route.NewFinder(fenced(), nil)
	plan, err := finder.Plan(ctx, world.Cell{X: 2, Y: 3}, world.Cell{X: 8, Y: 3})
	if err != nil {
		panic(err)
	}
	deer := geom.V(25, 35)
	for !plan.Done() {
		leg, err := plan.Next(ctx)
		if err != nil {
			panic(err)
		}
		for walk := finder.Follow(deer, leg); !walk.Done(); {
			deer = walk.Advance(5)
		}
	}
	fmt.Println(deer)
	// Output: {85,35}
}
