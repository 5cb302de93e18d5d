package tmx_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/texture"
)

const (
	sheet = `<tileset firstgid="1" name="s" tilewidth="16" tileheight="12" margin="1" spacing="2" %s><image source="sheet.png" %s/>
<tile id="0"><animation><frame tileid="3" duration="100"/><frame tileid="1" duration="250"/></animation></tile></tileset>`
	collection = `<tileset firstgid="11" name="c" tilewidth="20" tileheight="30" tilecount="4" columns="0" %s>
<tile id="0"><image source="tall.png"/></tile><tile id="3"><image source="small.png"/></tile>
<tile id="7"><image width="20" height="8" source="wide.png"/></tile>
<tile id="9"><image source="wide.png"/><animation><frame tileid="7" duration="100"/><frame tileid="3" duration="100"/></animation></tile></tileset>`
	sheetCells      = `<data encoding="csv">1,2,3,4,0,2147483649,1073741826,536870915,4,3,2,1</data>`
	collectionCells = `<data encoding="csv">0,0,20,0,11,18,536870923,2147483666,3758096402,20,1073741835,11</data>`
	tileObjects     = `<object gid="11" x="20" y="30"/><object gid="2147483666" x="24" y="18" width="40" height="16"/>
<object gid="2" x="12" y="12" width="16" height="12" rotation="90"/><object gid="1" x="36" y="24"/><object gid="3" x="6" y="24" visible="0"/>`
)

func tilesets(both, sheetImage string) string {
	return fmt.Sprintf(sheet, both, sheetImage) + fmt.Sprintf(collection, both)
}

func layer(attributes, cells string) string {
	return `<layer width="4" height="3" ` + attributes + `>` + cells + `</layer>`
}

// features are the bodies of maps of 4 x 3 cells. No layer's offset is negative,
// so that tmxrasterizer keeps the origin in its picture's corner.
var features = map[string]string{
	"opacity": tilesets("", "") + layer("", sheetCells) + layer(`opacity="0.4"`, collectionCells),
	"tint":    tilesets("", "") + layer(`tintcolor="#ff8040"`, sheetCells) + layer(`tintcolor="#8040ff80"`, collectionCells),
	"groups": tilesets("", "") + `<group offsetx="3" opacity="0.8" tintcolor="#ffc0ff"><group offsety="5" opacity="0.5">` +
		layer(`offsetx="1" tintcolor="#80ffff"`, sheetCells) + `</group><group visible="0">` + layer("", collectionCells) + `</group></group>`,
	"colour key":    tilesets("", `trans="ff00ff"`) + layer("", sheetCells),
	"widened image": fmt.Sprintf(sheet, `columns="1" tilecount="2"`, `width="18" height="28"`) + layer("", sheetCells),
	"image layers": tilesets("", "") + `<imagelayer offsetx="5" offsety="2"><image source="sheet.png" trans="#ff00ff"/></imagelayer>` +
		layer("", collectionCells) + `<imagelayer opacity="0.5" tintcolor="#00ffff"><image source="tall.png"/></imagelayer><imagelayer/>`,
	"repeats": `<imagelayer offsetx="5" repeatx="1" repeaty="1"><image source="wide.png"/></imagelayer>` +
		`<imagelayer offsetx="7" offsety="3" repeaty="1"><image source="tall.png"/></imagelayer>`,
	"objects":         tilesets("", "") + `<objectgroup tintcolor="#ffff80">` + tileObjects + `</objectgroup>`,
	"centred objects": tilesets(`objectalignment="center"`, "") + `<objectgroup draworder="index" opacity="0.7">` + tileObjects + `</objectgroup>`,
}

func writeArt(t *testing.T) (dir string) {
	dir = t.TempDir()
	for name, size := range map[string]image.Point{"sheet.png": {36, 28}, "tall.png": {10, 30}, "wide.png": {20, 8}, "small.png": {10, 4}} {
		art := image.NewNRGBA(image.Rectangle{Max: size})
		for y := range size.Y {
			for x := range size.X {
				c := color.NRGBA{uint8(x * 7), uint8(y * 8), uint8(size.X * 7), 255}
				switch (x + 2*y) % 9 {
				case 0:
					c = color.NRGBA{}
				case 1:
					c = color.NRGBA{255, 0, 255, 255}
				}
				art.SetNRGBA(x, y, c)
			}
		}
		must(0, os.WriteFile(filepath.Join(dir, name), must(texture.Encode(art, nil)), 0o644))
	}
	return dir
}

func TestFeaturesAgainstTmxrasterizer(t *testing.T) {
	// Qt blends in 8 bits and rounds at each step.
	const tolerance = 2
	dir := writeArt(t)
	for name, body := range features {
		orientations := []string{"orthogonal"}
		if name == "objects" || name == "tint" {
			orientations = append(orientations, "isometric", "staggered", "hexagonal")
		}
		for _, orientation := range orientations {
			text := `<map orientation="` + orientation + `" hexsidelength="4" width="4" height="3" tilewidth="16" tileheight="12">` + body + `</map>`
			must(0, os.WriteFile(filepath.Join(dir, "a.tmx"), []byte(text), 0o644))
			view, want := rasterized(t, dir, "--advance-animations", "150")
			view.Step(0.15)
			got := drawArea(view, geom.R(0, 0, float64(want.Rect.Dx()), float64(want.Rect.Dy())))
			for i := range got.Pix {
				if d := int(got.Pix[i]) - int(want.Pix[i]); max(d, -d) > tolerance {
					t.Errorf("%s, %s: pixel %d,%d is off by %d", name, orientation, i%got.Stride/4, i/got.Stride, d)
					break
				}
			}
		}
	}
}
