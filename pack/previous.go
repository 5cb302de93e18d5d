package pack

import (
	"bytes"
	"errors"
	"image"
	"io/fs"
	"path"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/texture"
)

// previous is what already lies at a job's output names. It may be nothing.
type previous struct {
	sheets   []*atlas.Sheet
	data     [][]byte // of each sheet's file
	encoding string   // of the files, if they do not say
	// info describes the first texture, if infoErr is nil.
	info    texture.Info
	infoErr error

	// all is every sheet's pages and frames together, and frames its index by name and alias.
	all    *atlas.Sheet
	frames map[string]*atlas.Frame
	traits traits
}

func (j *job) sheetOptions() *atlas.Options {
	return &atlas.Options{Key: j.Key, Encoding: j.Encoding, MaxPixels: j.MaxPixels, MaxBytes: j.MaxBytes}
}

// openPrevious reads the old data files, but not yet their textures.
func (j *job) openPrevious() (*previous, error) {
	old := &previous{encoding: j.Encoding, infoErr: fs.ErrNotExist}
	for n := 0; n == 0 || isNumbered(j.Data); n++ {
		name := numbered(j.Data, n)
		if !respath.IsFile(j.fsys, name) {
			break
		}
		data, err := respath.Read(j.fsys, name, j.MaxBytes)
		if err == nil && len(bytes.TrimSpace(data)) == 0 {
			break
		}
		var sheet *atlas.Sheet
		if err == nil {
			sheet, err = atlas.Parse(name, data, j.sheetOptions())
		}
		if err != nil && j.Repack {
			break
		} else if err != nil {
			return nil, withAdvice(err, "this file is the output; --repack overwrites it")
		}
		j.findOldTextures(sheet, n)
		old.sheets, old.data = append(old.sheets, sheet), append(old.data, data)
	}
	old.index()
	if pages := old.all.Pages; len(pages) > 0 && pages[0].File != "" {
		old.info, old.infoErr = texture.LoadInfo(j.fsys, pages[0].File, &texture.Options{Key: j.Key})
	}
	return old, nil
}

// findOldTextures prefers the texture that is about to be written, if that is the one the sheet names.
func (j *job) findOldTextures(sheet *atlas.Sheet, n int) {
	sheet.FindTextures(j.fsys, nil)
	if name := numbered(j.Texture, n); len(sheet.Pages) == 1 && path.Base(name) == path.Base(sheet.Pages[0].Image) && respath.IsFile(j.fsys, name) {
		sheet.Pages[0].File = name
	}
}

func withAdvice(err error, advice string) error {
	list := slices.Clone(diag.From(err))
	last := &list[len(list)-1]
	last.Notes = append(slices.Clone(last.Notes), diag.Notef(diag.Pos{}, last.Code, "%s", advice))
	return list
}

func (p *previous) index() {
	p.all, p.frames = &atlas.Sheet{}, map[string]*atlas.Frame{}
	for _, sheet := range p.sheets {
		for _, f := range sheet.Frames {
			f.Page += len(p.all.Pages)
			p.all.Frames = append(p.all.Frames, f)
		}
		p.all.Pages = append(p.all.Pages, sheet.Pages...)
	}
	for i, f := range p.all.Frames {
		for _, alias := range f.Aliases {
			p.frames[alias] = &p.all.Frames[i]
		}
	}
	for i, f := range p.all.Frames {
		p.frames[f.Name] = &p.all.Frames[i]
	}
}

// readPixels decodes the old textures. It goes on past one that it cannot read, and returns that error.
func (p *previous) readPixels(fsys fs.FS, opts atlas.Options) (err error) {
	for _, sheet := range p.sheets {
		own := opts
		// Only other packers leave it to be guessed from the pixels.
		if own.Alpha == atlas.DetectAlpha && isOurStamp(sheet.Stamp) && !sheet.Pages[0].Premultiplied {
			own.Alpha = atlas.StraightAlpha
		}
		err = errors.Join(err, sheet.LoadPixels(fsys, &own))
	}
	p.index()
	// A declared size may be missing or wrong, and the texture lost.
	for _, f := range p.all.Frames {
		if page := &p.all.Pages[f.Page]; page.Pixels == nil {
			page.Size = image.Rectangle{Max: page.Size}.Union(f.Footprint()).Max
		}
	}
	p.traits = traitsOf(p.all)
	return err
}

// cut returns the trimmed pixels of an old frame.
func (p *previous) cut(f *atlas.Frame) *image.NRGBA {
	img := image.NewNRGBA(f.TrimRect())
	p.all.CutInto(img, f)
	return img
}
