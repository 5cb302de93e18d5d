package pack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

func assorted(count int) images {
	all := images{}
	for i := range count {
		all[fmt.Sprintf("s%02d.png", i)] = noise(4+i*7%19, 5+i*5%13, i%4, uint64(i))
	}
	return all
}

func frameNames(sheet *atlas.Sheet) string {
	var names []string
	for _, f := range sheet.Frames {
		names = append(names, strings.Join(append([]string{f.Name}, f.Aliases...), "="))
	}
	return strings.Join(names, " ")
}

func TestNames(t *testing.T) {
	for flags, want := range map[string]string{
		"":                                       "B.PNG run_01.png ui/ok.png",
		"prepend-folder-name trim-sprite-names":  "art/B art/run_01 art/ui/ok",
		`replace=^(.*)/(.*)=\2$\1 replace=png=x`: "B.PNG ok.x$ui run_01.x",
		"ignore-files=*/ui/* ignore-files=?.PNG": "run_01.png",
		"data=out.atlas":                         "B run_01 ui/ok",
		"data=out.atlas index-frames":            "B run_1 ui/ok",
	} {
		g := newGame(t, images{"B.PNG": solid(1, 1, red), "run_01.png": solid(1, 1, red), "ui/ok.png": solid(1, 1, red)})
		g.write("art/._B.PNG", "a Mac resource fork")
		g.write("art/notes.txt", "not an image")
		wantEqual(t, "with "+flags+" the list", frameNames(g.packed(flags)), want)
	}
}

func TestTrimming(t *testing.T) {
	img := patch(patch(blank(21, 10), 3, 2, 9, 5, color.NRGBA{1, 2, 3, 10}), 5, 3, 4, 2, red)
	for flags, want := range map[string]string{
		"":                                      "(3,2)-(12,7) of 21x10",
		"trim-threshold=11":                     "(5,3)-(9,5) of 21x10",
		"trim-margin=3":                         "(0,0)-(15,10) of 21x10",
		"no-trim":                               "(0,0)-(21,10) of 21x10",
		"trim-mode=Crop":                        "(0,0)-(9,5) of 9x5",
		"trim-mode=CropKeepPos":                 "(3,2)-(12,7) of 9x5",
		"inner-padding=1":                       "(2,1)-(13,8) of 21x10",
		"common-divisor-x=4 common-divisor-y=3": "(0,0)-(12,9) of 24x12",
	} {
		f := newGame(t, images{"a.png": img}).packed(flags).Frames[0]
		wantEqual(t, "with "+flags+" the frame", fmt.Sprintf("%v of %dx%d", f.TrimRect(), f.SourceW, f.SourceH), want)
	}
}

func TestStoredColours(t *testing.T) {
	img := patch(solid(2, 1, color.NRGBA{200, 100, 50, 128}), 1, 0, 1, 1, color.NRGBA{7, 7, 7, 0})
	for flags, want := range map[string]string{
		"":                                     "[200 100 50 128 0 0 0 0]",
		"alpha-handling=KeepTransparentPixels": "[200 100 50 128 7 7 7 0]",
		"reduce-border-artifacts":              "[200 100 50 128 200 100 50 0]",
		"premultiply-alpha sheet=a.pvr.ccz":    "[100 50 25 128 0 0 0 0]",
		"opt=RGBA4444":                         "[204 102 51 136 0 0 0 0]",
		"opt=RGB888 background-color=0000ff":   "[100 50 152 255 0 0 255 255]",
		"opt=ALPHA sheet=a.pvr":                "[0 0 0 128 0 0 0 0]",
	} {
		sheet := newGame(t, images{"a.png": img}).packed("no-trim " + flags)
		wantEqual(t, "with "+flags+" the texture", fmt.Sprintf("%d", stored(sheet).Pix), want)
	}
}

