package atlas_test

import (
	"fmt"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

func randomFrame(t *rapid.T, n int, format atlas.Format) atlas.Frame {
	number := func(label string, low int) int { return rapid.IntRange(low, 40).Draw(t, label) }
	f := atlas.Frame{
		Name: rapid.StringMatching(`[a-c<&"'英/\\.][a-c ]{0,3}`).Draw(t, "name") + fmt.Sprint(n),
		X:    number("x", 0), Y: number("y", 0), W: number("w", 0), H: number("h", 0),
		TrimX: number("trimX", -2), TrimY: number("trimY", -2), SourceW: number("sourceW", 1), SourceH: number("sourceH", 1),
	}
	if rapid.Bool().Draw(t, "rotated") {
		f.Rotation = format.Rotation()
	}
	if (format == atlas.Cocos3 || format == atlas.Starling || format.Ext() == ".json") && rapid.Bool().Draw(t, "anchored") {
		f.Anchor = &geom.Vec{X: float64(number("anchorX", -5)) / 30, Y: float64(number("anchorY", -5)) / 30}
	}
	if (format.Ext() == ".atlas" || format.Ext() == ".json") && rapid.Bool().Draw(t, "stretches") {
		f.NinePatch = &atlas.NinePatch{Center: image.Rect(number("left", 0), number("top", 0), 41, 42)}
	}
	return f
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	for _, format := range atlas.Formats() {
		rapid.Check(t, func(t *rapid.T) {
			sheet := atlas.Sheet{Pages: []atlas.Page{{Image: "纹理 & co.png", Size: image.Pt(64, 32)}}}
			for n := range rapid.IntRange(0, 4).Draw(t, "frames") {
				sheet.Frames = append(sheet.Frames, randomFrame(t, n, format))
			}
			data, lost, err := sheet.Encode(format)
			if err != nil || len(lost) > 0 {
				t.Fatal(format, err, lost)
			}
			back, err := atlas.Parse("s", data, nil)
			if err != nil || len(back.Warnings) > 0 {
				t.Fatal(string(data), err, back)
			}
			if diff := cmp.Diff(sheet.Frames, back.Frames, frameFields); diff != "" || back.Pages[0].Image != "纹理 & co.png" || back.Pages[0].Size != image.Pt(64, 32) {
				t.Fatal(string(data), diff)
			}
		})
	}
}

func TestFormat3HasWhatTheEngineNeeds(t *testing.T) {
	sheet := atlas.Sheet{Pages: []atlas.Page{{Image: "s.png"}}, Frames: []atlas.Frame{
		{Name: "a", W: 193, H: 399, TrimX: 320, TrimY: 55, SourceW: 800, SourceH: 800, Rotation: atlas.Clockwise, Anchor: &geom.Vec{X: 0.5, Y: 0.9}},
	}}
	data, _, _ := sheet.Encode(atlas.Cocos3)
	for _, want := range []string{"<key>aliases</key>", "{16.5,145.5}", "{{0,0},{193,399}}", "{0.5,0.1}"} {
		if !strings.Contains(string(data), want) {
			t.Errorf("no %s in\n%s", want, data)
		}
	}
}

func TestEncodeSaysWhatIsLost(t *testing.T) {
	sheet := parse(t, meshSheet("0 1 2"))
	sheet.Pages[0].Image = "s.png"
	for format, want := range map[atlas.Format]string{atlas.Cocos3: "[]", atlas.JSONHash: "[lost]", atlas.GDX: "[lost lost]"} {
		data, lost, err := sheet.Encode(format)
		if err != nil || codes(lost) != want || parse(t, string(data)).Frame("also") == nil {
			t.Errorf("%s: %v, %v, want %s and the alias kept", format, err, lost, want)
		}
	}
}

func TestEncodeRefusesWhatWouldBeWrong(t *testing.T) {
	for _, c := range []struct {
		format atlas.Format
		pages  int
		frame  atlas.Frame
		code   string
	}{
		{atlas.Phaser, 1, atlas.Frame{Name: "a", Rotation: atlas.Clockwise}, "[bad-rotation]"},
		{atlas.GDX, 1, atlas.Frame{Name: "a", Rotation: atlas.Clockwise}, "[bad-rotation]"},
		{atlas.GDX, 1, atlas.Frame{Name: "a:b"}, "[bad-name]"},
		{atlas.Cocos3, 1, atlas.Frame{Name: "a\x01"}, "[bad-name]"},
		{atlas.Cocos3, 2, atlas.Frame{Name: "a"}, "[many-pages]"},
		{atlas.Aseprite, 1, atlas.Frame{Name: "a"}, "[unknown-format]"},
	} {
		sheet := atlas.Sheet{Pages: []atlas.Page{{Image: "a.png"}, {Image: "b.png"}}[:c.pages], Frames: []atlas.Frame{c.frame}}
		if _, _, err := sheet.Encode(c.format); codes(diag.From(err)) != c.code {
			t.Errorf("%s %+v: %v, want %s", c.format, c.frame, err, c.code)
		}
	}
}
