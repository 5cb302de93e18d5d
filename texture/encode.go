package texture

import (
	"cmp"
	"image"
	"image/color"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/deflate"
)

// Effort trades encoding time for file size. The pixels are the same at each.
type Effort int

// The efforts.
const (
	Good Effort = iota
	Fast
	Best
)

// EncodeOptions says what file to write. Nil means a PNG of straight alpha.
type EncodeOptions struct {
	// Container is PNG if empty.
	Container Container
	Wrapper   Wrapper
	// PixelFormat is RGBA8888 if empty. A PVR stores it; other containers store
	// the 8-bit picture that [Reduce] makes for it. Indexed quantises to a palette.
	PixelFormat PixelFormat
	// Premultiplied stores premultiplied colour, which only PVR3 and CgBI can
	// declare. An *image.RGBA is then written as it is; without it, an *image.NRGBA is.
	Premultiplied bool
	// Dither hides the banding of the 16-bit formats and of Indexed.
	Dither Dither
	// Background shows through where the file has no alpha. Its own alpha is ignored.
	Background color.NRGBA
	// Key is the 32 hex digits that protect a CCZp file.
	Key    string
	Effort Effort
	// TrueColor keeps a PNG from being stored as a palette or as grey when
	// that would lose nothing.
	TrueColor bool
	// Quality is a JPEG's, from 1 to 100. Zero means 90.
	Quality int
	// DPI is the resolution noted in a PNG or JPEG. Zero notes none.
	DPI int
}

// EncodeOptions returns the options that write the same type of file again.
// A protected file also needs its Key. With them, encoding a decoded image's
// Pixels keeps every stored pixel, unless the container is JPEG.
func (i Info) EncodeOptions() *EncodeOptions {
	opts := &EncodeOptions{Container: i.Container, Wrapper: i.Wrapper, Premultiplied: i.Premultiplied}
	if i.IsPVR() { // elsewhere the format only reflects what the picture happened to need
		opts.PixelFormat = i.PixelFormat
	}
	return opts
}

// EncodeOptionsFor returns the container and wrapper that a file's name asks
// for. A PVR is version 2, which every cocos version reads.
func EncodeOptionsFor(name string) (opts *EncodeOptions, ok bool) {
	name, opts = strings.ToLower(name), new(EncodeOptions)
	for _, wrapper := range []Wrapper{Gzip, CCZ} {
		if inner, wrapped := strings.CutSuffix(name, "."+string(wrapper)); wrapped {
			name, opts.Wrapper = inner, wrapper
		}
	}
	opts.Container, ok = extensions[path.Ext(name)]
	return opts, ok
}

var extensions = map[string]Container{
	".png": PNG, ".jpg": JPEG, ".jpeg": JPEG, ".webp": WebP, ".tif": TIFF, ".tiff": TIFF, ".bmp": BMP, ".tga": TGA,
	".pvr": PVR2, ".pkm": PKM, ".dds": DDS, ".ktx": KTX, ".astc": ASTC,
}

// writers encode samples that are already reduced to the pixel format.
var writers = map[Container]struct {
	write   func(*image.NRGBA, *EncodeOptions) ([]byte, error)
	maxSide int
}{
	PNG:  {writePNG, 1 << 28},
	CgBI: {writePNG, 1 << 28},
	JPEG: {writeJPEG, 1<<16 - 1},
	TIFF: {writeTIFF, 1 << 28},
	BMP:  {writeBMP, 1 << 28},
	TGA:  {writeTGA, 1<<16 - 1},
	PVR2: {writePVR, 1 << 28},
	PVR3: {writePVR, 1 << 28},
}

