package label_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

const fnt = `info face="Two words" size=-8 padding=0,0,0,0
common lineHeight=8 base=26 pages=1
page id=0 file="my font.png"
chars count=99
char id=32 x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3
char id=34   x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=2 letter="""
char id=65 x=0 y=0 width=2 height=3 xoffset=1 yoffset=2 xadvance=5 letter="A" x=9
char id=86 x=2 y=0 width=2 height=1 xoffset=0 yoffset=0 xadvance=4
kerning first=65 second=86 amount=-2
`

const charmap = `<plist><dict><key>version</key><integer>1</integer><key>textureFilename</key><string>my font.png</string>
<key>itemWidth</key><integer>%d</integer><key>itemHeight</key><integer>3</integer><key>firstChar</key><integer>48</integer></dict></plist>`

// files holds a font beside a 5x7 image whose pixel (x, y) is the colour (x, y, 1).
func files(font string) fstest.MapFS {
	img := image.NewNRGBA(image.Rect(0, 0, 5, 7))
	for i := range 35 {
		img.Set(i%5, i/5, color.NRGBA{uint8(i % 5), uint8(i / 5), 1, 255})
	}
	var data bytes.Buffer
	_ = png.Encode(&data, img)
	return fstest.MapFS{"ui/f.fnt": {Data: []byte(font)}, "ui/my font.png": {Data: data.Bytes()}}
}

