package studio

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

// markup is a name that would run if a view took it for HTML. The error that it logs would fail the test.
const markup = `<img src=x onerror=console.error(1)>`

// blotch returns a clear image with a part in one colour, whose top-left pixel is white so that a turn shows.
func blotch(width, height int, part image.Rectangle, c color.NRGBA) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, part, image.NewUniform(c), image.Point{}, draw.Src)
	img.SetNRGBA(part.Min.X, part.Min.Y, color.NRGBA{255, 255, 255, 255})
	return img
}

var (
	redBlotch   = blotch(64, 48, image.Rect(6, 10, 56, 40), color.NRGBA{220, 40, 40, 255})
	greenBlotch = blotch(40, 40, image.Rect(0, 0, 40, 40), color.NRGBA{40, 200, 60, 255})
	blueBlotch  = blotch(30, 70, image.Rect(2, 4, 22, 66), color.NRGBA{40, 60, 230, 255})
)

func pngOf(t *testing.T, img image.Image) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, png.Encode(&out, img))
	return out.Bytes()
}

// packed writes a sheet of sprites into the folder.
func (f folder) packed(name string, sprites ...pack.Sprite) folder {
	f.t.Helper()
	result, err := pack.Build(context.Background(), nil, &pack.Project{Data: name, Sprites: sprites})
	must(f.t, err)
	for _, file := range result.Files {
		f.write(file.Name, string(file.Data))
	}
	return f
}

// sampleArt is the sample game's sheets, animations and fonts, without what is slow to check and to draw.
func sampleArt(t *testing.T) folder {
	t.Helper()
	f := sampleFolder(t)
	for _, dir := range []string{"config", "effects", "world"} {
		must(t, os.RemoveAll(f.path(dir)))
	}
	return f
}

func (f folder) sheet(name string) *atlas.Sheet {
	f.t.Helper()
	sheet, err := atlas.Load(os.DirFS(f.dir), name, nil)
	must(f.t, err)
	return sheet
}

func wantPixels(t *testing.T, what string, got, want *image.NRGBA) {
	t.Helper()
	if got.Rect != want.Rect || !bytes.Equal(got.Pix, want.Pix) {
		t.Errorf("%s: the pixels differ (%v, want %v)", what, got.Rect, want.Rect)
	}
}

func (f folder) wantFrames(name string, want map[string]*image.NRGBA) {
	f.t.Helper()
	sheet := f.sheet(name)
	if len(sheet.Frames) != len(want) {
		f.t.Errorf("%s has %d frames, want %d", name, len(sheet.Frames), len(want))
	}
	for frame, img := range want {
		if sheet.Frame(frame) == nil {
			f.t.Fatalf("%s has no frame %q", name, frame)
		}
		wantPixels(f.t, frame, sheet.Cut(sheet.Frame(frame)), img)
	}
}

func (p *tab) downloadedImage(name string) *image.NRGBA {
	p.t.Helper()
	img, err := texture.Decode(name, p.downloaded(name), nil)
	must(p.t, err)
	return img.Straight()
}

// onStage returns where in the window the stage shows a point of its world.
func (p *tab) onStage(x, y float64) geom.Vec {
	p.t.Helper()
	p.see(".stage .world-pixels")
	p.settle()
	return eval[geom.Vec](p, "new DOMPoint(%v, %v).matrixTransform(%s.getScreenCTM()).toJSON()", x, y, element(".stage .world-pixels"))
}

// shows waits for the stage's canvas to have a colour at a point of its world.
func (p *tab) shows(x, y float64, c color.NRGBA) {
	p.t.Helper()
	p.until(fmt.Sprintf("the colour %v at %v, %v", c, x, y), func() bool {
		at := p.onStage(x, y)
		return c == eval[color.NRGBA](p, `((canvas) => {
			const {left, top} = canvas.getBoundingClientRect(), copy = new OffscreenCanvas(1, 1).getContext("2d");
			copy.drawImage(canvas, -Math.floor(%v - left), -Math.floor(%v - top));
			const [R, G, B, A] = copy.getImageData(0, 0, 1, 1).data;
			return {R, G, B, A};
		})(%s)`, at.X, at.Y, element(".stage canvas"))
	})
}

func (p *tab) dropOnStage(at geom.Vec, file string, data []byte) {
	p.t.Helper()
	eval[any](p, `((dataTransfer) => {
		dataTransfer.items.add(new File([Uint8Array.from(atob(%s), (c) => c.charCodeAt(0))], %s));
		document.elementFromPoint(%[3]v, %[4]v).dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true, clientX: %[3]v, clientY: %[4]v}));
	})(new DataTransfer())`, quote(base64.StdEncoding.EncodeToString(data)), quote(file), at.X, at.Y)
}

func middleOf(f *atlas.Frame) (x, y float64) {
	sum := f.Footprint().Min.Add(f.Footprint().Max)
	return float64(sum.X) / 2, float64(sum.Y) / 2
}

func blotchSheet(t *testing.T) folder {
	t.Helper()
	return newFolder(t).packed("s.plist",
		pack.Sprite{Name: "red.png", Image: redBlotch, Anchor: &geom.Vec{X: 0.25, Y: 1}},
		pack.Sprite{Name: markup, Image: greenBlotch}, pack.Sprite{Name: "blue.png", Image: blueBlotch})
}

