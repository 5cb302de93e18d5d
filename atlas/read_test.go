package atlas_test

import (
	"errors"
	"image"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
)

var frameFields = cmp.Options{cmpopts.IgnoreUnexported(atlas.Frame{}), cmpopts.EquateEmpty(), cmpopts.EquateApprox(0, 1e-6)}

// One lopsided frame as each format writes it: 5x3 at 10,20, trimmed at 1,4 from 12x9.
var dialects = map[atlas.Format]struct {
	text     string
	rotation atlas.Rotation
}{
	atlas.Cocos0: {cocos(0, "", "x", "10", "y", "20", "width", "5", "height", "3",
		"offsetX", "-2.5", "offsetY", "-1", "originalWidth", "-12", "originalHeight", "-9"), atlas.Upright},
	atlas.Cocos1: {cocos(1, "", "frame", "{{10, 20}, {5, 3}}", "offset", "{-2.5, -1}", "sourceSize", "{12, 9}"), atlas.Upright},
	atlas.Cocos2: {cocos(2, "", "frame", "{{10,20},{5,3}}", "offset", "{-2.5,-1}", "sourceSize", "{12,9}", "rotated", "YES"), atlas.Clockwise},
	atlas.Cocos3: {cocos(3, "", "textureRect", "{{10,20},{3,5}}", "spriteSize", "{5,3}", "spriteOffset", "{-2.5,-1}",
		"spriteSourceSize", "{12,9}", "textureRotated", "1"), atlas.Clockwise},
	atlas.JSONHash: {`{"frames": {
"a": {"frame": {"x":10,"y":20,"w":5,"h":3}, "rotated": true, "trimmed": true,
"spriteSourceSize": {"x":1,"y":4,"w":5,"h":3}, "sourceSize": {"w":12,"h":9}}}, "meta": {"image": "s.png", "scale": "1"}}`, atlas.Clockwise},
	atlas.JSONArray: {`{"meta": {"scale": 1}, "frames": [
{"filename": "a", "frame": {"x":10,"y":20,"w":5,"h":3}, "spriteSourceSize": {"x":1,"y":4,"w":5,"h":3}, "sourceSize": {"w":12,"h":9}}]}`, atlas.Upright},
	atlas.GDX: {"s.png\na\n\tbounds:10,20,5,3\n\toffsets:1,2,12,9\n\trotate:270\n", atlas.Clockwise},
	atlas.GDXLegacy: {"s.png\na\n  rotate: true\n  xy: 10, 20\n  size: 5, 3\n  orig: 12, 9\n  offset: 1, 2\n  index: -1\n",
		atlas.CounterClockwise},
	atlas.Starling: {`<TextureAtlas imagePath="s.png">
<SubTexture name="a" x="10" y="20" width="3" height="5.0" rotated="true" frameX="-1" frameY="-4" frameWidth="12" frameHeight="9"/>
</TextureAtlas>`, atlas.Clockwise},
}

func TestEveryFormatReadsToOneModel(t *testing.T) {
	for format, d := range dialects {
		want := []atlas.Frame{{Name: "a", X: 10, Y: 20, W: 5, H: 3, TrimX: 1, TrimY: 4, SourceW: 12, SourceH: 9, Rotation: d.rotation}}
		if format == atlas.Cocos3 {
			want[0].Aliases = []string{"also"}
		}
		for variant, text := range map[string]string{
			"plain":        d.text,
			"BOM and CRLF": "\ufeff" + strings.ReplaceAll(d.text, "\n", "\r\n"),
			"CR":           strings.ReplaceAll(d.text, "\n", "\r"),
			"UTF-16":       must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(d.text)),
		} {
			sheet := parse(t, text)
			if diff := cmp.Diff(want, sheet.Frames, frameFields); diff != "" || sheet.Format != format || len(sheet.Warnings) > 0 {
				t.Fatalf("%s, %s: read as %s, %v\n%s", format, variant, sheet.Format, sheet.Warnings, diff)
			}
			if pos := sheet.Frames[0].Pos(); pos.File != "s" || pos.Line != 2 {
				t.Errorf("%s, %s: the frame is at %v, want line 2", format, variant, pos)
			}
			if _, isCocos := format.CocosNumber(); atlas.Sniff([]byte(text)) == isCocos {
				t.Errorf("%s, %s: Sniff is wrong", format, variant)
			}
		}
	}
}

