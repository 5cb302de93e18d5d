package worldfile

import (
	"bytes"
	"image"
	"image/png"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/worldgrid"
)

func must[T any](v T, err error) T {
	check(err)
	return v
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

// wantFault checks the first diagnostic's code and place, such as "land.xml:3".
func wantFault(t *testing.T, err error, code, place string) {
	t.Helper()
	if list := diag.From(err); len(list) == 0 || list[0].Code != code || !strings.HasPrefix(list[0].String()+":", place+":") {
		t.Errorf("got %v, want [%s] at %s", err, code, place)
	}
}

func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}

func encodePNG(img image.Image) string {
	var data bytes.Buffer
	check(png.Encode(&data, img))
	return data.String()
}

// square returns an image that is land all over, but not opaque.
func square(side int, alpha uint8) string {
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		img.Pix[i] = alpha
	}
	return encodePNG(img)
}

func landXML(lands ...Land) string {
	var file LandFile
	for _, land := range lands {
		file.Add(land)
	}
	return string(must(file.Bytes()))
}

func gridOf(level *Level, window image.Rectangle) string {
	var text strings.Builder
	check(worldgrid.Write(&text, level.Name, level.World, window))
	return text.String()
}

func testdata() fs.FS { return os.DirFS("testdata") }