func load(t testing.TB, font string) *label.Font {
	t.Helper()
	f, err := label.Load(files(font), "ui/f.fnt", nil)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func Example() {
	font, err := label.Load(files(fnt), "ui/f.fnt", nil)
	if err != nil {
		panic(err)
	}
	text := label.New(font, "AVA AVA")
	text.Width = 20
	var list render.List
	text.Draw(&list, render.Camera{})
	fmt.Println(text.Size(), len(list.Vertices)/4, "glyphs")
	// Output: {20,16} 6 glyphs
}

func TestDrawsGlyphsWithOffsetsAndKerning(t *testing.T) {
	var list render.List
	label.New(load(t, fnt), "A?V\r\nV").Draw(&list, render.Camera{})
	img := image.NewRGBA(image.Rect(0, 0, 12, 12))
	soft.Draw(img, &list)
	for at, want := range map[image.Point]color.RGBA{
		{1, 2}: {0, 0, 1, 255}, {2, 4}: {1, 2, 1, 255}, // A, at its offset
		{3, 0}: {2, 0, 1, 255}, {5, 0}: {}, // V, kerned past the glyph that is missing
		{1, 8}: {3, 0, 1, 255}, // the second line
	} {
		if got := img.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func TestAlignmentAndAnchor(t *testing.T) {
	text := label.New(load(t, fnt), "V")
	text.Width, text.Anchor, text.Position = 20, geom.V(0.5, 1), geom.V(100, 100)
	for align, wantX := range map[label.Align]float64{label.Left: 90, label.Center: 98, label.Right: 106} {
		text.Align = align
		var list render.List
		text.Draw(&list, render.Camera{})
		if got := list.Bounds().Min(); got != geom.V(wantX, 92) {
			t.Errorf("alignment %d draws at %v, want x = %v", align, got, wantX)
		}
	}
}

func TestDrawingDoesNotAllocate(t *testing.T) {
	text := label.New(load(t, fnt), "")
	text.Width = 12
	var list render.List
	if n := testing.AllocsPerRun(10, func() {
		for _, text.Text = range []string{"AVA AV", "VV"} {
			list.Reset()
			text.Draw(&list, render.Camera{})
		}
	}); n > 0 {
		t.Errorf("%v allocations", n)
	}
}

func monospaced(text string) *label.Font {
	font := &label.Font{LineHeight: 1, Glyphs: map[rune]label.Glyph{}}
	for _, r := range text {
		font.Glyphs[r] = label.Glyph{Advance: 1}
	}
	return font
}

func TestWrapping(t *testing.T) {
	for text, want := range map[string]string{
		"one two  three": "one|two|three",
		"ab cd ef":       "ab cd|ef",
		"abcdefghijk":    "abcde|fghij|k",
		"ad-hoc":         "ad-|hoc",
		"a\n\nb":         "a||b",
		"ab 1\u00a0km":   "ab|1\u00a0km",
		"我们在岛上生活":        "我们在岛上|生活",
		"我们在岛上，好":        "我们在岛|上，好",
		"我们在岛（好）":        "我们在岛|（好）",
		"你好Copra":        "你好|Copra",
	} {
		if got := strings.Join(slices.Collect(monospaced(text).Lines(text, 5)), "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}

func TestWrappingFitsAndLosesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.SampledFrom([]rune("ab -\n岛。（"))).Draw(t, "text")
		width := rapid.IntRange(1, 9).Draw(t, "width")
		lines := slices.Collect(monospaced(text).Lines(text, float64(width)))
		for _, line := range lines {
			if len([]rune(strings.TrimLeft(line, " "))) > width {
				t.Fatalf("%q is too wide", line)
			}
		}
		if got, want := strings.Join(strings.Fields(strings.Join(lines, "")), ""), strings.Join(strings.Fields(text), ""); got != want {
			t.Fatalf("the lines hold %q, want %q", got, want)
		}
	})
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	want := load(t, fnt)
	if want.Face != "Two words" || want.Size != -8 || len(want.Warnings) > 0 {
		t.Errorf("got face %q, size %d, warnings %v", want.Face, want.Size, want.Warnings)
	}
	utf16LE := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(fnt)) {
		utf16LE = append(utf16LE, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"bom": "\ufeff" + fnt, "crlf": strings.ReplaceAll(fnt, "\n", "\r\n"), "cr": strings.ReplaceAll(fnt, "\n", "\r"),
		"blank line": "\n" + fnt, "utf-16": string(utf16LE), "gbk face": strings.Replace(fnt, "Two", "\xcb\xce", 1),
		"backslash": strings.Replace(fnt, `"my`, `"..\ui\my`, 1),
	} {
		got := load(t, text)
		if d := cmp.Diff(want.Glyphs, got.Glyphs) + cmp.Diff(want.Kerning, got.Kerning); d != "" || len(got.Warnings) > 0 {
			t.Errorf("%s: %s %v", name, d, got.Warnings)
		}
	}
}

func TestCharmap(t *testing.T) {
	font := load(t, fmt.Sprintf(charmap, 2))
	if got, want := font.Glyphs['3'], (label.Glyph{Rect: image.Rect(2, 3, 4, 6), Advance: 2}); got != want || len(font.Glyphs) != 4 {
		t.Errorf("got %v of %d glyphs, want %v of 4", got, len(font.Glyphs), want)
	}
}

// caseBlind finds its lower-case files under any spelling, as Windows and macOS do.
type caseBlind struct{ files fstest.MapFS }

func (c caseBlind) Open(name string) (fs.File, error) { return c.files.Open(strings.ToLower(name)) }

func TestWrongCaseWhereCaseIsIgnored(t *testing.T) {
	for image, want := range map[string]int{"my font": 0, "../ui/my font": 0, "My Font": 1, "../UI/my font": 1} {
		font, err := label.Open(caseBlind{files(strings.Replace(fnt, "my font", image, 1))}, "UI/f.fnt", nil)
		if err != nil {
			t.Fatal(err)
		}
		if len(font.Warnings) != want || want > 0 && font.Warnings[0].Code != "wrong-case" {
			t.Errorf("%s: got %v, want %d of wrong-case", image, font.Warnings, want)
		}
	}
}

func TestImageOffset(t *testing.T) {
	font, err := label.Open(files(fnt), "ui/f.fnt", &label.Options{ImageOffset: image.Pt(1, 4)})
	if err != nil || font.Glyphs['A'].Rect != image.Rect(1, 4, 3, 7) {
		t.Errorf("got %v, %v", font, err)
	}
}

func TestProblems(t *testing.T) {
	for _, c := range []struct {
		font, code string
		line       int
		opts       label.Options
	}{
		{font: strings.Split(fnt, " xoffset=1")[0], code: "bad-font", line: 7},
		{font: strings.Replace(fnt, "xadvance=4", "xadvance=wide", 1), code: "bad-font", line: 8},
		{font: strings.Replace(fnt, "xadvance=4", "xadvance=4 page=3", 1), code: "bad-font", line: 8},
		{font: strings.Replace(fnt, "width=1", "width=-1", 1), code: "bad-font", line: 6},
		{font: strings.Replace(fnt, "my font", "other", 1), code: "missing-texture", line: 3},
		{font: strings.Replace(fnt, "my font", "My Font", 1), code: "wrong-case", line: 3},
		{font: strings.Replace(fnt, "x=2", "x=4", 1), code: "glyph-outside-texture", line: 3},
		{font: strings.TrimSpace(fnt), code: "no-final-newline", line: 9},
		{font: "<font>\n<info face=''/></font>", code: "unsupported-font"},
		{font: "BMF\x03\x04\xff\xff\xff\xff", code: "truncated"},
		{font: "BMF\x02", code: "unsupported-font"},
		{font: "<plist><dict/></plist>", code: "not-font", line: 1},
		{font: fmt.Sprintf(charmap, 0), code: "bad-font", line: 2},
		{font: fmt.Sprintf(charmap, 6), code: "bad-font", line: 2},
		{font: fmt.Sprintf(charmap, 1), code: "too-large", line: 2, opts: label.Options{MaxGlyphs: 9}},
		{font: fnt, code: "too-large", line: 8, opts: label.Options{MaxGlyphs: 3}},
		{font: fnt, code: "too-large", opts: label.Options{MaxBytes: 100}},
	} {
		font, err := label.Load(files(c.font), "ui/f.fnt", &c.opts)
		got := diag.From(err)
		if err == nil {
			got = font.Warnings
		}
		if len(got) != 1 || got[0].Code != c.code || got[0].Line != c.line {
			t.Errorf("got %v, want %s at line %d", got, c.code, c.line)
		}
		if c.code == "missing-texture" && !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%v is not fs.ErrNotExist", err)
		}
	}
}

func TestEncodeRoundTrip(t *testing.T) {
	small := rapid.IntRange(-50, 50)
	glyph := rapid.Custom(func(t *rapid.T) label.Glyph {
		return label.Glyph{
			Rect:   image.Rect(small.Draw(t, "x0"), small.Draw(t, "y0"), small.Draw(t, "x1"), small.Draw(t, "y1")),
			Offset: image.Pt(small.Draw(t, "dx"), small.Draw(t, "dy")), Advance: small.Draw(t, "advance"),
		}
	})
	pair := rapid.Custom(func(t *rapid.T) [2]rune { return [2]rune{rapid.Rune().Draw(t, "a"), rapid.Rune().Draw(t, "b")} })
	rapid.Check(t, func(t *rapid.T) {
		want := label.Font{
			Face: rapid.String().Draw(t, "face"), Pages: []label.Page{{Image: "my font.png"}},
			Glyphs: rapid.MapOfN(rapid.Rune(), glyph, 1, 20).Draw(t, "glyphs"), Kerning: rapid.MapOf(pair, small).Draw(t, "kerning"),
		}
		data, _, err := want.Encode(label.BMFontText)
		if err != nil {
			t.Fatal(err)
		}
		got, err := label.Open(files(string(data)), "ui/f.fnt", nil)
		if err != nil {
			t.Fatal(err)
		}
		if d := cmp.Diff(want.Glyphs, got.Glyphs) + cmp.Diff(want.Kerning, got.Kerning); d != "" {
			t.Fatal(d)
		}
	})
}

func FuzzLoad(f *testing.F) {
	f.Add(fnt)
	f.Add(fmt.Sprintf(charmap, 2))
	f.Add("BMF\x03\x02\x04\x00\x00\x00\x08\x00\x06\x00\x03\x0c\x00\x00\x00my font.png\x00\x04\x14\x00\x00\x00A" + strings.Repeat("\x00", 19))
	f.Add(`<?xml version="1.0"?><font><info face="a"/></font>`)
	fsys := files("")
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		fsys["ui/f.fnt"].Data = []byte(text)
		font, err := label.Load(fsys, "ui/f.fnt", nil)
		if err != nil {
			if diag.From(err)[0].Code == "" {
				t.Errorf("%v has no code", err)
			}
			return
		}
		label.New(font, text).Draw(&render.List{}, render.Camera{})
	})
}