func TestTextureTypes(t *testing.T) {
	for flags, want := range map[string]string{
		"texture-format=png8":                                  "out.png png indexed",
		"sheet=t/x.pvr.ccz opt=rgb565":                         "t/x.pvr.ccz pvr3.ccz RGB565",
		"sheet=x.pvr.gz format=cocos2d-v2":                     "x.pvr.gz pvr2.gz RGBA8888",
		"texture-format=pvr2ccz content-protection=" + testKey: "out.pvr.ccz pvr2.cczp RGBA8888",
	} {
		g := newGame(t, assorted(6))
		for _, flags := range []string{flags, "", "repack"} { // the later runs inherit
			g.draw("more.png", noise(3, 3, 0, uint64(len(flags))))
			page := g.packed(flags).Pages[0]
			info, err := texture.LoadInfo(g.fsys, page.File, &texture.Options{Key: testKey})
			g.must(err)
			wantEqual(t, "with "+flags+" the texture", page.Image+" "+info.String(), want)
		}
	}
}

func TestDitherDoesNotDependOnThePlace(t *testing.T) {
	g := newGame(t, assorted(9))
	const flags = "opt=RGBA4444 dither-fs-alpha repack "
	first, moved, plain := g.packed(flags), g.packed(flags+"max-width=20"), g.packed(flags+"dither-none-nn")
	for _, f := range first.Frames {
		wantSprite(t, moved, f.Name, first.Cut(&f))
	}
	if reflect.DeepEqual(plain.Cut(&plain.Frames[0]), first.Cut(&first.Frames[0])) {
		t.Error("dithering changed nothing")
	}
}

func TestSizeRules(t *testing.T) {
	for flags, want := range map[string]image.Point{
		"":                             {9, 5},
		"size-constraints=POT":         {16, 8},
		"size-constraints=MultipleOf4": {12, 8},
		"size-constraints=WordAligned opt=RGBA4444": {10, 5},
		"force-squared":              {9, 9},
		"height=40 border-padding=1": {11, 40},
	} {
		sheet := newGame(t, images{"a.png": solid(9, 5, red)}).packed("disable-rotation " + flags)
		wantEqual(t, "with "+flags+" the size", sheet.Pages[0].Size, want)
	}
}

func TestGridKeepsNameOrder(t *testing.T) {
	sheet := newGame(t, images{"a.png": solid(3, 8, red), "b.png": solid(8, 2, red), "c.png": solid(1, 1, red)}).packed("algorithm=Grid width=18")
	for i, want := range []image.Point{{0, 0}, {10, 0}, {0, 10}} {
		wantEqual(t, sheet.Frames[i].Name, sheet.Frames[i].Footprint().Min, want)
	}
}

func TestScaling(t *testing.T) {
	// Averaging straight colour would let the clear green pixels tint the result.
	half := patch(solid(2, 2, color.NRGBA{0, 255, 0, 0}), 0, 0, 1, 2, red)
	wantSprite(t, newGame(t, images{"a.png": half}).packed("scale=0.5"), "a.png", solid(1, 1, color.NRGBA{255, 0, 0, 128}))
	two := patch(solid(2, 1, red), 1, 0, 1, 1, blue)
	wantSprite(t, newGame(t, images{"a.png": two}).packed("scale=3 scale-mode=Fast"), "a.png", patch(solid(6, 3, red), 3, 0, 3, 3, blue))
	wantSprite(t, newGame(t, images{"a.png": solid(3, 5, green)}).packed("scale=1.7"), "a.png", solid(5, 9, green))
}

func TestVariantNames(t *testing.T) {
	for flags, want := range map[string]string{
		"data=r{v}a.plist variant=1:/HD/ variant=0.5:/SD/":              "r/HD/a.plist r/HD/a.png r/SD/a.plist r/SD/a.png",
		"data= sheet=a@2x.png format=json auto-sd":                      "a.json a.png a@2x.json a@2x.png",
		"data=a-hd.plist sheet=a-hd.pvr.ccz auto-sd":                    "a-hd.plist a-hd.pvr.ccz a.plist a.pvr.ccz",
		"data=a-ipad.plist main-extension=-ipad autosd-variant=0.5:-hd": "a-hd.plist a-hd.png a-ipad.plist a-ipad.png",
	} {
		g := newGame(t, images{"a.png": solid(8, 8, red)})
		result := g.pack(flags)
		wantEqual(t, "the warning count", len(result.Warnings), 0)
		delete(g.fsys, "art/a.png")
		wantEqual(t, "the outputs", strings.Join(slices.Sorted(maps.Keys(g.fsys)), " "), want)
		wantSprite(t, g.load(result.Sheets[1].Name), "a.png", solid(4, 4, red))
	}
}

