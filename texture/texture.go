// Package texture reads and writes the image files that 2D games ship: PNG,
// JPEG, WebP, TIFF, BMP, TGA, PVR and PKM, bare or inside gzip or CCZ.
//
//	img, err := texture.Load(os.DirFS("Resources"), "hero.pvr.ccz", nil)
//	if err != nil {
//		return err
//	}
//	png, err := texture.Encode(img.Straight(), nil)
//
// A file's kind is told by its content. Samples are used as stored: no gamma,
// colour profile or EXIF orientation is applied, as in the engines.
package texture

import (
	"image"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// Container is a kind of image file.
type Container string

// The containers that are recognised. DDS, KTX and ASTC are described by
// [DecodeInfo] but not decoded.
const (
	PNG  Container = "png"
	CgBI Container = "cgbi" // what Xcode turns a PNG into
	JPEG Container = "jpeg"
	WebP Container = "webp"
	TIFF Container = "tiff"
	BMP  Container = "bmp"
	TGA  Container = "tga"
	PVR2 Container = "pvr2"
	PVR3 Container = "pvr3"
	PKM  Container = "pkm"
	DDS  Container = "dds"
	KTX  Container = "ktx"
	ASTC Container = "astc"
)

// Wrapper is the compression around a container. The zero value is none.
type Wrapper string

// The wrappers.
const (
	Gzip Wrapper = "gz"
	CCZ  Wrapper = "ccz"
	CCZp Wrapper = "cczp" // CCZ under TexturePacker's content protection
)

// Info is what a file's header declares.
type Info struct {
	Wrapper     Wrapper     `json:"wrapper,omitempty"`
	Container   Container   `json:"container"`
	PixelFormat PixelFormat `json:"pixelFormat,omitempty"`
	Width       int         `json:"width"`
	Height      int         `json:"height"`
	// Levels counts mipmap levels, the first included. It is zero for
	// containers that have none. Only the first level is decoded.
	Levels int `json:"levels,omitempty"`
	// Premultiplied is set when the file says that its colour is multiplied by
	// its alpha. Most PVR files that are do not say so: see [Image.LooksPremultiplied].
	Premultiplied bool `json:"premultiplied,omitempty"`
}

// String describes the type of file, as in "pvr2.ccz RGBA4444".
func (i Info) String() string {
	s := string(i.Container)
	if i.Wrapper != "" {
		s += "." + string(i.Wrapper)
	}
	return strings.TrimSpace(s + " " + string(i.PixelFormat))
}

// IsPVR reports whether the container is a PVR of either version.
func (i Info) IsPVR() bool { return i.Container == PVR2 || i.Container == PVR3 }

// Memory returns the bytes that the texture takes on the GPU when it is
// uploaded in its own pixel format, mipmaps included.
func (i Info) Memory() int64 {
	var bits int64
	for level := range min(max(i.Levels, 1), 32) {
		bits += int64(max(i.Width>>level, 1)) * int64(max(i.Height>>level, 1)) * int64(i.PixelFormat.Bits())
	}
	return bits / 8
}

// Image is a decoded texture.
type Image struct {
	Info
	// Pixels holds the samples as stored, widened to 8 bits, with the origin at
	// (0,0): an *image.RGBA if Info.Premultiplied, and else an *image.NRGBA.
	Pixels image.Image
	// AlphaFile names the "@alpha" twin that [Load] took the alpha from, if any.
	AlphaFile string
	Warnings  diag.List
}

// Options adjusts reading. Nil means the defaults.
type Options struct {
	// Key is the 32 hex digits that open a CCZp file.
	Key string
	// MaxPixels limits width times height. Zero means 16384 x 16384.
	MaxPixels int
	// MaxBytes limits the size of a file, and of what its wrapper unpacks to.
	// Zero means 1.5 GiB, which holds the largest image with its mipmaps.
	MaxBytes int64
}

func (o *Options) withDefaults() Options {
	var full Options
	if o != nil {
		full = *o
	}
	if full.MaxPixels <= 0 {
		full.MaxPixels = 1 << 28
	}
	if full.MaxBytes <= 0 {
		full.MaxBytes = 3 << 29
	}
	return full
}
