package worldfile

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/world"
)

func TestExpectedGrids(t *testing.T) { checkExpected(t, testdata(), 6) }

func TestCorpusGrids(t *testing.T) {
	checkExpected(t, os.DirFS(testenv.Corpus(t, "world", "land")), 12)
}

func checkExpected(t *testing.T, fsys fs.FS, atLeast int) {
	names := must(fs.Glob(fsys, "*/expected/*.txt"))
	if len(names) < atLeast {
		t.Fatalf("only %d expected files", len(names))
	}
	for _, name := range names {
		words := strings.Split(strings.TrimSuffix(path.Base(name), ".txt"), "-")
		dir, want := path.Dir(path.Dir(name)), string(must(fs.ReadFile(fsys, name)))
		var got string
		if words[0] == "plants" {
			var side int
			must(fmt.Sscanf(words[2], "cell%d", &side))
			for _, plant := range must(Open(fsys, dir, nil)).Plants.Items() {
				cell := plant.Cell(Rule(words[1]), side)
				got += fmt.Sprintln(plant.Type, cell.X, cell.Y)
			}
		} else {
			opts, window := &Options{Rule: Rule(words[0]), Alpha: new(uint8)}, image.Rectangle{}
			must(fmt.Sscanf(words[1]+words[2], "cell%dalpha%d", &opts.Cell, opts.Alpha))
			must(fmt.Sscanf(want, "grid %d %d %d %d", &window.Min.X, &window.Min.Y, &window.Max.X, &window.Max.Y))
			window.Max = window.Max.Add(window.Min)
			got = gridOf(must(Load(fsys, dir, opts)), window)
		}
		if got != want {
			t.Errorf("%s differs", name)
		}
	}
}

// counts says whether a land marks a y-up cell, straight from the rules.
func counts(rule Rule, side int, land Land, img *image.NRGBA, threshold uint8, cx, cy int) bool {
	iw, ih, x, y, w, h := img.Rect.Dx(), img.Rect.Dy(), int(land.X), int(land.Y), int(land.Width), int(land.Height)
	p, q := cx*side+side/2-x, cy*side+side/2-y
	inside, u, v := p >= 0 && p < w && q >= 0 && q < h, (2*p+1)*iw/(2*w), (2*q+1)*ih/(2*h)
	if rule == Legacy {
		a, b := cx-x/side, cy-y/side
		inside, u, v = a >= 0 && a < w/side && b >= 0 && b < h/side, a*side+side/2, b*side+side/2
	}
	return inside && img.NRGBAAt(u, ih-1-v).A > threshold
}

func TestRulesAgainstBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		img := image.NewNRGBA(image.Rect(0, 0, rapid.IntRange(1, 90).Draw(t, "iw"), rapid.IntRange(1, 90).Draw(t, "ih")))
		must(rand.NewChaCha8([32]byte{}).Read(img.Pix))
		place, length := rapid.Int32Range(-90, 20), rapid.Int32Range(1, 70)
		lands := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Land {
			return Land{world.Land(rapid.IntRange(0, 3).Draw(t, "type")), place.Draw(t, "x"), place.Draw(t, "y"), "a.png", length.Draw(t, "w"), length.Draw(t, "h"), true, true}
		}), 1, 4).Draw(t, "lands")
		opts := &Options{
			Cell: rapid.IntRange(1, 13).Draw(t, "cell"), Alpha: new(rapid.Uint8().Draw(t, "alpha")),
			Rule: rapid.SampledFrom([]Rule{Exact, Legacy}).Draw(t, "rule"),
		}
		level := must(Load(files("land.xml", landXML(lands...), "a.png", encodePNG(img)), ".", opts))
		terrain, reach := level.World.Blocking(), 92/opts.Cell+2
		for cy := -reach; cy < reach; cy++ {
			for cx := -reach; cx < reach; cx++ {
				var want world.Land
				for _, land := range lands {
					if counts(opts.Rule, opts.Cell, land, img, *opts.Alpha, cx, cy) {
						want = land.Type
					}
				}
				if c := level.FromFile(world.Cell{X: int32(cx), Y: int32(cy)}); terrain.Chunk(c.Chunk()).At(c.Offset()) != want {
					t.Fatalf("cell %d,%d should hold %d", cx, cy, want)
				}
			}
		}
	})
}

