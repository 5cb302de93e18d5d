package check

import (
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/check/finding"
)

// habit is a way in which games are really written, and all that it should raise.
type habit struct {
	game files
	want string
}

var codeHabits = map[string]habit{
	"a folder's constant": {files{
		"res/art/ant.png": pngOf(4, 1), "res/tune.ogg": "x",
		"src/a.js": "var dir = '';\nif (web) dir = 'res/art/';\nvar a = dir + 'ant.png';\nvar b = dir + 'bee.png';\nplay(dir + 'tune.ogg', dir + 'tune.mp3')",
		"src/b.h":  "#define ART \"art/\"\nf(ART \"ant.png\");\nf(ART \"cat.png\");",
	}, "src/a.js:4 warning missing-file; src/b.h:3 warning missing-file"},
	"a server's constant": {files{"src/a.lua": "local host = 'http://example.com/'\nf(host .. 'bee.png')"}, "src/a.lua:2 note unmatched-pattern"},
	"a slip in the extension": {picture.with(files{"src/a.cpp": "Sprite::create(\"a\");\nSprite::create(\"a.pgn\");\nSprite::create(t[\"icon\"]); Sprite::create(get(\"icon\")); f(\"a.png\");"}),
		"src/a.cpp:1 warning missing-file; src/a.cpp:2 warning missing-file"},
	"a frame without an extension": {files{"src/a.js": "cc.Sprite.create('#boom')"}, "src/a.js:1 warning missing-frame"},
	"a font with a space":          {files{"src/a.cpp": `Label::createWithTTF("Hi there", "Big Type.ttf", 9);`}, "src/a.cpp:1 warning missing-file"},
	"branches that are never built": {files{"src/a.cpp": "#if 1\n#if 0\nf(\"a.png\");\n#else\nf(\"b.png\");\n#endif\n#elif X\nf(\"c.png\");\n#else\nf(\"d.png\");\n#endif\nf(\"e.png\");"},
		"src/a.cpp:5 warning missing-file; src/a.cpp:12 warning missing-file"},
	"a pattern in the game's folder": {picture.with(files{"src/a.js": "f('res/' + name + '.png'); g('a')"}), ""},
	"a saved file's constant": {files{
		"src/a.h":   "#define DB_NAME \"game.db\"\nstatic const char kScores[] = \"scores.plist\";\n#define LEVELS \"levels.json\"",
		"src/a.cpp": "auto a = u->getWritablePath() + DB_NAME; read(LEVELS);\nu->writeToFile(scores, kScores);",
	}, "src/a.h:3 warning missing-file"},
	"a song's title":        {files{"src/a.cpp": "audio->preloadBackgroundMusic(\"Night Drive.mp3\");\nsay(\"Pick a.mp3\");"}, "src/a.cpp:1 warning missing-file"},
	"art named like a save": {files{"src/a.lua": "display.newSprite('info.png')\ncc.MenuItemImage:create(up, 'save.png')"}, "src/a.lua:1 warning missing-file; src/a.lua:2 warning missing-file"},
	"sounds and models":     {files{"src/a.lua": "m = 'sound/a.aifc'\nb = 'boss.obj'"}, "src/a.lua:1 warning missing-file; src/a.lua:2 warning missing-file"},
	"folders named by size": {files{"res/ui/640X960/a.png": pngOf(4, 1), "src/a.cpp": `sprintf(b, "%dX%d", w, h); Sprite::create("ui/a.png");`}, ""},
	"a compiled script":     {files{"src/a.lua": "\x1bLJ\x02\x00gone.png"}, "src/a.lua:0 note not-checked"},
	"a frame without its mark": {hero.with(files{
		"src/a.lua": "display.newSprite('#run_1.png')\ndisplay.newSprite('run_1.png')\ndisplay.newSprite('hero.png')\ndisplay.newSpriteFrame('run_1.png')\n" +
			"display.newSpriteFrame('hero.png')\ndisplay.newSprite('#' .. 'run_1.png')\ndisplay.newSprite(mark .. 'run_1.png')",
		"src/b.js": "new cc.Sprite('run_1.png')",
	}), "src/a.lua:2 warning missing-file; src/a.lua:5 warning missing-frame; src/b.js:1 warning missing-file"},
	"widgets that are told to take frames": {hero.with(files{
		"src/a.cpp": "Button::create(\"run_1.png\",\n\"hero.png\", \"\", Widget::TextureResType::PLIST);\n" +
			"v->loadTexture(\"hero.png\", packed ? TextureResType::LOCAL : TextureResType::PLIST);\nv->loadTexture(\"hero.png\"); f(PLIST);",
		"src/b.lua": "v:loadTexture('rnu_1.png', ccui.TextureResType.plistType)",
	}), "src/a.cpp:2 warning missing-frame; src/b.lua:1 warning missing-frame"},
	"loose libraries": {files{"src/imgui/imgui.cpp": `f("imgui.ini");`, "src/premake4.lua": `f("Info.plist")`}, ""},
}

