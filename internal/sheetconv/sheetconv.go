// Package sheetconv turns a sprite sheet into the files of another format,
// changing its textures only where that format needs it.
package sheetconv

import (
	"errors"
	"image"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/texture"
)

const maxTextureFile = 1 << 30

type conversion struct {
	fsys   fs.FS
	source *atlas.Sheet
	opts   *atlas.Options
	format atlas.Format
	place  *place

	textures []safefile.File
	warnings diag.List
}

// Convert returns the files to write, the data file at out first, and warnings
// about what changed or was lost. Out is a path of this system, or "-".
func Convert(fsys fs.FS, sheet *atlas.Sheet, opts *atlas.Options, format atlas.Format, out string) ([]safefile.File, diag.List, error) {
	if i := slices.IndexFunc(sheet.Warnings, func(d diag.Diagnostic) bool { return LosesSprite(d.Code) }); i >= 0 {
		return nil, nil, diag.Errorf(sheet.Warnings[i].Pos, "bad-frame", "not converted, since this frame would be lost or wrong; mend it first")
	}
	c := &conversion{fsys: fsys, source: sheet, opts: opts, format: format, place: &place{out, sheet}}
	pages := split(sheet)
	for i := range pages {
		if err := c.adapt(pages[i], i); err != nil {
			return nil, nil, err
		}
	}
	if format.HoldsPages() {
		pages = []*atlas.Sheet{join(pages)}
	} else if len(pages) > 1 {
		c.warn("many-pages", "%s holds one texture, so each of the %d pages gets a file of its own", format, len(pages))
	}
	var files []safefile.File
	for i, page := range pages {
		if err := c.place.checkDataFile(i); err != nil {
			return nil, nil, err
		}
		data, lost, err := page.Encode(format)
		if err != nil {
			return nil, nil, err
		}
		files, c.warnings = append(files, safefile.File{Path: c.place.dataFile(i), Data: data}), append(c.warnings, lost...)
	}
	return append(files, c.textures...), c.warnings, nil
}

// split returns a sheet for each page.
func split(source *atlas.Sheet) []*atlas.Sheet {
	pages := make([]*atlas.Sheet, len(source.Pages))
	for i, page := range source.Pages {
		pages[i] = &atlas.Sheet{Name: source.Name, Scale: source.Scale, Pages: []atlas.Page{page}}
		if i == 0 {
			pages[i].Animations = source.Animations
		}
	}
	for _, f := range source.Frames {
		page := pages[f.Page]
		f.Page = 0
		page.Frames = append(page.Frames, f)
	}
	return pages
}

func join(pages []*atlas.Sheet) *atlas.Sheet {
	all := pages[0]
	for i, page := range pages[1:] {
		all.Pages = append(all.Pages, page.Pages...)
		for _, f := range page.Frames {
			f.Page = i + 1
			all.Frames = append(all.Frames, f)
		}
	}
	return all
}

// adapt gives a one-page sheet a texture that suits the format and lies where it will be found.
func (c *conversion) adapt(sheet *atlas.Sheet, number int) error {
	page := &sheet.Pages[0]
	layoutFault := c.layoutFault(sheet)
	info, err := sheet.TextureInfo(c.fsys, 0, c.opts)
	if errors.Is(err, fs.ErrNotExist) && layoutFault == "" {
		c.warn("missing-texture", "the texture was not found, so only the data file is written")
		if page.Image == "" {
			page.Image = strings.TrimSuffix(path.Base(sheet.Name), path.Ext(sheet.Name)) + ".png"
		}
		return nil
	}
	if err != nil {
		return err
	}
	page.Size = image.Pt(info.Width, info.Height)
	readable := c.canRead(info, page.Premultiplied)
	if layoutFault != "" || !readable || slices.ContainsFunc(sheet.Frames, hasMarkers) {
		if err := sheet.LoadPixels(c.fsys, c.opts); err != nil {
			return err
		}
		c.warnings = append(c.warnings, sheet.Warnings...)
	}
	switch {
	case layoutFault != "":
		c.warn("new-layout", "%s cannot hold %s, so the frames are laid out on a new texture", c.format, layoutFault)
		if err := layOut(sheet, c.rotation()); err != nil {
			return err
		}
	case !readable:
		c.warn("new-texture", "readers of %s do not take this texture (%s), so it is written as a plain PNG", c.format, info)
	default:
		return c.keepTexture(page, number)
	}
	data, err := texture.Encode(texture.Straight(page.Pixels), nil)
	page.Premultiplied, page.PixelFormat = false, ""
	c.addTexture(page, number, ".png", data)
	return err
}

func hasMarkers(f atlas.Frame) bool { return strings.HasSuffix(f.Name, ".9.png") }

// rotation is the way that the result may have frames turned. Phaser draws them sideways.
func (c *conversion) rotation() atlas.Rotation {
	if c.format == atlas.PhaserMulti {
		return atlas.Upright
	}
	return c.format.Rotation()
}

// layoutFault names what the format cannot say about where the frames lie, or is empty.
func (c *conversion) layoutFault(sheet *atlas.Sheet) string {
	for _, f := range sheet.Frames {
		switch {
		case f.Mesh != nil && c.format != atlas.Cocos3:
			return "polygon meshes"
		case f.Rotation == atlas.Upright || f.Rotation == c.rotation():
		case c.rotation() == atlas.Upright:
			return "rotated frames"
		default:
			return "frames turned this way"
		}
	}
	return ""
}

// canRead reports whether the format's engines would show the texture rightly as it is.
func (c *conversion) canRead(info texture.Info, premultiplied bool) bool {
	if _, isCocos := c.format.CocosNumber(); isCocos {
		return !premultiplied || info.IsPVR() // cocos would premultiply a PNG a second time
	}
	plain := info.Wrapper == "" && (info.Container == texture.PNG || info.Container == texture.JPEG ||
		info.Container == texture.WebP && c.format.Ext() == ".json")
	return plain && (!premultiplied || c.format == atlas.GDX)
}

// keepTexture names the texture where it is, or copies it beside the output.
func (c *conversion) keepTexture(page *atlas.Page, number int) error {
	if name, ok := c.place.inReach(page.File); ok {
		page.Image = name
		return nil
	}
	data, err := respath.Read(c.fsys, page.File, maxTextureFile)
	if err != nil {
		return err
	}
	base := path.Base(page.File)
	ext := path.Ext(base)
	if inner := path.Ext(strings.TrimSuffix(base, ext)); strings.EqualFold(inner, ".pvr") {
		ext = inner + ext
	}
	copied := c.addTexture(page, number, ext, data)
	if twin, err := respath.Read(c.fsys, page.File+texture.AlphaSuffix, maxTextureFile); err == nil {
		c.textures = append(c.textures, safefile.File{Path: copied + texture.AlphaSuffix, Data: twin})
	}
	return nil
}

func (c *conversion) addTexture(page *atlas.Page, number int, ext string, data []byte) string {
	file := c.place.textureFile(number, ext, string(c.format), data)
	page.Image = filepath.Base(file)
	c.textures = append(c.textures, safefile.File{Path: file, Data: data})
	return file
}

func (c *conversion) warn(code, format string, args ...any) {
	c.warnings = append(c.warnings, diag.Warningf(diag.Pos{File: c.source.Name}, code, format, args...))
}
