package picture

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Pen writes captions. It is not safe for concurrent use.
type Pen struct {
	size            float64
	latin, fallback font.Face
}

// NewPen returns a pen whose letters are size pixels high.
func NewPen(size float64) *Pen { return &Pen{size: size, latin: newFace(latinFont(), size)} }

// Write draws text with its top-left corner at p.
func (pen *Pen) Write(dst draw.Image, p image.Point, text string, ink color.Color) {
	d := font.Drawer{Dst: dst, Src: image.NewUniform(ink), Dot: fixed.P(p.X, p.Y+pen.latin.Metrics().Ascent.Ceil())}
	for _, r := range text {
		d.Face = pen.faceFor(r)
		d.DrawString(string(r))
	}
}

// Height returns the height of a line, in pixels.
func (pen *Pen) Height() int { return pen.latin.Metrics().Height.Ceil() }

// Width returns the width of text, in pixels.
func (pen *Pen) Width(text string) int {
	var width fixed.Int26_6
	for _, r := range text {
		advance, _ := pen.faceFor(r).GlyphAdvance(r)
		width += advance
	}
	return width.Ceil()
}

// Fit shortens text to width by cutting its start, since names differ most at their ends.
func (pen *Pen) Fit(text string, width int) string {
	if pen.Width(text) <= width {
		return text
	}
	runes := []rune(text)
	keep := 0
	for keep < len(runes) && pen.Width("…"+string(runes[len(runes)-keep-1:])) <= width {
		keep++
	}
	return "…" + string(runes[len(runes)-keep:])
}

func (pen *Pen) faceFor(r rune) font.Face {
	if _, ok := pen.latin.GlyphAdvance(r); ok {
		return pen.latin
	}
	if pen.fallback == nil {
		pen.fallback = newFace(eastAsianFont(), pen.size)
	}
	return pen.fallback
}

func newFace(f *opentype.Font, size float64) font.Face {
	// NewFace has no failure of its own: it only records its arguments.
	face, _ := opentype.NewFace(f, &opentype.FaceOptions{Size: size, DPI: 72, Hinting: font.HintingFull})
	return face
}

var latinFont = sync.OnceValue(func() *opentype.Font {
	f, err := opentype.Parse(goregular.TTF)
	if err != nil {
		panic("picture: the built-in typeface is damaged: " + err.Error())
	}
	return f
})

// eastAsianFont borrows the system's typeface for Chinese frame names: one is too large to ship.
var eastAsianFont = sync.OnceValue(func() *opentype.Font {
	for _, path := range []string{
		"/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
		"/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
		"/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
		"/System/Library/Fonts/Hiragino Sans GB.ttc",
		"/System/Library/Fonts/STHeiti Light.ttc",
		os.Getenv("WINDIR") + `\Fonts\msyh.ttc`,
		os.Getenv("WINDIR") + `\Fonts\simsun.ttc`,
	} {
		data, err := os.ReadFile(path)
		if err != nil {
			continue
		}
		if collection, err := opentype.ParseCollection(data); err == nil {
			if f, err := collection.Font(0); err == nil {
				return f
			}
		}
	}
	return latinFont()
})