// noisePNG returns a PNG whose rows use every filter, over bytes that are often alike.
func noisePNG(size image.Point, depth, colorType byte, pixelBytes int) []byte {
	random := rand.New(rand.NewPCG(1, 2))
	var stream bytes.Buffer
	z := zlib.NewWriter(&stream)
	for range size.Y {
		line := []byte{byte(random.IntN(5))}
		for range size.X * pixelBytes {
			line = append(line, byte(random.IntN(3)/2*random.IntN(256)))
		}
		must(z.Write(line))
	}
	check(z.Close())
	file := []byte(pngSignature)
	add := func(body string) {
		file = append(binary.BigEndian.AppendUint32(file, uint32(len(body)-4)), body...)
		file = binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE([]byte(body)))
	}
	add("IHDR" + string([]byte{0, 0, 0, byte(size.X), 0, 0, 0, byte(size.Y), depth, colorType, 0, 0, 0}))
	add("IDAT" + string(stream.Next(1)))
	add("IDAT" + stream.String())
	add("IEND")
	return file
}

func TestAlphaScanAgreesWithImagePNG(t *testing.T) {
	size := image.Pt(37, 120)
	for _, c := range [][3]byte{{8, 6, 4}, {16, 6, 8}, {8, 4, 2}, {16, 4, 4}} {
		data, rows := noisePNG(size, c[0], c[1], int(c[2])), 0
		want := must(png.Decode(bytes.NewReader(data)))
		scanned := scanPNG(data, size, func(y int, alpha []byte) {
			rows++
			for x, got := range alpha {
				if _, _, _, a := want.At(x, y).RGBA(); byte(a>>8) != got {
					t.Fatalf("depth %d, type %d: pixel %d,%d has alpha %d, want %d", c[0], c[1], x, y, got, a>>8)
				}
			}
		})
		if !scanned || rows != size.Y {
			t.Errorf("depth %d, type %d was not scanned", c[0], c[1])
		}
	}
}

func TestMovingALandRebakesOnlyItsChunks(t *testing.T) {
	fsys := files("land.xml", landXML(Land{Type: 1, Sprite: "big.png"}, Land{Type: 2, X: 100, Y: 100, Sprite: "small.png"}),
		"big.png", square(300, 200), "small.png", square(20, 200))
	level := must(Load(fsys, ".", &Options{Cell: 1}))
	w, dug := level.World, world.Cell{X: 105, Y: -105}
	check(w.SetLand(dug, 9))
	wantBaked := func(why string, stats world.BakeStats, baked int64) {
		t.Helper()
		fsys["land.xml"].Data = must(level.Lands.Bytes())
		fresh := must(Load(fsys, ".", &Options{Cell: 1}))
		check(fresh.World.SetLand(dug, 9))
		if stats.Baked != baked || level.World != w || gridOf(level, image.Rectangle{}) != gridOf(fresh, image.Rectangle{}) {
			t.Errorf("%s: baked %d chunks, want %d, the grid of a fresh bake, and the edit", why, stats.Baked, baked)
		}
	}
	level.Lands.Set(1, Land{Type: 2, X: -30, Y: 200, Sprite: "small.png"})
	wantBaked("a moved land", must(level.Bake(t.Context())), 2)
	level.Plants.Add(Plant{Type: 1, X: 5, Y: 5})
	wantBaked("a new plant", must(level.Bake(t.Context())), 0)
	fsys["small.png"].Data = []byte(square(20, 0))
	wantBaked("a repainted image", must(level.Reload(t.Context())), 1)

	before := gridOf(level, image.Rectangle{})
	fsys["land.xml"].Data = []byte("<ROOT><land>")
	if _, err := level.Reload(t.Context()); err == nil || gridOf(level, image.Rectangle{}) != before {
		t.Errorf("a failed reload gave %v, and should leave the world", err)
	}
}

