package reader

import (
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/ebitenrender"
	"github.com/hajimehoshi/ebiten/v2"
)

type game struct {
	list   render.List
	camera render.Camera
	hero   *atlas.Sprite
	fire   *particle.Emitter
}

//shown

func TestEbitengine(t *testing.T) {
	begin(t, "ebitengine")
	sheet, err := atlas.Load(fsys, "hero.plist", nil)
	must(t, err)
	flames, err := particle.Load(fsys, "fire.plist", nil)
	must(t, err)
	g := &game{hero: atlas.NewSprite(sheet.Frame("idle.png")), fire: particle.NewEmitter(flames, 1)}
	g.fire.Burst(3)
	g.Draw(ebiten.NewImage(64, 64))
	expect(t, "vertices", len(g.list.Vertices), 4*4)
}
