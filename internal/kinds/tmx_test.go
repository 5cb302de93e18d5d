package kinds

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"os"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/tmx"
)

func TestCorpusMaps(t *testing.T) {
	data, err := os.ReadFile(testenv.Corpus(t, "world", "tmx", "expected.json"))
	var cases map[string]map[string]any
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	env := &Env{FS: os.DirFS(testenv.Corpus(t, "world", "tmx"))}
	for name, want := range cases {
		asset, err := env.File(name).Load()
		if err != nil {
			t.Error(err)
			continue
		}
		var got map[string]any
		value, _ := asset.JSON(ShowOptions{})
		if data, err = json.Marshal(value); err != nil || json.Unmarshal(data, &got) != nil {
			t.Fatal(name, err)
		}
		delete(want, "agreed_by")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}

func TestMapPictureHoldsShiftedLayersAndMoves(t *testing.T) {
	red, blue := color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}
	art := image.NewRGBA(image.Rect(0, 0, 2, 1))
	art.SetRGBA(0, 0, red)
	art.SetRGBA(1, 0, blue)
	tiles, err := texture.Encode(art, nil)
	if err != nil {
		t.Fatal(err)
	}
	env := &Env{FS: fstest.MapFS{"a.png": {Data: tiles}, "a.tmx": {Data: []byte(`<map width="1" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1"><image source="a.png"/><tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>
<layer offsetx="2" offsety="-3"><data encoding="csv">1</data></layer></map>`)}}}
	asset, err := env.File("a.tmx").Load()
	if err != nil {
		t.Fatal(err)
	}
	pictures, err := asset.(*tmxAsset).Render(RenderOptions{Motion: Moving})
	if err != nil || len(pictures[0].Frames) != 2 {
		t.Fatal(pictures, err)
	}
	for i, want := range []color.RGBA{red, blue} {
		if frame := pictures[0].Frames[i]; frame.Bounds().Size() != image.Pt(3, 4) || frame.At(2, 0) != want {
			t.Errorf("frame %d is %v, with %v at its top right", i, frame.Bounds(), frame.At(2, 0))
		}
	}
}

func TestBandsJoinUp(t *testing.T) {
	fsys := os.DirFS("../../tmx/testdata")
	m, err := tmx.Load(fsys, "infinite_csv.tmx", nil)
	if err != nil {
		t.Fatal(err)
	}
	view, err := tmx.NewView(fsys, m, nil)
	if err != nil {
		t.Fatal(err)
	}
	camera := render.Camera{Center: m.Box(m.Cells()).Min(), Size: geom.V(400, 400), Zoom: 0.5}
	whole, banded := image.NewRGBA(image.Rect(0, 0, 400, 400)), image.NewRGBA(image.Rect(0, 0, 400, 400))
	drawInBands(whole, view, camera, 1)
	drawInBands(banded, view, camera, 7)
	if !bytes.Equal(whole.Pix, banded.Pix) || bytes.Count(whole.Pix, []byte{0}) == len(whole.Pix) {
		t.Error("the pictures differ, or are blank")
	}
}
