package studio

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/copra-kit/copra/world/worldfile"
)

var (
	seaBlue    = color.NRGBA{0, 0, 200, 255}
	grassGreen = color.NRGBA{0, 200, 0, 255}
	rockGrey   = color.NRGBA{120, 120, 120, 255}
	treeRed    = color.NRGBA{250, 0, 0, 255}
)

// The meadow is 400 × 300 pixels of grass, with a wall of rock that leaves a gap at the top.
const (
	meadowGrass = "\r\n\t<land>\r\n\t\t<landType>1</landType>\r\n\t\t<positionX>0</positionX>\r\n\t\t<positionY>0</positionY>\r\n\t\t<sprite>grass.png</sprite>\r\n\t</land>"
	meadowWall  = "\r\n\t<land>\r\n\t\t<!-- the wall -->\r\n\t\t<landType>2</landType>\r\n\t\t<positionX>180</positionX>\r\n\t\t<positionY>0</positionY>\r\n\t\t<sprite>rock.png</sprite>\r\n\t</land>"
	meadowLands = "<ROOT>" + meadowGrass + meadowWall + "\r\n</ROOT>\r\n"
	meadowTree  = "\n <plant><plantType>1</plantType><positionX>60</positionX><positionY>250</positionY></plant>"
	meadowPlain = "\n <plant><plantType>7</plantType><positionX>340</positionX><positionY>250</positionY></plant>"
	meadowFlora = "<ROOT>\n <!-- by hand -->" + meadowTree + meadowPlain + "\n</ROOT>\n"
)

// patchPNG returns a clear picture whose part is filled.
func patchPNG(t *testing.T, size image.Point, part image.Rectangle, fill color.NRGBA) string {
	t.Helper()
	img := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(img, part, image.NewUniform(fill), image.Point{}, draw.Src)
	var out bytes.Buffer
	must(t, png.Encode(&out, img))
	return out.String()
}

func meadow(t *testing.T) folder {
	t.Helper()
	return newFolder(t, "w/land.xml", meadowLands, "w/plant.xml", meadowFlora,
		"w/world.ini", "[Land0]\nName = sea\nSolid = true\nColor = (0, 0, 200)\n[Land1]\nName = grass\n[Land2]\nName = rock\nSolid = true\n[Plant1]\nName = oak\nObject = Oak\n",
		"w/grass.png", patchPNG(t, image.Pt(400, 300), image.Rect(0, 0, 400, 300), grassGreen),
		"w/rock.png", patchPNG(t, image.Pt(40, 300), image.Rect(0, 100, 40, 300), rockGrey),
		"art/oak.png", patchPNG(t, image.Pt(30, 30), image.Rect(0, 0, 30, 30), treeRed),
		"game.ini", "[Oak]\nGraphic = @\nTexture = art/oak.png\nPivot = center\n")
}

// worldTab is a tab on a world. Its points are the world's pixels, y down.
type worldTab struct {
	*tab
	file string
}

func openWorldTab(f folder, file string) worldTab {
	f.t.Helper()
	p := worldTab{openStudio(f, file), file}
	p.wait("%s?.width > 0", element(".world canvas"))
	return p
}

func (p worldTab) onScreen(x, y float64) (sx, sy float64) {
	p.t.Helper()
	sx, sy = p.at(".stage-surface", 0.5, 0.5)
	camera := eval[struct{ X, Y, Zoom float64 }](p.tab, `import("/core/document.js").then((m) => m.documentOf(%s).memory.get("camera world"))`, quote(p.file))
	return sx + (x-camera.X)*camera.Zoom, sy + (y-camera.Y)*camera.Zoom
}

func (p worldTab) clickAt(x, y float64) { p.t.Helper(); p.do(chromedp.MouseClickXY(p.onScreen(x, y))) }

func (p worldTab) pointAt(x, y float64) {
	p.t.Helper()
	sx, sy := p.onScreen(x, y)
	p.do(chromedp.MouseEvent("mouseMoved", sx, sy))
}

func (p worldTab) carry(x, y, toX, toY float64) {
	p.t.Helper()
	sx, sy := p.onScreen(x, y)
	ex, ey := p.onScreen(toX, toY)
	p.dragFrom(sx, sy, ex-sx, ey-sy)
}

// shows waits for a point of the world to have a colour.
func (p worldTab) shows(x, y float64, want color.NRGBA) {
	p.t.Helper()
	p.until(fmt.Sprintf("%v at %v, %v", want, x, y), func() bool { return canvasShows(p.tab, want)(p.onScreen(x, y)) })
}

