package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
)

func TestGIFKeepsTheLoopsLengthAndColours(t *testing.T) {
	teal := color.RGBA{10, 140, 150, 255}
	frame := image.Image(Canvas(image.Pt(2, 2), teal))
	// Browsers would slow sixtieths of a second to tenths, so some frames must go.
	data, err := Picture{Frames: slices.Repeat([]image.Image{frame}, 60), Delays: slices.Repeat([]float64{1.0 / 60}, 60)}.GIF()
	if err != nil {
		t.Fatal(err)
	}
	got, err := gif.DecodeAll(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	total := 0
	for _, delay := range got.Delay {
		total += delay
	}
	if total != 100 || slices.Min(got.Delay) < minDelay || got.Image[0].At(1, 1) != teal {
		t.Errorf("delays %v, colour %v", got.Delay, got.Image[0].At(1, 1))
	}
}

func TestGalleryKeepsNamesAsText(t *testing.T) {
	const hostile = `../<img src=x onerror="a()"> #1`
	dir := t.TempDir()
	g := NewGallery(hostile, dir, []string{hostile})
	p := Still(Canvas(image.Pt(1, 1), nil), hostile)
	p.Name = hostile
	if problems := g.Add(0, "sheet", []Picture{p, p}, diag.List{diag.Warningf(diag.Pos{}, "", "%s", hostile)}); problems.Err() != nil {
		t.Fatal(problems)
	}
	index, _, err := g.WriteIndex()
	if err != nil {
		t.Fatal(err)
	}
	page, _ := os.ReadFile(index)
	written, _ := filepath.Glob(filepath.Join(dir, "*", "*.png"))
	if strings.Contains(string(page), "<img src=x") || !strings.Contains(string(page), "%231.png") || len(written) != 2 {
		t.Errorf("wrote %q and the page\n%s", written, page)
	}
}
