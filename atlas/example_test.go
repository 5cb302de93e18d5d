package atlas_test

import (
	"fmt"
	"image"
	"io/fs"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

func resources() fs.FS { // a game would use os.DirFS("Resources"), or an embed.FS
	png, err := texture.Encode(image.NewNRGBA(image.Rect(0, 0, 64, 64)), nil)
	if err != nil {
		panic(err)
	}
	return fstest.MapFS{
		"hero.png":   {Data: png},
		"hero.atlas": {Data: []byte("hero.png\nidle\nbounds: 0,0,20,30\noffsets: 6,0,32,32\n")},
	}
}

func Example() {
	frames := atlas.NewSet(resources(), nil)
	if _, err := frames.Load("hero.atlas"); err != nil {
		panic(err)
	}
	defer frames.Remove("hero.atlas")
	hero, err := frames.Sprite("idle")
	if err != nil {
		panic(err)
	}
	hero.Position = geom.V(100, 100)

	var list render.List
	hero.Draw(&list, render.Camera{})
	fmt.Println(hero.Bounds(), list.Bounds())
	// Output: {{84,84},{32,32}} {{90,86},{20,30}}
}

func ExampleSprite_DrawIn() {
	sheet, err := atlas.Load(resources(), "hero.atlas", &atlas.Options{ContentScale: 2}) // an -hd sheet
	if err != nil {
		panic(err)
	}
	defer sheet.Release()
	rider := atlas.NewSprite(sheet.Frame("idle"))
	rider.Anchor = geom.V(0.5, 1) // its feet

	var list render.List
	rider.DrawIn(&list, geom.Translate(geom.V(100, 50))) // where the horse is
	fmt.Println(list.Bounds())
	// Output: {{95,35},{10,15}}
}
