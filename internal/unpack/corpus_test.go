package unpack

import (
	"encoding/json"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/testenv"
)

func TestCorpusSpritesEqualTheirOriginals(t *testing.T) {
	var cases map[string]map[string]struct {
		File      string
		Tolerance int
		AlphaOnly bool
	}
	data, err := os.ReadFile(testenv.Corpus(t, "sheets", "originals.json"))
	if err == nil {
		err = json.Unmarshal(data, &cases)
	}
	if err != nil {
		t.Fatal(err)
	}
	compared := 0
	for name, frames := range cases {
		sheets, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "sheets", name), "*.plist"))
		env, out := hostEnv(t), t.TempDir()
		env.Key = "aaaaaaaabbbbbbbbccccccccdddddddd"
		if result := Run(env, sheets, Options{Out: out}); result.Failed > 0 {
			t.Errorf("%s: %v", name, result.Problems)
		}
		for frame, original := range frames {
			got, want := readPNG(t, filepath.Join(out, outname.Clean(withPNG(frame)))), readPNG(t, testenv.Corpus(t, "sheets", original.File))
			if got.Bounds() != want.Bounds() {
				t.Errorf("%s: %s is %v, want %v", name, frame, got.Bounds(), want.Bounds())
			} else if at, found := firstDifference(got, want, original.Tolerance, original.AlphaOnly); found {
				t.Errorf("%s: %s at %v is %v, want %v", name, frame, at, got.At(at.X, at.Y), want.At(at.X, at.Y))
			}
			compared++
		}
	}
	if compared < 391 {
		t.Errorf("compared %d sprites, want at least 391", compared)
	}
}

func readPNG(t *testing.T, file string) image.Image {
	t.Helper()
	f, err := os.Open(file)
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	img, err := png.Decode(f)
	if err != nil {
		t.Fatal(file, err)
	}
	return img
}

func firstDifference(a, b image.Image, tolerance int, alphaOnly bool) (image.Point, bool) {
	near := func(x, y float64) bool { return max(x-y, y-x) <= float64(tolerance) }
	for y := range a.Bounds().Dy() {
		for x := range a.Bounds().Dx() {
			p, q := color.NRGBAModel.Convert(a.At(x, y)).(color.NRGBA), color.NRGBAModel.Convert(b.At(x, y)).(color.NRGBA)
			weighed := func(c, d uint8) bool { return near(float64(c)*float64(p.A)/255, float64(d)*float64(q.A)/255) }
			sameColor := alphaOnly || weighed(p.R, q.R) && weighed(p.G, q.G) && weighed(p.B, q.B)
			if !sameColor || !near(float64(p.A), float64(q.A)) {
				return image.Pt(x, y), true
			}
		}
	}
	return image.Point{}, false
}
