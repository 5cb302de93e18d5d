package tmx_test

import (
	"fmt"
	"image"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/tmx"
)

func mapOf(body string) []byte {
	return []byte(`<map width="2" height="1" tilewidth="8" tileheight="8">` + body + `</map>`)
}

func Example() {
	m, _ := tmx.Parse("a.tmx", mapOf(`<layer name="ground"><data encoding="csv">0,7</data></layer>`), nil)
	for cell, gid := range m.Layer("ground").Grid.All() {
		fmt.Println(cell, gid)
	}
	// Output: (1,0) 7
}

func TestEveryEncodingGivesTheSameTiles(t *testing.T) {
	fsys := os.DirFS("testdata")
	want := must(tmx.Load(fsys, "infinite_csv.tmx", nil)).Leaves()[0].Grid
	for _, encoding := range []string{"base64", "gzip", "xml", "zlib", "zstd"} {
		got := must(tmx.Load(fsys, "infinite_"+encoding+".tmx", nil)).Leaves()[0].Grid
		if got.Bounds() != want.Bounds() || !maps.Equal(maps.Collect(got.All()), maps.Collect(want.All())) || got.Bounds().Min.X >= 0 {
			t.Errorf("%s: got %v, want %v", encoding, got.Bounds(), want.Bounds())
		}
	}
}

func TestCSVReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := rapid.Uint32().Draw(t, "a"), rapid.Uint32().Draw(t, "b")
		g := must(tmx.Parse("a", mapOf(fmt.Sprintf("<layer><data encoding='csv'>\r\n%d,\t%d\n</data></layer>", a, int32(b))), nil)).Layers[0].Grid
		if g.At(0, 0) != tmx.GID(a) || g.At(1, 0) != tmx.GID(b) {
			t.Fatal(g.At(0, 0), g.At(1, 0))
		}
	})
}

func TestTemplateAnimationAndCocos(t *testing.T) {
	m := must(tmx.Load(fstest.MapFS{
		"m/a.tmx": {Data: mapOf(`<tileset firstgid="9" source="../s.tsx"/><group offsetx="3"><objectgroup offsetx="4">
<object template="../t.tx" x="5"><properties><property name="hp" value="2"/></properties></object></objectgroup></group>`)},
		"s.tsx": {Data: []byte(`<tileset><image source="s.png"/><tile id="1"><animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile></tileset>`)},
		"t.tx":  {Data: []byte(`<template><tileset firstgid="1" source="s.tsx"/><object name="oak" gid="2"><properties><property name="hp" value="1"/></properties></object></template>`)},
	}, "m/a.tmx", nil))
	o := m.Leaves()[0].Objects[0]
	if o.GID != 10 || o.Name != "oak" || o.Properties.Get("hp").Int() != 2 || o.Pos.Line != 2 || m.Leaves()[0].Look().Offset.X != 7 {
		t.Errorf("got %+v", o)
	}
	if tile := m.Tile(o.GID); tile.FrameAt(0.1) != 5 || tile.FrameAt(0.15) != 4 {
		t.Error("the animation shows the wrong frame")
	}
	var codes []string
	for _, d := range m.CheckCocos() {
		codes = append(codes, strings.TrimPrefix(d.Code, "cocos-"))
	}
	if got := strings.Join(codes, " "); got != "tileset-folder layer-offset group layer-offset template" {
		t.Error(got)
	}
}

func TestDrawsOnlyWhatIsSeen(t *testing.T) {
	m := must(tmx.Load(os.DirFS("testdata"), "infinite_csv.tmx", nil))
	view, layer := must(tmx.NewView(os.DirFS("testdata"), m, nil)), m.Leaves()[0]
	far := image.Pt(1<<20, -1<<20)
	layer.Grid.Set(far.X, far.Y, 1)
	var list render.List
	camera := render.Camera{Center: m.CellBox(far.X, far.Y).Center(), Size: geom.V(99, 99)}
	if allocs := testing.AllocsPerRun(3, func() { list.Reset(); view.Draw(&list, camera) }); allocs > 0 || len(list.Vertices) != 4 {
		t.Errorf("%v allocations and %d vertices, want 0 and 4", allocs, len(list.Vertices))
	}
	if view.Draw(&list, render.Camera{}); len(list.Vertices) <= 8 {
		t.Error("a camera without bounds drew only the far tile")
	}
}

func TestRefusals(t *testing.T) {
	for body, code := range map[string]string{
		`<layer width="99999" height="99999"/>`:           "too-large",
		strings.Repeat("<a/>", 9):                         "too-large",
		strings.Repeat(" ", 300):                          "too-large",
		`<a><a><a/></a></a>`:                              "too-deep",
		`<layer><data encoding="csv">1</data></layer>`:    "bad-layer-data",
		`<layer><data encoding="base64">!</data></layer>`: "bad-layer-data",
		`<layer offsetx="536870913"/>`:                    "bad-value",
		`<layer opacity="half"/>`:                         "bad-value",
		`<tileset firstgid="1" source="nowhere.tsx"/>`:    "missing-file",
	} {
		_, err := tmx.Parse("a", mapOf(body), &tmx.Options{MaxBytes: 300, MaxDepth: 3, MaxElements: 9})
		if err == nil || diag.From(err)[0].Code != code {
			t.Errorf("%s: got %v, want %s", body, err, code)
		}
	}
}

func TestJSONIsRefusedByName(t *testing.T) {
	if _, err := tmx.Parse("a", []byte("\ufeff\r\n{}"), nil); err == nil || diag.From(err)[0].Code != "unsupported-map" {
		t.Error(err)
	}
}

func TestProblemsAreCappedButNeverHideAnError(t *testing.T) {
	_, err := tmx.Parse("a", mapOf(strings.Repeat(`<layer tintcolor="red"/>`, 500)+`<layer opacity="half"/>`), nil)
	if problems := diag.From(err); len(problems) != 101 || problems[100].Code != "bad-value" {
		t.Errorf("got %d problems", len(problems))
	}
}

func TestParallaxLagsBehindTheCamera(t *testing.T) {
	fsys := os.DirFS("testdata")
	m := must(tmx.Parse("a", mapOf(`<group parallaxx="0.5"><imagelayer parallaxx="0.5" parallaxy="0"><image source="tiles.png"/></imagelayer></group>`), nil))
	var list render.List
	must(tmx.NewView(fsys, m, nil)).Draw(&list, render.Camera{Center: geom.V(40, 70), Size: geom.V(200, 200)})
	if corner := list.Bounds().Min(); corner != geom.V(100-40/4, 100) {
		t.Errorf("the image starts at %v", corner)
	}
}

func TestAnAbsolutePathIsNamedAsTheCause(t *testing.T) {
	for source, absolute := range map[string]bool{`C:\art\a.tsx`: true, "/art/a.tsx": true, "art/a.tsx": false} {
		_, err := tmx.Parse("a", mapOf(`<tileset firstgid="1" source="`+source+`"/>`), nil)
		if err == nil || diag.From(err)[0].Code != "missing-file" || strings.Contains(err.Error(), "--search-path") != absolute {
			t.Errorf("%s: got %v", source, err)
		}
	}
}
