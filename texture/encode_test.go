package texture_test

import (
	"bytes"
	"image"
	"image/png"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/texture"
)

const testKey = "aaaaaaaabbbbbbbbccccccccdddddddd"

var pvrFormats = []texture.PixelFormat{
	texture.RGBA8888, texture.BGRA8888, texture.RGBA4444, texture.RGBA5551, texture.RGB565, texture.RGB555,
	texture.RGB888, texture.A8, texture.I8, texture.AI88,
}

// anyPicture draws runs of a few or many colours, perhaps grey or opaque, in a
// part of a larger image.
func anyPicture(t *rapid.T) *image.NRGBA {
	random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	grey, solid := rapid.Bool().Draw(t, "grey"), rapid.Bool().Draw(t, "solid")
	colours := make([][4]byte, rapid.SampledFrom([]int{1, 2, 3, 16, 17, 256, 2000}).Draw(t, "colours"))
	for i := range colours {
		c := &colours[i]
		for j := range c {
			c[j] = byte(random.Uint32())
		}
		if grey {
			c[1], c[2] = c[0], c[0]
		}
		if solid {
			c[3] = 255
		}
	}
	m := image.NewNRGBA(image.Rect(-2, -1, rapid.IntRange(1, 70).Draw(t, "width")+1, rapid.IntRange(1, 40).Draw(t, "height")))
	for i, c := 0, colours[0]; i < len(m.Pix); i += 4 {
		if random.IntN(3) == 0 {
			c = colours[random.IntN(len(colours))]
		}
		copy(m.Pix[i:], c[:])
	}
	return m.SubImage(image.Rect(0, 0, m.Rect.Max.X-1, m.Rect.Max.Y)).(*image.NRGBA)
}

func samePixels(a, b *image.NRGBA) bool {
	same := a.Rect.Size() == b.Rect.Size()
	for y := 0; same && y < a.Rect.Dy(); y++ {
		same = bytes.Equal(a.Pix[y*a.Stride:][:4*a.Rect.Dx()], b.Pix[y*b.Stride:][:4*b.Rect.Dx()])
	}
	return same
}

func TestStandardLibraryReadsOurPNG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := anyPicture(t)
		data := must(texture.Encode(want, &texture.EncodeOptions{
			Effort: texture.Effort(rapid.IntRange(0, 2).Draw(t, "effort")), TrueColor: rapid.Bool().Draw(t, "trueColor"), DPI: 72,
		}))
		if got := texture.Straight(must(png.Decode(bytes.NewReader(data)))); !samePixels(got, want) {
			t.Fatal("the pixels changed")
		}
	})
}

func TestLosslessContainers(t *testing.T) {
	containers := []texture.Container{texture.PNG, texture.TIFF, texture.BMP, texture.TGA, texture.PVR2, texture.PVR3}
	rapid.Check(t, func(t *rapid.T) {
		want := anyPicture(t)
		for _, container := range containers {
			got := must(texture.Decode("a", must(texture.Encode(want, &texture.EncodeOptions{Container: container})), nil))
			if got.Container != container || !samePixels(got.Stored(), want) {
				t.Fatalf("%s came back as %v, or with other pixels", container, got.Info)
			}
		}
	})
}

func TestEncodingAgainKeepsStoredPixels(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		opts := &texture.EncodeOptions{
			Container:     rapid.SampledFrom([]texture.Container{texture.PNG, texture.CgBI, texture.PVR2, texture.PVR3}).Draw(t, "container"),
			Wrapper:       rapid.SampledFrom([]texture.Wrapper{"", texture.Gzip, texture.CCZ, texture.CCZp}).Draw(t, "wrapper"),
			PixelFormat:   rapid.SampledFrom(pvrFormats).Draw(t, "format"),
			Premultiplied: rapid.Bool().Draw(t, "premultiplied"),
			Dither: rapid.SampledFrom([]texture.Dither{
				"", texture.FloydSteinberg, texture.FloydSteinbergAlpha, texture.Atkinson, texture.AtkinsonAlpha,
				texture.PaletteLow, texture.PaletteMedium, texture.PaletteHigh,
			}).Draw(t, "dither"),
			Key: testKey,
		}
		read := &texture.Options{Key: testKey}
		first := must(texture.Decode("a", must(texture.Encode(anyPicture(t), opts)), read))
		if opts.Premultiplied && !first.LooksPremultiplied() {
			t.Fatal("a colour exceeds its alpha")
		}
		again := first.EncodeOptions()
		again.Key, again.Dither = testKey, opts.Dither
		second := must(texture.Decode("a", must(texture.Encode(first.Pixels, again)), read))
		if second.Info != first.Info || !samePixels(second.Stored(), first.Stored()) {
			t.Fatalf("%v became %v, or its pixels changed", first.Info, second.Info)
		}
	})
}