func TestSheetPansZoomsSearchesAndExports(t *testing.T) {
	f := blotchSheet(t)
	p := openStudio(f, "s.plist")
	x, y := middleOf(f.sheet("s.plist").Frame("red.png"))
	p.shows(x, y, redBlotch.NRGBAAt(30, 30))
	p.says(".roster", markup)

	before := p.onStage(x, y)
	p.drag(".stage-surface", 40, -30)
	p.until("the pan", func() bool { return p.onStage(x, y).Sub(before.Add(geom.V(40, -30))).Len() < 1 })
	p.click("@Actual size")
	p.says("@Actual size", "100%")
	p.click("@Zoom in")
	p.says("@Actual size", "141%")
	p.shows(x, y, redBlotch.NRGBAAt(30, 30))

	at := p.onStage(x, y)
	p.do(chromedp.MouseClickXY(at.X, at.Y))
	p.says(".frame-name", "red.png")
	p.says(`[data-fact="Trimmed to"]`, "50 × 30 at 6, 10")
	p.says(`[data-fact="Anchor"]`, "0.25, 0")
	p.click("@Export frame")
	wantPixels(t, "the export", p.downloadedImage("red.png"), redBlotch)

	p.fill("@Search frames", "BLU")
	p.says(".roster-count", "1 of 3 frames")
	p.press(kb.Enter)
	p.says(".frame-name", "blue.png")
	p.click("@Export trimmed")
	if size := p.downloadedImage("blue.png").Rect.Size(); size != image.Pt(20, 62) {
		t.Errorf("the trimmed export is %v", size)
	}
}

// A frame that was turned clockwise has its source's top edge on the right.
func TestSheetOutlinesTheTrimAndAnchorOfATurnedFrame(t *testing.T) {
	p := openStudio(newFolder(t, "s.png", string(pngOf(t, blotch(100, 100, image.Rect(40, 20, 50, 50), color.NRGBA{A: 255}))), "s.json",
		`{"frames": {"a": {"frame": {"x": 40, "y": 20, "w": 30, "h": 10}, "rotated": true, "trimmed": true, "pivot": {"x": 0, "y": 1},
		"spriteSourceSize": {"x": 4, "y": 2, "w": 30, "h": 10}, "sourceSize": {"w": 40, "h": 20}}}, "meta": {"image": "s.png"}}`), "s.json")
	p.click("@Show trim")
	p.click("@Show anchors")
	p.see(".outlines.all .outline-anchor")
	for layer, want := range map[string]string{"frame": "40,20,10,30", "source": "32,16,20,40", "anchor": "32,16,0,0"} {
		got := eval[string](p, "((b) => [b.x, b.y, b.width, b.height].map(Math.round).join())(%s.getBBox())", element(".outlines.all .outline-"+layer))
		if got != want {
			t.Errorf("the %s outline is %s, want %s", layer, got, want)
		}
	}
}

func TestDroppingAnImageReplacesOrAddsAFrame(t *testing.T) {
	f := blotchSheet(t)
	p, before := openStudio(f, "s.plist"), f.read("s.plist")
	x, y := middleOf(f.sheet("s.plist").Frame("red.png"))
	p.shows(x, y, redBlotch.NRGBAAt(30, 30))

	p.dropOnStage(p.onStage(x, y), "notes.png", []byte("not an image"))
	p.says(".toast", "notes.png")
	p.gone(".unsaved-mark")

	yellow := blotch(64, 48, image.Rect(6, 10, 56, 40), color.NRGBA{240, 220, 20, 255})
	p.dropOnStage(p.onStage(x, y), "anything.png", pngOf(t, yellow))
	p.shows(x, y, yellow.NRGBAAt(30, 30))
	if f.read("s.plist") != before {
		t.Error("the sheet was written before it was saved")
	}
	p.ctrl("z")
	p.shows(x, y, redBlotch.NRGBAAt(30, 30))
	p.ctrl("y")
	p.shows(x, y, yellow.NRGBAAt(30, 30))

	p.dropOnStage(p.onStage(-4, -4), "new.png", pngOf(t, redBlotch))
	p.says(".frame-name", "new.png")
	p.save()
	f.wantFrames("s.plist", map[string]*image.NRGBA{"red.png": yellow, markup: greenBlotch, "blue.png": blueBlotch, "new.png": redBlotch})
}

func TestAReplacedFrameIsNotSavedOverAChangedTexture(t *testing.T) {
	c := newClient(blotchSheet(t), nil)
	before, theirs := c.read("s.plist"), string(pngOf(t, greenBlotch))
	c.call("sheet.replace", "s.plist", fields{"frame": "red.png", "data": pngOf(t, blueBlotch)})
	c.write("s.png", theirs)
	c.refused("conflict", "save", "s.plist", nil)
	if c.read("s.plist") != before || c.read("s.png") != theirs {
		t.Error("a file was written")
	}
}

func TestSheetWithoutItsTextureShowsTheCauseAndTheFrames(t *testing.T) {
	f := blotchSheet(t)
	must(t, os.Remove(f.path("s.png")))
	p := openStudio(f, "s.plist")
	p.see(`.diagnostic[data-code="missing-texture"]`)
	p.says(".roster-count", "3 frames")
	p.see(".outline-frame")

	f.write("s.plist", strings.Replace(f.read("s.plist"), "</dict>", "</dcit>", 1))
	p.says(".source-line.marked", "</dcit>")
}

func TestSampleSheetIsShown(t *testing.T) {
	p := openStudio(sampleArt(t), "sheets/hero.plist")
	p.fill("@Search frames", "chop side")
	p.press(kb.Enter + kb.ArrowDown)
	p.says(".frame-name", "chop_side_02.png")
	p.shootAll("sheet")
}
