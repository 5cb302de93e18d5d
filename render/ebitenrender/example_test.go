package ebitenrender_test

import (
	"fmt"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
)

func Example() {
	var gpu ebitenrender.Renderer
	defer gpu.Release()
	var list render.List
	screen := ebiten.NewImage(320, 240) // in a game, the argument of Draw

	list.Reset()
	list.Fill(geom.R(10, 10, 100, 20), geom.Identity(), render.Style{Tint: render.RGBA(1, 0.5, 0, 1)})
	list.Fill(geom.R(10, 40, 100, 20), geom.Identity(), render.Style{Tint: render.RGBA(0, 0.5, 1, 1)})
	gpu.Draw(screen, &list)
	fmt.Println(len(list.Batches), "draw call")
	// Output: 1 draw call
}

func ExampleRenderer_NewImage() {
	sheet, err := atlas.Parse("hero.atlas", []byte("hero.png\nidle\nbounds: 0,0,20,30\noffsets: 6,0,32,32\n"), nil)
	if err != nil {
		panic(err)
	}
	sheet.Pages[0].Pixels = image.NewRGBA(image.Rect(0, 0, 64, 64)) // atlas.Load reads them from the file
	sheet.MakeTextures()

	var gpu ebitenrender.Renderer
	idle := gpu.NewImage(sheet.Frame("idle"))
	fmt.Println(idle.Bounds())
	// Output: (0,0)-(32,32)
}
