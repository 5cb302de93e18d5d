package label

import (
	"bytes"
	"cmp"
	"image"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// Options adjusts loading. Nil means the defaults.
type Options struct {
	// SearchPaths are folders to try for an image that is not beside the font.
	SearchPaths []string
	// ImageOffset is added to each glyph's place, for a font that was pasted
	// into a larger image. It is cocos's imageOffset.
	ImageOffset image.Point
	// Key opens a protected texture.
	Key string
	// Encoding names the encoding of file names and faces that are not UTF-8.
	Encoding string
	// MaxBytes limits the font file's size. Zero means 64 MiB.
	MaxBytes int64
	// MaxGlyphs limits the glyphs, and so a charmap's cells. Zero means 262,144.
	MaxGlyphs int
	// MaxPixels limits the pages' area, all together. Zero means 16384 x 16384.
	MaxPixels int
}

func (o *Options) withDefaults() Options {
	var opts Options
	if o != nil {
		opts = *o
	}
	opts.MaxBytes = cmp.Or(opts.MaxBytes, 64<<20)
	opts.MaxGlyphs = cmp.Or(opts.MaxGlyphs, 1<<18)
	opts.MaxPixels = cmp.Or(opts.MaxPixels, 1<<28)
	return opts
}

// Load reads a font and its images, ready to draw.
func Load(fsys fs.FS, name string, opts *Options) (*Font, error) {
	font, err := Open(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	o := opts.withDefaults()
	for i := range font.Pages {
		page := &font.Pages[i]
		img, err := texture.Load(fsys, page.File, &texture.Options{Key: o.Key, MaxPixels: o.MaxPixels})
		if err != nil {
			return nil, err
		}
		if img.IsPVR() && img.LooksPremultiplied() {
			img.SetPremultiplied(true)
		}
		page.Texture = render.NewTexture(img.Premultiplied())
		font.Warnings = append(font.Warnings, img.Warnings...)
	}
	return font, nil
}

// Open reads a font and finds its images, but decodes no pixels. The font can
// measure text and draws nothing.
func Open(fsys fs.FS, name string, opts *Options) (*Font, error) {
	o := opts.withDefaults()
	data, err := respath.Read(fsys, name, o.MaxBytes)
	if err != nil {
		return nil, err
	}
	font, grid, err := parse(name, data, o)
	if err != nil {
		return nil, err
	}
	pixels := 0
	for i := range font.Pages {
		page := &font.Pages[i]
		if err := font.findPage(fsys, name, page, o); err != nil {
			return nil, err
		}
		if pixels += page.Size.X * page.Size.Y; pixels > o.MaxPixels {
			return nil, diag.Errorf(page.Pos, "too-large", "the font's images have more than the limit of %d pixels", o.MaxPixels)
		}
	}
	if grid != nil {
		if err := grid.fill(font, o.MaxGlyphs); err != nil {
			return nil, err
		}
	}
	font.moveGlyphs(o.ImageOffset)
	font.checkGlyphs()
	return font, nil
}

// Parse is [Open] for the bytes of a BMFont, whose pages then have no File or Size.
// A charmap is refused, since its glyphs follow from the size of its image.
func Parse(name string, data []byte, opts *Options) (*Font, error) {
	o := opts.withDefaults()
	if int64(len(data)) > o.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", len(data), o.MaxBytes)
	}
	font, grid, err := parse(name, data, o)
	if err != nil {
		return nil, err
	}
	if grid != nil {
		return nil, diag.Unsupportedf(diag.Pos{File: name}, "unsupported-font", "a charmap cannot be read without its image; use Open or Load")
	}
	font.moveGlyphs(o.ImageOffset)
	return font, nil
}

func (f *Font) moveGlyphs(by image.Point) {
	for r, glyph := range f.Glyphs {
		glyph.Rect = glyph.Rect.Add(by)
		f.Glyphs[r] = glyph
	}
}

// parse reads any format. A charmap comes with the grid that gives its glyphs once its image's size is known.
func parse(name string, data []byte, opts Options) (*Font, *charmapGrid, error) {
	if bytes.HasPrefix(data, []byte(binaryMagic)) {
		font, err := parseBinary(name, data, opts)
		return font, nil, err
	}
	text := string(charset.Unmarked(data)) // a face in a legacy code page must not spoil the file
	switch {
	case looksLikeBMFontText(text):
		font, err := parseText(name, text, opts)
		return font, nil, err
	case looksLikeBMFontXML(text):
		return nil, nil, diag.Unsupportedf(diag.Pos{File: name}, "unsupported-font",
			"this BMFont is XML, which cocos does not read either; export it as text")
	}
	return parseCharmap(name, data, opts)
}

func (f *Font) findPage(fsys fs.FS, fontName string, page *Page, opts Options) error {
	candidates := []string{respath.Beside(fontName, page.Image)}
	for _, dir := range opts.SearchPaths {
		candidates = append(candidates, respath.Join(dir, page.Image))
	}
	var exact bool
	if page.File, exact = respath.Find(fsys, candidates...); page.File == "" {
		return diag.Errorf(page.Pos, "missing-texture", "cannot find the font's image %s: %w", candidates[0], fs.ErrNotExist)
	}
	if exact {
		page.File, exact = spelledAsWritten(fsys, page.File, page.Image)
	}
	if !exact {
		f.Warnings = append(f.Warnings, respath.WrongCase(page.Pos, page.Image, page.File))
	}
	info, err := texture.LoadInfo(fsys, page.File, &texture.Options{Key: opts.Key, MaxPixels: opts.MaxPixels})
	page.Size = image.Pt(info.Width, info.Height)
	return err
}

// spelledAsWritten asks the folders' listings how a file is spelled, since Windows and
// macOS open it in any letter case. Only the part of its name that ref wrote counts.
func spelledAsWritten(fsys fs.FS, file, ref string) (spelled string, same bool) {
	spelled, found := respath.FindFold(fsys, file)
	if !found || spelled == file || strings.HasSuffix("/"+spelled, path.Clean("/"+respath.Slashed(ref))) {
		return file, true
	}
	return spelled, false
}

// checkGlyphs warns of the first glyph that lies outside its image.
func (f *Font) checkGlyphs() {
	for _, r := range slices.Sorted(maps.Keys(f.Glyphs)) {
		glyph := f.Glyphs[r]
		if page := f.Pages[glyph.Page]; !glyph.Rect.In(image.Rectangle{Max: page.Size}) {
			f.Warnings = append(f.Warnings, diag.Warningf(page.Pos, "glyph-outside-texture",
				"the glyph for %q at %v lies outside the %dx%d image", r, glyph.Rect, page.Size.X, page.Size.Y))
			return
		}
	}
}
