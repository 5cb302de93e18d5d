package studio

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

// The tolerance, of 255 in a channel: over the pixels that either draws on, and for all but one in a thousand of them.
const (
	meanTolerance  = 1.0
	pixelTolerance = 6
)

func (p *tab) canvas() image.Image {
	p.t.Helper()
	_, text, _ := strings.Cut(eval[string](p, "document.querySelector('canvas').toDataURL()"), ",")
	data, err := base64.StdEncoding.DecodeString(text)
	must(p.t, err)
	img, err := png.Decode(bytes.NewReader(data))
	must(p.t, err)
	return img
}

func TestWebGLAgreesWithSoft(t *testing.T) {
	f := newFolder(t)
	def, err := particle.Preset("flower")
	must(t, err)
	must(t, def.EmbedFile(lopsided(t, 32, 32)))
	def.MaxParticles, def.StartRotation.Variance, def.EndRotation.Value, def.StartColor.A.Value = 120, 90, 200, 0.7
	blends := []render.Blend{
		{Src: render.SrcAlpha, Dst: render.One},
		{Src: render.One, Dst: render.OneMinusSrcAlpha},
		{Src: render.DstColor, Dst: render.OneMinusSrcAlpha},
		{Src: render.DstAlpha, Dst: render.OneMinusSrcColor},
	}
	data, _, err := def.Encode(particle.Plist)
	must(t, err)
	f.write("fx.plist", string(data))

	p := openEffect(f, "fx.plist")
	p.click("@Background")
	p.click("@Grey")
	p.press(kb.Escape)
	p.click("@Actual size")
	p.click("@Time")
	p.settle()
	p.wait("Math.abs(%[1]s.value - %[1]s.max / 2) < 5", element("@Time"))
	tick, _ := strconv.Atoi(eval[string](p, "%s.value", element("@Time")))
	p.click("@Texture")
	names := map[render.Factor]string{1: "ONE", 769: "ONE_MINUS_SRC_COLOR", 770: "SRC_ALPHA", 771: "ONE_MINUS_SRC_ALPHA", 772: "DST_ALPHA", 774: "DST_COLOR"}
	for _, def.Blend = range blends {
		p.pick("@Source factor", names[def.Blend.Src])
		p.pick("@Destination factor", names[def.Blend.Dst])
		var mean, stray float64
		p.until("the canvas to agree with render/soft", func() bool {
			// The emitter's handle says where the page has put the origin.
			origin := eval[[2]float64](p, "(({e, f}) => [e, f])(%s.transform.baseVal[0].matrix)", element("@Emitter handle"))
			got := p.canvas()
			mean, stray = compare(got, softPicture(def, tick, got.Bounds(), geom.V(origin[0], origin[1])))
			return mean <= meanTolerance && stray <= 0.001
		})
		t.Logf("blend %v: mean difference %.3f, %.3f%% of pixels over %d", def.Blend, mean, 100*stray, pixelTolerance)
	}
}

var grey = color.RGBA{128, 128, 128, 255}

func softPicture(def *particle.Def, ticks int, bounds image.Rectangle, origin geom.Vec) *image.RGBA {
	e := particle.NewEmitter(def, 1)
	e.SetPosition(origin)
	e.Prewarm(float64(ticks) / 60)
	var list render.List
	e.Draw(&list, render.Camera{})
	img := image.NewRGBA(bounds)
	draw.Draw(img, bounds, image.NewUniform(grey), image.Point{}, draw.Src)
	soft.Draw(img, &list)
	return img
}

// compare returns the mean difference over the pixels drawn on, and the share of them past the tolerance. Both are NaN if there are none.
func compare(canvas image.Image, want *image.RGBA) (mean, stray float64) {
	got := image.NewRGBA(want.Rect)
	draw.Draw(got, got.Rect, canvas, image.Point{}, draw.Src)
	background, drawn := []byte{grey.R, grey.G, grey.B}, 0.0
	for i := 0; i < len(want.Pix); i += 4 {
		a, b := got.Pix[i:i+3], want.Pix[i:i+3]
		if bytes.Equal(a, background) && bytes.Equal(b, background) {
			continue
		}
		worst := 0
		for channel := range a {
			worst = max(worst, int(a[channel])-int(b[channel]), int(b[channel])-int(a[channel]))
		}
		drawn, mean = drawn+1, mean+float64(worst)
		if worst > pixelTolerance {
			stray++
		}
	}
	return mean / drawn, stray / drawn
}

func TestParticlesAreDrawnOverABackgroundImage(t *testing.T) {
	p := openEffect(campfireFolder(t), campfire)
	p.click("@Background")
	p.shoot("effect-background")
	p.click("@Choose a background image")
	p.click("@world/grass_wide.png")
	p.until("grass behind the fire", func() bool {
		img := p.canvas()
		r, g, b, _ := img.At(img.Bounds().Dx()/2+150, img.Bounds().Dy()/2+50).RGBA()
		return g > 0x9000 && g > r && g > b
	})
	p.shoot("effect-over-image")
}
