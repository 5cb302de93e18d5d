package texture_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/texture"
)

type expected struct {
	texture.Info
	Key, SHA256, SameImageAs string
	MeanError                float64
}

func TestCorpus(t *testing.T) {
	dir := testenv.Corpus(t, "textures")
	var cases map[string]expected
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(dir, "expected.json"))), &cases); err != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	for name, want := range cases {
		t.Run(name, func(t *testing.T) {
			data, opts := must(os.ReadFile(filepath.Join(dir, name))), &texture.Options{Key: want.Key}
			info := must(texture.DecodeInfo(name, data, opts))
			compareInfo(t, info, want.Info)
			img, err := texture.Decode(name, data, opts)
			if want.SHA256 == "" && want.SameImageAs == "" && want.Container != texture.JPEG {
				if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), string(info.PixelFormat)) {
					t.Errorf("want a refusal that names %s, got %v", info.PixelFormat, err)
				}
				return
			}
			if err != nil {
				t.Fatal(err)
			}
			if got := hash(img.Stored()); want.SHA256 != "" && got != want.SHA256 {
				t.Errorf("sha256 %s, want %s", got, want.SHA256)
			}
			if want.SameImageAs != "" {
				original := must(texture.Load(os.DirFS(dir), want.SameImageAs, nil))
				if got := meanError(img.Stored(), original.Stored()); got > want.MeanError+0.1 {
					t.Errorf("mean error %.2f, want %.2f", got, want.MeanError)
				}
			}
		})
	}
}

// compareInfo compares the fields that the corpus gives.
func compareInfo(t *testing.T, got, want texture.Info) {
	if want.PixelFormat == "" {
		got.PixelFormat = ""
	}
	if want.Levels == 0 {
		got.Levels = 0
	}
	if want.Width == 0 {
		got.Width, got.Height = 0, 0
	}
	if got != want {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func hash(m *image.NRGBA) string {
	pix := bytes.Clone(m.Pix)
	for i := 0; i < len(pix); i += 4 {
		if pix[i+3] == 0 {
			clear(pix[i : i+4])
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(pix))
}

// meanError is the mean difference per channel over the opaque pixels of want.
func meanError(got, want *image.NRGBA) float64 {
	sum, count := 0, 0
	for i := range want.Pix {
		if want.Pix[i|3] == 255 {
			d := int(got.Pix[i]) - int(want.Pix[i])
			sum, count = sum+max(d, -d), count+1
		}
	}
	return float64(sum) / float64(count)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCorpusSheetsAgreeWithImagePNG(t *testing.T) {
	fsys, count := os.DirFS(testenv.Corpus(t, "sheets")), 0
	must(0, fs.WalkDir(fsys, ".", func(name string, _ fs.DirEntry, err error) error {
		data, _ := fs.ReadFile(fsys, name)
		if want, notPNG := png.Decode(bytes.NewReader(data)); notPNG == nil {
			if count++; !samePixels(must(texture.Decode(name, data, nil)).Stored(), texture.Straight(want)) {
				t.Errorf("%s differs", name)
			}
		}
		return err
	}))
	if count == 0 {
		t.Error("no PNG was found")
	}
}
