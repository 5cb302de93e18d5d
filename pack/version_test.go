package pack

import (
	"image"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/texture"
)

// The samples are as the first release read them, the project with every key. Never change them.
func TestVersion1Files(t *testing.T) {
	corner := new(geom.V(0.25, 1))
	for name, want := range map[string]*Project{
		"testdata/record-v1.json": {
			Format: atlas.Cocos3, TextureFormat: "pvr2ccz", PixelFormat: texture.RGBA4444, Alpha: Premultiply,
			ShapePadding: new(2), BorderPadding: new(1), Extrude: new(0), Sizes: PowerOfTwo, carried: carried{PixelFormat: "RGBA4444"},
			Sprites: []Sprite{
				{File: "testdata/grass.png", Name: "grass", AliasOf: `ground\green.gif`, Anchor: corner},
				{File: "testdata/ground/green.gif.png", Name: `ground\green.gif`, Anchor: corner},
			},
		},
		"testdata/project-v1.json": {
			Inputs: []string{"art", "testdata/logo.png"}, Ignore: []string{"*.psd"}, PrependFolder: true, TrimNames: true,
			Rename: []string{"^a=b"}, IndexFrames: true, Animate: true,
			Data: "testdata/out/a{v}{n}.atlas", Format: atlas.GDX, Texture: "testdata/out/a{v}{n}.pvr.ccz", TexturePath: "sheets",
			TextureFormat: "pvr3ccz", PixelFormat: texture.RGBA4444, Dither: texture.PaletteLow, Alpha: Bleed, Background: 0x010203,
			PNGLevel: 2, JPEGQuality: 70, DPI: 144, Filter: "Nearest,Nearest", Repeat: "xy", Protect: true,
			Scale: 0.5, Nearest: true, IdenticalLayout: true, AutoSD: true, MainSuffix: new("@2x"),
			Variants: []Variant{{Scale: 2, Name: "-hd", Filter: "ui*", AllowFraction: true, MaxWidth: 4096, MaxHeight: 1024}},
			Trim:     CropKeepPos, TrimThreshold: 3, TrimMargin: 4, InnerPadding: 5, DivisorX: 6, DivisorY: 7, Anchor: corner, KeepDuplicates: true,
			ShapePadding: new(0), BorderPadding: new(8), Extrude: new(9), Rotate: new(false), MaxWidth: 512, MaxHeight: 256, Width: 128, Height: 64,
			Sizes: MultipleOf4, Square: true, AlignWords: true, Multipack: true, Algorithm: Grid, SortBy: "area", Descending: true, Mode: Best,
			carried: carried{PixelFormat: "RGB565", Scale: 1.5, Animations: map[string][]string{"run": {"run_1", "run_2"}}},
			Sprites: []Sprite{{
				File: "testdata/logo.png", Name: "logo", AliasOf: "title", Anchor: new(geom.V(0, 0.5)), Scale: 3, Indexed: true,
				NinePatch: &atlas.NinePatch{Center: image.Rect(1, 2, 4, 6), Content: image.Rect(5, 6, 12, 14), Marked: true},
			}},
		},
	} {
		got, err := LoadProject(os.DirFS("."), name, nil)
		if diff := cmp.Diff(want, got, cmp.AllowUnexported(Project{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}
