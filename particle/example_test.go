package particle_test

import (
	"fmt"
	"image"
	"log"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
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

func ExampleEmitter_Burst() {
	def, err := particle.Preset("fire")
	if err != nil {
		panic(err)
	}
	defer def.Release()
	def.MaxParticles, def.Life = 20, particle.Range{Value: 1}
	if err := def.Validate(); err != nil {
		panic(err)
	}
	sparks := particle.NewEmitter(def, 1)
	sparks.SetRate(0) // only bursts
	fmt.Println(sparks.Burst(50))
	sparks.Step(0.25)
	for p := range sparks.Particles() {
		fmt.Println(p.Life)
		break
	}
	// Output:
	// 20
	// 0.75
}

func ExampleEmitter_Stop() {
	def, err := particle.Preset("rain")
	if err != nil {
		panic(err)
	}
	rain := particle.NewEmitter(def, 1)
	rain.SetPaused(true) // indoors
	rain.Step(0.5)
	fmt.Println(rain.Active(), rain.Len())

	rain.SetPaused(false)
	rain.Step(0.5)
	rain.Stop() // the drops in the air fall on
	fmt.Println(rain.Active(), rain.Done())
	rain.Start()
	fmt.Println(rain.Active())
	// Output:
	// true 0
	// false false
	// true
}

func ExampleEmitter_SetFrame() {
	sheet, err := atlas.Parse("fx.atlas", []byte("fx.png\nleaf\nbounds: 8,0,8,8\n"), nil)
	if err != nil {
		panic(err)
	}
	sheet.Pages[0].Pixels = image.NewRGBA(image.Rect(0, 0, 16, 8)) // atlas.Load reads them from the file
	sheet.MakeTextures()
	def, err := particle.Preset("snow")
	if err != nil {
		panic(err)
	}
	leaves := particle.NewEmitter(def, 1)
	leaves.SetFrame(sheet.Frame("leaf"))
	leaves.Prewarm(1)

	var list render.List
	leaves.Draw(&list, render.Camera{})
	fmt.Println(list.Batches[0].Texture.Size())
	// Output: (16,8)
}

func ExampleOpen() {
	files := fstest.MapFS{"snow.plist": {Data: []byte(`{maxParticles = 300; particleLifespan = 4; textureFileName = "not-drawn-yet.png";}`)}}
	def, err := particle.Open(files, "snow.plist", nil)
	if err != nil {
		panic(err)
	}
	fmt.Println(def.MaxParticles, def.Rate())
	// Output: 300 75
}
