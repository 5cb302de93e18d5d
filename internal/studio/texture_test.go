package studio

import (
	"image"
	"image/color"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/copra-kit/copra/texture"
)

func TestTextureShowsChannelsAndPixelsAndExports(t *testing.T) {
	img := blotch(32, 16, image.Rect(4, 2, 30, 12), color.NRGBA{255, 136, 17, 102})
	data, err := texture.Encode(img, &texture.EncodeOptions{Container: texture.PVR3, Wrapper: texture.CCZ, PixelFormat: texture.RGBA4444})
	must(t, err)
	p := openStudio(newFolder(t, "t.pvr.ccz", string(data)), "t.pvr.ccz")
	p.says(`[data-fact="Pixel format"]`, "RGBA4444")
	p.says(`[data-fact="On the GPU"]`, "1 KiB")
	p.click("@Alpha")
	p.shows(10, 8, color.NRGBA{102, 102, 102, 255})
	p.click("@Colour")
	p.shows(10, 8, color.NRGBA{255, 136, 17, 255})
	at := p.onStage(10.5, 8.5)
	p.do(chromedp.MouseEvent("mouseMoved", at.X, at.Y))
	p.says(".readout", "10, 8R 255  G 136  B 17  A 102")
	p.click("@Export PNG")
	wantPixels(t, "the export", p.downloadedImage("t.png"), img)
}

func TestCutTextureOpensToTheCause(t *testing.T) {
	f := sampleArt(t)
	p := openStudio(f, "sheets/props.png")
	p.says(`[data-fact="File type"]`, "png")
	p.shootAll("texture")
	f.write("sheets/props.png", f.read("sheets/props.png")[:300])
	p.says(".diagnostic.error", "sheets/props.png")
}
