package kinds

import (
	"image"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
)

func TestPresetsAreFramed(t *testing.T) {
	for _, name := range particle.PresetNames() {
		def, err := particle.Preset(name)
		if err != nil {
			t.Fatal(err)
		}
		opts := RenderOptions{Motion: Still}
		shot, _ := planEffect(def, opts)
		view, fill := shot.bounds()
		camera := effectCamera(view, fill, opts)
		shot.each(camera, func(list *render.List) {
			drawn, inside := list.Bounds(), 0
			for _, v := range list.Vertices {
				if image.Pt(int(v.X), int(v.Y)).In(image.Rect(0, 0, int(camera.Size.X), int(camera.Size.Y))) {
					inside++
				}
			}
			if inside <= len(list.Vertices)/2 || max(drawn.W/camera.Size.X, drawn.H/camera.Size.Y) < 0.8 {
				t.Errorf("%s: %d of %d corners are in the picture, and span %v of %v", name, inside, len(list.Vertices), drawn, camera.Size)
			}
		})
	}
}

func TestDenseEffectsAreDrawnSmaller(t *testing.T) {
	def, err := particle.Preset("sun")
	if err != nil {
		t.Fatal(err)
	}
	size := func() geom.Vec {
		shot, _ := planEffect(def, RenderOptions{})
		view, fill := shot.bounds()
		return effectCamera(view, fill, RenderOptions{}).Size
	}
	usual := size()
	def.MaxParticles = 30_000
	if dense := size(); dense.X > usual.X/2 {
		t.Errorf("the picture is %v, and %v with the usual count", dense, usual)
	}
}