var fileHabits = map[string]habit{
	"a sheet for each texture format": {hero.with(files{
		"res/hero_pvr.plist": sheetOf("hero_pvr.png", frameOf("run_1.png", 0, 0, 8)), "res/hero_pvr.png": pngOf(16, 99),
	}), ""},
	"a scene whose sheet was compressed later": {files{
		"res/ui.csb": csbOf("ui.plist", "ui.png", "ok.png"), "res/ui.plist": sheetOf("ui.pvr", frameOf("ok.png", 0, 0, 8)), "res/ui.pvr": pngOf(8, 1),
	}, ""},
	"Orx's manuals": {files{
		"res/game.ini":             "[Hero]\nChildList = Hat\n",
		"res/CreationTemplate.ini": "[Sample]\nChildList = First # Second\nGraphic = SomeGraphic\n[Hat]\n",
	}, "res/game.ini:2 error undefined-section"},
	"an Orx animation in loose files": {files{
		"res/game.ini": "[Hero]\nAnimationSet = Moves\n[Moves]\nPrefix = Hero\nRun = png\n", "res/HeroRun0001.png": pngOf(4, 1), "src/a.c": "",
	}, ""},
	"Orx files that open with a key": {files{
		"res/game.ini": "[Hero]\nChildList = Hat # Boots\n@part.ini@\n", "res/part.ini": "Scale = 2\n[Hat]\n",
		"res/lone.ini": "; Shoes\nScale = 2\n[Boots]\n", "res/flat.ini": "volume = 2\n",
	}, "res/game.ini:2 note undefined-section; res/lone.ini:2 warning config-syntax"},
	"a cocos game's own .ini": {hero.with(files{"res/options.ini": "volume = 2\n[keys]\n"}), ""},
	"Apple's own files":       {files{"res/en.lproj/Localizable.strings": `"a" = "b";`, "res/Root.plist": plistOf(entry("PreferenceSpecifiers", "a.png"))}, ""},
	"a baseline":              {files{"res/known.json": `{"copraBaseline": 1, "findings": [{"subject": "sfx/gone.wav"}]}`}, ""},
	"a merge conflict":        {files{"res/a.plist": plistOf("<<<<<<< HEAD", entry("a", "b"))}, "res/a.plist:2 error broken-file"},
	"a sheet in GBK": {files{
		"res/s.plist": sheetOf("s.png", frameOf("\xb0\xa1.png", 0, 0, 8)), "res/s.png": pngOf(8, 1),
		"src/a.cpp": "load(\"s.plist\"); Sprite::createWithSpriteFrameName(\"\xb0\xa1.png\");",
	}, "res/s.plist:3 warning fails-on-ios"},
	"UTF-16 in name only": {files{"res/a.plist": `<?xml version="1.0" encoding="utf-16"?>` + plistOf(entry("a", "b"))}, "res/a.plist:1 warning fails-on-ios"},
}

func TestHabitsOfRealGames(t *testing.T) {
	for _, habits := range []map[string]habit{codeHabits, fileHabits} {
		for name, h := range habits {
			if got := brief(h.game.check(t), finding.TextureMemory); got != h.want {
				t.Errorf("%s: got %q, want %q", name, got, h.want)
			}
		}
	}
}

func TestFixDoesNotClaimWhatItCannotDo(t *testing.T) {
	game := files{"res/e.plist": effectOf("t.png", tiffOf(1), entry("configName", "\xb0\xa1"))}
	fsys, opts := game.open()
	found := game.check(t)
	if repairs, problems := Fix(fsys, found, opts); !strings.Contains(brief(found), "embedded-tiff") || len(repairs) != 0 || len(problems) != 1 {
		t.Errorf("%s: %d repairs, %v", brief(found), len(repairs), problems)
	}
}

func TestAnAbsentFolderIsOneCause(t *testing.T) {
	found := files{"res/ui/x.ogg": "x", "src/a.lua": "f('sfx/a.ogg')\nf('sfx/b.ogg')\nf('ui/c.ogg')\nf('ui/d.ogg')"}.check(t)
	if len(found) != 4 || found[0].Cause != found[1].Cause || found[2].Cause == found[3].Cause {
		t.Errorf("%#v", found)
	}
}

func TestOnlyCloseNamesAreSuggested(t *testing.T) {
	game := files{"res/n0.png": pngOf(4, 1), "res/shots.png": pngOf(4, 2)}
	for name, want := range map[string]bool{"new.png": false, "shots": true, "shots.pgn": true, "shot.png": true} {
		found := game.with(files{"src/a.cpp": `Sprite::create("` + name + `");`}).check(t)
		if last := found[len(found)-1]; last.Subject != name || strings.HasSuffix(last.Message, "?") != want {
			t.Errorf("%s: %s", name, last.Message)
		}
	}
}
