package atlas

import (
	"cmp"
	"image"
	"math"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/cnum"
)

const usualFilter, usualRepeat = "Linear,Linear", "none"

// gdxBlock is a page or a region: a name, and the "key: values" lines under it.
type gdxBlock struct {
	name   string
	isPage bool
	at     textOrigin
	fields map[string]gdxField
	err    error // the first malformed field that was asked for
}

type gdxField struct {
	text string
	at   textOrigin
}

func (b *builder) readGDX(text string) error {
	if !strings.Contains(text, "\n") {
		text = strings.ReplaceAll(text, "\r", "\n")
	}
	source := diag.NewSource(b.sheet.Name, text)
	b.sheet.Format = GDX
	block := gdxBlock{fields: map[string]gdxField{}}
	offset, pageNext := 0, true
	for line := range strings.Lines(text) {
		at := textOrigin{source, offset + len(line) - len(strings.TrimLeft(line, " \t"))}
		offset += len(line)
		line = strings.TrimSpace(line)
		key, value, isField := strings.Cut(line, ":")
		switch {
		case line == "":
			pageNext = true
		case isField && (!pageNext || block.name == ""): // a page's name may hold a drive letter
			block.fields[strings.TrimSpace(key)] = gdxField{strings.TrimSpace(value), at}
		default:
			if err := b.addGDXBlock(&block); err != nil {
				return err
			}
			clear(block.fields)
			block.name, block.isPage, block.at, pageNext = line, pageNext, at, false
		}
	}
	return b.addGDXBlock(&block)
}

func (b *builder) addGDXBlock(block *gdxBlock) error {
	switch {
	case block.name == "":
		return nil
	case block.isPage:
		size, _ := block.numbers("size", 2)
		b.sheet.Pages = append(b.sheet.Pages, Page{
			Image: block.name, Size: image.Pt(int(size[0]), int(size[1])), origin: block.at,
			PixelFormat: block.fields["format"].text, Premultiplied: block.fields["pma"].text == "true", isStraight: block.fields["pma"].text == "false",
			Filter: block.unless("filter", usualFilter), Repeat: block.unless("repeat", usualRepeat),
		})
		if scale, _ := cnum.Float(block.fields["scale"].text); scale > 0 && !math.IsInf(scale, 0) {
			b.sheet.Scale = scale
		}
		return cmp.Or(block.err, b.roomFor(len(b.sheet.Pages), block.at))
	}
	f := Frame{Name: block.name, Page: len(b.sheet.Pages) - 1, Rotation: block.rotation(), origin: block.at}
	if index, ok := block.numbers("index", 1); ok && index[0] >= 0 {
		f.Name, f.Indexed = f.Name+"_"+strconv.Itoa(int(index[0])), true
	}
	if _, ok := block.fields["xy"]; ok {
		b.sheet.Format = GDXLegacy
	}
	bounds, ok := block.quad("bounds", "xy", "size")
	if !ok && block.err == nil {
		return diag.Errorf(block.at.Pos(), "bad-atlas", `region %q has neither "bounds" nor "xy" and "size"`, block.name)
	}
	p := placement{rect: bounds, source: bounds.Size()}
	if offsets, ok := block.quad("offsets", "offset", "orig"); ok && offsets.Size() != (geom.Vec{}) {
		p.source, p.trim = offsets.Size(), geom.V(offsets.X, offsets.H-bounds.H-offsets.Y)
	}
	if block.err != nil || !b.place(&f, p) {
		return block.err
	}
	if split, ok := block.numbers("split", 4); ok {
		f.NinePatch = &NinePatch{Center: f.inset(int(split[0]), int(split[1]), int(split[2]), int(split[3]))}
		if pad, ok := block.numbers("pad", 4); ok {
			f.NinePatch.Content = f.inset(int(pad[0]), int(pad[1]), int(pad[2]), int(pad[3]))
		}
	}
	return cmp.Or(block.err, b.add(f))
}

// unless returns a field's words without spaces, or nothing if they are the usual ones.
func (g *gdxBlock) unless(key, usual string) string {
	if text := strings.Join(strings.Fields(g.fields[key].text), ""); text != usual {
		return text
	}
	return ""
}

// numbers returns a field's n whole numbers, and false if it is missing or malformed.
func (g *gdxBlock) numbers(key string, n int) (values [4]float64, ok bool) {
	field, ok := g.fields[key]
	if !ok {
		return values, false
	}
	parts := strings.SplitN(field.text, ",", n+1)
	ok = len(parts) == n
	for i := 0; ok && i < n; i++ {
		value, err := strconv.ParseInt(strings.TrimSpace(parts[i]), 10, 32)
		values[i], ok = float64(value), err == nil
	}
	if !ok && g.err == nil {
		g.err = diag.Errorf(field.at.Pos(), "bad-atlas", "%q must be %d whole numbers, not %q", key, n, field.text)
	}
	return values, ok
}

// quad reads four numbers from one field, or from the two that older files split it into.
func (g *gdxBlock) quad(key, firstHalf, secondHalf string) (geom.Rect, bool) {
	if v, ok := g.numbers(key, 4); ok {
		return geom.R(v[0], v[1], v[2], v[3]), true
	}
	first, _ := g.numbers(firstHalf, 2)
	second, ok := g.numbers(secondHalf, 2)
	return geom.R(first[0], first[1], second[0], second[1]), ok
}

func (g *gdxBlock) rotation() Rotation {
	switch field := g.fields["rotate"]; field.text {
	case "", "false", "0":
	case "true", "90":
		return CounterClockwise
	case "180":
		return UpsideDown
	case "270":
		return Clockwise
	default:
		g.err = diag.Errorf(field.at.Pos(), "bad-atlas", `"rotate" must be true, false or a quarter turn, not %q`, field.text)
	}
	return Upright
}
