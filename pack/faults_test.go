package pack_test

import (
	"context"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/pack"
)

// Each test here is a mistake that some other packer makes.

type images = map[string]*image.NRGBA

func wantFilled(t *testing.T, sheet *atlas.Sheet, r image.Rectangle, want color.NRGBA) {
	t.Helper()
	for i := range r.Dx() * r.Dy() {
		x, y := r.Min.X+i%r.Dx(), r.Min.Y+i/r.Dx()
		wantEqual(t, fmt.Sprintf("pixel %d,%d", x, y), stored(sheet).NRGBAAt(x, y), want)
	}
}

func TestExtrusionRepeatsTheTrimmedEdge(t *testing.T) {
	sheet := newGame(t, images{"a.png": patch(blank(8, 8), 2, 2, 4, 4, red)}).packed("extrude=1")
	wantEqual(t, "the frame", sheet.Frames[0].Footprint(), image.Rect(1, 1, 5, 5))
	wantFilled(t, sheet, image.Rect(0, 0, 6, 6), red)
}

func TestEachCornerExtrudesItsOwnColour(t *testing.T) {
	img, colours := blank(2, 2), []color.NRGBA{red, green, blue, yellow}
	for i, c := range colours {
		img.SetNRGBA(i%2, i/2, c)
	}
	sheet := newGame(t, images{"a.png": img}).packed("extrude=2")
	for i, c := range colours {
		wantFilled(t, sheet, image.Rect(0, 0, 3, 3).Add(image.Pt(i%2*3, i/2*3)), c)
	}
}

func TestPaddingOfOneLeavesFullRings(t *testing.T) {
	colours := map[string]color.NRGBA{"a.png": red, "b.png": green, "c.png": blue}
	g := newGame(t, nil)
	for name, c := range colours {
		g.draw(name, solid(5, 7, c))
	}
	sheet := g.packed("padding=1 extrude=1")
	for name, c := range colours {
		wantFilled(t, sheet, sheet.Frame(name).Footprint().Inset(-1), c)
	}
}

func TestSizeIsJudgedAfterTrimming(t *testing.T) {
	img := patch(blank(3000, 3000), 700, 2000, 112, 32, red)
	result, err := pack.Build(context.Background(), nil, &pack.Project{Data: "a.plist", MaxWidth: 2048, MaxHeight: 2048, Sprites: []pack.Sprite{{Name: "a", Image: img}}})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "the sheet", result.Sheets[0].Pages[0].Size, image.Pt(112, 32))
}

func TestSpritesTurnToFit(t *testing.T) {
	g := newGame(t, nil)
	for i := range 4 {
		g.draw(fmt.Sprint(i, ".png"), noise(260, 80, 0, uint64(i)))
	}
	sheet := g.packed("width=256 height=1024")
	wantEqual(t, "the sheet", sheet.Pages[0].Size, image.Pt(256, 1024))
	for i := range 4 {
		wantSprite(t, sheet, fmt.Sprint(i, ".png"), noise(260, 80, 0, uint64(i)))
	}
}

func TestRotationNeverEnlarges(t *testing.T) {
	for seed := range 4 {
		g := newGame(t, nil)
		for i := range 12 {
			g.draw(fmt.Sprint(i, ".png"), noise(3+(i*7+seed*5)%23, 3+(i*i+seed)%17, 0, uint64(i)))
		}
		upright, free := g.packed("disable-rotation").Pages[0].Size, g.packed("repack enable-rotation").Pages[0].Size
		if free.X*free.Y > upright.X*upright.Y {
			t.Errorf("%v with rotation, %v without", free, upright)
		}
	}
}

func TestEachSheetOfAMultipackHasItsOwnSizeAndFrames(t *testing.T) {
	g := newGame(t, nil)
	for i := range 5 {
		g.draw(fmt.Sprint(i, ".png"), noise(64, 64, 0, uint64(i)))
	}
	g.pack("data=out{n}.plist multipack max-size=128 padding=0")
	for n, want := range []struct{ side, frames int }{{128, 4}, {64, 1}} {
		sheet := g.load(fmt.Sprint("out", n, ".plist"))
		wantEqual(t, "the size", sheet.Pages[0].Size, image.Pt(want.side, want.side))
		wantEqual(t, "the frame count", len(sheet.Frames), want.frames)
		for _, f := range sheet.Frames {
			wantSprite(t, sheet, f.Name, noise(64, 64, 0, uint64(f.Name[0]-'0')))
		}
	}
}

func TestEqualPatchesShareARectangleButNotAnOffset(t *testing.T) {
	sheet := newGame(t, images{"a.png": patch(blank(20, 20), 1, 2, 4, 5, red), "b.png": patch(blank(20, 20), 10, 12, 4, 5, red)}).packed("")
	a, b := sheet.Frame("a.png"), sheet.Frame("b.png")
	wantEqual(t, "b's rectangle", b.Footprint(), a.Footprint())
	wantEqual(t, "the offsets", a.Offset().String()+b.Offset().String(), "{-7,5.5}{2,-4.5}")
}

func TestClearImageKeepsItsNameAndSize(t *testing.T) {
	wantSprite(t, newGame(t, images{"a.png": blank(30, 17)}).packed(""), "a.png", blank(30, 17))
}

func TestOffsetKeepsItsHalves(t *testing.T) {
	g := newGame(t, images{"a.png": patch(blank(800, 800), 320, 55, 193, 399, red)})
	if g.pack(""); !strings.Contains(g.read("out.plist"), "<string>{16.5,145.5}</string>") {
		t.Errorf("no offset of {16.5,145.5} in\n%s", g.read("out.plist"))
	}
}
