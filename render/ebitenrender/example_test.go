package ebitenrender_test

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
)

func Example() {
	var gpu ebitenrender.Renderer
	var list render.List
	screen := ebiten.NewImage(320, 240) // in a game, the argument of Draw

	list.Reset()
	list.Fill(geom.R(10, 10, 100, 20), geom.Identity(), render.Style{Tint: render.RGBA(1, 0.5, 0, 1)})
	gpu.Draw(screen, &list)
}
