// Campfire shows an animated character beside a fire, from files built into the program:
//
//	go run ./examples/campfire
package main

import (
	"embed"
	"image/color"
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
)

//go:embed assets
var assets embed.FS

type game struct {
	hero anim.Player
	fire *particle.Emitter
	list render.List
	gpu  ebitenrender.Renderer
}

func (g *game) Update() error {
	g.hero.Step(1.0 / 60)
	g.fire.Step(1.0 / 60)
	return nil
}

func (g *game) Draw(screen *ebiten.Image) {
	screen.Fill(color.RGBA{22, 30, 38, 255})
	camera := render.Camera{Center: geom.V(30, -25), Size: geom.V(640, 480), Zoom: 3}
	g.list.Reset()
	g.hero.Sprite.Draw(&g.list, camera)
	g.fire.Draw(&g.list, camera)
	g.gpu.Draw(screen, &g.list)
}

func (g *game) Layout(int, int) (width, height int) { return 640, 480 }

func main() {
	clips, err := anim.Load(assets, "assets/animations/hero.plist", nil)
	check(err)
	flames, err := particle.Load(assets, "assets/effects/campfire.plist", nil)
	check(err)

	g := &game{hero: anim.Player{Sprite: atlas.NewSprite(nil)}, fire: particle.NewEmitter(flames, 1)}
	g.hero.Play(clips.Clip("idle_side"))
	g.fire.SetPosition(geom.V(60, -8))

	ebiten.SetWindowTitle("Campfire")
	check(ebiten.RunGame(g))
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
