package check

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/texture"
)

func as4444(t *testing.T) string {
	data, err := texture.Encode(art(16, 16, 1), &texture.EncodeOptions{Container: texture.PVR3, PixelFormat: texture.RGBA4444})
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// healthy holds the habits of real games that a naive checker takes for faults.
func healthy(t *testing.T) map[string]files {
	big := sheetOf("hero.png", frameOf("run_1.png", 0, 0, 16), frameOf("run_2.png", 16, 0, 16))
	return map[string]files{
		"resolution folders": {
			"res/ui/hd/a.png": pngOf(4, 1), "res/iphone/b.png": pngOf(4, 2), "res/c-hd.png": pngOf(4, 3), "res/resources-phone/d.png": pngOf(4, 4),
			"src/a.cpp": `static Resource small = {Size(480, 320), "iphone"}; order.push_back("hd");
				Sprite::create("ui/a.png"); Sprite::create("b.png"); Sprite::create("c.png"); Sprite::create("d.png");`,
		},
		"a search path out of sight": {
			"res/art/a.png": pngOf(4, 1), "res/art/b.png": pngOf(4, 2), "res/art/c.png": pngOf(4, 3),
			"src/a.lua": `cc.Sprite:create("a.png") cc.Sprite:create("b.png") cc.Sprite:create("c.png")`,
		},
		"joined names": hero.with(files{"res/ui/ui_ok.png": pngOf(4, 2), "src/a.cpp": `
			#define DIR "ui/"
			load(DIR "ui_ok.png"); load("ui/" "ui_ok.png"); load(dir + "/ui_ok.png"); load(std::string("run_") + to_string(i) + ".png");
			name += "_2.png"; name.append("_1.png"); s << "run_" << i << ".png"; sprintf(b, "%s_%02d.png", a, i); format("run_{}.png", i);
			const char *suffix = "_press.png"; load("ui_" + name); button("ok.png");`,
			"src/b.js": "load(`run_${i + 1}.png`); load('hero' + '.plist')",
		}),
		"strings that are no names": {"src/a.cpp": `
			#include "gone.xml"
			#if 0
			#ifdef A
			#endif
			load("old.png");
			#endif
			/* load("old.png"); */ char c = '"';
			CCLOG("gone.png"); puts("Could not open gone.png"); get("https://example.com/a.png"); if (name == "gone.png") {}
			rt->saveToFile("shot.png"); Sprite::create("shot.png"); path = getWritablePath() + "scores.plist";
			if (isFileExist("patch/extra.png")) {} read("UserDefault.xml"); node->setName("x.png"); f(".png"); f("/sdcard/a.png");
			cache->addSpriteFrame(frame, "made.png"); Sprite::createWithSpriteFrameName("made.png");`,
			"src/ui.lua": `obj:loadTextureDisabled("Default/Button_Disable.png", 0) require "app.json"`, "src/a_test.go": `var _ = "gone.png"`,
		},
		"a sound for each platform": {"res/m.mp3": "x", "res/n.ogg": "x", "src/a.h": "#if WIN32\n#define M \"m.mid\"\n#else\n#define M \"m.mp3\"\n#endif",
			"src/b.cpp": `play("n.wav"); void play(string s) { s.replace(at, 4, ".ogg"); }`},
		"a vendored engine": {
			"src/cocos2d/cocos/a.cpp": `f("gone.png");`, "src/engine/cocos/cocos2d.h": "", "src/engine/tests/a.cpp": `f("gone.png");`,
			"src/framework/cc/init.lua": `f("gone.png")`, "res/proj.ios/Info.plist": "broken", "res/Info.plist": plistOf(entry("CFBundleIconFile", "Icon.png")),
		},
		"a texture that code passes": {
			"res/s.plist": sheetOf("old.png", frameOf("f", 0, 0, 8)), "res/new.png": pngOf(8, 1), "src/a.cpp": `c->addSpriteFramesWithFile("s.plist", "new.png");`,
		},
		"HD and SD folders":                {"res/sd/hero.plist": hero["res/hero.plist"], "res/sd/hero.png": pngOf(16, 1), "res/hd/hero.plist": big, "res/hd/hero.png": pngOf(32, 1)},
		"an HD suffix":                     hero.with(files{"res/hero-hd.plist": big, "res/hero-hd.png": pngOf(32, 1)}),
		"twins by scale":                   hero.with(files{"res/big/hero.plist": big, "res/big/hero.png": pngOf(32, 1)}),
		"languages":                        {"res/en/hero.plist": hero["res/hero.plist"], "res/en/hero.png": pngOf(16, 1), "res/zh/hero.plist": hero["res/hero.plist"], "res/zh/hero.png": pngOf(16, 200)},
		"one drawing in two formats":       hero.with(files{"res/lite.plist": sheetOf("lite.pvr", frameOf("run_2.png", 8, 0, 8)), "res/lite.pvr": as4444(t)}),
		"one embedded name in two folders": {"res/a/e.plist": effectOf("t.png", pngOf(4, 1)), "res/b/e.plist": effectOf("t.png", pngOf(4, 2))},
		"XML as tinyxml reads it":          {"res/a.xml": "<a/>\n<a/>", "res/b.xml": "<a b=\"\xd6\xd0\"><!-- -- --></a>"},
		"an armature":                      {"res/a.ExportJson": `{"armature_data": [{"name": "arm.png"}], "config_png_path": ["C:\\art\\a.png"]}`},
		"Go draws what cocos cannot":       picture.with(files{"res/m.tmx": mapOf("a.png", "1", `<group name="g"/>`), "src/a.go": `package a; var o = flag.String("o", "shot.png", "")`}),
		"Orx": {
			"res/data/texture/a.png": pngOf(4, 1), "res/data/config/level.ini": "[Boss]\n", "res/data/config/part.ini": "Speed = (1, 0)\n",
			"res/data/config/game.ini": "@dev.ini@\n[Resource]\nTexture = ../data/texture\n[Hero@Missing]\n@part.ini@\nGraphic = @\nTexture = a.png # pixel\n" +
				"ChildList = Boss # Made # % Get Runtime Child\nRotation = 10 ~ -10\nColors = 3\nSide = 1\nScare = 2\nGrout = 1\nMine = @.Grout\nText = @\n",
			"src/a.c": `orxConfig_PushSection("Made"); orxConfig_GetFloat("Scare");`,
		},
	}
}

func TestHealthyGamesAreQuiet(t *testing.T) {
	for name, game := range healthy(t) {
		found := slices.DeleteFunc(game.check(t), func(f finding.Finding) bool { return f.HasCode(finding.TextureMemory) })
		for i := range found {
			t.Errorf("%s: %s", name, found[i].Detail())
		}
	}
}

func TestOneFaultIsNotReportedAgainByItsUsers(t *testing.T) {
	game := hero.with(files{"res/anim.plist": animationOf("run_1.png")})
	for sheet, want := range map[string]string{
		strings.TrimSuffix(hero["res/hero.plist"], "</dict></plist>\n"): "res/hero.plist:5 error broken-file",
		"\x01\x02\x03\xa7\x04": "res/anim.plist:3 note missing-frame; res/hero.plist:0 note not-checked",
	} {
		if got := brief(game.with(files{"res/hero.plist": sheet}).check(t), finding.TextureMemory); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestMissingNamesComeWithTheNearest(t *testing.T) {
	game := hero.with(files{"res/sfx/hit.ogg": "x"})
	for name, want := range map[string]string{"run_01.png": "run_1.png", "sfx/hit.wav": "sfx/hit.ogg", "sounds/hit.ogg": "sfx/hit.ogg", "xero.plist": "hero.plist"} {
		found := game.with(files{"src/a.lua": "f('" + name + "')"}).check(t)
		if last := found[len(found)-1]; last.Subject != name || !strings.Contains(last.Message, `"`+want+`"`) {
			t.Errorf("%s: %s", name, last.Message)
		}
	}
}

func TestFilesPastTheLimitArePassedOver(t *testing.T) {
	fsys, _ := files{"res/a.json": `{"a": "gone.png"}`, "res/huge.bundle": strings.Repeat("x", 99)}.open()
	report, err := Run(t.Context(), fsys, "res", &Options{MaxBytes: 10})
	if err != nil || brief(report.Findings) != "res/a.json:0 note not-checked" {
		t.Errorf("got %v, %v", report, err)
	}
}

func runOnDisk(t *testing.T, dir string, sources ...string) []finding.Finding {
	t.Helper()
	fsys, _ := hostfs.New("", nil)
	for i := range sources {
		sources[i] = hostfs.Name(sources[i])
	}
	report, err := Run(t.Context(), fsys, hostfs.Name(dir), &Options{Sources: sources})
	if err != nil {
		t.Fatal(err)
	}
	return report.Findings
}

func TestLinksAreResolvedButNotWalked(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, files{"res/a.json": `["shared/b.ogg"]`, "common/b.ogg": "x"}.mapFS()); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"loop": ".", "self": "self", "shared": "../common"} {
		if err := os.Symlink(target, filepath.Join(dir, "res", link)); err != nil {
			t.Skip("this system makes no links")
		}
	}
	if got := brief(runOnDisk(t, filepath.Join(dir, "res"))); got != "" {
		t.Error(got)
	}
}

func TestTheSampleGameIsClean(t *testing.T) {
	island := filepath.Join(testenv.ModuleRoot(t), "examples", "island")
	for _, sources := range [][]string{nil, {island}} {
		for _, f := range runOnDisk(t, filepath.Join(island, "assets"), sources...) {
			if !f.HasCode(finding.TextureMemory) {
				t.Error(f.Detail())
			}
		}
	}
}

// Each folder of the corpus is a part of a real game. Those with a fault are listed.
func TestRealSheetsAndConfigs(t *testing.T) {
	want := map[string]string{
		"binary-f0-chinese": "fails-on-android", "binary-f2": "fails-on-android", "binary-f3-aliases": "fails-on-android",
		"f2-tp-texture-case": "wrong-case", "f2-zero-offsets": "zero-offset",
	}
	sheets, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "sheets"), "*-*"))
	configs, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "orx", "real"), "*orx*"))
	if len(sheets) == 0 || len(configs) == 0 {
		t.Fatal("the corpus has moved")
	}
	for _, dir := range append(sheets, configs...) {
		var codes []string
		for _, f := range runOnDisk(t, dir) {
			if f.Severity != diag.Note && filepath.Ext(f.File) != ".json" { // the expected results lie beside the configs
				codes = append(codes, f.Code)
			}
		}
		if got := strings.Join(codes, " "); got != want[filepath.Base(dir)] {
			t.Errorf("%s: %s", dir, got)
		}
	}
}
