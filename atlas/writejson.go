package atlas

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/copra-kit/copra/internal/cnum"
)

// encodeJSON writes a frame a line, so that a change to one sprite is one line of a diff.
func (s *Sheet) encodeJSON(frames []Frame, format Format) []byte {
	var sections []string
	meta := []string{`"app": "copra"`, `"version": "1.0"`}
	if format == PhaserMulti {
		sections = append(sections, jsonSection("textures", "[]", s.jsonTextures(frames)))
	} else {
		sections = append(sections, jsonFrames(frames, format == JSONArray || format == PhaserArray))
		meta = append(meta, s.jsonPage(&s.Pages[0], quoteJSON)...)
	}
	if len(s.Animations) > 0 {
		sections = append(sections, jsonSection("animations", "{}", s.jsonAnimations()))
	}
	if s.Stamp != "" {
		meta = append(meta, `"smartupdate": `+quoteJSON(s.Stamp))
	}
	return []byte(jsonBlock("{}", append(sections, jsonSection("meta", "{}", meta))) + "\n")
}

func (s *Sheet) jsonTextures(frames []Frame) (blocks []string) {
	onPage := make([][]Frame, len(s.Pages))
	for _, f := range frames {
		onPage[f.Page] = append(onPage[f.Page], f)
	}
	for i := range s.Pages {
		bare := func(number string) string { return number }
		blocks = append(blocks, jsonBlock("{}", append(s.jsonPage(&s.Pages[i], bare), jsonFrames(onPage[i], true))))
	}
	return blocks
}

func jsonFrames(frames []Frame, asArray bool) string {
	layout, brackets := `%s: {%s}`, "{}"
	if asArray {
		layout, brackets = `{"filename": %s, %s}`, "[]"
	}
	lines := make([]string, len(frames))
	for i := range frames {
		lines[i] = fmt.Sprintf(layout, quoteJSON(frames[i].Name), jsonFields(&frames[i]))
	}
	return jsonSection("frames", brackets, lines)
}

func jsonSection(key, brackets string, members []string) string {
	return quoteJSON(key) + ": " + jsonBlock(brackets, members)
}

func jsonBlock(brackets string, members []string) string {
	if len(members) == 0 {
		return brackets
	}
	return brackets[:1] + strings.ReplaceAll("\n"+strings.Join(members, ",\n"), "\n", "\n  ") + "\n" + brackets[1:]
}

func jsonFields(f *Frame) string {
	const rect = `{"x": %d, "y": %d, "w": %d, "h": %d}`
	var b strings.Builder
	fmt.Fprintf(&b, `"frame": `+rect, f.X, f.Y, f.W, f.H)
	fmt.Fprintf(&b, `, "rotated": %t, "trimmed": %t`, f.Rotation != Upright, f.Trimmed())
	fmt.Fprintf(&b, `, "spriteSourceSize": `+rect, f.TrimX, f.TrimY, f.W, f.H)
	fmt.Fprintf(&b, `, "sourceSize": {"w": %d, "h": %d}`, f.SourceW, f.SourceH)
	if f.Anchor != nil {
		fmt.Fprintf(&b, `, "anchor": {"x": %s, "y": %s}`, cnum.Format(f.Anchor.X), cnum.Format(f.Anchor.Y))
	}
	if f.NinePatch != nil {
		// Phaser reads the first spelling and Pixi the second.
		center := f.NinePatch.Center
		left, right, top, bottom := f.margins(center)
		fmt.Fprintf(&b, `, "scale9Borders": `+rect, center.Min.X, center.Min.Y, center.Dx(), center.Dy())
		fmt.Fprintf(&b, `, "borders": {"left": %d, "top": %d, "right": %d, "bottom": %d}`, left, top, right, bottom)
	}
	if f.Duration != 0 {
		fmt.Fprintf(&b, `, "duration": %s`, cnum.Format(tidy(f.Duration*1000)))
	}
	return b.String()
}

func (s *Sheet) jsonAnimations() (lines []string) {
	for _, animation := range s.Animations {
		names := animation.Cycle()
		for i, name := range names {
			names[i] = quoteJSON(name)
		}
		lines = append(lines, fmt.Sprintf("%s: [%s]", quoteJSON(animation.Name), strings.Join(names, ", ")))
	}
	return lines
}

// jsonPage describes a texture. A multi-atlas has its scale as a number, and the others as a string.
func (s *Sheet) jsonPage(page *Page, spell func(number string) string) []string {
	lines := []string{
		`"image": ` + quoteJSON(page.Image),
		`"format": ` + quoteJSON(cmp.Or(page.PixelFormat, "RGBA8888")),
		fmt.Sprintf(`"size": {"w": %d, "h": %d}`, page.Size.X, page.Size.Y),
		`"scale": ` + spell(cnum.Format(cmp.Or(s.Scale, 1))),
	}
	if page.Premultiplied {
		lines = append(lines, `"premultiplyAlpha": true`)
	}
	return lines
}

func quoteJSON(text string) string {
	var b bytes.Buffer
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(b.String(), "\n")
}

// tidy drops the noise that arithmetic leaves, so that 1 - 0.9 is written as 0.1.
// cocos reads no more than seven decimals.
func tidy(v float64) float64 { return math.Round(v*1e7) / 1e7 }
