package studio

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
)

const (
	mainConfig = "; the game\n@parts/base.ini@\n\n[Hero@Base]\nName  = @Words.Hero ; shown\nScale = 1.5\n\n[Words]\nHero = Ada\n"
	baseConfig = "[Base]\r\nGraphic = @\r\nTexture = white.png\r\nPivot   = center\r\nColor   = (255, 0, 0) ; red\r\n"
)

func configFolder(t *testing.T) folder {
	t.Helper()
	return newFolder(t, "game.ini", mainConfig, "parts/base.ini", baseConfig,
		"white.png", patchPNG(t, image.Pt(40, 40), image.Rect(0, 0, 40, 40), color.NRGBA{255, 255, 255, 255}))
}

// previews waits for the middle of the preview to have a colour.
func previews(p *tab, want color.NRGBA) {
	p.t.Helper()
	p.until(fmt.Sprint("a preview in ", want), func() bool { return canvasShows(p, want)(p.at("@Object", 0.5, 0.5)) })
}

func TestConfigIsEditedWhereTheKeyLives(t *testing.T) {
	p := openStudio(configFolder(t), "game.ini")
	p.says("h1", "Hero")
	p.says(".config-resolved", "Ada")
	p.click("@Name")
	p.says(".config-hops li:last-child", "game.ini:9")
	previews(p, color.NRGBA{255, 0, 0, 255})

	p.fill("@Color", "(0, 0, 255)"+kb.Enter)
	p.says(".config-hops li:last-child", "base.ini:5")
	previews(p, color.NRGBA{0, 0, 255, 255})
	p.save()
	p.holds("parts/base.ini", strings.Replace(baseConfig, "(255, 0, 0)", "(0, 0, 255)", 1))
	p.holds("game.ini", mainConfig)

	p.ctrl("z")
	previews(p, color.NRGBA{255, 0, 0, 255})
	p.click("@Scale")
	p.press(kb.ArrowUp)
	p.says("@Scale", "1.6")
	p.save()
	p.holds("parts/base.ini", baseConfig)
	p.holds("game.ini", strings.Replace(mainConfig, "1.5", "1.6", 1))
}

func TestConfigKeysAndSectionsComeAndGo(t *testing.T) {
	p := openStudio(configFolder(t), "game.ini?key=Hero")
	p.click("@Give Hero its own Color")
	p.see("@Remove Color")
	p.fill("@Color", "Lime"+kb.Enter)
	previews(p, color.NRGBA{0, 255, 0, 255})
	p.click("@Remove Scale")
	p.gone("@Scale")
	p.click("@New section")
	p.fill("dialog input", "Rules"+kb.Enter)
	p.says("h1", "Rules")
	p.fill("@New key", "Lives\t3 # 5"+kb.Enter)
	p.says("@Lives", "3 # 5")
	p.fill("@New key", "Lives\t9"+kb.Enter)
	p.see("[data-code=duplicate-key]")
	p.save()
	p.holds("game.ini", strings.Replace(mainConfig, "Scale = 1.5", "Color = Lime", 1)+"\n[Rules]\nLives = 3 # 5\n")
	p.holds("parts/base.ini", baseConfig)
}

func TestConfigPartIsReadThroughItsEntry(t *testing.T) {
	p := openStudio(configFolder(t), "parts/base.ini")
	p.says(".config-links", "Hero")
	previews(p, color.NRGBA{255, 0, 0, 255}) // its texture is named from the entry's folder
	p.fill("@Search", "ada"+kb.Enter)
	p.gone("@[Base]")
	p.click("@[Words]")
	p.says("@Hero", "Ada")
	p.pick("@Read as", "this file alone")
	p.says(".config-sections", "Nothing matches")
}

func TestConfigBadInput(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	f := configFolder(t)
	f.write("game.ini", strings.Replace(mainConfig, "Ada", markup+"\nStory = \"one\ntwo\"", 1))
	p := openStudio(f, "game.ini")
	p.says(".config-resolved", markup)

	p.fill("@Texture", "whit.png"+kb.Enter)
	p.says(".config-inspector [data-code=missing-file]", "white.png")
	previews(p, color.NRGBA{255, 0, 0, 255}) // as it last was
	p.ctrl("z")
	p.gone("[data-code=missing-file]")
	p.fill("@Scale", "@Hero.Scale"+kb.Enter)
	p.says(".config-key .diagnostic", "Scale")
	p.fill("@Scale", "2"+kb.Enter)
	p.gone(".diagnostic")

	p.click("@[Words]")
	p.click("@Story")
	p.ctrl(kb.End)
	p.press(kb.ArrowLeft + "!")
	p.ctrl("s")
	p.until("the save", func() bool { return strings.Contains(f.read("game.ini"), "Story = \"one\ntwo!\"\n") })

	f.write("parts/base.ini", "[Base@Hero]\n")
	p.says(".diagnostic", "Hero")
}

func TestConfigShowsTheSampleGame(t *testing.T) {
	p := openStudio(sampleFolder(t), "config/things.ini?key=Campfire")
	p.says(".config-count", "objects")
	p.click("@Sheet")
	p.says(".config-hops", "Prop")
	p.shootAll("config-object")
	p.fill("@Search", "Shake"+kb.Enter)
	p.click("@[Shake]")
	p.says("@Object shown", "Tree") // an FX plays on an object that names it
	before := eval[string](p, "%s.toDataURL()", element("canvas"))
	p.wait("%s.toDataURL() !== %s", element("canvas"), quote(before))
	p.shootAll("config-fx")
}
