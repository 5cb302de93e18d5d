package atlas

import (
	"cmp"

	"github.com/copra-kit/copra/texture"
)

// Options say how to load a sheet. Nil, and each zero field, means the default.
type Options struct {
	// TextureFile names the texture in the file system, in place of the one that
	// the sheet names. It is for sheets of one page.
	TextureFile string
	// SearchPaths are folders of the file system in which to look for a texture
	// that is not beside its sheet, and for a sheet given to [Set.Load].
	SearchPaths []string
	// Key is the 32 hexadecimal digits that open an encrypted .pvr.ccz texture.
	Key string
	// Encoding names the encoding of text, such as "gbk". It outranks a file's
	// declaration, but not a byte order mark.
	Encoding string
	// Alpha overrides the judgement of whether a texture is premultiplied.
	Alpha Alpha
	// ContentScale is texture pixels per world pixel: 2 draws an -hd sheet at
	// the size of its twin. Zero means 1.
	ContentScale float64

	// MaxBytes is the largest data file, in bytes. Zero means 256 MiB.
	MaxBytes int64
	// MaxFrames is the most frames in a sheet. Zero means 1,048,576.
	MaxFrames int
	// MaxPixels is the largest area of a texture, of all repeats of textures
	// together, and of a frame's source. Zero means 16384 × 16384.
	MaxPixels int
	// MaxTriangles is the most triangles in a frame's mesh. Zero means 16,384.
	MaxTriangles int
}

// Alpha says whether a texture's colour is already multiplied by its alpha.
type Alpha uint8

// The ways to treat alpha.
const (
	// DetectAlpha takes a texture as premultiplied if its header says so, or if it
	// is a PVR or the sheet says so, and no pixel has a colour above its alpha.
	DetectAlpha Alpha = iota
	StraightAlpha
	PremultipliedAlpha
)

func (o *Options) withDefaults() *Options {
	var filled Options
	if o != nil {
		filled = *o
	}
	filled.MaxBytes = cmp.Or(filled.MaxBytes, 256<<20)
	filled.MaxFrames = cmp.Or(filled.MaxFrames, 1<<20)
	filled.MaxPixels = cmp.Or(filled.MaxPixels, 16384*16384)
	filled.MaxTriangles = cmp.Or(filled.MaxTriangles, 1<<14)
	return &filled
}

func (o *Options) forTexture() *texture.Options {
	return &texture.Options{Key: o.Key, MaxPixels: o.MaxPixels}
}
