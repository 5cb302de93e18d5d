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
func (s *Sheet) encodeJSON(frames []Frame, asArray bool) []byte {
	lines := make([]string, len(frames))
	for i := range frames {
		name, fields := quoteJSON(frames[i].Name), jsonFields(&frames[i])
		if asArray {
			lines[i] = fmt.Sprintf(`{"filename": %s, %s}`, name, fields)
		} else {
			lines[i] = fmt.Sprintf(`%s: {%s}`, name, fields)
		}
	}
	brackets := "{}"
	if asArray {
		brackets = "[]"
	}
	sections := []string{jsonSection("frames", brackets, lines)}
	if len(s.Animations) > 0 {
		sections = append(sections, jsonSection("animations", "{}", s.jsonAnimations()))
	}
	sections = append(sections, jsonSection("meta", "{}", s.jsonMeta()))
	return []byte("{\n" + strings.Join(sections, ",\n") + "\n}\n")
}

func jsonSection(key, brackets string, lines []string) string {
	if len(lines) == 0 {
		return fmt.Sprintf("  %q: %s", key, brackets)
	}
	return fmt.Sprintf("  %q: %c\n    %s\n  %c", key, brackets[0], strings.Join(lines, ",\n    "), brackets[1])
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

func (s *Sheet) jsonMeta() []string {
	page := &s.Pages[0]
	lines := []string{
		`"app": "copra"`,
		`"version": "1.0"`,
		`"image": ` + quoteJSON(page.Image),
		`"format": ` + quoteJSON(cmp.Or(page.PixelFormat, "RGBA8888")),
		fmt.Sprintf(`"size": {"w": %d, "h": %d}`, page.Size.X, page.Size.Y),
		`"scale": ` + quoteJSON(cnum.Format(cmp.Or(s.Scale, 1))),
	}
	if page.Premultiplied {
		lines = append(lines, `"premultiplyAlpha": true`)
	}
	if s.Stamp != "" {
		lines = append(lines, `"smartupdate": `+quoteJSON(s.Stamp))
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
