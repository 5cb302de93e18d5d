package worldfile

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

func TestSpritesAreFoundInSearchPaths(t *testing.T) {
	fsys := files("maps/land.xml", landXML(Land{Type: 1, Sprite: "rock.png"}), "art/hd/rock.png", square(10, 255))
	level := must(Load(fsys, "maps", &Options{SearchPaths: []string{"none", "art/hd"}}))
	if got := gridOf(level, image.Rectangle{}); got != "grid 0 0 1 1\n1\n" || !slices.Contains(level.Files(), "art/hd/rock.png") {
		t.Errorf("got %q from %v", got, level.Files())
	}
	var list render.List
	if level.Draw(&list, render.Camera{}); len(level.Problems()) > 0 || list.Bounds() != geom.R(0, -10, 10, 10) {
		t.Errorf("drew %v: %v", list.Bounds(), level.Problems())
	}
}

func TestAnETC1LandBakesByItsAlphaTwin(t *testing.T) {
	// One block of 4 x 4 pixels, all nearly black or all white.
	block := func(shade string) string {
		return "PKM 10\x00\x00" + strings.Repeat("\x00\x04", 4) + strings.Repeat(shade, 3) + "\x00\x00\x00\x00\x00"
	}
	fsys := files("land.xml", landXML(Land{Type: 1, Sprite: "a.pkm"}), "a.pkm", block("\xff"), "a.pkm@alpha", block("\x00"))
	level := must(Load(fsys, ".", &Options{Cell: 4, Alpha: new(uint8(20))}))
	before := gridOf(level, image.Rectangle{})
	fsys["a.pkm@alpha"].Data = []byte(block("\xff"))
	must(level.Reload(t.Context()))
	if after := gridOf(level, image.Rectangle{}); before != "grid 0 0 1 1\n.\n" || after != "grid 0 0 1 1\n1\n" {
		t.Errorf("got %q with a clear twin and %q with an opaque one", before, after)
	}
}
