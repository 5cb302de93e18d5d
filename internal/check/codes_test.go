package check

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/testenv"
)

// twins is a game with one fault, and the changes that cure it.
type twins struct {
	name       string
	game, cure files
	want       string
}

// edit is twins that differ in one piece of one file.
func edit(name string, game files, file, text, faulty, sound, want string) twins {
	return twins{
		name, game.with(files{file: strings.Replace(text, "§", faulty, 1)}), files{file: strings.Replace(text, "§", sound, 1)}, file + ":" + want,
	}
}

var (
	picture = files{"res/a.png": pngOf(16, 1)}
	land    = "<ROOT>\n<land><landType>1</landType><positionX>0</positionX><positionY>0</positionY>\n<sprite>§</sprite></land></ROOT>"
)

var nameTwins = []twins{
	edit("C++", picture, "src/a.cpp", "// \"gone.png\"\nSprite::create(\"§\");", "b.png", "a.png", "2 warning missing-file"),
	edit("Lua sound", files{"res/s/hit.ogg": "x"}, "src/a.lua", "--[[ 'gone.png'\n]]\nplay('s/§')", "hit.mp3", "hit.ogg", "3 warning missing-file"),
	edit("JavaScript", picture, "src/a.js", "var q = /\"/;\nvar res = {a: \"res/§\"};", "b.png", "a.png", "2 warning missing-file"),
	edit("Go", picture, "src/a.go", "package a\nvar _ = load(`§`)", "b.png", "a.png", "2 warning missing-file"),
	edit("GBK", files{"res/癨.png": pngOf(4, 1)}, "src/a.cpp", "f(\"\xb0\\\"); // \xb0\\\ng(\"§.png\");", "\xb0\xa1", "\xb0\\", "2 warning missing-file"),
	edit("search path", files{"res/art/a.png": pngOf(4, 1)}, "src/a.cpp", "§\nSprite::create(\"a.png\");", "", `addSearchPath("art");`, "2 warning missing-file"),
	edit("frame as file", hero, "src/a.cpp", "Sprite::§(\"run_1.png\");", "create", "createWithSpriteFrameName", "1 warning missing-file"),
	edit("own JSON", picture, "res/level.json", "{\"a\": 1,\n\"icon\": \"§\"}", "b.png", "a.png", "2 warning missing-file"),
	edit("own XML", picture, "res/level.xml", "<level>\n<hero icon=\"§\"/></level>", "b.png", "a.png", "2 warning missing-file"),
	edit("own plist", picture, "res/level.plist", plistOf(entry("icon", "§")), "b.png", "a.png", "2 warning missing-file"),
	edit("Studio JSON", picture, "res/ui.json", "{\"widgetTree\": {\"name\": \"x.png\",\n\"path\": \"§\"}}", "b.png", "a.png", "2 error missing-file"),
	edit("csb", picture, "res/ui.csb", "§", csbOf("Default/Off.png", "b.png"), csbOf("Default/Off.png", "a.png"), "0 error missing-file"),
	edit("ccbi", picture.with(files{"res/sub.ccbi": ccbiOf()}), "res/ui.ccbi", "§", ccbiOf("CCSprite", "", "sub.ccb", "b.png"), ccbiOf("CCSprite", "", "sub.ccb", "a.png"), "0 error missing-file"),
	edit("sheet texture", picture, "res/s.plist", sheetOf("§", frameOf("f", 0, 0, 16)), "b.png", "a.png", "2 error missing-file"),
	edit("font page", picture, "res/f.fnt", "§", fontOf("b.png"), fontOf("a.png"), "3 error missing-file"),
	edit("tileset image", picture, "res/m.tmx", mapOf("§", "1"), "b.png", "a.png", "2 error missing-file"),
	edit("land image", picture, "res/land.xml", land, "b.png", "a.png", "3 error missing-file"),
	edit("Orx texture", picture, "res/game.ini", "[Hero]\nGraphic = @\nTexture = §", "b.png", "a.png", "3 error missing-file"),
	edit("frame in code", hero, "src/a.cpp", "\ncache->getSpriteFrameByName(\"§\");", "run_3.png", "run_2.png", "2 warning missing-frame"),
	edit("marked frame", hero, "src/a.lua", "display.newSprite('#§')", "run_3.png", "run_2.png", "1 warning missing-frame"),
	edit("animation", hero, "res/anim.plist", animationOf("run_1.png", "§"), "run_3.png", "run_2.png", "4 error missing-frame"),
	edit("case in code", picture, "src/a.cpp", "\nf(\"§\");", "A.png", "a.png", "2 error wrong-case"),
	edit("case of a folder", files{"res/ui/a.png": pngOf(4, 1)}, "src/a.js", "f('res/§/a.png')", "UI", "ui", "1 error wrong-case"),
	edit("case of a search path", files{"res/art/a.png": pngOf(4, 1)}, "src/a.cpp", `addSearchPath("§"); f("a.png");`, "Art", "art", "1 error wrong-case"),
	edit("case of a frame", hero, "res/anim.plist", animationOf("§"), "Run_1.png", "run_1.png", "3 error wrong-case"),
	edit("case of a pattern", hero, "src/a.cpp", `format("§_%d.png", i);`, "Run", "run", "1 error wrong-case"),
	edit("case of a texture", picture, "res/s.plist", sheetOf("§", frameOf("f", 0, 0, 16)), "A.png", "a.png", "2 error wrong-case"),
	edit("case of a page", picture, "res/f.fnt", "§", fontOf("A.png"), fontOf("a.png"), "3 error wrong-case"),
	edit("case of a tileset", picture, "res/m.tmx", mapOf("§", "1"), "A.PNG", "a.png", "2 error wrong-case"),
	edit("case of a land", picture, "res/land.xml", land, "A.png", "a.png", "3 error wrong-case"),
	edit("case of an effect's image", picture, "res/e.plist", effectOf("§", ""), "A.png", "a.png", "2 error wrong-case"),
	edit("case in JSON", files{"res/ui/a.png": pngOf(4, 1)}, "res/l.json", "{\"a\": \"ui/a.png\", \"b\": \"§\"}", `UI\/a.png`, `ui\/a.png`, "1 error wrong-case"),
	edit("case of an include", files{"res/part.ini": "[A]\n"}, "res/game.ini", "@dev.ini@\n@§@\n", "Part.ini", "part.ini", "2 error wrong-case"),
	edit("backslashes", files{"res/ui/a.png": pngOf(4, 1)}, "src/a.cpp", `f("ui§a.png");`, `\\`, "/", "1 warning backslash-path"),
	edit("pattern", hero, "src/a.lua", `f("hero.plist", "§_" .. self:n(1) .. ".png")`, "walk", "run", "1 note unmatched-pattern"),
	edit("texture elsewhere", files{"res/art/a.png": pngOf(16, 1)}, "res/s.plist", sheetOf("§", frameOf("f", 0, 0, 16)), "a.png", "art/a.png", "2 note texture-elsewhere"),
}