func TestCacheAndShippedPack(t *testing.T) {
	fsys := files("w/Land.XML", landXML(Land{Type: 1, Sprite: `art\海 岛.png`}), "w/art/海 岛.png", square(700, 200))
	cache := filepath.Join(t.TempDir(), "world.pack")
	wantBaked := func(why, name string, opts *Options, want int64) {
		t.Helper()
		level := must(Open(fsys, name, opts))
		defer level.Close()
		if got := must(level.Bake(t.Context())).Baked; got != want || !strings.HasPrefix(gridOf(level, image.Rectangle{}), "grid 0 0 70 70\n111") {
			t.Errorf("%s: baked %d chunks, want %d and the land", why, got, want)
		}
	}
	wantBaked("cold", "w", &Options{Cache: cache}, 4)
	wantBaked("warm", "w", &Options{Cache: cache}, 0)
	fsys["w/world.pack"] = files("", string(must(os.ReadFile(cache))))[""]
	wantBaked("a shipped pack", "w", nil, 0)
	wantBaked("the pack alone", "w/world.pack", nil, 0)
	wantBaked("another threshold", "w", &Options{Alpha: new(uint8(9))}, 4)
	fsys["w/world.pack"].Data[30] ^= 1
	wantBaked("a damaged pack", "w", nil, 1)
}

func TestBadLands(t *testing.T) {
	good := square(20, 200)
	for _, c := range []struct {
		land        Land
		opts        Options
		code, place string
	}{
		{Land{Sprite: "none.png"}, Options{}, "missing-texture", "land.xml:7"},
		{Land{Sprite: "GOOD.png"}, Options{}, "missing-texture", "land.xml:7"},
		{Land{Sprite: "text.png"}, Options{}, "bad-texture", "land.xml:7"},
		{Land{Sprite: "cut.png"}, Options{}, "bad-texture", "land.xml:7"},
		{Land{Sprite: "good.png"}, Options{MaxPixels: 399}, "too-large", "land.xml:7"},
		{Land{Sprite: "good.png", Width: 2e9, Height: 2e9, HasWidth: true, HasHeight: true}, Options{}, "too-large", "land.xml:3"},
		{Land{Sprite: "good.png", X: -10}, Options{MaxChunks: 1}, "too-large", "land.xml:3"},
		{Land{Sprite: "good.png", X: 2e9}, Options{Cell: 1}, "too-large", "land.xml:3"},
	} {
		_, err := Load(files("land.xml", landXML(c.land), "good.png", good, "text.png", "hello", "cut.png", good[:60]), ".", &c.opts)
		wantFault(t, err, c.code, c.place)
	}
	_, err := must(Open(files("land.xml", landXML(Land{Sprite: "a"}, Land{Sprite: "b"})), ".", nil)).Source()
	if len(diag.From(err)) != 2 {
		t.Errorf("every missing image should be listed: %v", err)
	}
	_, err = Load(files("notes.txt", "hello"), ".", nil)
	wantFault(t, err, "not-world", ".")
	_, err = Load(files(), "island", nil)
	wantFault(t, err, "missing-file", "island")
}

// Under the exact rule, what is drawn at a cell's centre is what is baked there.
func TestPicturesLieOnTheirCells(t *testing.T) {
	img := image.NewNRGBA(image.Rect(0, 0, 4, 4))
	for _, pixel := range []int{0, 1, 4, 8, 15} {
		img.Pix[4*pixel+3] = 255
	}
	land := Land{Type: 1, X: -33, Y: -12, Sprite: "a.png", Width: 80, Height: 40, HasWidth: true, HasHeight: true}
	level := must(Load(files("land.xml", landXML(land), "a.png", encodePNG(img)), ".", &Options{Paint: world.PaintOptions{Filter: render.Nearest}}))
	var list render.List
	level.Draw(&list, render.Camera{Size: geom.V(120, 120)})
	picture, marked := image.NewRGBA(image.Rect(0, 0, 120, 120)), 0
	soft.Draw(picture, &list)
	for i := range 144 {
		c := world.Cell{X: int32(i%12 - 6), Y: int32(i/12 - 6)}
		baked := level.World.Blocking().Chunk(c.Chunk()).At(c.Offset())
		if marked += int(baked); picture.RGBAAt(i%12*10+5, i/12*10+4).A > 0 != (baked == 1) {
			t.Errorf("cell %v holds %d, which is not what is drawn", c, baked)
		}
	}
	if marked != 10 {
		t.Errorf("%d cells are land, want 10", marked)
	}
}