func TestSniffPassesOverOtherData(t *testing.T) {
	for _, text := range []string{"", `{"frames": 12, "frame": {"id": 1}}`, "name: x\nsize: 1, 2\n", "<map/>", "see a.png\nfor more: 1\n"} {
		if atlas.Sniff([]byte(text)) {
			t.Errorf("%q is taken for a sheet", text)
		}
	}
}

func TestTheColourRectSettlesOnlyHalfPixels(t *testing.T) {
	for colorRect, want := range map[string]struct {
		trimX    int
		shift    float64
		warnings string
	}{
		"{{3,0},{5,2}}": {3, -0.5, "[]"},
		"{{2,0},{5,2}}": {2, 0.5, "[]"},
		"{5,2}":         {2, 0.5, "[]"},
		"{{0,0},{5,2}}": {2, 0.5, "[zero-offset]"},
	} {
		sheet := parse(t, cocos(2, "", "frame", "{{0,0},{5,2}}", "offset", "{0,0}", "sourceSize", "{10,2}", "sourceColorRect", colorRect))
		f := sheet.Frames[0]
		if f.TrimX != want.trimX || f.Shift.X != want.shift || f.Offset() != (geom.Vec{}) || codes(sheet.Warnings) != want.warnings {
			t.Errorf("%s: trim %d, shift %v, offset %v, %v", colorRect, f.TrimX, f.Shift, f.Offset(), sheet.Warnings)
		}
	}
}

func meshSheet(triangles string) string {
	return cocos(3, "", "textureRect", "{{0,0},{4,4}}", "spriteSize", "{4,4}", "spriteSourceSize", "{4,4}", "anchor", "{0.25,0.1}",
		"vertices", "0 0 4 0 0 4", "verticesUV", "0 0 4 0 0 4", "triangles", triangles)
}

func TestFaultyFramesWarn(t *testing.T) {
	const region = "a\nbounds:0,0,1,1\n"
	for _, c := range []struct {
		text, warnings string
		frames         int
	}{
		{cocos(2, "", "frame", "{{0,0},{5,2}}", "offset", "{1,0}"), "[no-source-size]", 1},
		{cocos(2, "", "frame", "{0,0,5,2}", "sourceSize", "{5,2}"), "[bad-geometry]", 1},
		{cocos(2, "", "frame", "{{0,0},{-5,2}}", "sourceSize", "{5,2}"), "[bad-frame]", 0},
		{cocos(2, "", "frame", "{{1e30,0},{5,2}}", "sourceSize", "{5,2}"), "[bad-frame]", 0},
		{cocos(2, "", "frame", "{{0,0},{5,2}}", "sourceSize", "{100000,100000}"), "[bad-frame]", 0},
		{cocos(2, "", "textureRect", "{{0,0},{5,2}}"), "[format-mismatch]", 0},
		{cocos(1, "", "frame", "{{0,0},{5,2}}", "sourceSize", "{5,2}", "rotated", "1"), "[format-mismatch]", 1},
		{meshSheet("0 1 3"), "[bad-mesh]", 1},
		{`{"frames": {"a": {}}}`, "[bad-frame]", 0},
		{`{"frames": [], "meta": {"frameTags": [{"name": "x", "from": 0, "to": 3}]}}`, "[bad-tag]", 0},
		{"s.png\n" + region + region, "[duplicate-frame]", 2},
	} {
		if sheet := parse(t, c.text); codes(sheet.Warnings) != c.warnings || len(sheet.Frames) != c.frames || sheet.Warnings[0].Line == 0 {
			t.Errorf("%s\ngave %d frames and %v, want %d and %s", c.text, len(sheet.Frames), sheet.Warnings, c.frames, c.warnings)
		}
	}
}

