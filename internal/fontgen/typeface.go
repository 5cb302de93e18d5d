package fontgen

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

// Typeface is one face of a TrueType or OpenType file.
type Typeface struct {
	name string
	font *opentype.Font
}

// ParseTypeface reads a .ttf or .otf file, or the face numbered index of a collection.
func ParseTypeface(name string, data []byte, index int) (*Typeface, error) {
	at := diag.Pos{File: name}
	collection, err := opentype.ParseCollection(data)
	if err != nil {
		return nil, diag.Errorf(at, "bad-typeface", "cannot read this as a TrueType or OpenType file: %w", err)
	}
	if index < 0 || index >= collection.NumFonts() {
		return nil, diag.Errorf(at, "bad-typeface", "there is no face %d: the file has faces 0 to %d", index, collection.NumFonts()-1)
	}
	f, err := collection.Font(index)
	if err != nil {
		return nil, diag.Errorf(at, "bad-typeface", "cannot read face %d: %w", index, err)
	}
	return &Typeface{name, f}, nil
}

type sizedFace struct {
	*Typeface
	font.Face
	size int
}

func (t *Typeface) at(size int) sizedFace {
	// NewFace has no failure of its own: it only records its arguments.
	face, _ := opentype.NewFace(t.font, &opentype.FaceOptions{Size: float64(size), DPI: 72})
	return sizedFace{t, face, size}
}

func (t *Typeface) family() string {
	name, _ := t.font.Name(nil, sfnt.NameIDFamily)
	return name
}

func (t *Typeface) has(r rune) bool {
	index, err := t.font.GlyphIndex(nil, r)
	return err == nil && index != 0
}

// kerning returns the pairs of runes whose spacing the typeface changes by a pixel or more.
func (f sizedFace) kerning(runes []rune) map[[2]rune]int {
	// Ideographs are not kerned, and asking about each pair of thousands would take minutes.
	const firstIdeograph = 0x2e80
	var buffer sfnt.Buffer
	glyphs := map[rune]sfnt.GlyphIndex{}
	for _, r := range runes {
		if index, err := f.font.GlyphIndex(&buffer, r); err == nil && index != 0 && r < firstIdeograph {
			glyphs[r] = index
		}
	}
	pairs := map[[2]rune]int{}
	for first, a := range glyphs {
		for second, b := range glyphs {
			if amount, err := f.font.Kern(&buffer, a, b, fixed.I(f.size), font.HintingNone); err == nil && amount.Round() != 0 {
				pairs[[2]rune{first, second}] = amount.Round()
			}
		}
	}
	return pairs
}

// draw returns a glyph's picture, whose bounds are relative to the pen on the baseline, and its advance.
func (f sizedFace) draw(r rune, opts Options) (*image.NRGBA, int, error) {
	// A damaged outline can claim any size, so measure it before anything is allocated.
	extent, _, ok := f.GlyphBounds(r)
	size := extent.Max.Sub(extent.Min)
	if !ok || size.X < 0 || size.Y < 0 || max(size.X, size.Y).Ceil() > 16*f.size {
		return nil, 0, diag.Errorf(diag.Pos{File: f.name}, "bad-typeface", "the glyph for %#U is damaged, or is a colour picture", r)
	}
	bounds, mask, maskOrigin, advance, _ := f.Glyph(fixed.Point26_6{}, r)
	if bounds.Empty() {
		return &image.NRGBA{}, advance.Round(), nil
	}
	shape := image.NewAlpha(bounds.Inset(-opts.Outline))
	draw.Draw(shape, bounds, mask, maskOrigin, draw.Src)

	picture := image.NewRGBA(shape.Rect)
	paint := func(ink, fallback color.Color, mask *image.Alpha) {
		if ink == nil {
			ink = fallback
		}
		draw.DrawMask(picture, picture.Rect, image.NewUniform(ink), image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
	if opts.Outline > 0 {
		paint(opts.OutlineColor, color.Black, grow(shape, opts.Outline))
	}
	paint(opts.Color, color.White, shape)
	straight := texture.Straight(picture)
	straight.Rect = picture.Rect
	return straight, advance.Round(), nil
}

// grow returns shape widened by a disc with a soft edge. The shape has that much margin.
func grow(shape *image.Alpha, radius int) *image.Alpha {
	grown := image.NewAlpha(shape.Rect)
	inner := shape.Rect.Inset(radius)
	for dy := -radius; dy <= radius; dy++ {
		for dx := -radius; dx <= radius; dx++ {
			weight := int(255 * min(1, float64(radius)+1-math.Sqrt(float64(dx*dx+dy*dy))))
			for y := inner.Min.Y; y < inner.Max.Y && weight > 0; y++ {
				to := grown.Pix[grown.PixOffset(inner.Min.X+dx, y+dy):]
				for x, alpha := range shape.Pix[shape.PixOffset(inner.Min.X, y):][:inner.Dx()] {
					to[x] = max(to[x], uint8(int(alpha)*weight/255))
				}
			}
		}
	}
	return grown
}
