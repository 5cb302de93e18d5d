package atlas

import (
	"image"
	"io/fs"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/pixel"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/plist"
	"github.com/copra-kit/copra/texture"
)

// Load reads a sheet of any format with its textures, ready to be drawn or cut.
// It is [Open], [Sheet.LoadPixels] and [Sheet.MakeTextures].
func Load(fsys fs.FS, name string, opts *Options) (*Sheet, error) {
	sheet, err := Open(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	if err := sheet.LoadPixels(fsys, opts); err != nil {
		return nil, err
	}
	sheet.MakeTextures()
	return sheet, nil
}

// Open reads a sheet's data file and looks for its textures without reading
// them. A texture that is missing is no error yet: its page has no File.
func Open(fsys fs.FS, name string, opts *Options) (*Sheet, error) {
	data, err := respath.Read(fsys, name, opts.withDefaults().MaxBytes)
	if err != nil {
		return nil, err
	}
	sheet, err := Parse(name, data, opts)
	if err != nil {
		return nil, err
	}
	sheet.FindTextures(fsys, opts)
	return sheet, nil
}

// Parse reads a data file, telling its format by content. The sheet may keep
// data, which the caller must not change afterwards. A frame that makes no sense
// is left out, with a warning.
func Parse(name string, data []byte, opts *Options) (*Sheet, error) {
	opts = opts.withDefaults()
	if int64(len(data)) > opts.MaxBytes {
		return nil, diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", len(data), opts.MaxBytes)
	}
	b := newBuilder(name, opts)
	var read func(text string) error
	switch syntaxOf(data) {
	case Starling:
		if err := b.readStarling(data); err != nil {
			return nil, err
		}
		return b.sheet, nil
	case JSONHash:
		read = b.readJSON
	case GDX:
		read = b.readGDX
	default:
		doc, err := plist.Parse(name, data, &plist.Options{Encoding: opts.Encoding, MaxBytes: opts.MaxBytes})
		if err != nil {
			return nil, err
		}
		return FromPlist(doc, opts)
	}
	text, err := charset.Decode(name, data, opts.Encoding)
	if err == nil {
		err = read(text)
	}
	if err != nil {
		return nil, err
	}
	return b.sheet, nil
}

func notASheet(name, why string) error {
	return diag.Errorf(diag.Pos{File: name}, "not-sheet", "this is not a sprite sheet: %s", why)
}

// LoadPixels decodes the textures that [Open] found, settles whether each is
// premultiplied, reads the markers of .9.png frames, and warns of frames that
// reach outside their texture. Pages that already have pixels are left alone.
func (s *Sheet) LoadPixels(fsys fs.FS, opts *Options) error {
	opts = opts.withDefaults()
	fresh := make([]bool, len(s.Pages))
	repeats := pixel.Repeats{Limit: opts.MaxPixels}
	for i := range s.Pages {
		if fresh[i] = s.Pages[i].Pixels == nil; fresh[i] {
			if err := s.readPage(fsys, &s.Pages[i], opts, &repeats); err != nil {
				return err
			}
		}
	}
	for i := range s.Frames {
		f := &s.Frames[i]
		if f.Page < 0 || f.Page >= len(fresh) || !fresh[f.Page] {
			continue
		}
		if size, at := s.Pages[f.Page].Size, f.Footprint(); !at.In(image.Rectangle{Max: size}) {
			s.warn(f.origin, "outside-texture", "frame %q (%dx%d at %d,%d) reaches outside the %dx%d texture",
				f.Name, at.Dx(), at.Dy(), f.X, f.Y, size.X, size.Y)
		}
		s.readMarkers(f)
	}
	return nil
}

func (s *Sheet) readPage(fsys fs.FS, page *Page, opts *Options, repeats *pixel.Repeats) error {
	if page.File == "" {
		return s.missingTexture(page)
	}
	if err := repeats.Admit(page.File, s.posOr(page.origin)); err != nil {
		return err
	}
	img, err := texture.Load(fsys, page.File, opts.forTexture())
	if err != nil {
		return err
	}
	repeats.Note(page.File, img.Width*img.Height)
	switch {
	case opts.Alpha != DetectAlpha:
		img.SetPremultiplied(opts.Alpha == PremultipliedAlpha)
	case img.Info.Premultiplied, page.isStraight:
	case strings.HasPrefix(s.Stamp, "$Copra:"):
		// Our packer declares the truth, where a guess goes wrong on dark, soft sprites.
		img.SetPremultiplied(page.Premultiplied)
	case img.IsPVR() || page.Premultiplied:
		img.SetPremultiplied(img.LooksPremultiplied())
	}
	page.Pixels, page.Size, page.Premultiplied = img.Pixels, image.Pt(img.Width, img.Height), img.Info.Premultiplied
	s.Warnings = append(s.Warnings, img.Warnings...)
	return nil
}

// TextureInfo reads the header of a page's texture, and none of its pixels.
func (s *Sheet) TextureInfo(fsys fs.FS, page int, opts *Options) (texture.Info, error) {
	if s.Pages[page].File == "" {
		return texture.Info{}, s.missingTexture(&s.Pages[page])
	}
	return texture.LoadInfo(fsys, s.Pages[page].File, opts.withDefaults().forTexture())
}
