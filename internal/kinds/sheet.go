package kinds

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"regexp"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

var sheetKind = &Kind{Name: "sheet", Sniff: sniffSheet, Load: loadSheet, Gallery: true}

// brokenSheet matches the start of a cocos sheet that does not parse.
var brokenSheet = regexp.MustCompile(`<plist[^>]*>\s*<dict>\s*<key>frames</key>\s*<dict>`)

func sniffSheet(f *File) bool {
	head := f.Head()
	if atlas.Sniff(head) {
		return true
	}
	if doc, err := f.Plist(); err == nil {
		return atlas.SniffPlist(doc)
	}
	if brokenSheet.Match(head) {
		return true
	}
	// JSON may list its animations or its tags before it comes to a frame.
	if f.Size() > int64(len(head)) && slices.ContainsFunc([]string{`"animations"`, `"frameTags"`, `"frames"`},
		func(key string) bool { return bytes.Contains(head, []byte(key)) }) {
		data, _ := f.Bytes()
		return atlas.Sniff(data)
	}
	return false
}

// IsSheet reports whether the file is a sprite sheet.
func (f *File) IsSheet() bool { return f.Kind() == sheetKind }

// Sheet returns the file as a sheet whose textures have been looked for but not read.
func (f *File) Sheet() (*atlas.Sheet, error) {
	return memoize(f, "sheet", func() (*atlas.Sheet, error) {
		sheet, err := f.parseSheet()
		if err == nil {
			sheet.FindTextures(f.FS, f.SheetOptions())
		}
		return sheet, err
	})
}

func (f *File) parseSheet() (*atlas.Sheet, error) {
	if doc, err := f.Plist(); err == nil && !atlas.Sniff(f.Head()) {
		return atlas.FromPlist(doc, f.SheetOptions())
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	return atlas.Parse(f.Name, data, f.SheetOptions())
}

// SheetOptions returns the settings as the atlas package takes them.
func (e *Env) SheetOptions() *atlas.Options {
	opts := &atlas.Options{TextureFile: e.Texture, SearchPaths: e.SearchPaths, Key: e.Key, Encoding: e.Encoding}
	if e.Premultiplied != nil {
		opts.Alpha = atlas.StraightAlpha
		if *e.Premultiplied {
			opts.Alpha = atlas.PremultipliedAlpha
		}
	}
	return opts
}

type sheetAsset struct {
	file     *File
	sheet    *atlas.Sheet
	problems diag.List
}

func loadSheet(f *File) (Asset, error) {
	sheet, err := f.Sheet()
	if err != nil {
		return nil, err
	}
	return &sheetAsset{file: f, sheet: sheet}, nil
}

func (a *sheetAsset) Problems() diag.List { return slices.Concat(a.sheet.Warnings, a.problems) }

func (a *sheetAsset) readPixels() error { return a.sheet.LoadPixels(a.file.FS, a.file.SheetOptions()) }

// doWithout records why a texture cannot be had by something that can manage
// without it. A texture that is elsewhere, or in a GPU codec, is then only a warning.
func (a *sheetAsset) doWithout(err error) {
	for _, d := range diag.From(err) {
		if errors.Is(&d, fs.ErrNotExist) || errors.Is(&d, errors.ErrUnsupported) {
			d.Severity = diag.Warning
		}
		a.problems = append(a.problems, d)
	}
}

func (a *sheetAsset) Summary() Summary {
	summary := Summary{Format: string(a.sheet.Format), Count: len(a.sheet.Frames), Unit: "frame", Textures: map[string]int64{}}
	for i, page := range slices.Backward(a.sheet.Pages) {
		summary.Size = page.Size
		info, err := a.sheet.TextureInfo(a.file.FS, i, a.file.SheetOptions())
		if err != nil {
			a.doWithout(err)
			continue
		}
		summary.Size.X, summary.Size.Y = info.Width, info.Height
		summary.Textures[page.File] = uploadedAs(info, a.sheet.Format, page.PixelFormat).Memory()
	}
	return summary
}

// uploadedAs applies the conversion that a cocos sheet may ask for. The engine leaves PVR files as they are.
func uploadedAs(info texture.Info, format atlas.Format, pixelFormat string) texture.Info {
	converted := map[string]texture.PixelFormat{
		"RGBA4444": texture.RGBA4444, "RGB5A1": texture.RGBA5551, "RGBA5551": texture.RGBA5551,
		"RGB565": texture.RGB565, "RGB888": texture.RGB888, "A8": texture.A8, "ALPHA": texture.A8,
		"I8": texture.I8, "AI88": texture.AI88, "ALPHA_INTENSITY": texture.AI88,
	}
	if _, isCocos := format.CocosNumber(); isCocos && !info.IsPVR() && info.PixelFormat.Bits() >= 24 {
		info.PixelFormat = cmp.Or(converted[pixelFormat], info.PixelFormat)
	}
	return info
}
