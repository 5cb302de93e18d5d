package anim_test

import (
	"fmt"
	"image"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/plist"
	"github.com/copra-kit/copra/texture"
)

const (
	format1 = `{ animations = { walk = { delay = 0.25; frames = (run_01.png,
		run_2.png, run_10.png); }; gone = { delay = 1; frames = (nothing); }; }; }`
	format2 = `{ properties = { format = 2; spritesheets = ("../s.json"); };
		animations = { hit = { delayPerUnit = 0.1; loops = -1; restoreOriginalFrame = 1; frames = (
		{ spriteframe = run_01.png; delayUnits = 1.5; notification = {}; },
		{ spriteframe = run_02.png; notification = { sound = (thud); }; }); }; }; }`
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func sheetOf(names ...string) *atlas.Sheet {
	sheet := &atlas.Sheet{Pages: []atlas.Page{{Image: "s.png"}}}
	for _, name := range names {
		sheet.Frames = append(sheet.Frames, atlas.Frame{Name: name, W: 1, H: 1, SourceW: 1, SourceH: 1})
	}
	return sheet
}

func game() fstest.MapFS {
	sheet, _, _ := sheetOf("run_10.png", "run_02.png", "run_01.png", "run_100.png", "run_3.gif").Encode(atlas.JSONHash)
	return fstest.MapFS{
		"s.json":         {Data: sheet},
		"s.png":          {Data: must(texture.Encode(image.NewNRGBA(image.Rect(0, 0, 1, 1)), nil))},
		"anim/one.plist": {Data: []byte(format1)},
		"anim/two.plist": {Data: []byte(format2)},
	}
}

func describe(c *anim.Clip) string {
	text := fmt.Sprint(c.Loops, "x")
	for _, key := range c.Keys() {
		text += fmt.Sprintf(" %s:%.3g", key.Frame.Name, key.Duration)
	}
	return text
}

func code(err error) string {
	if err == nil {
		return ""
	}
	return diag.From(err)[0].Code
}

func TestMissingFramesAreDroppedWithTheirTimeUntilTheyTurnUp(t *testing.T) {
	frames := atlas.NewSet(game(), nil)
	must(frames.Load("s.json"))
	file := must(anim.Load(game(), "anim/one.plist", &anim.Options{Frames: frames}))
	if got := describe(file.Clip("walk")); got != "1x run_01.png:0.25 run_10.png:0.25" || file.Clip("gone") != nil {
		t.Errorf("walk is %s, and there are %d clips", got, len(file.Clips))
	}
	if w := file.Warnings; len(w) != 2 || w[0].Code != "missing-frame" || w[0].Line != 2 || len(w[0].Notes) != 1 {
		t.Errorf("%+v", w)
	}
	frames.Add(sheetOf("run_2.png", "nothing"))
	if missing := file.Bind(frames); len(missing) > 0 || file.Clip("walk").LoopDuration() != 0.75 || file.Clip("gone") == nil {
		t.Errorf("bound again: %v", missing)
	}
}

func TestFormat2LoadsItsSheets(t *testing.T) {
	fsys := game()
	clip := must(anim.Load(fsys, "anim/two.plist", nil)).Clip("hit")
	keys := clip.Keys()
	if got := describe(clip); got != "-1x run_01.png:0.15 run_02.png:0" || !clip.Restore || keys[0].Frame.Texture == nil {
		t.Error(got)
	}
	if keys[0].Notification != nil || fmt.Sprint(keys[1].Notification) != "map[sound:[thud]]" {
		t.Errorf("%+v", keys)
	}
	delete(fsys, "s.png")
	if _, err := anim.Load(fsys, "anim/two.plist", nil); code(err) != "missing-texture" {
		t.Error(err)
	}
}

func TestPathsLeadToTheDelays(t *testing.T) {
	one, two := must(plist.Parse("a", []byte(format1), nil)), must(plist.Parse("a", []byte(format2), nil))
	if got := one.Root().At(must(anim.FromPlist(one, nil)).UnitPath("walk")).Float(); got != 0.25 {
		t.Errorf("the unit is %v", got)
	}
	if path, _ := must(anim.FromPlist(two, nil)).DelayPath("hit", 0); two.Root().At(path).Float() != 1.5 {
		t.Errorf("%v does not lead to the key's units", path)
	}
}

func TestRefusals(t *testing.T) {
	for want, c := range map[string]struct {
		text string
		opts anim.Options
	}{
		"not-animation":    {text: `{ frames = {}; }`},
		"animation-format": {text: `{ animations = {}; properties = { format = 3; }; }`},
		"too-many-keys":    {format1, anim.Options{MaxKeys: 3}},
		"too-large":        {format1, anim.Options{MaxBytes: 10}},
	} {
		if _, err := anim.Parse("a", []byte(c.text), &c.opts); code(err) != want {
			t.Errorf("%v, want %s", err, want)
		}
	}
}

func TestWarnings(t *testing.T) {
	for want, text := range map[string]string{
		"empty-animation":       `{ animations = { a = { frames = (); }; }; }`,
		"no-duration":           `{ animations = { a = { frames = (x); }; }; }`,
		"format-mismatch":       `{ animations = { a = { delay = 1; frames = ({ spriteframe = x; }); }; }; }`,
		"incomplete-properties": `{ animations = {}; properties = { format = 2; }; }`,
	} {
		if got := must(anim.Parse("a", []byte(text), nil)).Warnings; len(got) != 1 || got[0].Code != want {
			t.Errorf("%v, want %s", got, want)
		}
	}
}

func TestNumberedFrames(t *testing.T) {
	frames := atlas.NewSet(game(), nil)
	sheet := must(frames.Load("s.json"))
	if got := describe(must(anim.Numbered(frames, "run_%02d.png", 2))); got != "-1x run_01.png:2 run_02.png:2 run_10.png:2 run_100.png:2" {
		t.Error(got)
	}
	for pattern, want := range map[string]string{"run.png": "bad-pattern", "%d_%d": "bad-pattern", "%s": "bad-pattern", "walk_%d.png": "missing-frame"} {
		if _, err := anim.Numbered(frames, pattern, 1); code(err) != want {
			t.Errorf("%s: %v, want %s", pattern, err, want)
		}
	}
	if got := anim.Patterns(sheet); !slices.Equal(got, []string{"run_%02d.png"}) {
		t.Error(got)
	}
}

func TestASheetsOwnAnimations(t *testing.T) {
	for want, animation := range map[string]atlas.Animation{
		"-1x a:0.1 b:0.5 c:0.1":                        {},
		"2x c:0.1 b:0.5 a:0.1":                         {Reverse: true, Repeat: 2},
		"-1x a:0.1 b:0.5 c:0.1 b:0.5":                  {PingPong: true},
		"1x c:0.1 b:0.5 a:0.1 b:0.5 c:0.1":             {PingPong: true, Reverse: true, Repeat: 2},
		"1x a:0.1 b:0.5 c:0.1 b:0.5 a:0.1 b:0.5 c:0.1": {PingPong: true, Repeat: 3},
	} {
		sheet := sheetOf("a", "b", "c")
		animation.Frames = []string{"a", "b", "c"}
		sheet.Frames[1].Duration, sheet.Animations = 0.5, []atlas.Animation{animation}
		if got := describe(anim.FromSheet(sheet)[0]); got != want {
			t.Errorf("%+v: %s, want %s", animation, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(format1), 0.3)
	f.Add([]byte(format2), 1e9)
	f.Fuzz(func(t *testing.T, data []byte, dt float64) {
		testenv.LimitMemory(t, 64<<20)
		file, err := anim.Parse("a", data, nil)
		if err != nil {
			return
		}
		for _, clip := range file.Clips {
			var p anim.Player
			p.Play(clip)
			p.Step(dt)
			if i := clip.Index(dt); i < 0 || i >= len(clip.Keys()) {
				t.Errorf("key %d of %d", i, len(clip.Keys()))
			}
		}
	})
}

func Example() {
	file, err := anim.Load(game(), "anim/two.plist", nil) // or os.DirFS("Resources")
	if err != nil {
		panic(err)
	}
	hero := atlas.NewSprite(nil)
	player := anim.Player{Sprite: hero, Notify: func(key *anim.Key) { fmt.Println(key.Notification["sound"]) }}
	player.Play(file.Clip("hit"))
	player.Step(0.35)
	fmt.Println(hero.Frame.Name)
	// Output:
	// [thud]
	// [thud]
	// run_01.png
}
