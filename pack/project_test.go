package pack_test

import (
	"context"
	"image"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/pack"
)

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestTexturePackerProject(t *testing.T) {
	g := newGame(t, assorted(4))
	g.write("tps/hero.tps", sample(t, "hero.tps"))
	p, err := pack.LoadProject(g.fsys, "tps/hero.tps", nil)
	g.must(err)
	wantEqual(t, "the warning count", len(p.Warnings), 1)
	wantCode(t, p.Warnings, "unknown-key")
	g.save(pack.Build(context.Background(), g.fsys, p))

	hd, sd := g.load("Resources/hero-hd.plist"), g.load("Resources/hero.plist")
	wantEqual(t, "the frames", frameNames(hd), "hero00 hero01 hero02")
	wantEqual(t, "the texture", hd.Pages[0].Image+" "+hd.Pages[0].PixelFormat, "hero-hd.pvr.ccz RGBA4444")
	wantEqual(t, "the box with its margin", hd.Frames[2].TrimRect(), image.Rect(1, 1, 21, 18))
	wantEqual(t, "the small width", sd.Frames[0].SourceW, 2)
	for i, want := range []geom.Vec{{X: 0.25, Y: 1}, {X: 0.25, Y: 1}, {X: 0.5, Y: 0.5}} {
		wantEqual(t, "the anchor", *hd.Frames[i].Anchor, want)
	}
}

func TestFirstVersionOfTheRecord(t *testing.T) {
	g := newGame(t, images{"grass.png": solid(5, 5, green), "ground/green.gif.png": solid(5, 5, green)})
	g.write("art/"+pack.RecordName, sample(t, "record-v1.json"))
	sheet := g.packed("")
	wantEqual(t, "the frames", frameNames(sheet), `ground\green.gif=grass`)
	wantEqual(t, "the texture", sheet.Pages[0].File+sheet.Pages[0].Size.String(), "out.pvr.ccz(8,8)")
	wantEqual(t, "the anchor", *sheet.Frames[0].Anchor, geom.V(0.25, 1))
}

func TestSavedProjectLoadsAsItWas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := newGame(t, nil)
		p := g.project(drawFlags(t) + " default-pivot-point=0.1,2 variant=0.5:x:a*:allowfraction:64:32 replace=a=b")
		p.Key, p.Sprites = "", []pack.Sprite{{File: "art/a.png", Scale: 2, Anchor: p.Anchor}}
		data, err := p.Encode("deep/in/p.json")
		g.must(err)
		g.write("deep/in/p.json", string(data))
		loaded, err := pack.LoadProject(g.fsys, "deep/in/p.json", nil)
		if g.must(err); !reflect.DeepEqual(loaded, p) {
			t.Fatalf("got %+v, want %+v", loaded, p)
		}
	})
}

func TestBadProjects(t *testing.T) {
	tps := sample(t, "hero.tps")
	for _, test := range []struct {
		text, code string
		line       int
	}{
		{`{"copraPack": 2, "novel": 1}`, "unsupported-version", 0},
		{`{"frames": {}}`, "bad-project", 0},
		{"{\"copraPack\": 1,\n\"pading\": 2}", "bad-project", 2},
		{"{\"copraPack\": 1,\n\n\"extrude\": \"2\"}", "bad-project", 3},
		{"{\n,", "bad-project", 2},
		{"<plist/>", "bad-project", 1},
		{strings.Replace(tps, "<int>4</int>", "<int>4</int><key>flipPVR</key><true/>", 1), "unsupported-setting", 5},
		{strings.Replace(tps, "<int>4</int>", "<int>4</int><key>shapePadding</key><uint>x</uint>", 1), "bad-setting", 5},
		{strings.Repeat(" ", 1<<15), "too-large", 0},
	} {
		_, err := pack.LoadProject(fstest.MapFS{"p": {Data: []byte(test.text)}}, "p", &pack.ProjectOptions{Limits: pack.Limits{MaxBytes: 1 << 14}})
		wantCode(t, diag.From(err), test.code)
		wantEqual(t, "the line of "+err.Error(), diag.From(err)[0].Line, test.line)
	}
}

func TestBadFlagValues(t *testing.T) {
	for flag := range strings.FieldsSeq(`padding=-1 extrude=x max-size=99999 scale=0 scale=NaN scale=Inf trim-mode=tight opt=RGBA1 format=easeljs
		variant=:a variant=1:a::maybe variant=1:a:::1 replace=a replace=(=b background-color=red content-protection=12
		default-pivot-point=1 scale-mode=Hq2x basic-order=up shape-debug= no-such-flag=`) {
		name, value, _ := strings.Cut(flag, "=")
		var p pack.Project
		if err := p.Set(name, value); err == nil || !reflect.DeepEqual(p, pack.Project{}) {
			t.Errorf("--%s gave %v and %+v", flag, err, p)
		}
	}
}

// Build scripts rely on every one of these.
func TestFlagsOfRealBuildScripts(t *testing.T) {
	for flags := range strings.SplitSeq(`format=cocos2d;format=cocos2d-x;format=cocos2d-v2;format=json;format=pixijs;format=libgdx;format=sparrow;
		sheet=a.pvr.ccz opt=RGBA8888;opt=RGBA4444 dither-fs-alpha;opt=RGB565 dither-atkinson;dither-none-nn;texture-format=png8 dither-type=PngQuantHigh;
		texture-format=pvr3ccz premultiply-alpha;texture-format=pvr2ccz content-protection=`+testKey+`;max-size=1024;max-width=64 max-height=512;
		size-constraints=NPOT;size-constraints=WordAligned;allow-free-size;force-word-aligned;force-squared;algorithm=Basic;maxrects-heuristics=best;
		trim-mode=None;no-trim;trim trim-threshold=2;scale=0.5 scale-mode=Smooth;shape-padding=1 border-padding=1;padding=0 inner-padding=1 extrude=1;
		enable-rotation;disable-rotation;png-opt-level=7;smart-update force-publish;dpi=72;pack-mode=Good;replace=s=t;trim-sprite-names prepend-folder-name;
		data=a{n}.plist multipack;data=a-hd.plist auto-sd force-identical-layout;data=a{v}.plist variant=1:a variant=0.5:b;disable-auto-alias;
		data=a-hd.plist main-extension=-hd autosd-variant=0.5:;alpha-handling=ReduceBorderArtifacts;reduce-border-artifacts`, ";") {
		wantEqual(t, "with "+flags+" the frame count", len(newGame(t, assorted(3)).packed(flags).Frames), 3)
	}
}
