package kinds

import (
	"cmp"
	"fmt"
	"image"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/texture"
)

var fontKind = &Kind{Name: "font", Sniff: sniffFont, Load: loadFont, Gallery: true}

func sniffFont(f *File) bool {
	if label.Sniff(f.Head()) {
		return true
	}
	doc, err := f.Plist()
	return err == nil && doc.Root().Get("itemWidth").Exists() && doc.Root().Get("itemHeight").Exists()
}

type fontAsset struct {
	file *File
	font *label.Font
}

// LabelOptions returns the settings for loading a font.
func (e *Env) LabelOptions() *label.Options {
	return &label.Options{SearchPaths: e.SearchPaths, Key: e.Key, Encoding: e.Encoding}
}

func loadFont(f *File) (Asset, error) {
	font, err := label.Open(f.FS, f.Name, f.LabelOptions())
	if err != nil {
		return nil, err
	}
	return &fontAsset{f, font}, nil
}

func (a *fontAsset) Problems() diag.List { return a.font.Warnings }

func (a *fontAsset) Summary() Summary {
	s := Summary{Format: string(a.font.Format), Count: len(a.font.Glyphs), Unit: "glyph", Size: a.font.Pages[0].Size, Textures: map[string]int64{}}
	for _, page := range a.font.Pages {
		if info, err := texture.LoadInfo(a.file.FS, page.File, &texture.Options{Key: a.file.Key}); err == nil {
			s.Textures[page.File] = info.Memory()
		}
	}
	return s
}

func (a *fontAsset) runes() []rune { return slices.Sorted(maps.Keys(a.font.Glyphs)) }

func (a *fontAsset) caption() string {
	return fmt.Sprintf("%s, %s, line height %d", human.Count(len(a.font.Glyphs), "glyph"),
		human.Count(len(a.font.Kerning), "kerning pair"), a.font.LineHeight)
}

func (a *fontAsset) Show(w io.Writer, _ ShowOptions) error {
	fmt.Fprintf(w, "%s: %s, %s\n", a.file.Name, a.font.Format, a.caption())
	if a.font.Face != "" {
		fmt.Fprintf(w, "face: %s, size %d\n", human.Name(a.font.Face), a.font.Size)
	}
	for _, page := range a.font.Pages {
		fmt.Fprintf(w, "image: %s, %dx%d\n", human.Name(page.File), page.Size.X, page.Size.Y)
	}
	fmt.Fprintf(w, "\n%-8s %6s %6s %5s %5s %8s %8s %8s  %s\n", "CODE", "X", "Y", "W", "H", "XOFFSET", "YOFFSET", "ADVANCE", "CHAR")
	for _, r := range a.runes() {
		g := a.font.Glyphs[r]
		fmt.Fprintf(w, "%-8U %6d %6d %5d %5d %8d %8d %8d  %q\n", r, g.Rect.Min.X, g.Rect.Min.Y, g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance, r)
	}
	return nil
}

type fontJSON struct {
	Format     label.Format  `json:"format"`
	Face       string        `json:"face"`
	Size       int           `json:"size"`
	LineHeight int           `json:"lineHeight"`
	Base       int           `json:"base"`
	Pages      []string      `json:"pages"`
	Glyphs     []glyphJSON   `json:"glyphs"`
	Kernings   []kerningJSON `json:"kernings"`
}

type glyphJSON struct {
	ID       rune `json:"id"`
	X        int  `json:"x"`
	Y        int  `json:"y"`
	Width    int  `json:"width"`
	Height   int  `json:"height"`
	XOffset  int  `json:"xoffset"`
	YOffset  int  `json:"yoffset"`
	XAdvance int  `json:"xadvance"`
	Page     int  `json:"page"`
}

type kerningJSON struct {
	First  rune `json:"first"`
	Second rune `json:"second"`
	Amount int  `json:"amount"`
}

func (a *fontAsset) JSON(ShowOptions) (any, error) {
	f := a.font
	out := fontJSON{Format: f.Format, Face: f.Face, Size: f.Size, LineHeight: f.LineHeight, Base: f.Base, Kernings: []kerningJSON{}}
	for _, page := range f.Pages {
		out.Pages = append(out.Pages, page.Image)
	}
	for _, r := range a.runes() {
		g := f.Glyphs[r]
		out.Glyphs = append(out.Glyphs, glyphJSON{r, g.Rect.Min.X, g.Rect.Min.Y, g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance, g.Page})
	}
	for pair, amount := range f.Kerning {
		out.Kernings = append(out.Kernings, kerningJSON{pair[0], pair[1], amount})
	}
	slices.SortFunc(out.Kernings, func(a, b kerningJSON) int {
		return cmp.Or(cmp.Compare(a.First, b.First), cmp.Compare(a.Second, b.Second))
	})
	return out, nil
}

// specimen returns sentences that the font can write, and then its first few hundred characters.
func (a *fontAsset) specimen() string {
	const pangram, mostGlyphs = "The quick brown fox jumps over the lazy dog.", 240
	var text strings.Builder
	for _, sentence := range []string{pangram, strings.ToUpper(pangram[:len(pangram)-1])} {
		if len(a.font.Missing(sentence)) == 0 {
			text.WriteString(sentence + "\n")
			break
		}
	}
	runes := slices.DeleteFunc(a.runes(), func(r rune) bool { return !unicode.IsGraphic(r) || unicode.IsSpace(r) })
	for _, r := range runes[:min(len(runes), mostGlyphs)] {
		text.WriteString(string(r) + "\u200b") // any character may end a line
	}
	return text.String()
}

func (a *fontAsset) readPixels() error {
	font, err := label.Load(a.file.FS, a.file.Name, a.file.LabelOptions())
	if err == nil {
		a.font = font
	}
	return err
}

func (a *fontAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	if err := a.readPixels(); err != nil {
		return nil, err
	}
	font := a.font
	text := label.New(font, strings.ReplaceAll(opts.Text, `\n`, "\n"))
	text.Width, text.Align = opts.Width, map[string]label.Align{"center": label.Center, "right": label.Right}[opts.Align]
	if missing := font.Missing(text.Text); len(missing) > 0 {
		font.Warnings = append(font.Warnings, diag.Warningf(a.file.Pos(), "missing-glyph", "the font has no glyph for %q", string(missing)))
	}
	if opts.Text == "" {
		text.Text = a.specimen()
		if text.Width == 0 {
			text.Width = font.Measure(text.Text, min(max(520, 18*float64(font.LineHeight)), 1100)).X
		}
	}
	scale := cmp.Or(opts.Scale, 1)
	text.Scale = geom.V(scale, scale)

	var list render.List
	text.Draw(&list, render.Camera{})
	size := text.Size().Scale(scale)
	const margin = 12
	bounds := list.Bounds().Union(geom.R(0, 0, size.X, size.Y)).Grow(margin)
	if !(bounds.W*bounds.H <= picture.MaxPixels) {
		return nil, diag.Errorf(a.file.Pos(), "too-large", "the picture would be %.0fx%.0f; the limit is %d pixels", bounds.W, bounds.H, picture.MaxPixels)
	}
	text.Position = geom.V(math.Round(-bounds.X), math.Round(-bounds.Y))
	list.Reset()
	text.Draw(&list, render.Camera{})
	canvas := picture.Canvas(cmp.Or(opts.Size, image.Pt(int(math.Ceil(bounds.W)), int(math.Ceil(bounds.H)))), cmp.Or(opts.Background, picture.Slate))
	soft.Draw(canvas, &list)
	return []picture.Picture{picture.Still(canvas, a.caption())}, nil
}
