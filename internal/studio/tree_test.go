package studio

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/plist"
)

const settingsPlist = `<?xml version="1.0" encoding="UTF-8"?>
<plist version="1.0">
<dict>
  <!-- tuned by ear -->
  <key>volume</key>
  <real>0.50</real>
  <key>lives</key>
  <string>3</string>
  <key>levels</key>
  <array>
    <string>beach</string>
    <string>cave</string>
  </array>
  <key>old</key>
  <true/>
  <key>story</key>
  <string>One
Two</string>
</dict>
</plist>
`

func valueRow(path string) string { return `.plist-row[data-path="` + path + `"]` }

// onValue waits for a value's row to be the selected one, and ready for commands.
func (p *tab) onValue(path string) {
	p.t.Helper()
	p.see(`.plist:not([aria-busy="true"]) [aria-selected="true"] ` + valueRow(path))
}

func (p *tab) clickValue(path string) {
	p.t.Helper()
	p.click(valueRow(path) + " .plist-key")
	p.onValue(path)
}

// typeInCell waits for a cell to be opened for editing, and types over its text.
func (p *tab) typeInCell(label, text string) {
	p.t.Helper()
	p.wait("document.activeElement.matches(%s)", quote("input"+selector("@"+label)))
	p.press(text + kb.Enter)
}

func TestTreeAddsRenamesRetypesAndDeletes(t *testing.T) {
	p := openStudio(newFolder(t, "s.plist", settingsPlist), "s.plist")
	p.clickValue("lives")
	p.pick("@Type", "Integer")
	p.see(valueRow("lives") + " .integer")
	p.onValue("lives")
	p.press(kb.Enter)
	p.typeInCell("Value", "many")
	p.says(".toast", "many")
	p.press(kb.F2)
	p.typeInCell("Key", "volume")
	p.says(".toast", "volume")
	p.press(kb.F2)
	p.typeInCell("Key", "hearts")
	p.onValue("hearts")

	p.click("@Add a value")
	p.typeInCell("Key", markup)
	p.onValue(markup)
	p.press(kb.Enter)
	p.typeInCell("Value", "a & "+markup)
	p.says(".plist-value", "a & "+markup)

	p.press(kb.ArrowDown)
	p.onValue("levels")
	p.press(kb.ArrowRight)
	p.clickValue("levels:0")
	p.press("+")
	p.typeInCell("Value", "woods")
	p.says(valueRow("levels:1"), "woods")
	p.clickValue("old")
	p.press(kb.Delete)
	p.onValue("story")
	p.press(kb.Enter)
	p.click("@Long value")
	p.press("!")
	p.click("@Apply")
	p.says(valueRow("story"), "One↵Two!")

	p.clickValue("levels")
	p.pick("@Type", "Boolean")
	p.click("@Cancel")
	p.save()
	escaped := "&lt;img src=x onerror=console.error(1)&gt;"
	want := strings.NewReplacer(
		"<key>lives</key>\n  <string>3</string>", "<key>hearts</key>\n  <integer>3</integer>\n  <key>"+escaped+"</key>\n  <string>a &amp; "+escaped+"</string>",
		"beach</string>", "beach</string>\n    <string>woods</string>", "  <key>old</key>\n  <true/>\n", "", "Two", "Two!",
	).Replace(settingsPlist)
	if got := p.read("s.plist"); got != want {
		t.Errorf("saved as:\n%s\nwant:\n%s", got, want)
	}
}

func TestTreeOfFiftyThousandKeys(t *testing.T) {
	var text strings.Builder
	text.WriteString("<plist><dict>\n")
	for i := range 50_000 {
		fmt.Fprintf(&text, "<key>key%05d</key><integer>%d</integer>\n", i, i)
	}
	text.WriteString("</dict></plist>\n")
	p := openStudio(newFolder(t, "big.plist", text.String()), "big.plist")
	p.clickValue("key00001")
	p.press(kb.End)
	p.onValue("key49999")
	eval[any](p, "%s.scrollTop /= 2", element("@Values"))
	p.see(valueRow("key24995"))
	if rows := eval[int](p, "document.querySelectorAll('.plist-row').length"); rows > 100 {
		t.Errorf("the page has %d rows", rows)
	}

	p.fill("@Search keys and values", "Y31337")
	p.says(".plist-matches", "1 found")
	p.gone(valueRow("key31330"))
	p.press(kb.Enter)
	p.onValue("key31337")
	p.fill("@Search keys and values", kb.Backspace)
	p.see(valueRow("key31338"))
	p.onValue("key31337")
	x, y := p.at(valueRow("key31337")+" .plist-value", 0.5, 0.5)
	p.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
	p.typeInCell("Value", "7")
	p.save()
	if got := changedLines(text.String(), p.read("big.plist")); !slices.Equal(got, []string{"<key>key31337</key><integer>7</integer>"}) {
		t.Errorf("changed lines: %.200q", got)
	}
}