var fileTwins = []twins{
	edit("unreadable", nil, "res/a.json", "§", "locked", "{}", "0 error unreadable"),
	edit("broken plist", nil, "res/a.plist", plistOf("<key>a</key><string>b</§>"), "strong", "string", "2 error broken-file"),
	edit("lost comma", nil, "res/a.json", "\ufeff{\"a\": 1§\n\"b\": [2,], // a dialect\n}", "", ",", "2 warning broken-file"),
	edit("cut JSON", nil, "res/a.json", "{\n\"a\": [1§", "", "]}", "2 warning broken-file"),
	edit("broken XML", nil, "res/a.xml", "<a>\n<b>R&D</§></a>", "c", "b", "2 warning broken-file"),
	edit("cut PNG", nil, "res/a.png", "§", pngOf(16, 1)[:60], pngOf(16, 1), "0 error broken-file"),
	edit("encrypted image", nil, "res/a.png", "§", "\x01\x93secret", pngOf(4, 1), "0 note not-checked"),
	edit("outside", picture, "res/s.plist", sheetOf("a.png", frameOf("f", 0, 0, 8), "§"), frameOf("g", 9, 8, 8), frameOf("g", 8, 8, 8), "4 error outside-texture"),
	edit("overlap", picture, "res/s.plist", sheetOf("a.png", frameOf("f", 0, 0, 8), "§"), frameOf("g", 7, 0, 8), frameOf("g", 0, 0, 8), "4 warning overlapping-frames"),
	edit("format", picture, "res/s.plist", strings.Replace(sheetOf("a.png", frameOf("f", 0, 0, 8)), ">2<", ">§<", 1), "3", "2", "3 error format-mismatch"),
	edit("geometry", picture, "res/s.plist", sheetOf("a.png", strings.Replace(frameOf("f", 1, 1, 8), "{0,0}", "§", 1)), "{0;0}", "{0, 0}", "3 warning bad-frame"),
	edit("zero offset", picture, "res/s.plist", sheetOf("a.png", trimmedFrame("§")), "{0,0}", "{-2.5,6}", "3 warning zero-offset"),
	edit("clash", hero.with(files{"res/other.png": pngOf(17, 1)}), "res/other.plist", sheetOf("other.png", "§"), frameOf("run_2.png", 7, 0, 8), frameOf("run_2.png", 8, 0, 8), "3 warning frame-clash"),
	edit("instant animation", hero, "res/anim.plist", strings.Replace(animationOf("run_1.png"), "0.1", "§", 1), "0", "0.1", "2 warning bad-animation"),
	edit("two pages", picture, "res/f.fnt", "§", fontOf("a.png", "a.png"), fontOf("a.png"), "4 warning bad-font"),
	edit("TIFF", nil, "res/e.plist", "§", effectOf("t.png", tiffOf(1)), effectOf("t.png", pngOf(4, 1)), "3 warning embedded-tiff"),
	edit("hidden", picture, "res/e.plist", "§", effectOf("a.png", pngOf(16, 2)), effectOf("a.png", pngOf(16, 1)), "2 warning hidden-texture"),
	edit("one name", files{"res/d.plist": effectOf("t.png", pngOf(4, 1))}, "res/e.plist", "§", effectOf("t.png", pngOf(4, 2)), effectOf("t.png", pngOf(4, 1)+"\x00"), "2 warning embedded-clash"),
	edit("rate", picture, "res/e.plist", effectOf("a.png", "", entry("emissionRate", "§"), entry("particleLifespan", "2")), "50", "5", "4 warning ignored-emission-rate"),
	edit("frozen", picture, "res/e.plist", effectOf("a.png", "", entry("yCoordFlipped", "§")), "0", "1", "4 warning bad-effect"),
	edit("no texture", picture, "res/e.plist", effectOf("§", ""), "gone.png", "a.png", "2 note no-texture"),
	edit("iOS", nil, "res/a.plist", plistOf(entry("a", "R§D")), "&", "&amp;", "2 warning fails-on-ios"),
	edit("Android", nil, "res/a.plist", plistOf("<key>a</key><integer>§</integer>"), "0x10", "16", "2 warning fails-on-android"),
	edit("text plist", nil, "res/a.plist", "§", "{a = b;}", plistOf(entry("a", "b")), "0 warning fails-on-android"),
	edit("repeated key", nil, "res/a.plist", plistOf(entry("a", "1"), entry("§", "2")), "a", "b", "3 warning duplicate-key"),
	edit("group layer", picture, "res/m.tmx", mapOf("a.png", "1", `<§ name="g"/>`), "group", "objectgroup", "4 warning unsupported-map"),
	edit("unknown tile", picture, "res/m.tmx", mapOf("a.png", "§"), "9", "1", "3 warning bad-map"),
	edit("child", nil, "res/g.ini", "[Hat@Undeclared]\nMine = @Dangling\n[Hero]\nChildList = Hat # §", "Hatt", "Hat", "4 error undefined-section"),
	edit("FX", nil, "res/g.ini", "[Fade]\n[Hero]\nFXList = §", "Fadeout", "Fade", "3 error undefined-section"),
	edit("slot", nil, "res/g.ini", "[In]\n[Fade]\nSlotList = § 0.5", "Out", "In", "3 error undefined-section"),
	edit("section in code", files{"res/g.ini": "[Hero]\n"}, "src/a.c", `orxObject_CreateFromConfig("§");`, "Herro", "Hero", "1 warning undefined-section"),
	edit("key", nil, "res/g.ini", "[Fade]\nSlotList = In\n[In]\n§ = 1\nEndValue2 = 3\nHealth = 2", "StarValue", "StartValue", "4 warning misspelled-key"),
	edit("swallowed", nil, "res/g.ini", "[A]\nList = 1 # 2 §\nOther = 3\n", "#", "", "3 warning swallowed-line"),
	edit("no equals", nil, "res/g.ini", "[A]\nKey § 1\n\n", ":", "=", "2 warning config-syntax"),
	edit("parents", nil, "res/g.ini", "[A@§]\n", "A", "B", "1 error config-cycle"),
	edit("children", nil, "res/g.ini", "[C]\n[A]\nChildList = B\n[B]\nChildList = §", "A", "C", "5 error config-cycle"),
	edit("sparse", files{"res/a.png": pngOf(128, 1)}, "res/s.plist", sheetOf("a.png", "§"), frameOf("f", 0, 0, 90), frameOf("f", 0, 0, 91), "0 note sparse-sheet"),
	edit("duplicate", picture, "res/b.png", "§", pngOf(16, 1), pngOf(16, 2), "0 note duplicate-image"),
	{"unused", picture.with(files{"src/a.lua": `-- "a.png"`}), files{"src/a.lua": `f("a")`}, "res/a.png:0 note unused-art"},
	{"memory", picture, files{"res/a.png": ""}, "res:0 note texture-memory"},
}

