package atlas_test

import (
	"fmt"
	"image"
	"image/color"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// page returns an opaque image whose pixel (x, y) has red x and green y.
func page(w, h int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for y := range h {
		for x := range w {
			img.SetNRGBA(x, y, color.NRGBA{uint8(x), uint8(y), 200, 255})
		}
	}
	return img
}

func textFile(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }

func imageFile(img image.Image, opts *texture.EncodeOptions) *fstest.MapFile {
	return &fstest.MapFile{Data: must(texture.Encode(img, opts))}
}

// cocos returns a sheet of one frame, "a", from alternating keys and strings.
func cocos(format int, metadata string, entry ...string) string {
	keys := ""
	for ; len(entry) > 0; entry = entry[2:] {
		keys += fmt.Sprintf("<key>%s</key><string>%s</string>\n", entry[0], entry[1])
	}
	if format == 3 {
		keys += "<key>aliases</key><array><string>also</string></array>"
	}
	return fmt.Sprintf(`<plist><dict><key>frames</key><dict>
<key>a</key><dict>
%s</dict></dict>
<key>metadata</key><dict><key>format</key><integer>%d</integer>%s</dict></dict></plist>`, keys, format, metadata)
}

func plainSheet(metadata string) string {
	return cocos(2, metadata, "frame", "{{0,0},{2,1}}", "sourceSize", "{2,1}")
}

func parse(t *testing.T, text string) *atlas.Sheet {
	t.Helper()
	sheet, err := atlas.Parse("s", []byte(text), nil)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func codes(list diag.List) string {
	all := []string{}
	for _, d := range list {
		all = append(all, d.Code)
	}
	return fmt.Sprint(all)
}
