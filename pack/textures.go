package pack

import (
	"cmp"
	"encoding/binary"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/texture"
)

// textureFormats are the kinds of texture file, by TexturePacker's names.
var textureFormats = map[string]struct {
	container texture.Container
	wrapper   texture.Wrapper
	ext       string
}{
	"png":     {texture.PNG, "", ".png"},
	"png8":    {texture.PNG, "", ".png"},
	"jpg":     {texture.JPEG, "", ".jpg"},
	"bmp":     {texture.BMP, "", ".bmp"},
	"tga":     {texture.TGA, "", ".tga"},
	"tiff":    {texture.TIFF, "", ".tiff"},
	"pvr2":    {texture.PVR2, "", ".pvr"},
	"pvr2gz":  {texture.PVR2, texture.Gzip, ".pvr.gz"},
	"pvr2ccz": {texture.PVR2, texture.CCZ, ".pvr.ccz"},
	"pvr3":    {texture.PVR3, "", ".pvr"},
	"pvr3gz":  {texture.PVR3, texture.Gzip, ".pvr.gz"},
	"pvr3ccz": {texture.PVR3, texture.CCZ, ".pvr.ccz"},
}

func textureFormatOf(info texture.Info) string {
	switch {
	case info.IsPVR():
		return string(info.Container) + strings.TrimSuffix(string(info.Wrapper), "p")
	case info.Container == texture.JPEG:
		return "jpg"
	case info.Container == texture.CgBI:
		return "png" // Xcode makes it again
	case info.Container == texture.PNG && info.PixelFormat == texture.Indexed:
		return "png8"
	}
	return string(info.Container)
}

// textureExtension is path.Ext, but knows the double ones.
func textureExtension(name string) string {
	return cmp.Or(extensionAmong(name, imageExtensions), path.Ext(name))
}

var pixelFormats = []texture.PixelFormat{
	texture.RGBA8888, texture.BGRA8888, texture.RGBA4444, texture.RGBA5551, texture.RGB888, texture.RGB565, texture.RGB555,
	texture.A8, texture.AI88, texture.I8,
}

// parsePixelFormat knows TexturePacker's and the engines' names.
func parsePixelFormat(name string) texture.PixelFormat {
	name = strings.ToUpper(name)
	others := map[string]texture.PixelFormat{"ALPHA": texture.A8, "ALPHA_INTENSITY": texture.AI88, "RGB5A1": texture.RGBA5551}
	return cmp.Or(others[name], texture.PixelFormat(name))
}

func isOpaque(format texture.PixelFormat) bool {
	return slices.Contains([]texture.PixelFormat{texture.RGB888, texture.RGB565, texture.RGB555, texture.I8}, format)
}

// stored returns a copy of a sprite's pixels as the texture will hold them.
// Dithering each sprite alone and upright means that moving it changes nothing.
func (j *job) stored(img *image.NRGBA) *image.NRGBA {
	out := cropped(img, img.Rect)
	if isOpaque(j.PixelFormat) {
		flatten(out, j.Background)
	} else if j.Alpha == Premultiply {
		out = (*image.NRGBA)(texture.Premultiplied(out))
	}
	texture.Reduce(out, j.PixelFormat, j.Dither)
	switch j.Alpha {
	case Premultiply:
		capColour(out)
	case KeepTransparent:
	default:
		clearHidden(out) // reducing alpha may have hidden more
	}
	return out
}

// storesAsIs reports whether stored would only copy.
func (j *job) storesAsIs() bool { return j.PixelFormat == texture.RGBA8888 && j.Alpha != Premultiply }

// typed gives stored pixels the Go type that says how their alpha is meant.
func (j *job) typed(stored *image.NRGBA) image.Image {
	if j.Alpha == Premultiply {
		return (*image.RGBA)(stored)
	}
	return stored
}

func (j *job) encodeTexture(page image.Image) ([]byte, error) {
	kind := textureFormats[j.TextureFormat]
	opts := &texture.EncodeOptions{
		Container: kind.container, Wrapper: kind.wrapper, Premultiplied: j.Alpha == Premultiply,
		Key: j.Key, TrueColor: j.PNGLevel == 0, Quality: cmp.Or(j.JPEGQuality, 80), DPI: j.DPI,
		Effort: map[Mode]texture.Effort{Fast: texture.Fast, Best: texture.Best}[j.Mode],
	}
	if j.PNGLevel > 1 {
		opts.Effort = texture.Best
	}
	if j.Protect {
		opts.Wrapper = texture.CCZp
	}
	if strings.HasPrefix(j.TextureFormat, "pvr") {
		opts.PixelFormat = j.PixelFormat
	}
	if j.TextureFormat == "png8" {
		opts.PixelFormat, opts.Dither = texture.Indexed, j.Dither
		if j.asked.TextureFormat == "" && !fitsPalette(samples(page)) {
			j.warn("palette-loss", "the texture stays a palette PNG, so its colours were reduced to 256; --texture-format png keeps them all")
		}
	}
	return texture.Encode(page, opts)
}

func fitsPalette(img *image.NRGBA) bool {
	colours, last := map[uint32]bool{}, uint64(1<<32)
	for p := img.Pix; len(p) >= 4 && len(colours) <= 256; p = p[4:] {
		if c := binary.LittleEndian.Uint32(p); uint64(c) != last {
			colours[c], last = true, uint64(c)
		}
	}
	return len(colours) <= 256
}
