package label

import (
	"iter"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/geom"
)

// Measure returns the size of text: its widest line by its lines' height. A
// width above zero wraps it first.
func (f *Font) Measure(text string, width float64) geom.Vec {
	var size geom.Vec
	for line := range f.Lines(text, width) {
		size = geom.V(max(size.X, float64(f.advance(line))), size.Y+float64(f.LineHeight))
	}
	return size
}

// Lines yields text line by line. A width above zero wraps it: after spaces and
// hyphens, between Chinese or Japanese characters but never before closing
// punctuation, and inside a word only when the word is wider than a line.
func (f *Font) Lines(text string, width float64) iter.Seq[string] {
	return func(yield func(string) bool) {
		if text == "" {
			return
		}
		for paragraph := range strings.SplitSeq(text, "\n") {
			rest := strings.TrimSuffix(paragraph, "\r")
			for more := true; more; more = rest != "" {
				var line string
				if line, rest = f.firstLine(rest, width); !yield(line) {
					return
				}
			}
		}
	}
}

// pen walks along a line.
type pen struct {
	x       int
	last    rune
	started bool
}

// place returns r's glyph and where the pen stands for it, then moves on.
func (p *pen) place(f *Font, r rune) (glyph Glyph, x int, ok bool) {
	if glyph, ok = f.Glyphs[r]; !ok && r == noBreakSpace {
		glyph, ok = f.Glyphs[' ']
	}
	if !ok {
		return glyph, p.x, false
	}
	if p.started {
		p.x += f.Kerning[[2]rune{p.last, r}]
	}
	x = p.x
	p.x, p.last, p.started = x+glyph.Advance, r, true
	return glyph, x, true
}

func (f *Font) advance(line string) int {
	var p pen
	for _, r := range line {
		p.place(f, r)
	}
	return p.x
}

// firstLine splits off as much of a paragraph as fits, and at least one character.
func (f *Font) firstLine(paragraph string, width float64) (line, rest string) {
	if !(width > 0) {
		return paragraph, ""
	}
	var p pen
	var previous rune
	breakAt, inked := 0, false
	for i, r := range paragraph {
		if inked && canBreak(previous, r) {
			breakAt = i
		}
		previous = r
		if _, _, drawn := p.place(f, r); !drawn || isSpace(r) {
			continue
		}
		if inked && float64(p.x) > width {
			if breakAt == 0 {
				breakAt = i
			}
			return strings.TrimRightFunc(paragraph[:breakAt], isSpace), paragraph[breakAt:]
		}
		inked = true
	}
	if float64(p.x) > width {
		paragraph = strings.TrimRightFunc(paragraph, isSpace)
	}
	return paragraph, ""
}

const (
	noBreakSpace   = '\u00a0'
	zeroWidthSpace = '\u200b'
	neverStartLine = ",.!?:;%)]}、。，．！？：；％）］｝〕〉》」』】〗’”…—・ー々ぁぃぅぇぉっゃゅょァィゥェォッャュョ"
	neverEndLine   = "([{（［｛〔〈《「『【〖‘“￥"
)

func isSpace(r rune) bool { return unicode.IsSpace(r) && r != noBreakSpace || r == zeroWidthSpace }

func canBreak(before, after rune) bool {
	switch {
	case isSpace(after):
		return false
	case isSpace(before):
		return true
	case strings.ContainsRune(neverStartLine, after) || strings.ContainsRune(neverEndLine, before):
		return false
	}
	return isIdeographic(before) || isIdeographic(after) || before == '-' && unicode.IsLetter(after)
}

// isIdeographic reports whether r is of a script that is written without spaces between words.
func isIdeographic(r rune) bool {
	return r >= 0x2e80 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) ||
		r >= 0x3000 && r <= 0x30ff || r >= 0xff00 && r <= 0xff60)
}
