package render_test

import (
	"fmt"
	"image"
	"math"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func Example() {
	camera := render.Camera{Center: geom.V(100, 100), Size: geom.V(320, 240), Zoom: 2}
	var list render.List
	list.Fill(geom.R(100, 100, 8, 4), camera.Transform(), render.Style{Tint: render.RGBA(1, 0, 0, 0.5)})
	list.Fill(geom.R(110, 100, 8, 4), camera.Transform(), render.Style{})
	fmt.Println(len(list.Batches), "batch over", list.Bounds())
	// Output: 1 batch over {{160,120},{36,8}}
}

func TestTintFollowsTheTexturesAlpha(t *testing.T) {
	style := render.Style{Tint: render.RGBA(1, 0.5, 0, 1).Mul(render.RGBA(1, 1, 1, 0.5)), BlendMode: render.Add}
	r := image.Rect(0, 0, 1, 1)
	m, v := style.Resolve(render.NewTexture(image.NewRGBA(r)))
	if m.Blend != (render.Blend{Src: render.One, Dst: render.One}) || v != (render.Vertex{R: 128, G: 64, A: 128}) {
		t.Errorf("premultiplied: %v %v", m.Blend, v)
	}
	m, v = style.Resolve(render.NewTexture(image.NewNRGBA(r)))
	if m.Blend != (render.Blend{Src: render.SrcAlpha, Dst: render.One}) || v != (render.Vertex{R: 255, G: 128, A: 128}) {
		t.Errorf("straight: %v %v", m.Blend, v)
	}
}

func TestTextureOfASubImage(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 3, 3))
	img.Pix[img.PixOffset(1, 2)] = 7
	if pix := render.NewTexture(img.SubImage(image.Rect(1, 1, 3, 3))).Pix(); len(pix) != 16 || pix[8] != 7 {
		t.Errorf("got %v", pix)
	}
}

func TestTurnedCamera(t *testing.T) {
	camera := render.Camera{Center: geom.V(10, 20), Size: geom.V(200, 100), Zoom: 2, Rotation: math.Pi / 2}
	// The camera's right now points down the world.
	below, right := geom.V(10, 25), geom.V(110, 50)
	view, bounded := camera.View()
	if camera.Transform().Apply(below).Sub(right).Len()+camera.ToWorld(right).Sub(below).Len()+view.Size().Sub(geom.V(50, 100)).Len() > 1e-9 || !bounded {
		t.Errorf("got %v, view %v", camera.Transform(), view)
	}
	if _, bounded := (render.Camera{}).View(); bounded || (render.Camera{}).Transform().Apply(below) != below {
		t.Error("the zero camera is not the identity")
	}
}
