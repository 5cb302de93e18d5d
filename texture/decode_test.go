package texture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

func Example() {
	art := image.NewNRGBA(image.Rect(0, 0, 64, 32))
	data, _ := texture.Encode(art, &texture.EncodeOptions{Container: texture.PVR2, Wrapper: texture.CCZ, PixelFormat: texture.RGBA4444})
	img, _ := texture.Decode("hero.pvr.ccz", data, nil)
	fmt.Println(img.Info, img.Width, img.Height, img.Memory())
	// Output: pvr2.ccz RGBA4444 64 32 4096
}

func gradient() *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		m.SetNRGBA(i%64, i/64, color.NRGBA{uint8(i % 64 * 4), uint8(i / 64 * 4), 77, 255})
	}
	m.SetNRGBA(0, 0, color.NRGBA{})
	return m
}

func sampleFiles() (files [][]byte) {
	for _, opts := range []texture.EncodeOptions{
		{}, {PixelFormat: texture.Indexed}, {Container: texture.CgBI}, {Container: texture.JPEG}, {Container: texture.BMP},
		{Container: texture.TGA}, {Container: texture.TIFF}, {Container: texture.PVR2, Wrapper: texture.Gzip},
		{Container: texture.PVR3, PixelFormat: texture.RGB565}, {Container: texture.PVR3, Wrapper: texture.CCZp, Key: testKey},
	} {
		files = append(files, must(texture.Encode(gradient().SubImage(image.Rect(0, 0, 20, 20)), &opts)))
	}
	return files
}

func wantCode(t *testing.T, data []byte, opts texture.Options, code string) {
	t.Helper()
	if _, err := texture.Decode("a", data, &opts); err == nil || diag.From(err)[0].Code != code {
		t.Errorf("%q: got %v, want %s", data[:min(len(data), 8)], err, code)
	}
}

func TestBadInput(t *testing.T) {
	files := sampleFiles()
	for _, data := range files {
		wantCode(t, data[:len(data)/2], texture.Options{Key: testKey}, map[bool]string{false: "truncated", true: "wrong-key"}[string(data[:3]) == "CCZ" && len(data)/2 < 12+512])
		wantCode(t, data, texture.Options{Key: testKey, MaxPixels: 399}, "too-large")
		wantCode(t, data, texture.Options{Key: testKey, MaxBytes: 50}, "too-large")
	}
	for _, wrapper := range []texture.Wrapper{texture.Gzip, texture.CCZ} {
		blank := must(texture.Encode(image.NewNRGBA(image.Rect(0, 0, 99, 99)), &texture.EncodeOptions{Container: texture.PVR2, Wrapper: wrapper}))
		wantCode(t, blank, texture.Options{MaxBytes: 9000}, "too-large")
	}
	for key, code := range map[string]string{"": "key-needed", "abc": "bad-key", "b" + testKey[1:]: "wrong-key"} {
		wantCode(t, files[len(files)-1], texture.Options{Key: key}, code)
	}
	files[0][50] ^= 1
	wantCode(t, files[0], texture.Options{}, "corrupt-image")
	wantCode(t, []byte("hello"), texture.Options{}, "not-image")
}

func TestReadsTheStandardLibrarysPNG(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyPicture(t)
		deep := image.NewNRGBA64(m.Rect)
		for i := range 4 * m.Rect.Dx() * m.Rect.Dy() {
			v := m.Pix[i/(4*m.Rect.Dx())*m.Stride+i%(4*m.Rect.Dx())]
			deep.Pix[2*i], deep.Pix[2*i+1] = v, v
		}
		for _, source := range []image.Image{m, deep} {
			var file bytes.Buffer
			if must(0, png.Encode(&file, source)); !samePixels(must(texture.Decode("a", file.Bytes(), nil)).Stored(), m) {
				t.Fatalf("the pixels of a %T changed", source)
			}
		}
	})
}

func TestDitherKeepsTheMeanColour(t *testing.T) {
	m := gradient()
	texture.Reduce(m, texture.RGBA4444, texture.FloydSteinbergAlpha)
	blue := 0
	for i := 4; i < len(m.Pix); i += 4 {
		if blue += int(m.Pix[i+2]); m.Pix[i+2]%17 != 0 || m.Pix[i+3] != 255 {
			t.Fatalf("pixel %d is %v", i/4, m.Pix[i:i+4])
		}
	}
	if mean := float64(blue) / 4095; mean < 76.5 || mean > 77.5 || m.Pix[3] != 0 {
		t.Errorf("blue averages %.1f, want 77; the clear pixel has alpha %d", mean, m.Pix[3])
	}
}

func TestPaletteStaysClose(t *testing.T) {
	got := must(texture.Decode("a", must(texture.Encode(gradient(), &texture.EncodeOptions{PixelFormat: texture.Indexed, Dither: texture.PaletteLow})), nil))
	if e := meanError(got.Stored(), gradient()); got.PixelFormat != texture.Indexed || e > 2.5 || got.Stored().Pix[3] != 0 {
		t.Errorf("got %v with a mean error of %.2f", got.Info, e)
	}
}
