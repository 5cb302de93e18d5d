package pack_test

import (
	"strings"
	"testing"

	"github.com/copra-kit/copra/pack"
)

// inherited returns a game with another tool's data file, on a full texture, and that sheet's sprites as its art.
func inherited(t *testing.T, name, text string) *game {
	g := newGame(t, nil)
	g.draw("s.png", noise(16, 8, 0, 1))
	g.fsys["s.png"] = g.fsys["art/s.png"]
	delete(g.fsys, "art/s.png")
	g.write(name, text)
	sheet := g.load(name)
	for _, f := range sheet.Frames {
		g.draw(f.Name+".png", sheet.Cut(&f))
	}
	return g
}

func TestSpineRegionsStayTurnedAsTheyAre(t *testing.T) {
	const text = "s.png\nsize:16,8\nfilter:Linear,Linear\narm\nbounds:0,0,8,6\nrotate:270\nleg\nbounds:8,0,8,6\nrotate:180\n"
	g := inherited(t, "s.atlas", text)
	before := g.load("s.atlas")
	wantUntouched(t, before, g.packed("data=s.atlas"))
	wantEqual(t, "the file", g.read("s.atlas"), text)

	changed := noise(8, 6, 0, 2)
	g.save(pack.Replace(g.fsys, "s.atlas", "arm", changed, nil))
	wantEqual(t, "the file", g.read("s.atlas"), text)
	wantSprite(t, g.load("s.atlas"), "arm", changed)
}

func TestGrowingAddsNoSizeToAFileThatHasNone(t *testing.T) {
	for name, text := range map[string]string{
		"s.pack": "\ns.png\nformat: RGBA8888\nfilter: Nearest,Nearest\nrepeat: none\n" +
			"a\n  rotate: false\n  xy: 0, 0\n  size: 16, 8\n  orig: 16, 8\n  offset: 0, 0\n  index: -1\n",
		"s.xml": "<TextureAtlas imagePath=\"s.png\">\n<SubTexture name=\"a\" x=\"0\" y=\"0\" width=\"16\" height=\"8\"/>\n</TextureAtlas>",
	} {
		g := inherited(t, name, text)
		g.save(pack.Replace(g.fsys, name, "new", solid(4, 4, red), nil))
		wantSprite(t, g.load(name), "new", solid(4, 4, red))
		if got := g.read(name); !strings.HasPrefix(got, strings.TrimSuffix(text, "</TextureAtlas>")) {
			t.Errorf("more than the new frame changed:\n%s", got)
		}
	}
}
