package fontgen

import (
	"image"
	"image/color"
	"testing"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/math/fixed"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/texture"
)

func goRegular(t *testing.T) []*Typeface {
	t.Helper()
	typeface, err := ParseTypeface("go.ttf", goregular.TTF, 0)
	if err != nil {
		t.Fatal(err)
	}
	return []*Typeface{typeface}
}

func TestLabelMatchesTheTypeface(t *testing.T) {
	made, page, err := Make(goRegular(t), Options{Size: 24, Chars: ASCII + "岛😀"})
	if err != nil {
		t.Fatal(err)
	}
	if len(made.Warnings) != 2 || len(made.Glyphs) != len(ASCII) {
		t.Errorf("%d glyphs, warnings %v", len(made.Glyphs), made.Warnings)
	}
	made.Pages[0].Texture = render.NewTexture(texture.Premultiplied(page))
	for _, text := range []string{"g", "Q", "'"} {
		var list render.List
		label.New(made, text).Draw(&list, render.Camera{})
		got, want := image.NewRGBA(image.Rect(-8, 0, 40, 40)), image.NewRGBA(image.Rect(-8, 0, 40, 40))
		soft.Draw(got, &list)
		(&font.Drawer{Dst: want, Src: image.White, Face: goRegular(t)[0].at(24), Dot: fixed.P(0, made.Base)}).DrawString(text)
		for i := range want.Pix {
			if d := int(got.Pix[i]) - int(want.Pix[i]); d < -1 || d > 1 {
				t.Fatalf("%s differs from the typeface at byte %d", text, i)
			}
		}
	}
}

func TestOutline(t *testing.T) {
	made, page, err := Make(goRegular(t), Options{Size: 64, Chars: "-", Outline: 3, OutlineColor: color.RGBA{R: 255, A: 255}})
	if err != nil {
		t.Fatal(err)
	}
	r := made.Glyphs['-'].Rect
	middle := r.Min.Add(r.Size().Div(2))
	if edge, inside := page.NRGBAAt(middle.X, r.Min.Y+1), page.NRGBAAt(middle.X, middle.Y); edge != (color.NRGBA{R: 255, A: 255}) || inside.G != 255 {
		t.Errorf("the edge is %v and the inside %v", edge, inside)
	}
}

func TestTooManyGlyphsForOnePage(t *testing.T) {
	if _, _, err := Make(goRegular(t), Options{Size: 64, Chars: ASCII, MaxSide: 128}); err == nil || diag.From(err)[0].Code != "too-large" {
		t.Errorf("got %v", err)
	}
}

func TestCharsIn(t *testing.T) {
	for _, c := range [][3]string{
		{"[Zh]\nDay = 天", "", "[Zh]\nDay = 天"}, {"\xff\xfe\x29\x59", "", "天"}, {"\xcc\xec", "gbk", "天"},
		{`{"a": ["\u5929"]}`, "", "a天"}, {"<dict><key>k</key><string>&#x5929;</string></dict>", "", "天"},
	} {
		if got, err := CharsIn("f", []byte(c[0]), c[1]); got != c[2] || err != nil {
			t.Errorf("%q gives %q, %v", c[0], got, err)
		}
	}
	if _, err := CharsIn("f", []byte("a\n\xcc\xec"), ""); err == nil || diag.From(err)[0].Line != 2 {
		t.Errorf("got %v", err)
	}
}