// canvasShows returns a test of whether the stage has a colour, give or take rounding, at a point of the window.
func canvasShows(p *tab, want color.NRGBA) func(x, y float64) bool {
	return func(x, y float64) bool {
		return eval[bool](p, `((canvas) => {
			const box = canvas.getBoundingClientRect(), copy = new OffscreenCanvas(1, 1).getContext("2d");
			copy.drawImage(canvas, Math.round(box.x - %v), Math.round(box.y - %v));
			return [%d, %d, %d].every((channel, i) => Math.abs(channel - copy.getImageData(0, 0, 1, 1).data[i]) <= 2);
		})(%s)`, x, y, want.R, want.G, want.B, element(".stage canvas"))
	}
}

func (f folder) holds(name, want string) {
	f.t.Helper()
	if got := f.read(name); got != want {
		f.t.Errorf("%s holds\n%s\nwant\n%s", name, got, want)
	}
}

func TestWorldALandMovesAndThePathFollows(t *testing.T) {
	p := openWorldTab(meadow(t), "w/land.xml")
	p.shows(200, -50, rockGrey)
	p.click("@Collision grid")
	p.shows(205, -55, color.NRGBA{167, 91, 87, 255}) // red over the rock
	p.shows(105, -55, grassGreen)
	p.press("g")

	p.press("r")
	p.clickAt(105, -5)
	p.clickAt(305, -5)
	p.says(".world-result", "51.2 cells long") // 7√2 + 13 up, 5 across and 8√2 + 12 down
	p.carry(305, -5, 205, -55)
	p.says(".world-result", "solid land")
	p.carry(205, -55, 305, -5)

	p.press("v")
	p.clickAt(200, -250) // where the wall's image is clear
	p.says(".world-heading", "grass")
	p.clickAt(200, -50)
	p.says(".world-heading", "rock")
	p.carry(200, -50, 360, -50)
	p.shows(360, -50, rockGrey)
	p.says("@X", "340")
	p.pointAt(205, -55)
	p.says(".world-readout", "cell 20, 5grass")
	p.click("@Path tool")
	p.says(".world-result", "20 cells long")
	p.save()
	p.holds("w/land.xml", strings.Replace(meadowLands, "180", "340", 1))
	p.holds("w/plant.xml", meadowFlora)

	p.ctrl("z") // the whole drag is one step
	p.says(".world-result", "51.2 cells long")
	p.save()
	p.holds("w/land.xml", meadowLands)
}

func TestWorldPlantsAreMovedAddedAndRemoved(t *testing.T) {
	p := openWorldTab(meadow(t), "w/plant.xml")
	p.shows(70, -240, treeRed) // as its object, which is larger than a marker
	p.carry(70, -240, 110, -140)
	p.says("@Y", "150")
	p.press(kb.ArrowRight)
	p.says("@X", "101")
	p.save()
	moved := strings.NewReplacer(">60<", ">101<", ">250<", ">150<").Replace(meadowTree)
	p.holds("w/plant.xml", strings.Replace(meadowFlora, meadowTree, moved, 1))

	p.clickAt(340, -250)
	p.says(".world-heading", "Type 7")
	p.press(kb.Delete)
	p.click("@Plant tool")
	p.click("@oak")
	p.click("@Snap to cells")
	p.clickAt(302, -97)
	p.shows(310, -90, treeRed)
	p.save()
	added := strings.NewReplacer(">60<", ">300<", ">250<", ">100<").Replace(meadowTree)
	p.holds("w/plant.xml", strings.Replace(meadowFlora, meadowTree+meadowPlain, moved+added, 1))
	p.holds("w/land.xml", meadowLands)
}

func TestWorldLandsAreAddedResizedRestackedAndRemoved(t *testing.T) {
	p := openWorldTab(meadow(t), "w/land.xml")
	p.click("@Land tool")
	p.click("@art/oak.png")
	p.pick("@Type", "grass")
	p.clickAt(-60, -100)
	p.shows(-60, -100, treeRed)
	p.click("@Select tool")
	p.see(".world-handle")
	p.carry(-45, -115, -25, -145)
	p.says("@Height", "60")
	p.clickAt(200, -50)
	p.says(".world-heading", "rock")
	p.click("@Lower")
	p.shows(200, -50, grassGreen)
	p.save()
	added := "\r\n\t<land>\r\n\t\t<landType>1</landType>\r\n\t\t<positionX>-75</positionX>\r\n\t\t<positionY>85</positionY>" +
		"\r\n\t\t<sprite>../art/oak.png</sprite>\r\n\t\t<width>50</width>\r\n\t\t<height>60</height>\r\n\t</land>"
	p.holds("w/land.xml", "<ROOT>"+meadowWall+meadowGrass+added+"\r\n</ROOT>\r\n")

	p.clickAt(300, -50)
	p.says(".world-heading", "grass")
	p.click("@Remove")
	p.shows(300, -50, seaBlue)
	p.save()
	p.holds("w/land.xml", "<ROOT>"+meadowWall+added+"\r\n</ROOT>\r\n")
}

