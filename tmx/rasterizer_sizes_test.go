package tmx_test

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/texture"
)

// writeSized makes a map whose three lopsided tiles are the size of its cells.
func writeSized(t *testing.T, attributes string, cell image.Point, data string) (dir string) {
	art := image.NewNRGBA(image.Rect(0, 0, 3*cell.X, cell.Y))
	for y := range cell.Y {
		for x := range 3 * cell.X {
			if x%cell.X+2*y > 10 {
				art.SetNRGBA(x, y, color.NRGBA{uint8(x % cell.X * 12), uint8(y * 12), uint8(x / cell.X * 120), 255})
			}
		}
	}
	text := fmt.Sprintf(`<map %s width="6" height="5" tilewidth="%d" tileheight="%d">
<tileset firstgid="1" name="a" tilewidth="%[2]d" tileheight="%[3]d"><image source="a.png"/></tileset>
<layer width="6" height="5"><data encoding="csv">%s</data></layer></map>`, attributes, cell.X, cell.Y, data)
	dir = t.TempDir()
	must(0, os.WriteFile(filepath.Join(dir, "a.png"), must(texture.Encode(art, nil)), 0o644))
	must(0, os.WriteFile(filepath.Join(dir, "a.tmx"), []byte(text), 0o644))
	return dir
}

func csv(count int, gid func(i int) int) string {
	gids := make([]string, count)
	for i := range gids {
		gids[i] = fmt.Sprint(gid(i))
	}
	return strings.Join(gids, ",")
}

func mixed(i int) int { return i*5%7%3 + 1 }

func TestOddSizesAgainstTmxrasterizer(t *testing.T) {
	chunks := fmt.Sprintf(`<chunk x="-16" y="16" width="16" height="16">%s</chunk><chunk x="16" y="0" width="16" height="16">%[1]s</chunk>`, csv(256, mixed))
	for _, attributes := range []string{
		`orientation="orthogonal"`, `orientation="isometric"`, `orientation="staggered" staggeraxis="x"`, `orientation="staggered" staggeraxis="y"`,
		`orientation="hexagonal" staggeraxis="y" hexsidelength="5"`, `orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="6"`,
	} {
		for _, cell := range []image.Point{{16, 12}, {17, 12}, {16, 11}, {17, 11}} {
			for extent, data := range map[string]string{` infinite="0"`: csv(30, mixed), ` infinite="1"`: chunks} {
				view, want := rasterized(t, writeSized(t, attributes+extent, cell, data))
				m := view.Map
				area := m.Box(m.Cells())
				if m.Infinite && strings.Contains(attributes, "isometric") {
					// Tiled 1.8 puts its frame's left edge here, which cuts tiles off.
					area.X = float64(m.Cells().Min.X * cell.X / 2)
				}
				got := drawArea(view, area)
				if n := differing(got, want, image.Point{}); n > 0 || got.Rect != want.Rect {
					t.Errorf("%s, cells of %v: %d pixels differ; the size is %v, want %v", attributes+extent, cell, n, got.Rect, want.Rect)
				}
			}
		}
	}
}

// Tiled 1.8 frames these maps by their grid, but its tiles slip off that grid
// by a pixel every two columns. Ours stay on it.
func TestOddHexagonColumnsAgainstTmxrasterizer(t *testing.T) {
	for column := range 6 {
		data := csv(30, func(i int) int { return map[bool]int{true: mixed(i)}[i%6 == column] })
		view, want := rasterized(t, writeSized(t, `orientation="hexagonal" staggeraxis="x" hexsidelength="5"`, image.Pt(16, 12), data))
		slip := float64(column/2 + 1)
		got := drawArea(view, view.Map.Box(view.Map.Cells()).Add(geom.V(-slip, 0)))
		if n := differing(got, want, image.Point{}); n > 0 || got.Rect != want.Rect {
			t.Errorf("column %d: %d pixels differ; the size is %v, want %v", column, n, got.Rect, want.Rect)
		}
	}
}
