package studio

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/pack"
)

func numberedSheet(t *testing.T) folder {
	t.Helper()
	return newFolder(t).packed("sheets/s.plist",
		pack.Sprite{Name: "run_2.png", Image: greenBlotch}, pack.Sprite{Name: "run_10.png", Image: blueBlotch}, pack.Sprite{Name: "run_1.png", Image: redBlotch})
}

func TestTimelinePlaysAndEachEditChangesOneLine(t *testing.T) {
	const name = "animations/hero.plist"
	p := openStudio(sampleArt(t), name)
	p.fill("@Search animations", "chop_side"+kb.Enter)
	p.says(".readout", "chop_side")
	p.wait("parseFloat(%s.textContent) > 0", element(".clip-clock"))
	p.click("@Frame 2")
	p.see("@Play")
	p.says(".readout", "chop_side_02.png")
	p.press("..")
	p.says(".readout", `{"event":"hit"}`)
	p.shootAll("animation")

	saves := func(want string) {
		t.Helper()
		before := p.read(name)
		p.save()
		if got := changedLines(before, p.read(name)); !slices.Equal(got, []string{want}) {
			t.Errorf("changed lines: %q, want %s", got, want)
		}
	}
	p.fill("@Delay of frame 1", "2.5"+kb.Enter)
	p.says("@Frame 1", "150 ms")
	saves("<real>2.5</real>")
	p.fill("@Frames a second", "20"+kb.Enter)
	p.says("@Frame 1", "125 ms")
	saves("<real>0.05</real>")
	p.click("@For ever")
	saves("<integer>-1</integer>")

	unit := eval[float64](p, "%s.offsetWidth", element(".timeline-key:nth-child(4)"))
	p.drag(".timeline-key:nth-child(4) .timeline-grip", unit, 0)
	p.says("@Frame 3", "100 ms")
	p.ctrl("z")
	p.says("@Frame 3", "50 ms")
	p.gone(".unsaved-mark")
}

func TestNumberedFramesPlayAndSaveAsAnAnimation(t *testing.T) {
	f := numberedSheet(t)
	p := openStudio(f, "sheets/s.plist")
	p.click("@Animations")
	p.click("@Frame 3")
	p.shows(0, 0, blueBlotch.NRGBAAt(15, 35))
	x, y := p.at(".timeline-ruler", 0.3, 0.5)
	p.dragFrom(x, y, 20-0.3*eval[float64](p, "%s.offsetWidth", element(".timeline-ruler")), 0)
	p.shows(0, 0, redBlotch.NRGBAAt(32, 24))
	p.fill("@Delay of frame 2", "3"+kb.Enter)
	p.fill("@Delay in milliseconds", "50"+kb.Enter)
	p.says(".clip-clock", "0.25 s")
	p.shootAll("numbered")
	p.gone(".unsaved-mark")

	p.click("@Save as an animation")
	p.fill("@Name in the folder", "anim/run.plist"+kb.Enter)
	p.wait("location.hash === '#/anim/run.plist'")
	file, err := anim.Load(os.DirFS(f.dir), "anim/run.plist", nil)
	must(t, err)
	clip := file.Clip("run")
	if clip == nil || len(file.Warnings) > 0 || clip.Loops != anim.Forever || clip.At(0.19).Name != "run_2.png" || clip.At(0.21).Name != "run_10.png" {
		t.Errorf("saved as:\n%s", f.read("anim/run.plist"))
	}
}

func TestFormatOneOffersOneDelayAndNamesAMissingFrame(t *testing.T) {
	const before = "<plist><dict><key>animations</key><dict><key>&lt;img src=x onerror=console.error(1)></key><dict>\r\n" +
		"<key>delay</key><string>0.2</string>\r\n<key>frames</key><array><string>run_1.png</string><string>run_3.png</string></array>\r\n</dict></dict></dict></plist>"
	f := numberedSheet(t)
	f.write("a.plist", before)
	p := openStudio(f, "a.plist")
	p.says(`.diagnostic[data-code="missing-frame"] pre`, "run_3.png")
	p.says("@Frame 2", "missing")
	p.says(".roster", markup)
	p.gone(".timeline-units")
	p.gone("@For ever")
	p.shoot("animation-missing")
	p.fill("@Delay in milliseconds", "125"+kb.Enter)
	p.save()
	if got := f.read("a.plist"); got != strings.Replace(before, "0.2", "0.125", 1) {
		t.Errorf("saved as %q", got)
	}
	p.refused("bad-value", "clip.set", "a.plist", fields{"clip": markup, "what": "units", "value": 2})
	p.refused("bad-value", "clip.set", "a.plist", fields{"clip": markup, "what": "unit", "value": -1})
}