func TestEachFaultIsFoundAndItsTwinIsQuiet(t *testing.T) {
	met := map[string]bool{}
	for _, c := range append(nameTwins, fileTwins...) {
		code := finding.Lookup(c.want[strings.LastIndex(c.want, " ")+1:])
		met[code.Name] = true
		t.Run(c.name, func(t *testing.T) {
			var aside []*finding.Code
			for _, waste := range []*finding.Code{finding.TextureMemory, finding.UnusedArt} {
				if waste != code {
					aside = append(aside, waste)
				}
			}
			if got := brief(c.game.check(t), aside...); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
			cured := c.game.with(c.cure)
			for name, data := range cured {
				if data == "" {
					delete(cured, name)
				}
			}
			if got := brief(cured.check(t), aside...); got != "" {
				t.Errorf("the twin raises %s", got)
			}
		})
	}
	for _, code := range finding.Codes() {
		if !met[code.Name] {
			t.Errorf("no game has the fault %s", code.Name)
		}
	}
}

func TestFixMakesTheTwinAndThenRests(t *testing.T) {
	fixed := 0
	for _, c := range append(nameTwins, fileTwins...) {
		fsys, opts := c.game.open()
		repairs, problems := Fix(fsys, c.game.check(t), opts)
		if len(problems) > 0 {
			t.Errorf("%s: %v", c.name, problems)
		}
		for _, repair := range repairs {
			fixed++
			if got := string(repair.Data); got != c.cure[repair.File] && c.name != "TIFF" {
				t.Errorf("%s: got\n%s\nwant\n%s", c.name, got, c.cure[repair.File])
			}
			if got := brief(c.game.with(files{repair.File: string(repair.Data)}).check(t), finding.TextureMemory); got != "" {
				t.Errorf("%s: after the repair: %s", c.name, got)
			}
		}
	}
	if fixed != 10 {
		t.Errorf("%d games were repaired, want the 8 with a name in the wrong case in data, the TIFF and the offset", fixed)
	}
}

func TestTheManualHasEveryCodeWithItsCure(t *testing.T) {
	manual, err := os.ReadFile(filepath.Join(testenv.ModuleRoot(t), "docs", "check.md"))
	if err != nil {
		t.Fatal(err)
	}
	var table string
	for _, code := range finding.Codes() {
		table += "| `" + code.Name + "` | " + code.Severity.String() + " | " + code.Summary + " | " + code.Cure + " |\n"
	}
	if !strings.Contains(string(manual), "|---|\n"+table+"\n") {
		t.Errorf("the table in docs/check.md should be:\n%s", table)
	}
}
