package pack

import (
	"bytes"
	"errors"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/charset"
)

// Splicing is a three-way merge. The sheet is encoded as it was and as it is
// now, and only the differences between the two are made in the user's file, so
// its comments, order, spellings and unknown keys survive.

// versions are the three texts of a merge.
type versions struct {
	name, encoding  string
	file, was, want []byte
}

var errCannotSplice = errors.New("the file has a shape that cannot be edited in place")

// inUTF8 runs a splice that knows only UTF-8 on a file of any encoding, and keeps that encoding.
func (v versions) inUTF8(splice func(versions) ([]byte, error)) ([]byte, error) {
	old := v.file
	text, err := charset.Decode(v.name, old, v.encoding)
	if err != nil {
		return nil, err
	}
	v.file = []byte(text)
	spliced, err := splice(v)
	if err != nil {
		return nil, err
	}
	return charset.EncodeLike(old, v.encoding, string(spliced))
}

// spliceOrRewrite returns the old file changed to describe after, or failing that, whole: after as Copra writes it.
func (j *job) spliceOrRewrite(file []byte, before, after *atlas.Sheet, whole []byte) []byte {
	if isOurStamp(after.Stamp) && !isOurStamp(before.Stamp) && len(before.Pages) == 1 {
		// A sheet with our stamp is believed, so what was only detected must now be written.
		undeclared := *before
		undeclared.Pages = slices.Clone(before.Pages)
		undeclared.Pages[0].Premultiplied, before = false, &undeclared
	}
	was, _, err := before.Encode(after.Format)
	if err == nil && bytes.Equal(was, file) {
		return whole // Copra wrote it, and nobody has touched it
	}
	var spliced []byte
	if v := (versions{before.Name, j.old.encoding, file, was, whole}); err == nil {
		switch after.Format.Ext() {
		case ".plist":
			spliced, err = splicePlist(v, after)
		case ".json":
			spliced, err = v.inUTF8(func(v versions) ([]byte, error) { return spliceJSON(v, after.Format) })
		case ".xml":
			spliced, err = spliceStarling(v)
		default:
			spliced, err = v.inUTF8(spliceGDX)
		}
	}
	if err != nil || !j.readsAs(spliced, whole) {
		j.warn("rewritten", "the data file could not be edited in place, so it was written afresh, without its comments and unknown keys")
		return whole
	}
	return spliced
}

// readsAs checks a splice by reading it back.
func (j *job) readsAs(spliced, whole []byte) bool {
	opts := j.sheetOptions()
	opts.Encoding = "" // what was written afresh is UTF-8
	want, errWant := atlas.Parse(j.Data, whole, opts)
	opts.Encoding = j.old.encoding
	got, errGot := atlas.Parse(j.Data, spliced, opts)
	if errWant != nil || errGot != nil || len(got.Frames) != len(want.Frames) ||
		!slices.EqualFunc(got.Pages, want.Pages, func(a, b atlas.Page) bool { return a.Image == b.Image }) {
		return false
	}
	byName := map[string]*atlas.Frame{}
	for i := range got.Frames {
		byName[got.Frames[i].Name] = &got.Frames[i]
	}
	return !slices.ContainsFunc(want.Frames, func(f atlas.Frame) bool {
		return byName[f.Name] == nil || !sameFrame(&f, byName[f.Name]) || !slices.Equal(f.Aliases, byName[f.Name].Aliases)
	})
}
