package unpack

import (
	"bytes"
	"image"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/outname"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/pack"
	"github.com/copra-kit/copra/texture"
)

// sprite is a frame, its names and their files: its own, then its aliases'.
type sprite struct {
	frame    *atlas.Frame
	names    []string
	files    []string
	written  int
	problems diag.List
}

// nameSprites gives each name of each frame a file of its own, and warns of those that had to change.
func nameSprites(sheet *atlas.Sheet, reserved []string) (sprites []sprite, renames diag.List) {
	var taken outname.Set
	for _, folder := range reserved {
		taken.Claim(folder)
	}
	claim := func(f *atlas.Frame, name string) string {
		wanted := withPNG(respath.Slashed(name))
		file, collided := taken.Claim(outname.Clean(wanted))
		if collided {
			renames = append(renames, diag.Warningf(f.Pos(), "name-clash",
				"frame %q is written as %q, since its name is taken on a disk that ignores case", name, file))
		} else if file != wanted {
			renames = append(renames, diag.Warningf(f.Pos(), "unsafe-name", "frame %q is written as %q", name, file))
		}
		return file
	}
	sprites = make([]sprite, len(sheet.Frames))
	// Names that are file names already have first choice: "a.png" before "a".
	for _, ready := range []bool{true, false} {
		for i := range sheet.Frames {
			if f := &sheet.Frames[i]; ready == (f.Name == outname.Clean(withPNG(f.Name))) {
				sprites[i] = sprite{frame: f, names: []string{f.Name}, files: []string{claim(f, f.Name)}}
			}
		}
	}
	var owners atlas.Set
	owners.Add(sheet)
	for i := range sprites {
		s := &sprites[i]
		seen := map[string]bool{s.frame.Name: true}
		for _, alias := range s.frame.Aliases {
			if owners.Frame(alias) == s.frame && !seen[alias] {
				seen[alias] = true
				s.names, s.files = append(s.names, alias), append(s.files, claim(s.frame, alias))
			}
		}
	}
	return sprites, renames
}

func withPNG(name string) string {
	if strings.EqualFold(path.Ext(name), ".png") {
		return name
	}
	return name + ".png"
}

func (r *run) writeSprite(sheet *atlas.Sheet, s *sprite, dir string) {
	f := s.frame
	bounds := image.Rect(0, 0, f.SourceW, f.SourceH)
	if r.Trimmed {
		bounds = f.TrimRect()
	} else if clipsVisiblePixels(sheet, f) {
		s.problems = append(s.problems, diag.Warningf(f.Pos(), "overhang",
			"frame %q has visible pixels outside its %dx%d source, which are cut off; --trimmed keeps them", f.Name, f.SourceW, f.SourceH))
	}
	if bounds.Empty() {
		bounds = image.Rect(0, 0, 1, 1) // the least that a PNG can be
	}
	img := image.NewNRGBA(bounds)
	sheet.CutInto(img, f)
	img.Rect = img.Rect.Sub(img.Rect.Min)
	data, err := texture.Encode(img, nil)
	if err != nil {
		s.problems = append(s.problems, *diag.Errorf(f.Pos(), "bad-frame", "cannot encode frame %q: %w", f.Name, err))
		return
	}
	for _, file := range s.files {
		if err := r.write(path.Join(dir, file), data); err != nil {
			s.problems = append(s.problems, diag.From(err)...)
		} else {
			s.written++
		}
	}
}

func clipsVisiblePixels(sheet *atlas.Sheet, f *atlas.Frame) bool {
	source := image.Rect(0, 0, f.SourceW, f.SourceH)
	if f.TrimRect().In(source) {
		return false
	}
	img := image.NewNRGBA(f.TrimRect())
	sheet.CutInto(img, f)
	for y := img.Rect.Min.Y; y < img.Rect.Max.Y; y++ {
		for x := img.Rect.Min.X; x < img.Rect.Max.X; x++ {
			if img.NRGBAAt(x, y).A != 0 && !image.Pt(x, y).In(source) {
				return true
			}
		}
	}
	return false
}

// writeRecord leaves what "copra pack" needs to make the sheet again.
func (r *run) writeRecord(sheet *atlas.Sheet, sprites []sprite, dir string) error {
	info, err := sheet.TextureInfo(r.env.FS, 0, r.env.SheetOptions())
	if err != nil {
		return err
	}
	files := make(map[string]string, len(sprites))
	for _, s := range sprites {
		for i, name := range s.names {
			files[name] = s.files[i]
		}
	}
	data, err := pack.Record(sheet, info, files)
	if err != nil {
		return err
	}
	return r.write(path.Join(dir, pack.RecordName), data)
}

// write saves a file below the output folder, unless it would go through a link
// or replace an input. A file that already has the bytes is not touched.
func (r *run) write(name string, data []byte) error {
	target := filepath.Join(r.Out, filepath.FromSlash(name))
	at := r.Out
	for part := range strings.SplitSeq(name, "/") {
		at = filepath.Join(at, part)
		info, err := os.Lstat(at)
		if err != nil {
			break
		}
		switch {
		case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0:
			return diag.Errorf(diag.Pos{File: target}, "unsafe-output", "not written: %s is a link, which could lead outside the output folder", at)
		case at != target:
		case r.inputs.has(info):
			return diag.Errorf(diag.Pos{File: target}, "unsafe-output", "not written: it would replace a sheet's own file; choose another folder with -o")
		case info.Size() == int64(len(data)):
			if old, err := os.ReadFile(target); err == nil && bytes.Equal(old, data) {
				return nil
			}
		}
	}
	return safefile.WriteDerived(target, data)
}
