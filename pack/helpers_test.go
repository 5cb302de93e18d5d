package pack_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/pack"
)

const testKey = "aaaaaaaabbbbbbbbccccccccdddddddd"

var (
	red    = color.NRGBA{255, 0, 0, 255}
	green  = color.NRGBA{0, 255, 0, 255}
	blue   = color.NRGBA{0, 0, 255, 255}
	yellow = color.NRGBA{255, 255, 0, 255}
)

// fataler is what testing.T and rapid.T share.
type fataler interface {
	Helper()
	Fatalf(format string, args ...any)
}

func blank(w, h int) *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, w, h)) }

// patch paints a box of w×h at x,y.
func patch(img *image.NRGBA, x, y, w, h int, c color.NRGBA) *image.NRGBA {
	for i := range w * h {
		img.SetNRGBA(x+i%w, y+i/w, c)
	}
	return img
}

func solid(w, h int, c color.NRGBA) *image.NRGBA { return patch(blank(w, h), 0, 0, w, h, c) }

// noise is an image of random colours and visible alphas, inside a clear margin.
func noise(w, h, margin int, seed uint64) *image.NRGBA {
	random, img := rand.New(rand.NewPCG(seed, 1)), blank(w+2*margin+margin/2, h+2*margin)
	for i := range w * h {
		n := random.Uint32()
		img.SetNRGBA(margin+i%w, margin+i/w, color.NRGBA{uint8(n), uint8(n >> 8), uint8(n >> 16), uint8(n>>24) | 32})
	}
	return img
}

// game is a folder in memory, with its images under art/.
type game struct {
	t    fataler
	fsys fstest.MapFS
	key  string
}

func newGame(t fataler, images map[string]*image.NRGBA) *game {
	g := &game{t, fstest.MapFS{}, testKey}
	for name, img := range images {
		g.draw(name, img)
	}
	return g
}

func (g *game) draw(name string, img image.Image) {
	var b bytes.Buffer
	g.must((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&b, img))
	g.write("art/"+name, b.String())
}

func (g *game) write(name, text string) { g.fsys[name] = &fstest.MapFile{Data: []byte(text)} }
func (g *game) read(name string) string { return string(g.fsys[name].Data) }

func (g *game) must(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatalf("%v", err)
	}
}

// project packs art/ into out.plist, changed by flags such as "padding=1 multipack".
func (g *game) project(flags string) *pack.Project {
	g.t.Helper()
	p := &pack.Project{Inputs: []string{"art"}, Data: "out.plist", Mode: pack.Fast, Key: g.key}
	for flag := range strings.FieldsSeq(flags) {
		name, value, _ := strings.Cut(flag, "=")
		g.must(p.Set(name, value))
	}
	return p
}

func (g *game) save(result *pack.Result, err error) *pack.Result {
	g.t.Helper()
	g.must(err)
	for _, f := range result.Files {
		g.write(f.Name, string(f.Data))
	}
	return result
}

func (g *game) pack(flags string) *pack.Result {
	g.t.Helper()
	return g.save(pack.Build(context.Background(), g.fsys, g.project(flags)))
}

// load reads a sheet back from its files, so that tests judge what a game would get.
func (g *game) load(name string) *atlas.Sheet {
	g.t.Helper()
	sheet, err := atlas.Load(g.fsys, name, &atlas.Options{Key: g.key})
	g.must(err)
	return sheet
}

func (g *game) packed(flags string) *atlas.Sheet {
	g.t.Helper()
	return g.load(g.pack(flags).Sheets[0].Name)
}

// wantSprite checks a frame's size and every visible pixel.
func wantSprite(t fataler, sheet *atlas.Sheet, name string, want *image.NRGBA) {
	t.Helper()
	f := sheet.Frame(name)
	if f == nil {
		t.Fatalf("%s has no frame %q", sheet.Name, name)
	}
	got := sheet.Cut(f)
	if got.Rect != want.Rect {
		t.Fatalf("%s is %v, want %v", name, got.Rect, want.Rect)
	}
	for i := 0; i < len(got.Pix); i += 4 {
		if g, w := got.Pix[i:i+4], want.Pix[i:i+4]; g[3]|w[3] != 0 && !bytes.Equal(g, w) {
			t.Fatalf("%s: pixel %d,%d is %v, want %v", name, i/4%got.Rect.Dx(), i/got.Stride, g, w)
		}
	}
}

// stored returns a page's samples whether or not they are premultiplied.
func stored(sheet *atlas.Sheet) *image.NRGBA {
	if img, ok := sheet.Pages[0].Pixels.(*image.RGBA); ok {
		return (*image.NRGBA)(img)
	}
	return sheet.Pages[0].Pixels.(*image.NRGBA)
}

// wantUntouched checks that every frame but those named has its old place and stored pixels.
func wantUntouched(t fataler, before, after *atlas.Sheet, changed ...string) {
	t.Helper()
	for _, f := range before.Frames {
		if slices.Contains(changed, f.Name) {
			continue
		}
		now, at := after.Frame(f.Name), f.Footprint()
		if now == nil || now.Footprint() != at || now.Rotation != f.Rotation || now.Offset() != f.Offset() || (now.Mesh == nil) != (f.Mesh == nil) {
			t.Fatalf("%s changed from %+v to %+v", f.Name, f, now)
		}
		wantSprite(t, after, f.Name, before.Cut(&f))
		for i := range at.Dx() * at.Dy() {
			x, y := at.Min.X+i%at.Dx(), at.Min.Y+i/at.Dx()
			if was, is := stored(before).NRGBAAt(x, y), stored(after).NRGBAAt(x, y); was != is && was.A != 0 && f.Mesh == nil {
				t.Fatalf("%s: the stored pixel at %d,%d changed from %v to %v", f.Name, x, y, was, is)
			}
		}
	}
}

func hasCode(list diag.List, code string) bool {
	return slices.ContainsFunc(list, func(d diag.Diagnostic) bool { return d.Code == code })
}

func wantCode(t fataler, list diag.List, code string) {
	t.Helper()
	if !hasCode(list, code) {
		t.Fatalf("got %+v, want the code %s", list, code)
	}
}

func wantEqual[T comparable](t fataler, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %v, want %v", what, got, want)
	}
}