// Validate returns the error that [Encode] would give for these options with any image.
func (o *EncodeOptions) Validate() error {
	full := o.withDefaults()
	_, uncompressed := layouts[full.PixelFormat]
	switch {
	case writers[full.Container].write == nil:
		return diag.Unsupportedf(diag.Pos{}, "unsupported-texture", "%s files cannot be written; use PNG or an uncompressed PVR", full.Container)
	case !uncompressed && full.PixelFormat != Indexed:
		return diag.Unsupportedf(diag.Pos{}, "unsupported-texture", "the pixel format %s cannot be written; use an uncompressed one, such as RGBA8888 or RGBA4444", full.PixelFormat)
	case full.PixelFormat == Indexed && full.Container != PNG:
		return diag.Unsupportedf(diag.Pos{}, "unsupported-texture", "only a PNG can be written with a palette")
	case full.Wrapper != "" && full.Wrapper != Gzip && full.Wrapper != CCZ && full.Wrapper != CCZp:
		return diag.Errorf(diag.Pos{}, "bad-option", "there is no wrapper %q", full.Wrapper)
	case full.Quality < 1 || full.Quality > 100:
		return diag.Errorf(diag.Pos{}, "bad-option", "the quality is %d; it runs from 1 to 100", full.Quality)
	case full.DPI < 0 || full.DPI > 0xffff:
		return diag.Errorf(diag.Pos{}, "bad-option", "the resolution is %d dpi; it runs from 1 to 65535", full.DPI)
	case full.Effort < Good || full.Effort > Best || !full.Dither.known():
		return diag.Errorf(diag.Pos{}, "bad-option", "the effort or the dither is not one of the constants")
	case full.Wrapper == CCZp:
		if err := ValidateKey(full.Key); err != nil {
			return diag.Errorf(diag.Pos{}, "bad-key", "%v", err)
		}
	}
	return nil
}

func (o *EncodeOptions) withDefaults() *EncodeOptions {
	full := *cmp.Or(o, &EncodeOptions{})
	full.Container, full.PixelFormat = cmp.Or(full.Container, PNG), cmp.Or(full.PixelFormat, RGBA8888)
	full.Quality = cmp.Or(full.Quality, 90)
	full.Premultiplied = full.Premultiplied || full.Container == CgBI
	return &full
}

// Encode returns img as a file, and leaves img unchanged. The same picture and
// options give the same bytes on any machine.
func Encode(img image.Image, opts *EncodeOptions) ([]byte, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	opts = opts.withDefaults()
	writer, size := writers[opts.Container], img.Bounds().Size()
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > writer.maxSide {
		return nil, diag.Errorf(diag.Pos{}, "bad-size", "a %s file cannot hold a picture of %dx%d", opts.Container, size.X, size.Y)
	}
	data, err := writer.write(samplesFor(img, opts), opts)
	if err != nil {
		return nil, err
	}
	return wrap(data, size, opts)
}

// samplesFor returns the samples that the file will store.
func samplesFor(img image.Image, opts *EncodeOptions) *image.NRGBA {
	l, uncompressed := layouts[opts.PixelFormat]
	var samples *image.NRGBA
	switch {
	case opts.Container == JPEG || uncompressed && l.bits[3] == 0:
		samples = clone(Straight(img))
		flatten(samples, opts.Background)
	case opts.Premultiplied:
		samples = (*image.NRGBA)(Premultiplied(img))
	default:
		samples = Straight(img)
	}
	if uncompressed && opts.PixelFormat != RGBA8888 && opts.PixelFormat != BGRA8888 {
		samples = clone(samples)
		Reduce(samples, opts.PixelFormat, opts.Dither)
	}
	return samples
}

// clone returns a copy with its origin at (0,0) and no gaps between rows.
func clone(m *image.NRGBA) *image.NRGBA {
	dst := image.NewNRGBA(image.Rectangle{Max: m.Rect.Size()})
	for y := range m.Rect.Dy() {
		copy(row(dst, y), row(m, y))
	}
	return dst
}

func (e Effort) level() deflate.Level {
	return [...]deflate.Level{Good: deflate.Good, Fast: deflate.Fast, Best: deflate.Best}[e]
}
