package diag

import (
	"fmt"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"
)

// Pos is a place in a file. A text file's places have a line; a binary file's
// have only an offset; the file as a whole has neither.
type Pos struct {
	File string `json:"file"`
	// Line and Col count from 1, and Col counts characters. Zero means unknown.
	Line int `json:"line"`
	Col  int `json:"col"`
	// Offset counts bytes from the start of the file.
	Offset int `json:"offset,omitempty"`
	// Excerpt is the source line, or the part of a long one around the place,
	// and Caret the byte of Excerpt that the place points at.
	Excerpt string `json:"-"`
	Caret   int    `json:"-"`
}

// String returns "file:line:col", "file: byte 12" or as much as is known.
func (p Pos) String() string { return p.place() }

func (p Pos) place() string {
	switch {
	case p.Line > 0 && p.Col > 0:
		return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Col)
	case p.Line > 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	case p.Offset > 0:
		return fmt.Sprintf("%s: byte %d", p.File, p.Offset)
	}
	return p.File
}

// Source turns byte offsets in a text into places. Parsers keep only offsets;
// the text is indexed when the first place is asked for. It is safe for
// concurrent use.
type Source struct {
	name, text string
	once       sync.Once
	lineStarts []int
	// runesBefore[i] counts the characters before byte i*runeStride, so that a
	// column in a file of one enormous line does not cost the whole line.
	runesBefore []int
}

const (
	runeStride   = 1024
	excerptReach = 100 // bytes kept on each side of the place
)

// NewSource returns the Source for a file's UTF-8 text.
func NewSource(name, text string) *Source { return &Source{name: name, text: text} }

// Pos returns the place of a byte offset. LF, CRLF and a lone CR each end a line.
func (s *Source) Pos(offset int) Pos {
	s.once.Do(s.index)
	offset = min(max(offset, 0), len(s.text))
	line := max(1, sort.SearchInts(s.lineStarts, offset+1))
	start := min(s.lineStarts[line-1], offset)

	from, to := max(start, offset-excerptReach), min(len(s.text), offset+excerptReach)
	for from < offset && !utf8.RuneStart(s.text[from]) {
		from++
	}
	for to > offset && to < len(s.text) && !utf8.RuneStart(s.text[to]) {
		to--
	}
	if end := strings.IndexAny(s.text[offset:to], "\r\n"); end >= 0 {
		to = offset + end
	}
	return Pos{
		File: s.name, Line: line, Col: s.runesBetween(start, offset) + 1, Offset: offset,
		Excerpt: strings.Clone(strings.TrimSuffix(s.text[from:to], "\r")), Caret: offset - from,
	}
}

func (s *Source) index() {
	s.lineStarts = []int{len(s.text) - len(strings.TrimPrefix(s.text, "\ufeff"))}
	runes := 0
	for i := range len(s.text) {
		if i%runeStride == 0 {
			s.runesBefore = append(s.runesBefore, runes)
		}
		c := s.text[i]
		if utf8.RuneStart(c) {
			runes++
		}
		if c == '\n' || c == '\r' && !strings.HasPrefix(s.text[i+1:], "\n") {
			s.lineStarts = append(s.lineStarts, i+1)
		}
	}
	s.runesBefore = append(s.runesBefore, runes)
}

func (s *Source) runesBetween(start, end int) int {
	if end-start < runeStride {
		return runeStarts(s.text[start:end])
	}
	runesTo := func(offset int) int {
		block := offset / runeStride
		return s.runesBefore[block] + runeStarts(s.text[block*runeStride:offset])
	}
	return runesTo(end) - runesTo(start)
}

func runeStarts(text string) (n int) {
	for i := range len(text) {
		if utf8.RuneStart(text[i]) {
			n++
		}
	}
	return n
}
