package tmx_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/tmx"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// writeMap makes a map of lopsided, flipped tiles that are larger than its cells.
func writeMap(t *testing.T, attributes string) (dir string) {
	art := image.NewNRGBA(image.Rect(0, 0, 60, 20))
	for y := range 20 {
		for x := range 60 {
			if x%20+2*y > 14 {
				art.SetNRGBA(x, y, color.NRGBA{uint8(x % 20 * 12), uint8(y * 12), uint8(x / 20 * 120), 255})
			}
		}
	}
	var gids []string
	for i := range tmx.GID(30) {
		flips := i << 29
		if strings.Contains(attributes, "hexagonal") { // Qt samples a turned tile in its own way
			flips &^= tmx.FlipDiagonal
		}
		gids = append(gids, fmt.Sprint(i*5%7%4|flips))
	}
	text := fmt.Sprintf(`<map %s width="6" height="5" tilewidth="16" tileheight="12">
<tileset firstgid="1" name="a" tilewidth="20" tileheight="20"><tileoffset x="-2" y="3"/><image source="a.png"/></tileset>
<layer name="l" width="6" height="5"><data encoding="csv">%s</data></layer>
<objectgroup><object gid="2147483650" x="36" y="48" width="20" height="20"/><object gid="3" x="36" y="36" width="20" height="20"/></objectgroup>
</map>`, attributes, strings.Join(gids, ","))
	dir = t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "a.png"), must(texture.Encode(art, nil)), 0o644))
	must(0, os.WriteFile(filepath.Join(dir, "a.tmx"), []byte(text), 0o644))
	return dir
}

func drawArea(view *tmx.View, area geom.Rect) *image.RGBA {
	var list render.List
	view.Draw(&list, render.Camera{Center: area.Center(), Size: area.Size()})
	img := image.NewRGBA(image.Rect(0, 0, int(area.W), int(area.H)))
	soft.Draw(img, &list)
	return img
}

// differing counts the pixels of got that are unlike those of want from corner on.
func differing(got, want *image.RGBA, corner image.Point) (count int) {
	for y := range got.Rect.Dy() {
		for x := range got.Rect.Dx() {
			if got.RGBAAt(x, y) != want.RGBAAt(x+corner.X, y+corner.Y) {
				count++
			}
		}
	}
	return count
}

// rasterized returns a view of the folder's a.tmx, and Tiled's picture of it.
func rasterized(t *testing.T, dir string, flags ...string) (*tmx.View, *image.RGBA) {
	cmd := exec.Command(testenv.Program(t, "tmxrasterizer"), append(flags, "--no-smoothing", "a.tmx", "want.png")...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "QT_QPA_PLATFORM=offscreen")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	fsys := os.DirFS(dir)
	return must(tmx.NewView(fsys, must(tmx.Load(fsys, "a.tmx", nil)), nil)), must(texture.Load(fsys, "want.png", nil)).Premultiplied()
}

func TestAgainstTmxrasterizer(t *testing.T) {
	for _, attributes := range []string{
		`orientation="orthogonal"`, `orientation="orthogonal" renderorder="left-up"`, `orientation="isometric"`,
		`orientation="staggered" staggeraxis="y" staggerindex="odd"`, `orientation="staggered" staggeraxis="x" staggerindex="even"`,
		`orientation="hexagonal" staggeraxis="y" staggerindex="even" hexsidelength="6"`,
		`orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="8"`,
	} {
		view, want := rasterized(t, writeMap(t, attributes))
		m := view.Map
		got := drawArea(view, m.Box(m.Cells()))
		if n := differing(got, want, image.Point{}); n > 0 || got.Rect != want.Rect {
			t.Errorf("%s: %d pixels differ; the size is %v, want %v", attributes, n, got.Rect, want.Rect)
		}
		if n := differing(drawArea(view, geom.R(30, 14, 12, 10)), got, image.Pt(30, 14)); n > 0 {
			t.Errorf("%s: %d pixels differ in a small window", attributes, n)
		}
		if cell := m.CellAt(m.CellBox(-3, 4).Center().Add(geom.V(2, -2))); cell != image.Pt(-3, 4) {
			t.Errorf("%s: a point in cell -3,4 is said to be in %v", attributes, cell)
		}
	}
}
