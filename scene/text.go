package scene

import (
	"cmp"
	"image"
	"io/fs"
	"strings"

	"golang.org/x/image/font/basicfont"
	"golang.org/x/text/encoding/charmap"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/fontgen"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
)

type textDef struct {
	text  prop[string]
	group string // of the locale
	font  *label.Font
	align label.Align
}

func (c *compiler) text(section orxconf.Section) *textDef {
	t := &textDef{
		text:  read(c, section.Get("String"), "", orxconf.Value.Text),
		group: cmp.Or(section.Get("Locale").Literal(), locale.Text),
		align: read(c, section.Get("Align"), label.Left, oneOf(map[string]label.Align{
			"left": label.Left, "center": label.Center, "right": label.Right,
		})).first,
	}
	for _, item := range c.items(section.Get("String")) {
		// A string that a language lacks is shown empty, as in Orx.
		aside := compiler{scene: c.scene, cfg: c.cfg}
		aside.localized(item, t.group)
		for _, d := range aside.errors {
			d.Severity = diag.Warning
			c.scene.report(&d)
		}
	}
	t.font = c.font(c.localized(section.Get("Font"), t.group))
	return t
}

// font takes a section of Orx's kinds, a font file, or nothing for the built-in one.
func (c *compiler) font(item orxconf.Value) *label.Font {
	name := item.Literal()
	font := c.fonts[name]
	switch section := c.cfg.Section(name); {
	case font != nil:
	case name == "" || name == "default" || name == "orx:font:default":
		font = builtInFont()
	case !section.Exists() && strings.Contains(name, "."):
		font, _ = open(c, item, "Font", label.Load, &label.Options{Key: c.scene.opts.Key})
	case !section.Exists():
		_, err := item.Section(nil)
		c.ok(err)
	case section.Get("Typeface").Exists():
		font = c.typefaceFont(section)
	default:
		font = c.gridFont(section)
	}
	c.fonts[name] = font
	return font
}

func fontOn(page *render.Texture, lineHeight int) *label.Font {
	return &label.Font{
		LineHeight: lineHeight, Glyphs: map[rune]label.Glyph{},
		Pages: []label.Page{{Texture: page, Size: page.Size()}},
	}
}

func builtInFont() *label.Font {
	face := basicfont.Face7x13
	font := fontOn(render.NewTexture(face.Mask), face.Height)
	for _, run := range face.Ranges {
		for r := run.Low; r < run.High; r++ {
			top := (run.Offset + int(r-run.Low)) * face.Height
			font.Glyphs[r] = label.Glyph{Rect: image.Rect(0, top, face.Width, top+face.Height), Advance: face.Advance}
		}
	}
	return font
}

// gridFont reads Orx's bitmap font, whose characters lie in rows in the order of its list.
func (c *compiler) gridFont(section orxconf.Section) *label.Font {
	if !c.ok(section.Get("Texture").Err()) || !c.ok(section.Get("CharacterList").Err()) {
		return nil
	}
	before := len(c.errors)
	images := c.images(section)
	cell, gap := c.vector(section.Get("CharacterSize")), c.vector(section.Get("CharacterSpacing")).first
	height, widths := cell.first[1], section.Get("CharacterWidthList")
	if !cell.isSet() {
		height = c.number(section.Get("CharacterHeight"), 0).first
	}
	if len(c.errors) > before || len(images) == 0 || images[0].texture == nil {
		return nil
	}
	area := images[0].region
	font, pen := fontOn(images[0].texture, int(height)), area.Min()
	for i, r := range []rune(section.Get("CharacterList").Literal()) {
		width := cell.first[0]
		if !cell.isSet() {
			var err error
			if width, err = parseNumber(widths.Index(i), nil); !c.ok(err) {
				return nil
			}
		}
		if pen.X+width > area.Max().X {
			pen = geom.V(area.X, pen.Y+height+gap[1])
		}
		font.Glyphs[r] = label.Glyph{Rect: image.Rect(int(pen.X), int(pen.Y), int(pen.X+width), int(pen.Y+height)), Advance: int(width)}
		pen.X += width + gap[0]
	}
	return font
}

func (c *compiler) typefaceFont(section orxconf.Section) *label.Font {
	typeface, ok := open(c, section.Get("Typeface"), "Font", loadTypeface, nil)
	if !ok {
		return nil
	}
	var chars strings.Builder
	for _, part := range section.Get("CharacterList").Literals() {
		switch part {
		case "ansi":
			for b := 128; b < 256; b++ {
				chars.WriteRune(charmap.Windows1252.DecodeByte(byte(b)))
			}
			fallthrough
		case "ascii":
			part = fontgen.ASCII
		}
		chars.WriteString(part)
	}
	size := read(c, section.Get("CharacterSize"), vec3{1: 32}, vectorOr(vec3{1: 1})).first[1]
	if !(size >= 1 && size <= 1024) {
		c.ok(badValue(section.Get("CharacterSize"), "a height from 1 to 1024"))
		return nil
	}
	font, page, err := fontgen.Make([]*fontgen.Typeface{typeface}, fontgen.Options{Size: int(size), Chars: cmp.Or(chars.String(), fontgen.ASCII)})
	if !c.ok(at(section.Get("Typeface"), err)) {
		return nil
	}
	font.Pages[0].Texture = render.NewTexture(page)
	return font
}

func loadTypeface(fsys fs.FS, name string, _ *struct{}) (*fontgen.Typeface, error) {
	data, err := respath.Read(fsys, name, maxFileBytes)
	if err != nil {
		return nil, err
	}
	return fontgen.ParseTypeface(name, data, 0)
}

// text is an object's label, with the string as it was given.
type text struct {
	label.Label
	source, group string
}

// Text returns the string that the object shows, or "" if it has no Text.
func (o *Object) Text() string {
	if o.text == nil {
		return ""
	}
	return o.text.Text
}

// SetText changes the string of an object that has a Text. "$Key" is looked up
// in the locale, now and when the language changes; "$$" stands for "$".
func (o *Object) SetText(s string) {
	if t := o.text; t != nil {
		t.source = s
		t.Text, _ = o.scene.Locale.Expand(t.group, s, &o.scene.random) // a missing string is empty
	}
}
