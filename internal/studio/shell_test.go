package studio

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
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

func TestNamesStayText(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows does not allow such names")
	}
	const markup = `<img src=x onerror=alert(1)>`
	name := markup + " #1?&%.pex"
	p := openStudio(newFolder(t, name, `<particleEmitterConfig><texture name="&lt;img src=x onerror=alert(1)&gt;"/><maxParticles value="5"/></particleEmitterConfig>`), "")
	p.click(".tree-file")
	p.click("@Pause")
	p.ctrl("j")
	p.fill("@Speed", "9"+kb.Enter)
	p.save()
	for _, place := range []string{".tree-name", ".tab", ".status-file", ".toast", ".diagnostic", ".finding"} {
		p.says(place, markup)
	}
	if made := eval[int](p, "document.querySelectorAll('[onerror]').length"); made > 0 || p.effect(name).Speed.Value != 9 {
		t.Errorf("%d elements were made from names; the file is %s", made, p.read(name))
	}
}

func TestABrokenFileOpensToItsLineAndCanBeMended(t *testing.T) {
	f := campfireFolder(t)
	good := f.read(campfire)
	f.write(campfire, strings.Replace(good, "<key>speed</key>", "<key>speed</kye>", 1))
	p := openStudio(f, "")
	p.click("@Problems")
	p.says(".finding", campfire)
	p.see(`[data-file="` + campfire + `"] .icon-error`)
	p.click(".finding")
	p.says(".source-line.marked", "</kye>")
	p.says(".diagnostic pre", "</kye>")
	p.shootAll("broken")

	p.click(".source-line.marked")
	p.press(kb.Enter)
	p.fill("@Line", "<key>speed</key>"+kb.Enter)
	p.gone(".diagnostic")
	p.gone(".finding .icon-error")
	p.see("@Effect")

	eval[any](p, "location.hash = '#/no/such.plist'")
	p.see(`[data-code="missing-file"]`)
}

func TestAChangeOnDiskReloadsOrOffersAChoice(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	setOnDisk := func(speed float64) {
		def := p.effect(campfire)
		def.Speed.Value = speed
		data, _, err := def.Encode(def.Format())
		must(t, err)
		p.write(campfire, string(data))
	}
	setOnDisk(111)
	p.says("@Speed", "111")
	p.write("effects/new.plist", p.read(campfire))
	p.see(`[data-file="effects/new.plist"]`)

	conflict := func(mine string, theirs float64) {
		p.fill("@Speed", mine+kb.Enter)
		p.see(".tab .unsaved-mark")
		setOnDisk(theirs)
		p.ctrl("s")
		p.says("dialog", "changed on disk")
	}
	conflict("5", 222)
	p.shoot("conflict")
	p.click("@Take the disk's")
	p.says("@Speed", "222")
	conflict("6", 333)
	if got := p.effect(campfire).Speed.Value; got != 333 {
		t.Errorf("before the choice the speed on disk is %v", got)
	}
	p.click("@Overwrite with mine")
	p.gone(".tab .unsaved-mark")
	if got := p.effect(campfire).Speed.Value; got != 6 {
		t.Errorf("after it the speed on disk is %v", got)
	}
}

func TestASaveThatCannotWriteKeepsTheEdit(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	before := p.read(campfire)
	must(t, os.Chmod(p.path(campfire), 0o444))
	p.fill("@Speed", "444"+kb.Enter)
	p.ctrl("s")
	p.says("dialog", "read-only")
	p.shoot("unwritten")
	p.click("@Download mine")
	mine := string(p.downloaded("campfire.plist"))
	if mine == before || p.read(campfire) != before {
		t.Error("the download must hold the edit, and the disk must not")
	}
	p.ctrl("s")
	p.see("@Try again")
	must(t, os.Chmod(p.path(campfire), 0o666))
	p.click("@Try again")
	p.gone(".tab .unsaved-mark")
	p.holds(campfire, mine)
}

func TestUnsavedWorkOutlivesTheServer(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	warns := `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`
	p.wait("!(%s)", warns)
	p.fill("@Speed", "444"+kb.Enter)
	p.see(".status-unsaved")
	p.wait("%s", warns)
	p.stop()
	p.says(".offline", "has stopped")
	p.shoot("offline")
	p.click("@Download " + campfire)
	if kept := p.downloaded("campfire.plist"); len(changedLines(p.read(campfire), string(kept))) != 1 {
		t.Errorf("the download is %.500s", kept)
	}

	// The next run's address is opened in a new tab, whose token this one shares.
	next := newTab(listenAt(p.folder, nil, p.addr.String()))
	next.visit("")
	next.see(".status-unsaved")
	p.gone(".offline")
	p.says("@Speed", "444")
	p.save()
	if got := p.effect(campfire).Speed.Value; got != 444 {
		t.Errorf("the speed on disk is %v", got)
	}
}

func TestTheTreeMakesOnlyTheRowsInView(t *testing.T) {
	f := newFolder(t)
	for i := range 3000 {
		f.write(fmt.Sprintf("level%d/part%04d.ini", i%10, i), "[Part]\nSize = 1\n")
	}
	p := openStudio(f, "")
	p.says(".tree-heading", "3000")
	p.click(".tree-file")
	p.press(kb.End)
	p.see(`[data-file="level9/part2999.ini"]`)
	if rows := eval[int](p, "document.querySelectorAll('.tree .list-row').length"); rows > 50 {
		t.Errorf("the tree has made %d rows", rows)
	}
	p.fill("@Find a file", "part1234"+kb.Enter)
	p.says(".tab.current", "part1234.ini")
}

func TestAnOldTabLeavesAnotherGameAlone(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	p.stop()
	other := newTab(listenAt(campfireFolder(t), nil, p.addr.String()))
	other.visit("") // which gives the old tab its token too
	other.call("effect.set", campfire, fields{"values": fields{"speed": 444}})
	p.says(".offline", "has stopped")
	p.ctrl("s")
	p.says(".toast", "has stopped")
	if other.read(campfire) != p.read(campfire) {
		t.Error("Ctrl-S in one game's tab saved a file of another")
	}
}

func TestTheCurrentTabStaysInSight(t *testing.T) {
	f := newFolder(t)
	p := openStudio(f, "")
	for i := range 6 {
		name := fmt.Sprintf("a file with quite a long name %d.plist", i)
		f.write(name, "<plist><dict/></plist>")
		eval[any](p, "location.hash = %s", quote("#/"+name))
		p.says(".tab.current", name)
	}
	p.do(chromedp.EmulateViewport(1000, 720))
	p.wait("%[1]s.scrollLeft > 0 && %[2]s.getBoundingClientRect().right <= %[1]s.getBoundingClientRect().right + 1", element(".tabs"), element(".tab.current"))
}
