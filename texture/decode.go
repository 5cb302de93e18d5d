package texture

import (
	"bytes"
	"fmt"
	"image"
	"io/fs"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// AlphaSuffix is added to the name of an ETC1 texture to find its twin, which
// holds the alpha channel as grey.
const AlphaSuffix = "@alpha"

// Load reads and decodes a texture. An ETC1 texture takes its alpha from the
// file of the same name plus [AlphaSuffix], if there is one.
func Load(fsys fs.FS, name string, opts *Options) (*Image, error) {
	img, err := loadOne(fsys, name, opts)
	if err != nil || img.PixelFormat != ETC1 || !respath.IsFile(fsys, name+AlphaSuffix) {
		return img, err
	}
	img.AlphaFile = name + AlphaSuffix
	twin, err := loadOne(fsys, img.AlphaFile, opts)
	if err != nil {
		return nil, err
	}
	if twin.Width != img.Width || twin.Height != img.Height {
		return nil, diag.Errorf(diag.Pos{File: img.AlphaFile}, "alpha-size", "the alpha twin is %dx%d, but its texture is %dx%d",
			twin.Width, twin.Height, img.Width, img.Height)
	}
	pix, grey := img.Stored().Pix, twin.Stored().Pix
	for i := 0; i < len(pix); i += 4 {
		pix[i+3] = grey[i]
	}
	img.Warnings = append(img.Warnings, twin.Warnings...)
	return img, nil
}

func loadOne(fsys fs.FS, name string, opts *Options) (*Image, error) {
	data, err := respath.Read(fsys, name, opts.withDefaults().MaxBytes)
	if err != nil {
		return nil, err
	}
	return Decode(name, data, opts)
}

// LoadInfo is [DecodeInfo] for a named file.
func LoadInfo(fsys fs.FS, name string, opts *Options) (Info, error) {
	data, err := respath.Read(fsys, name, opts.withDefaults().MaxBytes)
	if err != nil {
		return Info{}, err
	}
	return DecodeInfo(name, data, opts)
}

// Decode decodes a texture. The name is used only in diagnostics; data is
// neither changed nor kept.
func Decode(name string, data []byte, opts *Options) (*Image, error) {
	f := &file{name: name, data: data, opts: opts.withDefaults()}
	codec, err := f.open(false)
	if err != nil {
		return nil, err
	}
	if codec.pixels == nil {
		return nil, f.refuseCodec()
	}
	pixels, err := codec.pixels(f)
	if err != nil {
		return nil, err
	}
	img := &Image{Info: f.Info, Pixels: pixels, Warnings: f.warnings}
	img.SetPremultiplied(f.Premultiplied)
	return img, nil
}

// DecodeInfo reads a texture's header and none of its pixels. It also describes
// files whose GPU codec [Decode] refuses.
func DecodeInfo(name string, data []byte, opts *Options) (Info, error) {
	f := &file{name: name, data: data, opts: opts.withDefaults()}
	if _, err := f.open(true); err != nil {
		return Info{}, err
	}
	return f.Info, nil
}

// Sniff reports whether the start of a file, of which 512 bytes are enough,
// looks like a texture. TGA has no signature, so its answer there is a guess.
func Sniff(head []byte) bool {
	switch wrapperOf(head) {
	case CCZ, CCZp:
		return true
	case Gzip:
		head = gunzipHead(head)
	}
	return containerOf(head) != ""
}

// file is one texture being read.
type file struct {
	Info
	name     string
	data     []byte // without its wrapper, once open has run
	owned    bool   // data is ours to keep
	body     int    // where the pixels start, in containers that store them plainly
	opts     Options
	warnings diag.List
}

// codec reads one container: header fills in file.Info, and pixels, which is
// nil if the container is only recognised, returns the samples as stored.
type codec struct {
	header func(*file) error
	pixels func(*file) (*image.NRGBA, error)
}

var codecs = map[Container]codec{
	PNG:  {pngHeader, pngPixels},
	CgBI: {pngHeader, pngPixels},
	JPEG: {jpegHeader, jpegPixels},
	WebP: {webpHeader, webpPixels},
	TIFF: {tiffHeader, tiffPixels},
	BMP:  {bmpHeader, bmpPixels},
	TGA:  {tgaHeader, tgaPixels},
	PVR2: {pvr2Header, plainPixels},
	PVR3: {pvr3Header, plainPixels},
	PKM:  {pkmHeader, plainPixels},
	DDS:  {header: ddsHeader},
	KTX:  {header: ktxHeader},
	ASTC: {header: astcHeader},
}

var signatures = []struct {
	offset    int
	magic     string
	container Container
}{
	{0, pngMagic + "\x00\x00\x00\x04CgBI", CgBI},
	{0, pngMagic, PNG},
	{0, "\xff\xd8", JPEG},
	{8, "WEBP", WebP},
	{0, "PVR\x03", PVR3},
	{44, "PVR!", PVR2},
	{0, "PKM 10", PKM},
	{0, "PKM 20", PKM},
	{0, "DDS \x7c", DDS},
	{0, "\x13\xab\xa1\x5c", ASTC},
	{0, "\xabKTX ", KTX},
	{0, "II*\x00", TIFF},
	{0, "MM\x00*", TIFF},
}

func containerOf(data []byte) Container {
	for _, s := range signatures {
		if hasAt(data, s.offset, s.magic) {
			return s.container
		}
	}
	switch {
	case hasAt(data, 0, "BM") && hasAt(data, 15, "\x00\x00\x00"): // the length of the second header
		return BMP
	case looksLikeTGA(data):
		return TGA
	}
	return ""
}

func hasAt(data []byte, offset int, magic string) bool {
	return len(data) >= offset+len(magic) && string(data[offset:offset+len(magic)]) == magic
}

// open removes the wrapper, reads the header and checks the limits.
func (f *file) open(headerOnly bool) (codec, error) {
	if int64(len(f.data)) > f.opts.MaxBytes {
		return codec{}, f.errorf(0, "too-large", "the file has %d bytes; the limit is %d", len(f.data), f.opts.MaxBytes)
	}
	if err := f.unwrap(headerOnly); err != nil {
		return codec{}, err
	}
	return f.readHeader()
}

func (f *file) readHeader() (codec, error) {
	if f.Container = containerOf(f.data); f.Container == "" {
		return codec{}, f.notAnImage()
	}
	c := codecs[f.Container]
	if err := c.header(f); err != nil {
		return c, err
	}
	if f.Width <= 0 || f.Height <= 0 {
		return c, f.corrupt(0, "the header declares a size of %dx%d", f.Width, f.Height)
	}
	// The second bound keeps every later product of the size within an int.
	if limit := min(f.opts.MaxPixels, math.MaxInt/16); f.Width > limit/f.Height {
		return c, f.errorf(0, "too-large", "the header declares %dx%d pixels; the limit is %d in all", f.Width, f.Height, limit)
	}
	return c, nil
}

func (f *file) notAnImage() error {
	switch {
	case len(f.data) == 0:
		return f.errorf(0, "not-image", "the file is empty")
	case bytes.HasPrefix(f.data, []byte("version https://git-lfs")):
		return f.errorf(0, "not-image", "this is a Git LFS pointer, not the image; run git lfs pull")
	case hasAt(f.data, 0, "GIF8"):
		return f.unsupported("GIF is not a texture format; save the picture as PNG")
	case hasAt(f.data, 0, "8BPS"):
		return f.unsupported("a Photoshop document is not a texture; export the picture as PNG")
	case hasAt(f.data, 0, "sB\x13\x00"):
		return f.unsupported("Basis Universal textures are not supported")
	case hasAt(f.data, 0, "\x89PNG"):
		return f.corrupt(4, "the signature is cut or damaged, as when a PNG has its line ends converted")
	}
	return f.errorf(0, "not-image", "this is not an image of any known kind: it starts with %q", f.data[:min(len(f.data), 8)])
}

// errorf reports a fault at an offset in f.data, which is a place in the file
// only if there is no wrapper.
func (f *file) errorf(offset int, code, format string, args ...any) error {
	if f.owned && offset > 0 {
		format += fmt.Sprintf(" (byte %d of the unpacked data)", offset)
		offset = 0
	}
	return diag.Errorf(diag.Pos{File: f.name, Offset: offset}, code, format, args...)
}

func (f *file) corrupt(offset int, format string, args ...any) error {
	return f.errorf(offset, "corrupt-image", "bad "+f.title()+": "+format, args...)
}

func (f *file) cut(inside string) error {
	return f.errorf(len(f.data), "truncated", "the %s is cut short: it ends inside %s", f.title(), inside)
}

func (f *file) unsupported(format string, args ...any) error {
	return diag.Unsupportedf(diag.Pos{File: f.name}, "unsupported-texture", format, args...)
}

func (f *file) refuseCodec() error {
	return f.unsupported("the pixel format %s in a %s is not supported; export the texture as PNG or an uncompressed PVR",
		f.PixelFormat, f.title())
}

func (f *file) warnf(code, format string, args ...any) {
	f.warnings = append(f.warnings, diag.Warningf(diag.Pos{File: f.name}, code, format, args...))
}

func (f *file) title() string {
	if f.Container == "" {
		return string(f.Wrapper) + " file"
	}
	return string(f.Container) + " file"
}

func (f *file) newPixels() *image.NRGBA { return image.NewNRGBA(image.Rect(0, 0, f.Width, f.Height)) }

// pixelsIn makes an image of the first bytes of pix.
func (f *file) pixelsIn(pix []byte) *image.NRGBA {
	return &image.NRGBA{Pix: pix[:4*f.Width*f.Height], Stride: 4 * f.Width, Rect: image.Rect(0, 0, f.Width, f.Height)}
}
