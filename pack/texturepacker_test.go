package pack_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/pack"
)

// runProject packs art/ by a .tps with the given keys, which must all be known.
func (g *game) runProject(version, exporter, keys string) *pack.Result {
	g.t.Helper()
	if version != "" {
		keys += "<key>texturePackerVersion</key><string>" + version + "</string>"
	}
	g.write("p.tps", `<data version="1.0"><struct type="Settings"><key>dataFormat</key><string>`+exporter+`</string>`+keys+
		`<key>fileList</key><array><filename>art</filename></array></struct></data>`)
	p, err := pack.LoadProject(g.fsys, "p.tps", nil)
	g.must(err)
	wantEqual(g.t, "the warnings", fmt.Sprint(p.Warnings.Err(), len(p.Warnings)), "<nil> 0")
	return g.save(pack.Build(context.Background(), g.fsys, p))
}

func dataFiles(kindsAndNames ...string) string {
	text := "<key>dataFileNames</key><map>"
	for i := 0; i < len(kindsAndNames); i += 2 {
		text += fmt.Sprintf("<key>%s</key><struct><key>name</key><filename>%s</filename></struct>", kindsAndNames[i], kindsAndNames[i+1])
	}
	return text + "</map>"
}

func fileNames(result *pack.Result) string {
	var names []string
	for _, f := range result.Files {
		names = append(names, f.Name)
	}
	return strings.Join(names, " ")
}

func TestProjectsOfEveryAge(t *testing.T) {
	const (
		halfSize = `<key>autoSDSettings</key><array><struct><key>scale</key><double>0.5</double><key>extension</key><string>-sd.</string></struct></array>`
		oldest   = `<key>fileFormatVersion</key><int>1</int><key>quiet</key><false/><key>dataFileName</key><filename>a.plist</filename>`
		centred  = `<key>globalSpriteSettings</key><struct><key>pivotPoint</key><enum>Center</enum></struct>`
	)
	for _, test := range []struct {
		version, exporter, keys, files string
		format                         atlas.Format
	}{
		{"", "cocos2d", oldest + halfSize + `<key>mainExtension</key><string></string>`, "a.png a.plist a-sd.png a-sd.plist", atlas.Cocos2},
		{"", "cocos2d", oldest + `<key>mainExtension</key><string>-hd.</string><key>textureFormat</key><enum>pvrccz</enum>`, "a.pvr.ccz a.plist", atlas.Cocos2},
		{"3.3.2", "cocos2d", dataFiles("data", "a.plist") + centred, "a.png a.plist", atlas.Cocos2},
		{"4.6.1", "cocos2d", dataFiles("data", "a.plist", "header", "", "source", ""), "a.png a.plist", atlas.Cocos3},
		{"5.4.0", "phaser-json-array", dataFiles("data", "a.json"), "a.png a.json", atlas.JSONArray},
		{"7.2.0", "phaser", dataFiles("json", "a.json"), "a.png a.json", atlas.PhaserMulti},
		{"7.2.0", "spine", dataFiles("data", "a.atlas"), "a.png a.atlas", atlas.GDXLegacy},
	} {
		g := newGame(t, assorted(3))
		result := g.runProject(test.version, test.exporter, test.keys)
		wantEqual(t, "the files of "+test.keys, fileNames(result), test.files)
		wantEqual(t, "the format of "+test.keys, g.load(result.Sheets[0].Name).Format, test.format)
	}
}

func TestAnAtlasKeepsItsFilterAndScale(t *testing.T) {
	g := newGame(t, assorted(3))
	g.runProject("5.0.0", "libgdx", dataFiles("data", "a.atlas")+
		`<key>libGdx</key><struct><key>filtering</key><struct><key>x</key><enum>Nearest</enum><key>y</key><enum>Nearest</enum></struct></struct>`)
	g.write("a.atlas", strings.Replace(g.read("a.atlas"), "repeat: none", "repeat: xy\nscale:0.5", 1))
	sheet := g.packed("data=a.atlas repack")
	wantEqual(t, "the page", fmt.Sprint(sheet.Pages[0].Filter, " ", sheet.Pages[0].Repeat, " ", sheet.Scale), "Nearest,Nearest xy 0.5")
}

func TestWhatExportersDoUnasked(t *testing.T) {
	dot := solid(2, 2, red)
	g := newGame(t, images{"run_10.png": dot, "run_9.png": dot, "fx/1.png": dot, "fx/2.png": dot, "icon1.png": dot})
	wantEqual(t, "the animations", fmt.Sprint(g.packed("data=a.json format=pixijs4").Animations),
		fmt.Sprint([]atlas.Animation{{Name: "fx", Frames: []string{"fx/1.png", "fx/2.png"}}, {Name: "run", Frames: []string{"run_9.png", "run_10.png"}}}))
	wantEqual(t, "the Sparrow names", frameNames(g.packed("data=b.xml format=sparrow")), "fx/1 fx/2 icon1 run_10 run_9")
}

func TestOldVariantsHaveNoFilter(t *testing.T) {
	for value, want := range map[string]pack.Variant{
		"0.5:.":                     {Scale: 0.5},
		"0.5:@2x.:allowfraction":    {Scale: 0.5, Name: "@2x", AllowFraction: true},
		"0.5:@2x.:allowfraction:64": {Scale: 0.5, Name: "@2x", AllowFraction: true, MaxWidth: 64, MaxHeight: 64},
		"0.5:-sd::64:32":            {Scale: 0.5, Name: "-sd", MaxWidth: 64, MaxHeight: 32},
	} {
		wantEqual(t, value, newGame(t, nil).project("autosd-variant=" + value).Variants[0], want)
	}
}

func TestWildcardsThatTheShellLeft(t *testing.T) {
	g := newGame(t, images{"[ui]/a.png": solid(2, 2, red), "[ui]/b.png": solid(2, 2, blue), "[ui]/._a.png": blank(1, 1), "c.png": blank(1, 1)})
	p := g.project("")
	p.Inputs = []string{"art/[ui]/*.png"}
	wantEqual(t, "the frames", frameNames(g.save(pack.Build(context.Background(), g.fsys, p)).Sheets[0]), "a.png b.png")
}

// A game that loads a multi-atlas can load nothing else in its place.
func TestAMultiAtlasStaysOne(t *testing.T) {
	all := images{"a.png": solid(20, 20, red), "b.png": solid(20, 20, green), "c.png": solid(4, 4, blue)}
	g := newGame(t, all)
	const flags = "data=ui.json sheet=ui-{n}.png format=phaser multipack max-size=32"
	wantEqual(t, "the files", fileNames(g.pack(flags)), "ui-0.png ui-1.png ui.json")
	wantEqual(t, "up to date", g.pack(flags).UpToDate, true)
	g.write("ui.json", strings.Replace(g.read("ui.json"), `"filename": "b.png",`, `"filename": "b.png", "hp": 3,`, 1))

	all["b.png"] = solid(19, 21, yellow)
	g.save(pack.Replace(g.fsys, "ui.json", "b.png", all["b.png"], nil))
	g.draw("b.png", all["b.png"])
	all["d.png"] = solid(3, 3, red)
	g.draw("d.png", all["d.png"])
	sheet := g.packed("data=ui.json")
	wantEqual(t, "the format", sheet.Format, atlas.PhaserMulti)
	wantEqual(t, "that the game's own key is kept", strings.Contains(g.read("ui.json"), `"hp": 3`), true)
	for name, img := range all {
		wantSprite(t, sheet, name, img)
	}
}
