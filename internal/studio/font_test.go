package studio

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestFontShowsTextAsItIsTyped(t *testing.T) {
	page := blotch(40, 20, image.Rect(0, 0, 20, 20), color.NRGBA{220, 40, 40, 255})
	copy(page.Pix[4*(10*40+25):], strings.Repeat("\x00\xff\x00\xff", 10))
	p := openStudio(newFolder(t, "f.png", string(pngOf(t, page)), "f.fnt", `info face="`+markup+`" size=20
common lineHeight=24 base=20 scaleW=40 scaleH=20 pages=1
page id=0 file="f.png"
char id=65 x=0 y=0 width=20 height=20 xoffset=0 yoffset=0 xadvance=22 page=0
char id=20013 x=20 y=0 width=20 height=20 xoffset=0 yoffset=0 xadvance=22 page=0
`), "f.fnt")
	red, green := page.NRGBAAt(10, 10), page.NRGBAAt(30, 10)
	p.says(`[data-fact="Face"]`, markup)
	p.shows(10, 10, red)

	p.fill("@Text", "中")
	p.shows(10, 10.5, green)
	p.press("Az")
	p.shows(32, 10, red)
	p.says(".font-missing kbd", "z")
	p.fill("@Wrap at", "30"+kb.Enter)
	p.says(`[data-fact="Measures"]`, "30 × 48, 2 lines")
	p.shows(10, 34, red)

	p.fill("@Search glyphs", "U+4E")
	p.says(".roster-count", "1 of 2 glyphs")
	p.click(".roster .list-row")
	p.wait("%s.value === '中Az中'", element("@Text"))
	p.refused("bad-request", "font.draw", "f.fnt", fields{"text": strings.Repeat("A", maxSampleBytes+1)})
}

func TestFontWithABrokenTextureOpensToTheCause(t *testing.T) {
	f := sampleArt(t)
	p := openStudio(f, "fonts/ui.fnt")
	p.says(`[data-fact="Measures"]`, "2 lines")
	p.shootAll("font")
	f.write("fonts/ui.png", f.read("fonts/ui.png")[:200])
	p.says(".diagnostic.error", "fonts/ui.png")
}