func TestIdenticalLayout(t *testing.T) {
	const flags = "data=o{v}.plist variant=1:1 variant=0.5:2 variant=0.25:4 variant=0.3:x::allowfraction force-identical-layout"
	g := newGame(t, assorted(9))
	g.pack(flags)
	full := g.load("o1.plist")
	for _, d := range []int{2, 4} {
		small := g.load(fmt.Sprint("o", d, ".plist"))
		wantEqual(t, "the size", small.Pages[0].Size.Mul(d), full.Pages[0].Size)
		for i, f := range small.Frames {
			at := f.Footprint()
			wantEqual(t, f.Name, image.Rectangle{at.Min.Mul(d), at.Max.Mul(d)}, full.Frames[i].Footprint())
			wantEqual(t, f.Name+"'s offset", f.Offset().Scale(float64(d)), full.Frames[i].Offset())
		}
	}
	for _, sheet := range []*atlas.Sheet{g.load("o4.plist"), g.load("ox.plist")} {
		for i, f := range sheet.Frames {
			if slices.ContainsFunc(sheet.Frames[:i], func(o atlas.Frame) bool { return o.Footprint().Inset(-2).Overlaps(f.Footprint()) }) {
				t.Errorf("%s: the padding of %s was scaled", sheet.Name, f.Name)
			}
		}
	}
	g.draw("new.png", noise(9, 9, 1, 99))
	g.pack(flags)
	wantUntouched(t, full, g.load("o1.plist"))
}

func TestPivotsAndNinePatches(t *testing.T) {
	black := color.NRGBA{A: 255}
	marked := patch(patch(patch(blank(12, 8), 2, 2, 8, 4, red), 4, 0, 3, 1, black), 0, 3, 1, 2, black)
	g := newGame(t, images{"b.9.png": marked})

	cocos := g.packed("scale=0.5 default-pivot-point=0.25,1")
	wantSprite(t, cocos, "b.9.png", marked)
	wantEqual(t, "the anchor", *cocos.Frames[0].Anchor, geom.V(0.25, 1))
	wantEqual(t, "that the plist counts y up", strings.Contains(g.read("out.plist"), "{0.25,0}"), true)

	web := g.packed("data=web.json")
	wantSprite(t, web, "b.png", patch(blank(10, 6), 1, 1, 8, 4, red))
	wantEqual(t, "the centre", web.Frames[0].NinePatch.Center, image.Rect(3, 2, 6, 4))
	wantEqual(t, "trimmed", web.Frames[0].Trimmed(), false)
}

func TestSameBytesOnAnyCoreCount(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	one := newGame(t, assorted(30)).pack("").Files
	runtime.GOMAXPROCS(4)
	if !reflect.DeepEqual(one, newGame(t, assorted(30)).pack("").Files) {
		t.Error("the files depend on the core count")
	}
}

func TestUnchangedWorkIsSkipped(t *testing.T) {
	for what, change := range map[string]func(*game){
		"an image":      func(g *game) { g.draw("s00.png", solid(2, 2, red)) },
		"a name":        func(g *game) { g.fsys["art/z.png"] = g.fsys["art/s02.png"]; delete(g.fsys, "art/s02.png") },
		"the texture":   func(g *game) { g.write("out.png", g.read("art/s00.png")) },
		"no texture":    func(g *game) { delete(g.fsys, "out.png") },
		"the data file": func(g *game) { g.write("out.plist", strings.Replace(g.read("out.plist"), "s01", "s09", 1)) },
	} {
		g := newGame(t, assorted(3))
		g.pack("")
		wantEqual(t, "up to date", g.pack("").UpToDate, true)
		forced := g.pack("force-publish")
		wantEqual(t, "a forced run", fmt.Sprint(forced.UpToDate, len(forced.Files)), "false 0")
		change(g)
		wantEqual(t, "after changing "+what+", up to date", g.pack("").UpToDate, false)
		wantSprite(t, g.load("out.plist"), "s01.png", assorted(3)["s01.png"])
		wantEqual(t, "with another setting, up to date", g.pack("extrude=1").UpToDate, false)
	}
}

