package anim

import (
	"cmp"
	"io/fs"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/plist"
)

// Options say how to load an animation file. Nil, and each zero field, means the default.
type Options struct {
	// Frames is where frame names are looked up, and where the sheets that the
	// file names are loaded to. Most files name none, so load them into it first.
	// Nil means a new set.
	Frames *atlas.Set
	// Encoding names the encoding of text, such as "gbk". It outranks a file's
	// declaration, but not a byte order mark.
	Encoding string

	// MaxBytes is the largest file, in bytes. Zero means 64 MiB.
	MaxBytes int64
	// MaxKeys is the most keys in all of a file's clips. Zero means 1,048,576.
	MaxKeys int
}

func (o *Options) withDefaults() *Options {
	var filled Options
	if o != nil {
		filled = *o
	}
	filled.MaxBytes = cmp.Or(filled.MaxBytes, 64<<20)
	filled.MaxKeys = cmp.Or(filled.MaxKeys, 1<<20)
	return &filled
}

// File is a cocos animation file.
type File struct {
	Name string
	// Format is 1 or 2.
	Format int
	// Sheets are the sheets that the file says to load first.
	Sheets []SheetRef
	// Clips are in the file's order.
	Clips    []*Clip
	Warnings diag.List

	written []*Clip // with every key, bound or not
}

// SheetRef is a sheet's name as an animation file writes it.
type SheetRef struct {
	Name string
	Pos  diag.Pos
}

// Load reads an animation file, loads the sheets that it names, and binds its
// clips. A sheet is looked for beside the file, then as [atlas.Set.Load] does.
// A frame that no sheet has is a warning, as it is in the engine.
func Load(fsys fs.FS, name string, opts *Options) (*File, error) {
	opts = opts.withDefaults()
	data, err := respath.Read(fsys, name, opts.MaxBytes)
	if err != nil {
		return nil, err
	}
	file, err := Parse(name, data, opts)
	if err != nil {
		return nil, err
	}
	frames := opts.Frames
	if frames == nil {
		frames = atlas.NewSet(fsys, &atlas.Options{Encoding: opts.Encoding})
	}
	for _, ref := range file.Sheets {
		sheet := respath.Beside(name, ref.Name)
		if !respath.IsFile(fsys, sheet) {
			sheet = ref.Name
		}
		if _, err := frames.Load(sheet); err != nil {
			problems := diag.From(err)
			problems[0].Notes = append(problems[0].Notes, diag.Notef(ref.Pos, problems[0].Code, "the sheet is named here"))
			return nil, problems
		}
	}
	file.Warnings = append(file.Warnings, file.Bind(frames)...)
	return file, nil
}

// Parse reads an animation file without looking for its frames: see [File.Bind].
// The file keeps data, which the caller must not change afterwards.
func Parse(name string, data []byte, opts *Options) (*File, error) {
	opts = opts.withDefaults()
	if int64(len(data)) > opts.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", len(data), opts.MaxBytes)
	}
	doc, err := plist.Parse(name, data, &plist.Options{Encoding: opts.Encoding})
	if err != nil {
		return nil, err
	}
	return FromPlist(doc, opts)
}

// Clip returns the clip that has a name, or nil.
func (f *File) Clip(name string) *Clip {
	if i := slices.IndexFunc(f.Clips, func(c *Clip) bool { return c.Name == name }); i >= 0 {
		return f.Clips[i]
	}
	return nil
}

// maxSuggestions bounds the searches for a near name when a whole sheet is missing.
const maxSuggestions = 20

// Bind replaces Clips with new ones whose keys have their frames, and returns a
// "missing-frame" warning for each name that the set lacks. As in the engine,
// such a key is dropped with its time, and format 1 drops a clip that has none
// left. Bind starts from the file as written, so call it again after a sheet is reloaded.
func (f *File) Bind(frames *atlas.Set) (missing diag.List) {
	f.Clips = nil
	for _, written := range f.written {
		keys := make([]Key, 0, len(written.keys))
		for _, key := range written.keys {
			if key.Frame = frames.Frame(key.Name); key.Frame != nil {
				keys = append(keys, key)
				continue
			}
			warning := diag.Warningf(key.Pos(), "missing-frame", "no sheet has a frame %q", key.Name)
			if len(missing) < maxSuggestions {
				warning.Notes = suggest.Notes(key.Name, frames.Names())
			}
			missing = append(missing, warning)
		}
		if len(keys) > 0 || f.Format == 2 {
			clip := *written
			clip.setKeys(keys)
			f.Clips = append(f.Clips, &clip)
		}
	}
	return missing
}
