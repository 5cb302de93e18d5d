package particle

import (
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func TestAFrameIsDrawnAsItsSpriteIs(t *testing.T) {
	def := must(Preset("fire"))
	e := NewEmitter(def, 1)
	e.Burst(1)
	for _, rotation := range []atlas.Rotation{atlas.Upright, atlas.Clockwise, atlas.UpsideDown, atlas.CounterClockwise} {
		frame := &atlas.Frame{Texture: premultiplied(dot()), X: 2, Y: 4, W: 10, H: 20, SourceW: 10, SourceH: 20, Rotation: rotation}
		var list render.List
		frame.Draw(&list, geom.Identity(), render.Style{})
		e.SetFrame(frame)
		e.SetDef(def)
		e.Draw(&list, render.Camera{})
		if list.Vertices[4].Y <= list.Vertices[6].Y {
			t.Fatal("the particle's quad does not start with its bottom row")
		}
		for i, want := range list.Vertices[:4] {
			if got := list.Vertices[4+(i^2)]; got.U != want.U || got.V != want.V || list.Batches[1].Texture != frame.Texture {
				t.Errorf("rotation %v: corner %d is %v, want %v", rotation, i, got, want)
			}
		}
	}
	if e.SetFrame(new(atlas.Set).Frame("missing")); e.look.texture == nil || e.look.fromCaller {
		t.Error("a missing frame did not bring back the effect's own texture")
	}
}
