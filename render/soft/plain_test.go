package soft

import (
	"image"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/render"
)

func TestPlainSpanAgreesWithSpan(t *testing.T) {
	bytes := func(n int) *rapid.Generator[[]byte] { return rapid.SliceOfN(rapid.Byte(), n, n) }
	factors := rapid.SampledFrom([]render.Factor{
		render.Zero, render.One, render.SrcAlpha, render.OneMinusSrcAlpha, render.DstAlpha, render.OneMinusDstAlpha,
	})
	rapid.Check(t, func(t *rapid.T) {
		p := newPainter(nil, render.Material{
			Texture: render.NewTexture(&image.RGBA{Pix: bytes(36).Draw(t, "texels"), Stride: 12, Rect: image.Rect(0, 0, 3, 3)}),
			Filter:  rapid.SampledFrom([]render.Filter{render.Linear, render.Nearest}).Draw(t, "filter"),
			Blend: render.Blend{
				Src: factors.Draw(t, "src"),
				Dst: factors.Draw(t, "dst"),
			},
		})
		var start, step varyings
		for i := range 2 {
			start[i] = float64(rapid.IntRange(-1<<16, 4<<16).Draw(t, "start")) / (1 << 16)
			step[i] = float64(rapid.IntRange(-1<<15, 1<<15).Draw(t, "step")) / (1 << 16)
		}
		for i, channel := range bytes(4).Draw(t, "tint") {
			start[2+i] = float64(channel)
		}
		want := bytes(32).Draw(t, "target")
		got := slices.Clone(want)
		p.span(want, &start, &step)
		p.plainSpan(got, &start, &step)
		if !slices.EqualFunc(got, want, func(a, b byte) bool { return max(a, b)-min(a, b) <= 1 }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}
