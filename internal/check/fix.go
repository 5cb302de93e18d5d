package check

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/plist"
)

// Repair is a file with some findings mended. Every other byte is as it was.
type Repair struct {
	File   string
	Data   []byte
	Mended []finding.Finding
}

// Fix works out the safe repairs among findings, and writes nothing. A file
// that cannot be repaired is left out, with a warning.
func Fix(fsys fs.FS, findings []finding.Finding, opts *Options) (repairs []Repair, problems diag.List) {
	env := &kinds.Env{FS: fsys, Encoding: opts.withDefaults().Encoding}
	fixable := finding.Tidy(slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool { return !f.Fixable() }))
	for len(fixable) > 0 {
		name := fixable[0].File
		n := slices.IndexFunc(fixable, func(f finding.Finding) bool { return f.File != name })
		if n < 0 {
			n = len(fixable)
		}
		if data, err := repair(env.File(name), fixable[:n]); err != nil {
			problems = append(problems, diag.Warningf(diag.Pos{File: name}, "not-fixed", "the file is left as it is: %v", err))
		} else {
			repairs = append(repairs, Repair{name, data, fixable[:n]})
		}
		fixable = fixable[n:]
	}
	return repairs, problems
}

func repair(f *kinds.File, findings []finding.Finding) ([]byte, error) {
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	doc, err := f.Plist()
	if err != nil && slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.Spelling == "" }) {
		return nil, err
	} else if err != nil {
		return respell(data, findings)
	}
	if data, err = repairPlist(doc, findings); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(findings, func(f finding.Finding) bool { return f.HasCode(finding.EmbeddedTIFF) }) {
		return embedAsPNG(f, data)
	}
	return data, nil
}