func TestBrokenFilesAreRefusedAtTheirPlace(t *testing.T) {
	for _, c := range []struct {
		text, code string
		line       int
	}{
		{"{\"frames\": {\n\"a\": {\"frame\": {\"x\": 1", "bad-json", 2},
		{"{\"frames\": {\n\n\"a\": {\"frame\": {\"x\": \"1\"}}}}", "bad-json", 3},
		{"s.png\nsize: 4,4\na\nbounds: 0,0,x,1\n", "bad-atlas", 4},
		{"// by hand\n{\"frames\": {}}", "bad-json", 1},
		{"s.png\nsize: 4,4\na\n", "bad-atlas", 3},
		{"s.png\na\nbounds: 0,0,1,1\nrotate: 45\n", "bad-atlas", 4},
		{"s.png\n\xd3\xa2\xd0\xdb\nbounds: 0,0,1,1\n", "invalid-utf8", 2},
		{`{"name": "x"}`, "not-sheet", 0},
		{"<plist><dict/></plist>", "not-sheet", 0},
	} {
		_, err := atlas.Parse("s", []byte(c.text), nil)
		if list := diag.From(err); len(list) == 0 || list[0].Code != c.code || list[0].Line != c.line || list[0].File != "s" {
			t.Errorf("%q: %v, want %s on line %d", c.text, err, c.code, c.line)
		}
	}
	if _, err := atlas.Parse("s", []byte(cocos(4, "")), nil); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("format 4: %v", err)
	}
}

func TestLimits(t *testing.T) {
	two := atlas.Sheet{Pages: []atlas.Page{{Image: "s.png"}}, Frames: []atlas.Frame{
		{Name: "a", SourceW: 4, SourceH: 4}, {Name: "b", SourceW: 4, SourceH: 4},
	}}
	for _, format := range atlas.Formats() {
		data, _, _ := two.Encode(format)
		for code, opts := range map[string]*atlas.Options{"too-many-frames": {MaxFrames: 1}, "too-large": {MaxBytes: 20}} {
			if _, err := atlas.Parse("s", data, opts); codes(diag.From(err)) != "["+code+"]" {
				t.Errorf("%s: %v, want %s", format, err, code)
			}
		}
		if sheet := must(atlas.Parse("s", data, &atlas.Options{MaxPixels: 15})); codes(sheet.Warnings) != "[bad-frame bad-frame]" {
			t.Errorf("%s: MaxPixels gave %v", format, sheet.Warnings)
		}
	}
	if sheet := must(atlas.Parse("s", []byte(meshSheet("0 1 2 0 1 2")), &atlas.Options{MaxTriangles: 1})); sheet.Frames[0].Mesh != nil {
		t.Error("MaxTriangles let a mesh through")
	}
}

func TestAtlasPagesIndicesAndSplits(t *testing.T) {
	text := "\n一.png\nsize: 64,32\npma: true\n跑\nbounds: 0,0,10,8\nindex: 2\nsplit: 1,2,3,4\n\ntwo.png\nsize: 8,8\nb\nbounds: 0,0,1,1\n"
	gbk := must(simplifiedchinese.GBK.NewEncoder().String(text))
	sheet := must(atlas.Parse("s", []byte(gbk), &atlas.Options{Encoding: "gbk"}))
	want := []atlas.Frame{
		{Name: "跑_2", Indexed: true, W: 10, H: 8, SourceW: 10, SourceH: 8, NinePatch: &atlas.NinePatch{Center: image.Rect(1, 3, 8, 4)}},
		{Name: "b", Page: 1, W: 1, H: 1, SourceW: 1, SourceH: 1},
	}
	data, _, _ := sheet.Encode(atlas.GDX)
	for _, s := range []*atlas.Sheet{sheet, parse(t, string(data))} {
		if diff := cmp.Diff(want, s.Frames, frameFields); diff != "" || !s.Pages[0].Premultiplied || s.Pages[1].Image != "two.png" {
			t.Errorf("%+v\n%s", s.Pages, diff)
		}
	}
}

func TestAsepriteKeepsTheFilesOrder(t *testing.T) {
	const frame = `{"frame": {"x":0,"y":0,"w":8,"h":4}, "duration": 250}`
	sheet := parse(t, `{"frames": {"z": `+frame+`, "m": `+frame+`, "a": `+frame+`}, "meta": {
		"frameTags": [{"name": "t", "from": 0, "to": 1, "direction": "pingpong_reverse", "repeat": "3"}],
		"slices": [{"keys": [{"frame": 1, "bounds": {"x":1,"y":0,"w":4,"h":4}, "pivot": {"x":1,"y":3}}]}]}}`)
	want := []atlas.Animation{{Name: "t", Frames: []string{"z", "m"}, Reverse: true, PingPong: true, Repeat: 3}}
	if diff := cmp.Diff(want, sheet.Animations); diff != "" || sheet.Format != atlas.Aseprite {
		t.Error(sheet.Format, diff)
	}
	if z, a := sheet.Frame("z"), sheet.Frame("a"); z.Anchor != nil || *a.Anchor != geom.V(0.25, 0.75) || a.Duration != 0.25 {
		t.Errorf("%+v\n%+v", z, a)
	}
}

