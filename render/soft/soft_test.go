package soft_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

func Example() {
	var list render.List
	list.Fill(geom.R(0, 0, 2, 2), geom.Identity(), render.Style{Tint: render.RGBA(0, 0, 1, 1)})
	list.Fill(geom.R(1, 1, 2, 2), geom.Identity(), render.Style{Tint: render.RGBA(1, 0, 0, 0.5)})
	img := image.NewRGBA(image.Rect(0, 0, 4, 4))
	soft.Draw(img, &list)
	fmt.Println(img.At(1, 1))
	// Output: {128 0 127 255}
}

func greys(values ...uint8) *render.Texture {
	img := image.NewGray(image.Rect(0, 0, len(values), 1))
	copy(img.Pix, values)
	return render.NewTexture(img)
}

func reds(list *render.List, w, h int) (values []uint8) {
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	soft.Draw(img, list)
	for i := 0; i < len(img.Pix); i += 4 {
		values = append(values, img.Pix[i])
	}
	return values
}

func TestSampling(t *testing.T) {
	for filter, want := range map[render.Filter][]uint8{render.Nearest: {0, 0, 200, 200}, render.Linear: {0, 50, 150, 200}} {
		var list render.List
		list.Image(greys(0, 200), geom.R(0, 0, 2, 1), geom.Scale(geom.V(2, 1)), render.Style{Filter: filter})
		if got := reds(&list, 4, 1); !slices.Equal(got, want) {
			t.Errorf("filter %d gives %v, want %v", filter, got, want)
		}
	}
}

func TestQuarterTurnIsExact(t *testing.T) {
	var list render.List
	list.Image(greys(10, 20, 30), geom.R(0, 0, 3, 1), geom.Place(geom.V(1, 0), math.Pi/2, geom.V(1, 1)), render.Style{})
	if got, want := reds(&list, 2, 3), []uint8{10, 0, 20, 0, 30, 0}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBlendFactors(t *testing.T) {
	// The source is (0.8, 0.4, 0, 0.6) and the destination (0.2, 0.2, 1, 0.8).
	for blend, want := range map[render.Blend]color.RGBA{
		{Src: render.SrcAlpha, Dst: render.One}:                      {173, 112, 255, 255},
		{Src: render.SrcAlpha, Dst: render.OneMinusSrcAlpha}:         {143, 82, 102, 173},
		{Src: render.DstColor, Dst: render.Zero}:                     {41, 20, 0, 122},
		{Src: render.OneMinusDstColor, Dst: render.SrcColor}:         {204, 102, 0, 153},
		{Src: render.OneMinusDstAlpha, Dst: render.OneMinusSrcColor}: {51, 51, 255, 112},
		{Src: render.SrcAlphaSaturate, Dst: render.DstAlpha}:         {82, 61, 204, 255},
	} {
		var list render.List
		for i, quad := 0, list.Quads(render.Material{Blend: blend}, 1); i < 4; i++ {
			quad[i] = render.Vertex{X: float32(i % 2), Y: float32(i / 2), R: 204, G: 102, A: 153}
		}
		img := &image.RGBA{Pix: []byte{51, 51, 255, 204}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
		soft.Draw(img, &list)
		if got := img.RGBAAt(0, 0); got != want {
			t.Errorf("%v gives %v, want %v", blend, got, want)
		}
	}
}

func TestNeighboursCoverEachPixelOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		center := geom.V(float64(rapid.IntRange(0, 32).Draw(t, "x"))/2, float64(rapid.IntRange(0, 32).Draw(t, "y"))/2)
		m := geom.Place(center, float64(rapid.IntRange(0, 71).Draw(t, "turn"))*math.Pi/36, geom.V(1, float64(rapid.SampledFrom([]int{1, -1}).Draw(t, "flip"))))
		var list render.List
		for i := range 4 {
			list.Fill(geom.R(float64(i%2*40-40), float64(i/2*40-40), 40, 40), m, render.Style{BlendMode: render.Add, Tint: render.RGBA(0.2, 0, 0, 1)})
		}
		if got := reds(&list, 16, 16); slices.Min(got) != 51 || slices.Max(got) != 51 {
			t.Fatalf("got %v", got)
		}
	})
}

func TestWildVerticesStayInBounds(t *testing.T) {
	wild := rapid.OneOf(rapid.Float32(), rapid.Float32Range(-9, 9), rapid.SampledFrom([]float32{float32(math.NaN()), float32(math.Inf(1))}))
	rapid.Check(t, func(t *rapid.T) {
		var list render.List
		quad := list.Quads(render.Material{Texture: greys(9, 9), Blend: render.Blend{Src: render.One}}, 1)
		for i := range quad {
			quad[i] = render.Vertex{X: wild.Draw(t, "x"), Y: wild.Draw(t, "y"), U: wild.Draw(t, "u"), V: wild.Draw(t, "v"), A: 255}
		}
		img := image.NewRGBA(image.Rect(0, 0, 8, 8))
		soft.Draw(img.SubImage(image.Rect(2, 2, 6, 6)).(*image.RGBA), &list)
		for i := range 64 {
			if p := image.Pt(i%8, i/8); !p.In(image.Rect(2, 2, 6, 6)) && img.Pix[4*i+3] != 0 {
				t.Fatalf("drew at %v", p)
			}
		}
	})
}
