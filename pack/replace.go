package pack

import (
	"cmp"
	"image"
	"io/fs"
	"maps"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/texture"
)

// ReplaceOptions adjust [Replace]. Nil, and each zero field, means the default.
type ReplaceOptions struct {
	// Sheet says how to read the sheet: its texture, key, search paths and limits.
	Sheet atlas.Options
	// MaxSize is how long the texture's sides may grow. Zero means 2048, or the
	// next power of two for a texture that is already larger.
	MaxSize int
	// Trim zero trims the image unless the old frame shows that the sheet is not trimmed.
	Trim TrimMode
	// Dither is for a 16-bit texture. Zero means none.
	Dither texture.Dither
}

// Replace changes the named frame of a sheet to an image, or adds the frame.
// Every other frame keeps its place and its stored pixels, the texture its type,
// and the data file every byte that need not change. Aliases of the frame keep the old picture.
func Replace(fsys fs.FS, sheetName, frame string, img image.Image, opts *ReplaceOptions) (*Result, error) {
	j, err := newReplaceJob(fsys, sheetName, cmp.Or(opts, &ReplaceOptions{}))
	if err != nil {
		return nil, err
	}
	if err := checkName(diag.Pos{File: sheetName}, frame); err != nil {
		return nil, err
	}
	src := &source{Sprite: Sprite{Name: frame, Image: img}}
	if j.old.frames[frame] == nil || j.Format.Ext() == ".plist" {
		src.findMarkers(j.Format)
	}
	s, err := j.prepare(src)
	if err != nil {
		return nil, err
	}
	before := j.old.sheets[0]
	if old := j.old.frames[s.Name]; old != nil && old.TrimRect() == s.TrimRect() && old.SourceW == s.SourceW && old.SourceH == s.SourceH && j.unchanged(s, old) {
		return &Result{Sheets: j.old.sheets, UpToDate: true, Kept: len(before.Frames)}, nil
	}
	if j.old.frames[s.Name] == nil {
		j.noteAdded(s.Name)
	}
	after, at := withoutFrame(before, s.Name)
	j.result.Kept = len(after.Frames)
	if err := j.draw(after, s); err != nil {
		return nil, err
	}
	after.Frames = slices.Insert(after.Frames, at, s.Frame)
	if err := j.saveReplaced(before, after, s.Page); err != nil {
		return nil, err
	}
	return j.result, j.result.settle(fsys)
}

func newReplaceJob(fsys fs.FS, name string, opts *ReplaceOptions) (*job, error) {
	j := &job{fsys: fsys, result: &Result{}, record: &Project{}, keeping: true, Project: Project{
		Data: name, Key: opts.Sheet.Key, MaxWidth: opts.MaxSize, MaxHeight: opts.MaxSize, Trim: opts.Trim, Dither: opts.Dither, Scale: 1,
		Limits: Limits{MaxPixels: opts.Sheet.MaxPixels, MaxBytes: opts.Sheet.MaxBytes}.withDefaults(),
	}}
	j.asked = j.Project
	if err := j.checkValues(); err != nil {
		return nil, err
	}
	if err := j.loadWhole(&opts.Sheet); err != nil {
		return nil, err
	}
	j.TextureFormat = textureFormatOf(j.old.info)
	if err := j.inheritFormat(); err != nil {
		return nil, err
	}
	from := describe(j.old.all, j.old.traits, j.old.info)
	j.inheritStorage(from)
	j.inheritLayout(from)
	j.grid, j.gap, j.edge = 1, *j.ShapePadding+2**j.Extrude, *j.BorderPadding+*j.Extrude
	return j, nil
}

// loadWhole reads the sheet and its textures, which must be of a type that can be written without loss.
func (j *job) loadWhole(opts *atlas.Options) error {
	data, err := respath.Read(j.fsys, j.Data, j.MaxBytes)
	if err != nil {
		return err
	}
	sheet, err := atlas.Parse(j.Data, data, opts)
	if err != nil {
		return err
	}
	sheet.FindTextures(j.fsys, opts)
	j.old = &previous{sheets: []*atlas.Sheet{sheet}, data: [][]byte{data}, encoding: opts.Encoding}
	if err := j.old.readPixels(j.fsys, *opts); err != nil {
		return err
	}
	for _, page := range slices.Backward(sheet.Pages) {
		info, err := texture.LoadInfo(j.fsys, page.File, &texture.Options{Key: j.Key})
		if err != nil {
			return err
		}
		if j.old.info = info; info.Container == texture.JPEG || j.rewriteOptions(info).Validate() != nil {
			return diag.Unsupportedf(diag.Pos{File: page.File}, "lossy-texture",
				"a texture of type %s cannot be written again with the other frames unchanged; unpack the sheet and pack it", info)
		}
	}
	return nil
}

func (j *job) rewriteOptions(info texture.Info) *texture.EncodeOptions {
	opts := info.EncodeOptions()
	opts.Key, opts.TrueColor = j.Key, info.PixelFormat != texture.Indexed
	return opts
}

// noteAdded guards against a slip of the name, which would add a frame and change none.
func (j *job) noteAdded(name string) {
	added := diag.Notef(diag.Pos{File: j.Data}, "frame-added", "there was no frame %q, so it is added", name)
	added.Notes = suggest.Notes(name, maps.Keys(j.old.frames))
	j.result.Warnings = append(j.result.Warnings, added)
}

// withoutFrame returns a copy of the sheet in which no frame has the name, and where a frame of that name belongs.
func withoutFrame(sheet *atlas.Sheet, name string) (*atlas.Sheet, int) {
	out := *sheet
	out.Pages, out.Frames = slices.Clone(sheet.Pages), nil
	at := -1
	for _, f := range sheet.Frames {
		f.Aliases = slices.DeleteFunc(slices.Clone(f.Aliases), func(alias string) bool { return alias == name })
		if f.Name == name {
			if at = len(out.Frames); len(f.Aliases) == 0 {
				continue
			}
			f.Name, f.Aliases = f.Aliases[0], f.Aliases[1:]
		}
		out.Frames = append(out.Frames, f)
	}
	if at < 0 {
		at = len(out.Frames)
	}
	return &out, at
}

func (j *job) saveReplaced(before, after *atlas.Sheet, n int) error {
	page := &after.Pages[n]
	info, err := texture.LoadInfo(j.fsys, page.File, &texture.Options{Key: j.Key})
	if err != nil {
		return err
	}
	stored := samples(page.Pixels)
	if info.PixelFormat == texture.Indexed && !fitsPalette(stored) {
		j.warn("palette-outgrown", "the texture now has more than 256 colours, so it is no longer a palette PNG")
	}
	if info.Levels > 1 {
		j.warn("mipmaps-dropped", "the texture's mipmaps are not written again")
	}
	// The header says what it said before, whatever the pixels are taken to be.
	asDeclared := &texture.Image{Pixels: stored}
	asDeclared.SetPremultiplied(info.Premultiplied)
	encoded, err := texture.Encode(asDeclared.Pixels, j.rewriteOptions(info))
	if err != nil {
		return err
	}
	whole, _, err := after.Encode(j.Format)
	if err != nil {
		return err
	}
	j.result.Sheets = []*atlas.Sheet{after}
	j.result.Files = []File{{page.File, encoded}, {j.Data, j.spliceOrRewrite(j.old.data[0], before, after, whole)}}
	return nil
}
