package particle_test

import (
	"fmt"
	"log"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

func Example() {
	def, err := particle.Preset("explosion") // or particle.Load(fsys, "boom.plist", nil)
	if err != nil {
		log.Fatal(err)
	}
	boom := particle.NewEmitter(def, 42)
	boom.SetPosition(geom.V(160, 120))
	for range 30 {
		boom.Step(1.0 / 60)
	}
	var list render.List
	boom.Draw(&list, render.Camera{})
	fmt.Println(boom.Len(), "particles in", len(list.Batches), "batch")
	// Output: 700 particles in 1 batch
}
