package studio

import (
	"image"
	"maps"
	"slices"

	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
)

// maxSampleBytes limits the text that a font is tried with.
const maxSampleBytes = 64 << 10

func loadFont(c *call) (*label.Font, error) {
	return load(c, "font", func() (*label.Font, error) { return label.Load(c.env.FS, c.name, c.env.LabelOptions()) })
}

func onFontOpen(c *call, _ none) (any, error) {
	font, err := loadFont(c)
	if err != nil {
		return nil, err
	}
	glyphs := make([][6]int, 0, len(font.Glyphs)) // code, width, height, offset and advance
	for _, code := range slices.Sorted(maps.Keys(font.Glyphs)) {
		g := font.Glyphs[code]
		glyphs = append(glyphs, [6]int{int(code), g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance})
	}
	pages := make([]sheetPage, len(font.Pages))
	for i, page := range font.Pages {
		pages[i] = sheetPage{File: page.File, Width: page.Size.X, Height: page.Size.Y}
	}
	return map[string]any{
		"format": font.Format, "face": font.Face, "size": font.Size, "lineHeight": font.LineHeight, "base": font.Base,
		"kerning": len(font.Kerning), "glyphs": glyphs, "pages": pages, "problems": problemsOf(font.Warnings),
	}, nil
}

// fontSample is text to try a font with. Width and Spacing are a label's.
type fontSample struct {
	Text           string
	Width, Spacing float64
	Align          label.Align
}

func (s fontSample) label(c *call) (*label.Label, error) {
	if len(s.Text) > maxSampleBytes {
		return nil, badRequest("the text is over the limit of %d bytes", maxSampleBytes)
	}
	font, err := loadFont(c)
	if err != nil {
		return nil, err
	}
	text := label.New(font, s.Text)
	text.Width, text.LineSpacing, text.Align = max(s.Width, 0), s.Spacing, min(s.Align, label.Right)
	return text, nil
}

func onFontMeasure(c *call, args fontSample) (any, error) {
	text, err := args.label(c)
	if err != nil {
		return nil, err
	}
	lines := len(slices.Collect(text.Font.Lines(text.Text, text.Width)))
	return map[string]any{"width": text.Size().X, "height": text.Size().Y, "lines": lines, "missing": string(text.Font.Missing(text.Text))}, nil
}

func onFontDraw(c *call, args struct {
	drawArgs
	fontSample
},
) (any, error) {
	text, err := args.label(c)
	if err != nil {
		return nil, err
	}
	var list render.List
	text.Style = inspectionStyle(args.camera())
	text.Draw(&list, args.camera())
	return c.frames(&args.drawArgs).add(&list, nil), nil
}

func onFontGlyph(c *call, args struct {
	Code rune
	Side int
},
) (any, error) {
	font, err := loadFont(c)
	if err != nil {
		return nil, err
	}
	if glyph, ok := font.Glyphs[args.Code]; ok && glyph.Page < len(font.Pages) && font.Pages[glyph.Page].Texture != nil {
		if part := texelsOf(font.Pages[glyph.Page].Texture, glyph.Rect); !part.Bounds().Empty() {
			return pictureBlob(part, args.Side)
		}
	}
	return pngBlob(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
}

func texelsOf(t *render.Texture, part image.Rectangle) image.Image {
	whole := image.RGBA{Pix: t.Pix(), Stride: 4 * t.Size().X, Rect: image.Rectangle{Max: t.Size()}}
	if t.Premultiplied() {
		return whole.SubImage(part)
	}
	return (*image.NRGBA)(&whole).SubImage(part)
}
