package plist

import (
	"cmp"
	"slices"
	"unicode/utf8"
)

// A splice replaces the bytes from one offset to another with text.
type splice struct {
	from, to int
	text     string
}

// applySplices returns raw with the changes, which are in order, and the changes that reverse them.
func applySplices(raw []byte, changes []splice) (result []byte, reverse []splice) {
	size := len(raw)
	for _, c := range changes {
		size += len(c.text) - (c.to - c.from)
	}
	result = make([]byte, 0, size)
	copied := 0
	for _, c := range changes {
		result = append(result, raw[copied:c.from]...)
		reverse = append(reverse, splice{len(result), len(result) + len(c.text), string(raw[c.from:c.to])})
		result, copied = append(result, c.text...), c.to
	}
	return append(result, raw[copied:]...), reverse
}

// commit returns the edited tree and the changes that undo the edit.
func (b *Batch) commit(escapeAll bool) (*tree, []splice, error) {
	t := b.doc.t
	opts := EncodeOptions{Format: t.format, NoExponents: b.NoExponents}
	if t.format == BinaryFormat || t.format >= JSONFormat {
		root, err := b.root.result()
		if err != nil {
			return nil, nil, err
		}
		data, _, err := Encode(root, &opts)
		if err != nil {
			return nil, nil, err
		}
		return b.doc.respliced([]splice{{0, len(t.raw), asString(data)}})
	}
	s := newSplicer(t, opts)
	if escapeAll {
		s.style.holds = func(rune) bool { return false }
	}
	if s.value(&b.root); s.err != nil {
		return nil, nil, s.err
	}
	slices.SortStableFunc(s.changes, func(a, b splice) int { return cmp.Or(a.from-b.from, a.to-b.to) })
	if err := t.encodeSplices(s.changes); err != nil {
		return nil, nil, err
	}
	return b.doc.respliced(s.changes)
}

// encodeSplices turns ordered changes to src into changes to raw. Converting the
// whole text back instead would alter bytes that the encoding cannot round-trip.
func (t *tree) encodeSplices(changes []splice) error {
	if t.encoding.codec == nil {
		return nil
	}
	decoder, encoder := t.encoding.codec.NewDecoder(), t.encoding.codec.NewEncoder()
	scratch := make([]byte, len(t.src))
	inText, inRaw := 0, 0
	rawOffset := func(offset int) int {
		// The decoder stops when its output is full, which is just at the offset.
		wrote, read, _ := decoder.Transform(scratch[:offset-inText], t.raw[inRaw:], true)
		inText, inRaw = inText+wrote, inRaw+read
		return inRaw
	}
	for i, c := range changes {
		text, err := encoder.String(c.text)
		if err != nil {
			return err
		}
		changes[i] = splice{rawOffset(c.from), rawOffset(c.to), text}
	}
	return nil
}

// holds reports whether a legacy encoding stores a character so that it reads back.
func (e textEncoding) holds(char rune) bool {
	encoded, err := cmp.Or(e.narrow, e.codec).NewEncoder().String(string(char))
	if err != nil || char == utf8.RuneError {
		return false
	}
	decoded, err := e.codec.NewDecoder().String(encoded)
	return err == nil && decoded == string(char)
}
