package world_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/world"
)

func paint(camera render.Camera, draw func(*render.List, render.Camera)) (*image.RGBA, *render.List) {
	img, list := image.NewRGBA(image.Rect(0, 0, int(camera.Size.X), int(camera.Size.Y))), new(render.List)
	draw(list, camera)
	soft.Draw(img, list)
	return img, list
}

func TestCellsGridAndOverviewAgreeWithTheLand(t *testing.T) {
	camera := render.Camera{Center: geom.V(50, -30), Size: geom.V(160, 100), Zoom: 0.1}
	w := settled(nil, camera)
	painter := world.NewPainter(w, nil, nil)
	cells, _ := paint(camera, painter.DrawLand)
	grid, _ := paint(camera, painter.DrawGrid)
	overview := must(w.Overview(world.Area{X: -75, Y: -53, W: 160, H: 100}, image.Pt(160, 100)))
	for y := range 100 {
		for x := range 160 {
			land := stripes(world.Cell{X: int32(x - 75), Y: int32(y - 53)}, 0)
			want := color.RGBA(w.Legend().Type(land).Color)
			if cells.RGBAAt(x, y) != want || overview.RGBAAt(x, y) != want || grid.RGBAAt(x, y).A > 0 != (land == 2) {
				t.Fatalf("pixel %d,%d of land %d: cells %v, overview %v, grid %v", x, y, land, cells.At(x, y), overview.At(x, y), grid.At(x, y))
			}
		}
	}
}

func TestLandTexturesFollowTheCamera(t *testing.T) {
	red, green := color.RGBA{255, 0, 0, 255}, color.RGBA{0, 255, 0, 255}
	art := image.NewRGBA(image.Rect(0, 0, 2, 2))
	art.Set(0, 0, red)
	art.Set(1, 1, green)
	var file bytes.Buffer
	check(png.Encode(&file, art))
	whole := geom.R(0, 0, 2, 2)
	w := must(world.New(&world.Source{Info: world.Info{Art: []world.Art{
		{Image: "near.png", Part: whole, Rect: geom.R(-50, -50, 100, 60)},
		{Image: "missing.png", Part: whole, Rect: geom.R(5000, 0, 10, 10)},
	}}}, nil))
	check(w.SetLand(world.Cell{X: 2, Y: 3}, 1))
	painter := world.NewPainter(w, fstest.MapFS{"land/near.png": {Data: file.Bytes()}}, &world.PaintOptions{Dir: "land", Filter: render.Nearest})
	here, there := render.Camera{Size: geom.V(100, 100)}, render.Camera{Center: geom.V(5000, 0), Size: geom.V(100, 100)}

	img, list := paint(here, painter.Draw)
	if img.At(10, 10) != red || img.At(90, 50) != green || img.RGBAAt(90, 10).A != 0 || img.At(75, 85) != color.RGBA(w.Legend().Type(1).Color) {
		t.Error("the picture or the edited cell is not where it belongs")
	}
	texture := list.Batches[0].Texture
	if painter.Textures() != 1 || painter.Problems() != nil {
		t.Errorf("only the near picture should be read: %d, %v", painter.Textures(), painter.Problems())
	}
	w.Look(here, there)
	if paint(there, painter.Draw); texture.Released() {
		t.Error("another camera still sees the picture")
	}
	w.Look(there)
	if paint(there, painter.Draw); !texture.Released() || len(painter.Problems()) != 1 {
		t.Errorf("the picture should be released, and the missing one reported once: %v", painter.Problems())
	}
}
