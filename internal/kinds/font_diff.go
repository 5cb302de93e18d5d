package kinds

import (
	"crypto/sha256"
	"fmt"
	"image"
	"slices"
	"strconv"

	"github.com/copra-kit/copra/label"
)

// Diff compares what two fonts would draw: line height, glyphs and kerning.
func (a *fontAsset) Diff(newer Asset, _ DiffOptions) (*Difference, error) {
	b, _ := newer.(*fontAsset)
	for _, asset := range []*fontAsset{a, b} {
		if err := asset.readPixels(); err != nil {
			return nil, err
		}
	}
	d := new(Difference)
	d.note("lineHeight", strconv.Itoa(a.font.LineHeight), strconv.Itoa(b.font.LineHeight))
	for _, r := range slices.Compact(slices.Sorted(slices.Values(append(a.runes(), b.runes()...)))) {
		name := fmt.Sprintf("%#U", r)
		before, after := glyphDigest(a.font, r), glyphDigest(b.font, r)
		if d.note(name, before, after); before == after && a.font.Glyphs[r] != b.font.Glyphs[r] {
			d.Changes = append(d.Changes, Change{Op: "moved", Name: name})
		}
	}
	var pairs [][2]rune
	for _, font := range []*label.Font{a.font, b.font} {
		for pair := range font.Kerning {
			pairs = append(pairs, pair)
		}
	}
	slices.SortFunc(pairs, func(p, q [2]rune) int { return slices.Compare(p[:], q[:]) })
	for _, pair := range slices.Compact(pairs) {
		d.note("kerning "+string(pair[:]), strconv.Itoa(a.font.Kerning[pair]), strconv.Itoa(b.font.Kerning[pair]))
	}
	return d, nil
}

// glyphDigest describes a glyph wherever it lies in its image, and is empty if there is none.
func glyphDigest(font *label.Font, r rune) string {
	g, ok := font.Glyphs[r]
	if !ok {
		return ""
	}
	page, hash := font.Pages[g.Page].Texture, sha256.New()
	area := g.Rect.Intersect(image.Rectangle{Max: page.Size()})
	for y := area.Min.Y; y < area.Max.Y; y++ {
		hash.Write(page.Pix()[4*(y*page.Size().X+area.Min.X):][:4*area.Dx()])
	}
	return fmt.Sprintf("%dx%d at %d,%d, advance %d, pixels %.4x", g.Rect.Dx(), g.Rect.Dy(), g.Offset.X, g.Offset.Y, g.Advance, hash.Sum(nil))
}
