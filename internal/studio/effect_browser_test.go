package studio

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/particle"
)

const campfire = "effects/campfire.plist"

// campfireFolder holds one effect of the sample game, and two images.
func campfireFolder(t *testing.T) folder {
	t.Helper()
	f := newFolder(t)
	for _, name := range []string{campfire, "sheets/icons.png", "world/grass_wide.png"} {
		data, err := assets.FS.ReadFile(name)
		must(t, err)
		f.write(name, string(data))
	}
	return f
}

// openEffect opens an effect paused, which leaves the processor to the test.
func openEffect(f folder, name string) *tab {
	f.t.Helper()
	p := openStudio(f, name)
	p.see(".live-count")
	p.click("@Pause")
	p.see("@Fit") // the camera moves when the bounds arrive
	return p
}

func (f folder) effect(name string) *particle.Def {
	f.t.Helper()
	def, err := particle.Load(os.DirFS(f.dir), name, nil)
	must(f.t, err)
	return def
}

// lopsided returns a PNG that looks different when turned or mirrored, with soft alpha.
func lopsided(t *testing.T, width, height int) []byte {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		x, y := i%width, i/width
		img.SetNRGBA(x, y, color.NRGBA{uint8(255 * x / width), uint8(255 * y / height), 200, uint8(min(255, 60*min(x, y, width-1-x, height-1-y)))})
	}
	var out bytes.Buffer
	must(t, png.Encode(&out, img))
	return out.Bytes()
}

func TestOneSliderChangesOneLine(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	before := p.read(campfire)
	p.fill("@Seed", "3"+kb.Enter)
	p.drag("@Time", 60, 0)
	p.shootAll("effect")

	p.drag("@Speed slider", 20, 0)
	p.save()
	speed := p.effect(campfire).Speed.Value
	if changed := changedLines(before, p.read(campfire)); len(changed) != 1 || speed < 300 || speed > 550 {
		t.Errorf("the speed is %v and the changed lines are %q", speed, changed)
	}
	p.ctrl("z") // the whole drag is one step, and undo goes back past a save
	p.save()
	if p.read(campfire) != before {
		t.Errorf("undo left %q", changedLines(before, p.read(campfire)))
	}
}

func TestNumbersColoursAndBlending(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	p.fill("@Max particles", "300"+kb.Enter)
	p.fill("@Life", "1,5"+kb.Enter)
	p.says(".rate", "200 a second")
	p.fill("@Life", "words"+kb.Enter)
	p.says("@Life", "1.5")
	p.fill("@Max particles", "2000000000"+kb.Enter)
	p.says(".toast", "limit")
	p.says("@Max particles", "300")

	p.click("@Look")
	p.fill("@Hex colour", "#00f"+kb.Enter)
	p.click(".picker-square")
	p.shootAll("effect-look")
	p.click("@At death")
	p.fill("@End alpha variance", "0.25"+kb.Enter)
	p.click("@Texture")
	p.click("@Multiply")
	p.pick("@Destination factor", "ZERO")
	p.shootAll("effect-texture")
	p.click("@Motion")
	p.fill("@Speed", "77") // Ctrl-S takes what is still being typed
	p.save()

	def := p.effect(campfire)
	start := def.StartColor
	if def.MaxParticles != 300 || def.Life.Value != 1.5 || def.Speed.Value != 77 || def.EndColor.A.Variance != 0.25 || def.Blend.Src != 774 || def.Blend.Dst != 0 ||
		!near(start.R.Value, 0.25, 0.02) || !near(start.G.Value, 0.25, 0.02) || !near(start.B.Value, 0.5, 0.02) {
		t.Errorf("saved:\n%.3000s", p.read(campfire))
	}
}

func near(got, want, within float64) bool { return got >= want-within && got <= want+within }

