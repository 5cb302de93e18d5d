package render_test

import (
	"fmt"
	"image/color"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func ExampleCamera_ToWorld() {
	camera := render.Camera{Center: geom.V(1000, 500), Size: geom.V(800, 600), Zoom: 2}
	cursor := geom.V(500, 300)
	fmt.Println(camera.ToWorld(cursor))
	// Output: {1050,500}
}

func ExampleTintOf() {
	fmt.Println(render.TintOf(color.NRGBA{R: 255, A: 255}).Mul(render.RGBA(1, 1, 1, 0.5)).Channels())
	// Output: 1 0 0 0.5
}
