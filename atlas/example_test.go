package atlas_test

import (
	"fmt"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func Example() {
	resources := fstest.MapFS{ // or os.DirFS("Resources")
		"hero.png":   imageFile(page(64, 64), nil),
		"hero.atlas": textFile("hero.png\nidle\nbounds: 0,0,20,30\noffsets: 6,0,32,32\n"),
	}
	frames := atlas.NewSet(resources, nil)
	if _, err := frames.Load("hero.atlas"); err != nil {
		panic(err)
	}
	hero, err := frames.Sprite("idle")
	if err != nil {
		panic(err)
	}
	hero.Position = geom.V(100, 100)

	var list render.List
	hero.Draw(&list, render.Camera{})
	fmt.Println(hero.Bounds(), list.Bounds())
	// Output: {{84,84},{32,32}} {{90,86},{20,30}}
}