func TestTreeOpensAtALineAndABrokenFileAtItsFault(t *testing.T) {
	f := sampleArt(t)
	p := openStudio(f, "animations/hero.plist?view=tree&line=41")
	p.onValue("animations:chop_down:frames:3:notification:event")
	p.shootAll("tree")
	f.write("animations/hero.plist", strings.Replace(f.read("animations/hero.plist"), "</real>", "</rael>", 1))
	p.says(".source-line.marked", "</rael>")
}

func TestTreeSearchKeepsTheWayToEachMatch(t *testing.T) {
	c := newClient(newFolder(t, "s.plist", `{ a = { hit = { x = 1; }; miss = 2; }; b = (no, "a HIT"); c = { d = 3; }; }`), nil)
	toggled := func(open bool, path ...string) []fields { return []fields{{"path": path, "open": open}} }
	for want, shape := range map[string]fields{
		" a b c":                 {},
		" a a:hit b b:1":         {"query": "hit"},
		" a b b:1":               {"query": "hit", "toggled": toggled(false, "a")},
		" a a:hit a:hit:x b b:1": {"query": "hit", "all": true},
		" a a:hit b b:0 b:1":     {"query": "hit", "toggled": toggled(true, "b")},
		" a b b:0 b:1 c c:d":     {"all": true, "toggled": toggled(false, "a")},
		"":                       {"query": "nothing"},
	} {
		shape["count"] = 100
		var paths []string
		for _, row := range decode[struct{ Rows []treeRow }](t, c.call("tree.rows", "s.plist", shape)).Rows {
			paths = append(paths, row.Path.String())
		}
		if got := strings.Join(paths, " "); got != want {
			t.Errorf("%v gives %q, want %q", shape, got, want)
		}
	}
}

func TestRetypingKeepsWhatTheNewTypeCanHold(t *testing.T) {
	for _, test := range []struct {
		from any
		kind string
		want any
	}{
		{"12.9 px", "integer", 12}, {2.5, "string", "2.5"}, {3, "real", 3.0}, {"", "bool", false}, {7, "bool", true}, {true, "integer", 1},
		{"hi!", "data", []byte("hi!")}, {4, "uid", plist.UID(4)}, {"x", "dict", plist.Dict{}}, {[]int{5}, "string", ""},
		{[]int{5}, "dict", plist.Dict{{Key: "0", Value: 5}}}, {plist.Dict{{Key: "k", Value: 5}}, "array", []int{5}},
	} {
		encoded := func(value any) string {
			data, err := plist.Marshal([]any{value}, plist.BinaryFormat)
			must(t, err)
			return string(data)
		}
		c := newClient(newFolder(t, "s.plist", encoded(test.from)), nil)
		c.call("tree.retype", "s.plist", treeEdit{plist.Path{"0"}, test.kind})
		c.call("save", "s.plist", nil)
		if got := c.read("s.plist"); got != encoded(test.want) {
			t.Errorf("%v as %s is %q, want %v", test.from, test.kind, got, test.want)
		}
	}
}

func TestTreeKeepsAFilesEncodingAndOffersItsOwnTypes(t *testing.T) {
	utf16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	c := newClient(newFolder(t, "ui.strings", utf16("/* menu */\r\n\"play\" = \"Play\";\r\n")), nil)
	if kinds := decode[struct{ Kinds []string }](t, c.call("tree.rows", "ui.strings", nil)).Kinds; slices.Contains(kinds, "integer") {
		t.Errorf("the types are %v", kinds)
	}
	c.call("tree.add", "ui.strings", fields{"path": []string{"play"}, "copy": true})
	c.refused("bad-request", "tree.delete", "ui.strings", fields{"path": []string{}})
	c.call("save", "ui.strings", nil)
	if got := c.read("ui.strings"); got != utf16("/* menu */\r\n\"play\" = \"Play\";\r\n\"play copy\" = \"Play\";\r\n") {
		t.Errorf("saved as %q", got)
	}
}
