// Package atlas reads, writes and draws sprite sheets: cocos property lists,
// TexturePacker and Aseprite JSON, libGDX and Spine .atlas files, and Starling XML.
//
//	frames := atlas.NewSet(os.DirFS("Resources"), nil)
//	_, err := frames.Load("hero.plist")
//	hero, err := frames.Sprite("hero_idle.png")
//	hero.Position = geom.V(160, 120)
//	hero.Draw(&list, camera)
//
// Every format is read into one model, a [Sheet] of [Frame] values, with y down.
package atlas

import (
	"image"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// Sheet is a data file's frames and the textures that they lie on.
type Sheet struct {
	// Name is the data file's name, as it was given to the loader.
	Name   string
	Format Format
	// Pages are the textures. Only a .atlas file or a Phaser multi-atlas has several.
	Pages []Page
	// Frames are in the file's order.
	Frames []Frame
	// Animations are Aseprite's tags, or the lists of a Pixi sheet.
	Animations []Animation
	// Scale is the scale that a JSON or Spine sheet says it was packed at. Zero means 1.
	Scale float64
	// Stamp is the packer's "smartupdate" text, by which it knows unchanged work.
	Stamp string

	Warnings diag.List
}

// Page is one texture of a sheet.
type Page struct {
	// Image is the texture's name as the data file writes it. It may be empty.
	Image string
	// File is the texture's name in the file system, or empty if none was found.
	File string
	// Size is the size that the data file declares, which may be zero or wrong,
	// until the pixels are read. From then on it is their size.
	Size image.Point
	// PixelFormat is what the data file asks the engine to convert to, such as "RGBA4444".
	PixelFormat string
	// Filter and Repeat are those lines of a .atlas file, such as "Nearest,Nearest"
	// and "xy". Empty means "Linear,Linear" and "none".
	Filter, Repeat string
	// Premultiplied is what the data file declares, until the pixels are read.
	// From then on it is what they are taken to be.
	Premultiplied bool
	// Pixels are as stored: an *image.RGBA if Premultiplied, else an
	// *image.NRGBA. They are nil until they are read.
	Pixels image.Image

	otherNames []string // more names that the file gives its texture, which no engine reads
	origin     origin
	isStraight bool // the data file says that it is not premultiplied
}

// invitesGuess reports whether a reader would have to judge the page's straight alpha by its pixels.
func (p *Page) invitesGuess() bool {
	return (p.Pixels != nil || p.isStraight) && !p.Premultiplied && strings.Contains(strings.ToLower(path.Base(p.Image)), ".pvr")
}

// Pos returns where the data file names the texture.
func (p *Page) Pos() diag.Pos { return posOf(p.origin) }

// Animation is a sequence of frames that a sheet itself names.
type Animation struct {
	Name string
	// Frames are frame names, first to last whatever the direction.
	Frames []string
	// Reverse starts from the last frame. PingPong turns round at each end.
	Reverse, PingPong bool
	// Repeat counts passes over the frames. Zero means for ever.
	Repeat int
}

// Cycle returns the frames in the order that they play, up to where it repeats:
// a ping-pong over a, b, c gives a, b, c, b.
func (a Animation) Cycle() []string {
	names := slices.Clone(a.Frames)
	if a.Reverse {
		slices.Reverse(names)
	}
	for i := len(names) - 2; a.PingPong && i > 0; i-- {
		names = append(names, names[i])
	}
	return names
}

// Frame returns the frame that has a name or alias, or nil. A frame's own name
// beats an alias. It searches the whole sheet; a [Set] is the quick way.
func (s *Sheet) Frame(name string) *Frame {
	var aliased *Frame
	for i := range s.Frames {
		f := &s.Frames[i]
		if f.Name == name {
			return f
		}
		for _, alias := range f.Aliases {
			if alias == name {
				aliased = f
			}
		}
	}
	return aliased
}

// MakeTextures makes the frames drawable from the pixels that the pages hold.
// [Load] calls it.
func (s *Sheet) MakeTextures() {
	textures := make([]*render.Texture, len(s.Pages))
	for i, page := range s.Pages {
		if page.Pixels != nil {
			textures[i] = render.NewTexture(texture.Premultiplied(page.Pixels))
		}
	}
	for i := range s.Frames {
		if f := &s.Frames[i]; f.Page >= 0 && f.Page < len(textures) {
			f.Texture = textures[f.Page]
		}
	}
}

// Release tells render back ends to free their copies of the sheet's textures.
func (s *Sheet) Release() {
	for i := range s.Frames {
		if t := s.Frames[i].Texture; t != nil {
			t.Release()
		}
	}
}

// origin is a place in a data file, turned into a line and column only when asked.
type origin interface{ Pos() diag.Pos }

func posOf(o origin) diag.Pos {
	if o == nil {
		return diag.Pos{}
	}
	return o.Pos()
}
