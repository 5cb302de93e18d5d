package atlas_test

import (
	"errors"
	"image"
	"image/color"
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

func TestFindingTheTexture(t *testing.T) {
	const metadata = `<key>textureFileName</key><string>..\art\t.png</string><key>realTextureFileName</key><string>real.png</string>`
	inOrder := [][2]string{
		{"ui/art/t.png", "[]"}, {"hd/art/t.png", "[]"}, {"ui/a/real.png", "[texture-fallback]"}, {"ui/a/t.png", "[texture-fallback]"},
		{"ui/a/s.pvr.ccz", "[texture-fallback]"}, {"hd/b/t.png", "[texture-fallback]"}, {"ui/ART/T.png", "[wrong-case]"},
	}
	fsys := fstest.MapFS{"ui/a/s.plist": textFile(plainSheet(metadata))}
	for _, c := range inOrder {
		fsys[c[0]] = textFile("")
	}
	opts := &atlas.Options{SearchPaths: []string{"hd/b"}}
	for _, c := range inOrder {
		if sheet := must(atlas.Open(fsys, "ui/a/s.plist", opts)); sheet.Pages[0].File != c[0] || codes(sheet.Warnings) != c[1] {
			t.Errorf("found %s with %v, want %v", sheet.Pages[0].File, sheet.Warnings, c)
		}
		delete(fsys, c[0])
	}
	if len(must(atlas.Open(fsys, "ui/a/s.plist", nil)).Frames) != 1 {
		t.Error("the frames are not listed without a texture")
	}
	_, err := atlas.Load(fsys, "ui/a/s.plist", nil)
	if !errors.Is(err, fs.ErrNotExist) || codes(diag.From(err)) != "[missing-texture]" || diag.From(err)[0].Line == 0 {
		t.Errorf("without a texture: %v", err)
	}
}

func TestUndeclaredPremultipliedAlpha(t *testing.T) {
	const declared = "<key>premultiplyAlpha</key><true/>"
	pvr := &texture.EncodeOptions{Container: texture.PVR2}
	for _, c := range []struct {
		why, metadata string
		file          *texture.EncodeOptions
		alpha         atlas.Alpha
		red, want     uint8
	}{
		{"a PVR", "", pvr, atlas.DetectAlpha, 50, 128},
		{"a PVR with colour above alpha", "", pvr, atlas.DetectAlpha, 101, 101},
		{"a PVR of our own packer", "<key>smartupdate</key><string>$Copra:0$</string>", pvr, atlas.DetectAlpha, 50, 50},
		{"a PNG", "", nil, atlas.DetectAlpha, 50, 50},
		{"a declared PNG", declared, nil, atlas.DetectAlpha, 50, 128},
		{"an overridden PVR", "", pvr, atlas.StraightAlpha, 50, 50},
		{"an overridden PNG", "", nil, atlas.PremultipliedAlpha, 50, 128},
	} {
		img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
		img.SetNRGBA(0, 0, color.NRGBA{R: c.red, A: 100})
		fsys := fstest.MapFS{"s.plist": textFile(plainSheet(c.metadata)), "s.png": imageFile(img, c.file)}
		sheet := must(atlas.Load(fsys, "s.plist", &atlas.Options{Alpha: c.alpha}))
		if got := sheet.Cut(sheet.Frame("a")).NRGBAAt(0, 0).R; got != c.want {
			t.Errorf("%s: red is %d, want %d", c.why, got, c.want)
		}
	}
}

func TestAFrameOutsideItsTexture(t *testing.T) {
	fsys := fstest.MapFS{"s.plist": textFile(plainSheet("")), "s.png": imageFile(page(1, 1), nil)}
	sheet := must(atlas.Load(fsys, "s.plist", nil))
	if img := sheet.Cut(sheet.Frame("a")); codes(sheet.Warnings) != "[outside-texture]" || img.Pix[3] != 255 || img.Pix[7] != 0 {
		t.Errorf("%v, %v", sheet.Warnings, img.Pix)
	}
}

func TestSet(t *testing.T) {
	png := imageFile(page(4, 4), nil)
	fsys := fstest.MapFS{"hd/one.plist": textFile(plainSheet("")), "hd/one.png": png, "two.plist": textFile(meshSheet("0 1 2")), "two.png": png}
	set := atlas.NewSet(fsys, &atlas.Options{SearchPaths: []string{"hd"}})
	one, two := must(set.Load("one.plist")), must(set.Load("two.plist"))
	if codes(two.Warnings) != "[frame-clash]" || two.Warnings[0].Notes[0].File != "hd/one.plist" {
		t.Errorf("the clash is reported as %+v", two.Warnings)
	}
	if set.SheetOf("a") != one || set.Frame("also") != &two.Frames[0] {
		t.Error("the first sheet should win, and aliases be found")
	}
	delete(fsys, "hd/one.plist")
	if must(set.Load("./hd/one.plist")) != one {
		t.Error("the file was loaded twice")
	}
	reloaded := must(atlas.Parse("hd/one.plist", []byte(plainSheet("")), nil))
	if set.Add(reloaded); set.SheetOf("a") != reloaded || len(set.Sheets()) != 2 {
		t.Error("a reloaded sheet did not take the old one's place")
	}
	if !set.Remove("one.plist") || set.Remove("one.plist") || set.SheetOf("a") != two {
		t.Error("dropping a sheet did not bring back the frame that it hid")
	}
	if set.Remove("two.plist"); !two.Frames[0].Texture.Released() {
		t.Error("the dropped texture was not released")
	}
	must(set.Load("two.plist"))
	if _, err := set.Sprite("alsO"); codes(diag.From(err)) != "[missing-frame]" || len(diag.From(err)[0].Notes) != 1 {
		t.Errorf("a near name gave %v", err)
	}
}