func TestWorldABoxSelectsAndCopies(t *testing.T) {
	p := openWorldTab(meadow(t), "w/land.xml")
	p.shows(70, -240, treeRed)
	x, y := p.onScreen(160, -320)
	toX, toY := p.onScreen(380, 20)
	shift := chromedp.ButtonModifiers(kb.ModifierShift)
	p.do(chromedp.MouseEvent("mousePressed", x, y, chromedp.ButtonLeft, shift), chromedp.MouseEvent("mouseMoved", toX, toY, chromedp.ButtonLeft, shift),
		chromedp.MouseEvent("mouseReleased", toX, toY, chromedp.ButtonLeft, shift))
	p.says(".world-inspector", "1 land and 1 plant")
	p.ctrl("d")
	p.save()
	level, err := worldfile.Open(os.DirFS(p.dir), "w", nil)
	must(t, err)
	if got, want := level.Lands.Items()[2:], (worldfile.Land{Type: 2, X: 204, Y: -24, Sprite: "rock.png"}); !slices.Equal(got, []worldfile.Land{want}) {
		t.Errorf("the new lands are %v, want %v", got, want)
	}
	if got, want := level.Plants.Items()[2:], (worldfile.Plant{Type: 7, X: 364, Y: 226}); !slices.Equal(got, []worldfile.Plant{want}) {
		t.Errorf("the new plants are %v, want %v", got, want)
	}
}

func TestWorldBadInput(t *testing.T) {
	const markup = "<img src=x onerror=alert(1)>"
	f := meadow(t)
	f.write("w/world.ini", "[Land2]\nName = "+markup+"\n")
	p := openWorldTab(f, "w/land.xml")
	p.says("@Lands", markup)

	p.clickAt(200, -50)
	p.fill("@Width", "2000000000"+kb.Enter)
	p.says(".toast", "MaxChunks")
	p.says("@Width", "40")
	p.fill("@X", "170"+kb.Enter)
	p.shows(175, -50, rockGrey)

	theirs := strings.Replace(meadowLands, "grass.png", "gone.png", 1)
	f.write("w/land.xml", theirs)
	p.ctrl("s")
	p.click("@Take the disk's")
	p.says("[data-code=missing-texture]", "gone.png</sprite>")
	p.holds("w/land.xml", theirs)
	f.write("w/land.xml", meadowLands)
	p.see(".world canvas")
	p.shows(215, -50, rockGrey)
}

func TestWorldShowsATiledMap(t *testing.T) {
	p := openWorldTab(newFolder(t, "tiles.png", patchPNG(t, image.Pt(64, 32), image.Rect(0, 0, 32, 32), grassGreen), "town.tmx", `
<map orientation="orthogonal" width="3" height="2" tilewidth="32" tileheight="32">
 <tileset firstgid="1" name="t" tilewidth="32" tileheight="32" tilecount="2" columns="2"><image source="tiles.png" width="64" height="32"/>
  <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile></tileset>
 <layer name="l" width="3" height="2"><data encoding="csv">1,2,1,1,1,1</data></layer>
</map>`), "town.tmx")
	p.shows(16, 16, grassGreen)
	p.gone("@Plant tool")
	p.click("@Path tool")
	p.clickAt(16, 16)
	p.clickAt(80, 16)
	p.says(".world-result", "4 cells long")
	p.refused("read-only", "world.addPlant", "town.tmx", fields{"type": 1})

	p.write("town.tmx", strings.Replace(p.read("town.tmx"), "orthogonal", "isometric", 1))
	p.says("[aria-pressed=true]", "Summary")
}

func TestWorldShowsTheSampleGame(t *testing.T) {
	p := openWorldTab(sampleFolder(t), "world/land.xml")
	p.says("@Lands", "grass")
	p.shootAll("world-whole")
	x, y := p.onScreen(0, 0)
	eval[any](p.tab, "%s.dispatchEvent(new WheelEvent('wheel', {deltaY: -950, clientX: %v, clientY: %v}))", element(".stage-surface"), x, y)
	p.clickAt(0, 0)
	p.says(".world-heading", "Land")
	p.shootAll("world-land")
	p.clickAt(-70, -130)
	p.says(".world-heading", "[Tent]")
	p.shootAll("world-plant")
	p.press("p")
	p.see("[aria-label=palm] img")
	p.shootAll("world-plants")
	p.press("l")
	p.shootAll("world-lands")
	p.press("r-g")
	p.clickAt(-300, -150)
	p.clickAt(300, 100)
	p.says(".world-result", "cells long")
	p.shootAll("world-path")
}