func TestPhaserMultiAtlas(t *testing.T) {
	entry := func(name string) string {
		return `{"image": "` + name + `.png", "frames": [{"filename": "` + name + `", "frame": {"x":0,"y":0,"w":1,"h":1}}]}`
	}
	sheet := parse(t, `{"textures": [`+entry("a")+`,`+entry("b")+`]}`)
	if got := sheet.Pages[sheet.Frame("b").Page].Image; got != "b.png" {
		t.Errorf("frame b is on %s", got)
	}
}

func TestAtlasReadsBackWhateverItsImageIsCalled(t *testing.T) {
	sheet := parse(t, dialects[atlas.GDX].text)
	for _, name := range []string{"page", "[HD] hero.png", "#1.png", "/art/a.png", "<a>.png", "bplist.png"} {
		sheet.Pages[0].Image = name
		for _, format := range []atlas.Format{atlas.GDX, atlas.GDXLegacy} {
			written, _, err := sheet.Encode(format)
			if err != nil {
				t.Fatal(err)
			}
			if got := parse(t, string(written)); got.Pages[0].Image != name || len(got.Frames) != 1 {
				t.Errorf("%q read back as %+v", name, got.Pages)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, d := range dialects {
		f.Add([]byte(d.text))
	}
	f.Add([]byte(meshSheet("0 1 2")))
	f.Add([]byte(":s.png\na\nrotate: true\n"))
	const frame = `{"filename": "a", "duration": 9, "frame": {"x":0,"y":0,"w":4,"h":4}, "pivot": {"x":0,"y":1}}`
	f.Add([]byte(`{"textures": [{"image": "a.png", "size": {"w":8,"h":8}, "frames": [` + frame + `]}]}`))
	f.Add([]byte(`{"frames": [` + frame + `], "animations": {"a": ["a"]}, "meta": {"frameTags": [{"name": "t", "from": 0, "to": 0}],
"slices": [{"keys": [{"frame": 0, "bounds": {"x":1,"y":0,"w":3,"h":3}, "center": {"x":1,"y":1,"w":1,"h":1}, "pivot": {"x":1,"y":3}}]}]}}`))
	f.Add([]byte("s.png\nsize:8,8\npma:true\na\nindex:1\nbounds:0,0,5,5\nsplit:1,1,1,1\npad:1,1,1,1\n\nt.png\nb.9\nbounds:0,0,5,5\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		sheet, err := atlas.Parse("s", data, &atlas.Options{MaxPixels: 1 << 16})
		if err != nil {
			return
		}
		for i := range sheet.Frames {
			sheet.Pages[sheet.Frames[i].Page].Pixels = page(8, 8)
			sheet.Cut(&sheet.Frames[i])
		}
		if written, _, err := sheet.Encode(sheet.Format); err == nil {
			if _, err := atlas.Parse("s", written, nil); err != nil {
				t.Errorf("cannot read back:\n%s\n%v", written, err)
			}
		}
	})
}

func TestAsepritesPaletteIsNoPixelFormat(t *testing.T) {
	sheet := parse(t, `{"frames": [{"frame": {"x":0,"y":0,"w":8,"h":4}}], "meta": {"app": "http://www.aseprite.org/", "format": "I8"}}`)
	if got := sheet.Pages[0].PixelFormat; got != "" {
		t.Errorf("the pixel format is %q", got)
	}
}

func TestBordersMayHaveDecimalPoints(t *testing.T) {
	sheet := parse(t, `{"frames": {"a": {"frame": {"x":0,"y":0,"w":8,"h":4}, "borders": {"left":1.0,"top":1,"right":2.0,"bottom":1}}}}`)
	if got := sheet.Frame("a").NinePatch.Center.String(); got != "(1,1)-(6,3)" {
		t.Errorf("the centre is %s", got)
	}
}