type fontFacts struct {
	Page, Texture                                            string
	Size, LineHeight, Base, Glyphs, Kernings, KerningSum     int
	GlyphSums                                                [8]int
	TextureW, TextureH, ItemWidth, ItemHeight, Columns, Rows int
	FirstChar                                                rune
}

func factsOf(font *label.Font) fontFacts {
	f := fontFacts{
		Page: font.Pages[0].Image, Size: font.Size, LineHeight: font.LineHeight, Base: font.Base,
		Glyphs: len(font.Glyphs), Kernings: len(font.Kerning),
	}
	first, last := rune(1<<30), rune(0)
	for r, g := range font.Glyphs {
		first, last = min(first, r), max(last, r)
		for i, v := range []int{int(r), g.Rect.Min.X, g.Rect.Min.Y, g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance} {
			f.GlyphSums[i] += v
		}
	}
	for _, amount := range font.Kerning {
		f.KerningSum += amount
	}
	if font.Format != label.Charmap {
		return f
	}
	cell := font.Glyphs[last].Rect
	return fontFacts{
		Texture: f.Page, TextureW: font.Pages[0].Size.X, TextureH: font.Pages[0].Size.Y, FirstChar: first,
		ItemWidth: cell.Dx(), ItemHeight: cell.Dy(), Columns: cell.Max.X / cell.Dx(), Rows: cell.Max.Y / cell.Dy(),
	}
}

func TestCorpus(t *testing.T) {
	fsys := os.DirFS(testenv.Corpus(t, "labels"))
	data, err := fs.ReadFile(fsys, "expected.json")
	var expected map[string]fontFacts
	if err := errors.Join(err, json.Unmarshal(data, &expected)); err != nil || len(expected) == 0 {
		t.Fatal("no expected values:", err)
	}
	for name, want := range expected {
		font, err := label.Load(fsys, name, nil)
		if err != nil {
			t.Error(err)
			continue
		}
		if d := cmp.Diff(want, factsOf(font)); d != "" {
			t.Errorf("%s: %s", name, d)
		}
	}
}