func TestOwnOutputsAreNotPacked(t *testing.T) {
	g := newGame(t, assorted(2))
	g.pack("data=art/all.plist")
	wantEqual(t, "the frames", frameNames(g.packed("data=art/all.plist force-publish")), "s00.png s01.png")
}

func TestBadInput(t *testing.T) {
	for _, test := range []struct {
		flags, code, names string
		change             func(*game, *pack.Project)
	}{
		{code: "name-clash", flags: "replace=[0-9]=", names: "art/s00.png art/s01.png"},
		{code: "bad-name", flags: "replace=.*=", names: "art/s00.png"},
		{code: "sprite-too-large", flags: "max-size=11", names: "art/s02.png"},
		{code: "sheet-full", flags: "max-size=18", names: "art/s02.png"},
		{code: "output-is-input", flags: "data=art/s01.plist", names: "art/s01.png"},
		{code: "output-clash", flags: "data=a{v}.plist variant=1:x variant=2:x"},
		{code: "no-sprites", flags: "ignore-files=*.png"},
		{code: "bad-setting", flags: "multipack"},
		{code: "bad-setting", flags: "data=out.PNG format=cocos2d"},
		{code: "missing-file", names: "art/*.jpg", change: func(_ *game, p *pack.Project) { p.Inputs = []string{"art/*.jpg"} }},
		{code: "bad-setting", flags: "variant=1:a variant=2:b"},
		{code: "bad-setting", flags: "data=a{v}.plist variant=1:a variant=0.37:b force-identical-layout"},
		{code: "bad-setting", flags: "width=100 size-constraints=POT"},
		{code: "bad-setting", flags: "content-protection=" + testKey},
		{code: "unsupported-setting", flags: "opt=PVRTC4"},
		{code: "unsupported-setting", flags: "sheet=a.pkm"},
		{code: "unsupported-setting", flags: "trim-mode=Polygon"},
		{code: "missing-file", names: "gone", change: func(_ *game, p *pack.Project) { p.Inputs = []string{"gone"} }},
		{names: "art/x.png art/y.png", change: func(g *game, _ *pack.Project) {
			g.write("art/x.png", "")
			g.write("art/y.png", g.read("art/s00.png")[:60])
		}},
		{names: "out.plist", change: func(g *game, _ *pack.Project) { g.write("out.plist", "<plist><dict/></plist>") }},
		{code: "too-large", names: "out.plist", change: func(_ *game, p *pack.Project) { p.MaxTotalPixels = 100 }},
		{code: "too-many-sprites", change: func(_ *game, p *pack.Project) { p.MaxSprites = 2 }},
		{code: "too-large", flags: "scale=10", names: "art/s02.png", change: func(_ *game, p *pack.Project) { p.MaxPixels = 5000 }},
		{code: "too-large", flags: "width=1000", names: "out.png", change: func(_ *game, p *pack.Project) { p.MaxPixels = 1000 }},
		{code: "too-large", names: "art/s02.png", change: func(_ *game, p *pack.Project) { p.MaxBytes = 500 }},
	} {
		t.Run(test.code+" "+test.flags, func(t *testing.T) {
			g := newGame(t, assorted(3))
			p := g.project(test.flags)
			if test.change != nil {
				test.change(g, p)
			}
			_, err := pack.Build(context.Background(), g.fsys, p)
			if err == nil || errors.Is(err, errors.ErrUnsupported) != (test.code == "unsupported-setting") {
				t.Fatalf("got %v", err)
			}
			if test.code != "" {
				wantCode(t, diag.From(err), test.code)
			}
			text := ""
			for _, d := range diag.From(err) {
				text += d.Detail()
			}
			for name := range strings.FieldsSeq(test.names) {
				wantEqual(t, "that "+text+" names "+name, strings.Contains(text, name), true)
			}
		})
	}
}