// respelled returns the right spelling with the separators that were written.
func respelled(f *finding.Finding) string {
	if strings.Contains(f.Subject, "/") || !strings.Contains(f.Subject, `\`) {
		return f.Spelling
	}
	return strings.ReplaceAll(f.Spelling, "/", `\`)
}

var errNotInPlace = errors.New("the name is written in a form that cannot be changed in place")

// respell goes by way of UTF-8 for a file in UTF-16, if that gives back every byte.
func respell(data []byte, findings []finding.Finding) ([]byte, error) {
	text, err := charset.Decode("", data, "")
	if err != nil || !slices.Contains(data, 0) {
		return respellText(data, findings)
	}
	if again, _ := charset.EncodeLike(data, "", text); !bytes.Equal(again, data) {
		return nil, errNotInPlace
	}
	mended, err := respellText([]byte(text), findings)
	if err != nil {
		return nil, err
	}
	return charset.EncodeLike(data, "", string(mended))
}

// respellText finds each name on its line, so that it works in any encoding that keeps ASCII as it is.
func respellText(data []byte, findings []finding.Finding) ([]byte, error) {
	mended := slices.Clone(data)
	ends := lineEnd.FindAllIndex(data, -1)
	for i := range findings {
		f := &findings[i]
		start, end := 0, len(data)
		if f.Line > len(ends)+1 {
			return nil, errNotInPlace
		} else if f.Line > 1 {
			start = ends[f.Line-2][1]
		}
		if f.Line <= len(ends) {
			end = ends[max(f.Line, 1)-1][0]
		}
		if f.Offset < end && f.Offset-start >= f.Caret && bytes.HasPrefix(data[f.Offset-f.Caret:], []byte(f.Excerpt)) {
			start = f.Offset // the file is UTF-8, so the place is exact
		}
		if !replaceName(mended[start:end], f.Subject, respelled(f)) {
			return nil, errNotInPlace
		}
	}
	return mended, nil
}

var lineEnd = regexp.MustCompile(`\r\n?|\n`)

// replaceName changes the first whole name in text, as it is or as JSON or XML escapes it.
func replaceName(text []byte, name, spelling string) bool {
	isNameByte := func(c byte) bool {
		return c|0x20 >= 'a' && c|0x20 <= 'z' || c >= '0' && c <= '9' || strings.IndexByte(`_-/\.`, c) >= 0
	}
	for _, escape := range [][2]string{{"/", "/"}, {"/", `\/`}, {`\`, `\\`}, {"&", "&amp;"}} {
		old, replacement := strings.ReplaceAll(name, escape[0], escape[1]), strings.ReplaceAll(spelling, escape[0], escape[1])
		for from := 0; len(old) == len(replacement); {
			n := bytes.Index(text[from:], []byte(old))
			if n < 0 {
				break
			}
			if from += n; from == 0 || !isNameByte(text[from-1]) {
				copy(text[from:], replacement)
				return true
			}
			from++
		}
	}
	return false
}

func repairPlist(doc *plist.Document, findings []finding.Finding) ([]byte, error) {
	type change struct {
		path plist.Path
		text string
	}
	var changes []change
	misspelled := map[string]string{}
	for i := range findings {
		if f := &findings[i]; f.Spelling != "" {
			misspelled[fmt.Sprint(f.Offset, f.Subject)] = respelled(f)
		} else if f.HasCode(finding.ZeroOffset) {
			at, offset, err := offsetOf(doc, f.Subject)
			if err != nil {
				return nil, err
			}
			changes = append(changes, change{at, offset})
		}
	}
	wanted := len(changes) + len(misspelled)
	for v := range doc.Root().All() {
		if v.Kind() != plist.KindString || len(changes) == wanted {
			continue
		}
		// An effect's texture is known by its base name, and a frame may be marked with #.
		for _, name := range []string{strings.TrimLeft(strings.TrimSpace(v.Text()), "#"), path.Base(respath.Slashed(v.Text()))} {
			if spelling, ok := misspelled[fmt.Sprint(v.Pos().Offset, name)]; ok {
				at := strings.LastIndex(v.Text(), name)
				changes = append(changes, change{v.Path(), v.Text()[:at] + spelling + v.Text()[at+len(name):]})
				break
			}
		}
	}
	if len(changes) != wanted {
		return nil, errNotInPlace
	}
	err := doc.Edit(func(b *plist.Batch) (err error) {
		for _, c := range changes {
			err = errors.Join(err, b.Set(c.path, c.text))
		}
		return err
	})
	return doc.Bytes(), err
}

// offsetOf returns the key of a frame's offset, and the value that its colour rectangle implies.
func offsetOf(doc *plist.Document, name string) (plist.Path, string, error) {
	offsetKey, rectKey, sizeKey := "offset", "sourceColorRect", "sourceSize"
	if doc.Root().Get("metadata").Get("format").Int() == 3 {
		offsetKey, rectKey, sizeKey = "spriteOffset", "spriteColorRect", "spriteSourceSize"
	}
	frame := doc.Root().Get("frames").Get(name)
	rect, rectErr := geom.ParseRect(frame.Get(rectKey).Text())
	size, sizeErr := geom.ParseVec(frame.Get(sizeKey).Text())
	number := func(v float64) string { return strconv.FormatFloat(v+0, 'f', -1, 64) } // adding 0 turns -0 into 0
	offset := "{" + number(rect.X+rect.W/2-size.X/2) + "," + number(size.Y/2-rect.Y-rect.H/2) + "}"
	return plist.Path{"frames", name, offsetKey}, offset, errors.Join(rectErr, sizeErr)
}

func embedAsPNG(f *kinds.File, data []byte) ([]byte, error) {
	def, err := particle.Parse(f.Name, data, &particle.Options{Encoding: f.Encoding})
	if err != nil {
		return nil, err
	}
	tiff, err := def.Embedded()
	if err != nil {
		return nil, err
	}
	if err := def.EmbedFile(tiff); err != nil {
		return nil, err
	}
	data, _, err = def.Encode(def.Format())
	return data, err
}
