package atlas_test

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

func sheetOf(f atlas.Frame) (*atlas.Sheet, *atlas.Frame) {
	sheet := &atlas.Sheet{Pages: []atlas.Page{{Pixels: page(32, 32)}}, Frames: []atlas.Frame{f}}
	sheet.MakeTextures()
	return sheet, &sheet.Frames[0]
}

func drawn(s *atlas.Sprite, w, h int) *image.RGBA {
	var list render.List
	s.Filter = render.Nearest
	s.Draw(&list, render.Camera{})
	img := image.NewRGBA(image.Rect(0, 0, w, h))
	soft.Draw(img, &list)
	return img
}

func TestCutAndDrawTurnFramesUpright(t *testing.T) {
	// Where on the page the upright top-left pixel of a 5x3 frame at 10,20 lies.
	for rotation, corner := range map[atlas.Rotation][2]uint8{
		atlas.Upright: {10, 20}, atlas.Clockwise: {12, 20}, atlas.UpsideDown: {14, 22}, atlas.CounterClockwise: {10, 24},
	} {
		sheet, f := sheetOf(atlas.Frame{X: 10, Y: 20, W: 5, H: 3, TrimX: 1, TrimY: 4, SourceW: 12, SourceH: 9, Rotation: rotation})
		cut := sheet.Cut(f)
		if got := cut.NRGBAAt(1, 4); [2]uint8{got.R, got.G} != corner {
			t.Errorf("rotation %d: the corner came from %d,%d, want %v", rotation, got.R, got.G, corner)
		}
		sprite := atlas.NewSprite(f)
		sprite.Position = geom.V(6, 4.5)
		if !bytes.Equal(drawn(sprite, 12, 9).Pix, cut.Pix) {
			t.Errorf("rotation %d: drawing and cutting disagree", rotation)
		}
	}
}

func TestSpritePlacement(t *testing.T) {
	for name, c := range map[string]struct {
		change func(s *atlas.Sprite)
		want   geom.Rect // of the 5x3 pixels, which lie at 1,4 in 12x10
	}{
		"centred":       {func(*atlas.Sprite) {}, geom.R(95, 99, 5, 3)},
		"anchored":      {func(s *atlas.Sprite) { s.Anchor = geom.V(0, 1) }, geom.R(101, 94, 5, 3)},
		"flipped":       {func(s *atlas.Sprite) { s.Anchor, s.FlipX, s.FlipY = geom.Vec{}, true, true }, geom.R(106, 103, 5, 3)},
		"scaled":        {func(s *atlas.Sprite) { s.Scale = geom.V(2, 3) }, geom.R(90, 97, 10, 9)},
		"turned":        {func(s *atlas.Sprite) { s.Rotation = math.Pi / 2 }, geom.R(98, 95, 3, 5)},
		"stretched":     {func(s *atlas.Sprite) { s.Size.X = 24 }, geom.R(90, 99, 10, 3)},
		"content scale": {func(s *atlas.Sprite) { s.Frame.ContentScale = 2 }, geom.R(97.5, 99.5, 2.5, 1.5)},
		"half pixel":    {func(s *atlas.Sprite) { s.Frame.Shift.X = 0.5 }, geom.R(95.5, 99, 5, 3)},
	} {
		_, f := sheetOf(atlas.Frame{W: 5, H: 3, TrimX: 1, TrimY: 4, SourceW: 12, SourceH: 10})
		sprite := atlas.NewSprite(f)
		sprite.Position = geom.V(100, 100)
		c.change(sprite)
		var list render.List
		if sprite.Draw(&list, render.Camera{}); list.Bounds() != c.want {
			t.Errorf("%s: drawn at %v, want %v", name, list.Bounds(), c.want)
		}
		if allocs := testing.AllocsPerRun(5, func() { list.Reset(); sprite.Draw(&list, render.Camera{}) }); allocs > 0 {
			t.Errorf("%s: %v allocations", name, allocs)
		}
	}
}

func TestAFramesAnchorOutlastsIt(t *testing.T) {
	sprite := atlas.NewSprite(parse(t, meshSheet("0 1 2")).Frame("a"))
	if sprite.SetFrame(&atlas.Frame{}); sprite.Anchor != geom.V(0.25, 0.9) {
		t.Errorf("the anchor is %v", sprite.Anchor)
	}
}

func TestTheMaskKeepsCentresInsideOrOnATriangle(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var p [3]image.Point
		for i := range p {
			p[i] = image.Pt(rapid.IntRange(-3, 12).Draw(t, "x"), rapid.IntRange(-3, 12).Draw(t, "y"))
		}
		sheet, f := sheetOf(atlas.Frame{W: 9, H: 9, SourceW: 9, SourceH: 9, Mesh: &atlas.Mesh{Vertices: p[:], UV: p[:], Triangles: []int{0, 1, 2}}})
		cut := sheet.Cut(f)
		side := func(a, b image.Point, x, y int) int { return (b.X-a.X)*(2*y+1-2*a.Y) - (b.Y-a.Y)*(2*x+1-2*a.X) }
		for y := range 9 {
			for x := range 9 {
				a, b, c := side(p[0], p[1], x, y), side(p[1], p[2], x, y), side(p[2], p[0], x, y)
				flat := a+b+c == 0
				if inside := min(a, b, c) >= 0 || max(a, b, c) <= 0; !flat && inside != (cut.NRGBAAt(x, y).A != 0) {
					t.Fatalf("pixel %d,%d: inside is %t", x, y, inside)
				}
			}
		}
	})
}

func TestAMeshDrawsOnlyItsTriangles(t *testing.T) {
	_, f := sheetOf(*parse(t, meshSheet("0 1 2")).Frame("a"))
	sprite := atlas.NewSprite(f)
	sprite.Anchor = geom.Vec{}
	if img := drawn(sprite, 4, 4); img.RGBAAt(2, 0) != (color.RGBA{2, 0, 200, 255}) || img.RGBAAt(3, 3).A != 0 {
		t.Errorf("%v", img.Pix)
	}
}

func TestNinePatchKeepsItsCornersAndHidesItsMarkers(t *testing.T) {
	img := page(7, 7)
	for i := range 7 {
		for _, p := range []image.Point{{i, 0}, {0, i}, {i, 6}, {6, i}} {
			if p != image.Pt(2, 0) && p != image.Pt(0, 4) {
				img.SetNRGBA(p.X, p.Y, color.NRGBA{})
			}
		}
	}
	fsys := fstest.MapFS{"s.png": imageFile(img, nil), "s.json": textFile(`{"frames": {"b.9.png": {"frame": {"x":0,"y":0,"w":7,"h":7}}}}`)}
	sprite := atlas.NewSprite(must(atlas.Load(fsys, "s.json", nil)).Frame("b.9.png"))
	sprite.Anchor = geom.Vec{}
	for size, want := range map[int][2]string{5: {"12345", "12345"}, 8: {"12222345", "12344445"}} {
		sprite.Size = geom.V(float64(size), float64(size))
		var got [2]string
		for i, out := 0, drawn(sprite, size, size); i < size; i++ {
			got[0] += string('0' + rune(out.RGBAAt(i, i).R))
			got[1] += string('0' + rune(out.RGBAAt(i, i).G))
		}
		if got != want {
			t.Errorf("at %d the columns and rows are %v, want %v", size, got, want)
		}
	}
}
