package tmx_test

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/tmx"
)

const (
	fuzzTileset = `<tileset tilewidth="8" tileheight="8" spacing="1" margin="1" objectalignment="top"><tileoffset x="1" y="2"/>
<image source="tiles.png" trans="ff00ff"/><tile id="1"><animation><frame tileid="0" duration="100"/></animation>
<objectgroup><object><polygon points="0,0 1,2 3,0"/></object></objectgroup></tile></tileset>`
	fuzzTemplate = `<template><tileset firstgid="1" source="s.tsx"/><object gid="2" width="4" height="4">
<properties><property name="a" type="class"><properties><property name="b" type="color" value="#01020304"/></properties></property></properties></object></template>`
	fuzzLayers = `<tileset firstgid="1" source="s.tsx"/><layer><data encoding="csv">1,2</data></layer>
<group parallaxx="0.5"><imagelayer repeatx="1" repeaty="1"><image source="tiles.png"/></imagelayer>
<objectgroup><object template="t.tx" rotation="9"/><object><text>a</text></object></objectgroup></group>`
)

// FuzzLoad reads and draws a map with a tileset and a template beside it.
func FuzzLoad(f *testing.F) {
	for _, encoding := range []string{"base64", "csv", "gzip", "zlib", "zstd"} {
		f.Add(must(os.ReadFile("testdata/infinite_"+encoding+".tmx")), "", "")
	}
	f.Add(mapOf(`<layer><data><tile gid="1"/><tile/></data></layer>`), "", "")
	for _, orientation := range []string{"orthogonal", "isometric", "staggered", "hexagonal", "oblique"} {
		f.Add([]byte(`<map orientation="`+orientation+`" width="2" height="1" tilewidth="8" tileheight="8" hexsidelength="4" skewx="1">`+fuzzLayers+`</map>`), fuzzTileset, fuzzTemplate)
	}
	tiles := must(os.ReadFile("testdata/tiles.png"))
	opts := &tmx.Options{MaxCells: 1 << 16, MaxPixels: 1 << 16}
	f.Fuzz(func(t *testing.T, data []byte, tileset, template string) {
		testenv.LimitMemory(t, 64<<20)
		fsys := fstest.MapFS{"a.tmx": {Data: data}, "s.tsx": {Data: []byte(tileset)}, "t.tx": {Data: []byte(template)}, "tiles.png": {Data: tiles}}
		m, err := tmx.Load(fsys, "a.tmx", opts)
		if err != nil {
			return
		}
		if err := m.CheckCocos().Err(); err != nil {
			t.Errorf("a map that loads has the error %v", err)
		}
		view, _ := tmx.NewView(fsys, m, opts)
		view.Step(0.25)
		view.Draw(&render.List{}, render.Camera{Size: geom.V(64, 64)})
	})
}