func TestHandles(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	before := p.effect(campfire)
	p.fill("@Angle", "90"+kb.Enter)
	p.fill("@Gravity y", "0"+kb.Enter)
	p.fill("@Gravity x", "0"+kb.Enter)
	p.click("@Actual size")
	knob := func(name string) string { return `[data-name="` + name + `"] .handle-reach` }
	p.drag(knob("Spawn box"), 30, 20)
	p.drag(knob("Angle"), 120, 120) // from straight up to the right
	p.drag(knob("Gravity"), 0, 40)
	p.drag(knob("Emitter"), -50, -30)
	p.press(kb.ArrowUp)
	p.click("@Radius")
	p.fill("@Start radius", "100"+kb.Enter)
	p.fill("@End radius", "20"+kb.Enter)
	p.drag(knob("Start radius"), 30, 30)
	p.drag(knob("End radius"), -10, 10)
	p.says("@End radius", "34")
	p.shootAll("effect-radius")
	p.save()

	def := p.effect(campfire)
	moved, box := def.EditorPosition.Sub(before.EditorPosition), def.SpawnBox.Sub(before.SpawnBox)
	for name, pair := range map[string][2]float64{
		"box x": {box.X, 30}, "box y": {box.Y, 20}, "angle": {def.Angle.Value, 0}, "gravity x": {def.Gravity.X, 0}, "gravity y": {def.Gravity.Y, -500},
		"x": {moved.X, -50}, "y, which is up": {moved.Y, 34}, "start radius": {def.StartRadius.Value, 142}, "mode": {10 * float64(def.Mode), 10},
	} {
		if !near(pair[0], pair[1], 1) {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}

func TestTransport(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	picture := func() string { return eval[string](p, "document.querySelector('canvas').toDataURL()") }
	p.click("@Restart")
	p.says(".transport-time", "0.02 s")
	p.press("..")
	p.click("@Step")
	p.says(".transport-time", "0.07 s")
	p.click("@Time")
	p.says(".transport-time", "2.0")
	p.settle()
	first := picture()
	p.fill("@Seed", "2"+kb.Enter)
	p.until("another picture", func() bool { return picture() != first })
	p.fill("@Seed", "1"+kb.Enter)
	p.until("the first picture again", func() bool { return picture() == first })
	p.fill("@Speed", "5"+kb.Enter)
	p.until("the edit to show while paused", func() bool { return picture() != first })
	p.click("@Play")
	p.wait("parseFloat(%s.textContent) > 2.3", element(".transport-time"))
	if p.read(campfire) != campfireFolder(t).read(campfire) {
		t.Error("the file changed without a save")
	}
}

func TestTextureIsDroppedChosenAndEmbedded(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	p.click("@Texture")
	p.drop(".stage", "notes.txt", []byte("not an image"))
	p.says(".toast", "notes.txt")
	art := lopsided(t, 24, 16)
	p.drop(".stage", "火 花.png", art)
	p.says(".effect-texture", "24×16")
	p.save()
	if inside, err := p.effect(campfire).Embedded(); err != nil || !bytes.Equal(inside, art) {
		t.Errorf("embedded %d bytes, %v", len(inside), err)
	}

	p.click("@File beside it")
	p.save()
	if def := p.effect(campfire); def.TextureData != "" || def.TextureFile != "effects/火 花.png" || p.read(def.TextureFile) != string(art) {
		t.Errorf("the texture is %q, with %d bytes embedded", def.TextureFile, len(def.TextureData))
	}

	p.click("@Choose a texture")
	p.see("@sheets/icons.png")
	p.shoot("effect-images")
	p.click("@sheets/icons.png")
	p.says(".effect-texture", "icons.png")
	p.save()
	if def := p.effect(campfire); def.TextureFile != "effects/icons.png" || len(def.Warnings) > 0 {
		t.Errorf("the texture is %q: %v", def.TextureFile, def.Warnings)
	}
}

func TestNewPresetSaveAsAndExport(t *testing.T) {
	p := openStudio(newFolder(t), "")
	p.click("@New")
	p.click("@New effect…")
	p.see("@galaxy preset")
	p.shootAll("effect-presets")
	p.click("@fire preset")
	p.fill("@Name in the folder", "fx/mine.plist"+kb.Enter)
	p.click("@Pause")
	fire, _ := particle.Preset("fire")
	if got := p.effect("fx/mine.plist"); got.Speed != fire.Speed || got.Texture == nil {
		t.Errorf("the new effect has speed %v", got.Speed)
	}

	p.click("@Presets")
	p.click("@snow preset")
	p.see(".tab .unsaved-mark")
	snow, _ := particle.Preset("snow")
	p.click("@Export")
	p.click("@Starling pex")
	if def, err := particle.Parse("mine.pex", p.downloaded("mine.pex"), nil); err != nil || def.Format() != particle.Pex || def.Life != snow.Life || def.LoadTexture(nil) != nil || def.Texture == nil {
		t.Errorf("the exported pex: %v", err)
	}
	p.click("@Export")
	p.click("@Animated GIF")
	if film, err := gif.DecodeAll(bytes.NewReader(p.downloaded("mine.gif"))); err != nil || len(film.Image) < 10 {
		t.Errorf("the exported GIF: %v", err)
	}

	p.click("@More")
	p.click("@Save as…")
	p.fill("@Name in the folder", "fx/snow.pex"+kb.Enter)
	p.says(".tab.current", "snow.pex")
	p.see("@Speed")
	if p.effect("fx/snow.pex").Life != snow.Life || p.effect("fx/mine.plist").Life != fire.Life {
		t.Error("Save as must write the edited effect, and leave the first file alone")
	}
	if text := eval[string](p, "%s.innerText", element(".inspector")); strings.Contains(text, "Creator") || strings.Contains(text, "Face the") {
		t.Errorf("a pex file is offered what it cannot carry:\n%s", text)
	}
}

// With COPRA_SCREENSHOTS set, this also takes docs/images/studio.png.
func TestAWideWindowShowsEveryProperty(t *testing.T) {
	p := newTab(newClient(sampleFolder(t), &Options{Sample: true}))
	p.do(chromedp.EmulateViewport(1680, 945))
	p.visit(campfire)
	p.click("@Pause")
	p.click("@Time")
	p.says(".transport-time", "2.0")
	for _, label := range []string{"@Speed", "@Start red", "@Source factor"} {
		p.see(label)
	}
	if os.Getenv("COPRA_SCREENSHOTS") != "" {
		eval[any](p, "document.documentElement.dataset.theme = 'dark'")
		p.click("@Zoom in")
		p.click("@Zoom in")
		p.fill("@Max particles", "110"+kb.Enter)
		p.click(".status-file")
		p.wait("[...document.querySelectorAll('.tree [data-file^=effects], .tree [data-file$=\"land.xml\"]')].every((row) => row.querySelector('img'))")
		p.shoot("studio")
	}
}

func TestWarningsAndLongNumbersLeaveTheControlsReadable(t *testing.T) {
	var entries strings.Builder
	for _, key := range strings.Fields("speed speedVariance gravityx gravityy radialAcceleration tangentialAcceleration") {
		entries.WriteString("<key>" + key + "</key><real>__unfilled__</real>")
	}
	p := openEffect(newFolder(t, "fx.plist", `<plist version="1.0"><dict><key>maxParticles</key><real>5</real><key>particleLifespan</key><real>0.0004</real>
<key>angle</key><real>311.37841796875</real>`+entries.String()+"</dict></plist>"), "fx.plist")
	p.wait("%s.getBoundingClientRect().bottom < innerHeight", element("@Speed"))
	p.says("@Life", "0.0004")
	p.says("@Angle", "311.4")
	p.fill("@Angle", "311.4"+kb.Enter)
	p.save()
	if got := p.effect("fx.plist").Angle.Value; !near(got, 311.4, 1e-4) {
		t.Errorf("the angle is %v", got)
	}
}
