package studio

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

func TestFindEditUndoAndSaveByKeyboard(t *testing.T) {
	p := openStudio(sampleFolder(t), "")
	before := p.read("config/locale.ini")
	p.see(".card")
	p.shootAll("start")

	p.ctrl("p")
	p.wait("document.activeElement.type === 'search'")
	p.press("locale con")
	p.gone(`[data-file="sheets/hero.plist"]`)
	p.press(kb.Enter)
	p.wait("location.href.endsWith('/#/config/locale.ini') && !location.search")

	p.click("@Source")
	p.click(".source-line")
	p.press(kb.Enter)
	p.fill("@Line", "; first"+kb.Enter)
	p.see(".tab .unsaved-mark")
	p.see(".tree .unsaved-mark")
	p.ctrl("z")
	p.gone(".unsaved-mark")
	p.ctrl("y")
	p.save()
	if got := changedLines(before, p.read("config/locale.ini")); strings.Join(got, "|") != "; first" {
		t.Errorf("changed lines: %q", got)
	}
}
