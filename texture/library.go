package texture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"strings"

	"golang.org/x/image/bmp"
	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// The containers in this file are decoded by the standard library and x/image.

func jpegHeader(f *file) error { return f.libraryHeader(jpeg.DecodeConfig) }
func webpHeader(f *file) error { return f.libraryHeader(webp.DecodeConfig) }
func tiffHeader(f *file) error { return f.libraryHeader(tiff.DecodeConfig) }
func bmpHeader(f *file) error  { return f.libraryHeader(bmp.DecodeConfig) }

func jpegPixels(f *file) (*image.NRGBA, error) {
	if f.Width*f.Height/512 > len(f.data) { // an 8x8 block takes a bit at the least
		return nil, f.cut("its pixels")
	}
	return f.libraryPixels(jpeg.Decode)
}

func bmpPixels(f *file) (*image.NRGBA, error) {
	if f.Width*f.Height/8 > len(f.data) {
		return nil, f.cut("its pixels")
	}
	return f.libraryPixels(bmp.Decode)
}

func tiffPixels(f *file) (*image.NRGBA, error) { return f.libraryPixels(tiff.Decode) }

func webpPixels(f *file) (*image.NRGBA, error) {
	return f.libraryPixels(func(r io.Reader) (image.Image, error) {
		m, err := webp.Decode(r)
		switch m := m.(type) {
		case *image.YCbCr:
			return videoToRGB(m, nil, 0), err
		case *image.NYCbCrA:
			return videoToRGB(&m.YCbCr, m.A, m.AStride), err
		}
		return m, err
	})
}

func (f *file) libraryHeader(decode func(io.Reader) (image.Config, error)) error {
	config, err := decode(bytes.NewReader(f.data))
	if err != nil {
		return f.libraryError(err)
	}
	f.Width, f.Height, f.PixelFormat = config.Width, config.Height, RGBA8888
	if _, ok := config.ColorModel.(color.Palette); ok {
		f.PixelFormat = Indexed
		return nil
	}
	switch config.ColorModel {
	case color.GrayModel, color.Gray16Model:
		f.PixelFormat = I8
	case color.YCbCrModel, color.CMYKModel:
		f.PixelFormat = RGB888
	}
	if f.Container == BMP && f.u16(28) == 24 {
		f.PixelFormat = RGB888
	}
	return nil
}

func (f *file) libraryPixels(decode func(io.Reader) (image.Image, error)) (*image.NRGBA, error) {
	m, err := decode(bytes.NewReader(f.data))
	if err != nil {
		return nil, f.libraryError(err)
	}
	if m.Bounds() != image.Rect(0, 0, f.Width, f.Height) {
		return nil, f.corrupt(0, "the header declares %dx%d pixels, but the picture is %v", f.Width, f.Height, m.Bounds().Size())
	}
	return Straight(m), nil
}

func (f *file) libraryError(err error) error {
	switch text := err.Error(); {
	case errors.Is(err, io.ErrUnexpectedEOF), errors.Is(err, io.EOF), strings.Contains(text, "short "):
		return f.cut("its data")
	case strings.Contains(text, "unsupported"):
		return f.unsupported("%v", err)
	}
	return f.corrupt(0, "%v", err)
}

// videoToRGB converts lossy WebP, whose luma runs from 16 to 235. The image
// package takes it for JPEG's full range, which washes the picture out.
func videoToRGB(src *image.YCbCr, alpha []byte, alphaStride int) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	width, height := src.Rect.Dx(), src.Rect.Dy()
	clip := func(v int) uint8 { return uint8(min(max(v>>6, 0), 255)) }
	// Chroma has half the resolution; other is the second nearest sample.
	other := func(i, size int) int { return min(max(i/2+2*(i&1)-1, 0), (size-1)/2) }
	for y := range height {
		out, near, far := row(dst, y), y/2*src.CStride, other(y, height)*src.CStride
		for x := range width {
			x0, x1 := x/2, other(x, width)
			chroma := func(c []byte) int {
				return (9*int(c[near+x0]) + 3*int(c[near+x1]) + 3*int(c[far+x0]) + int(c[far+x1]) + 8) >> 4
			}
			luma, cb, cr := int(src.Y[y*src.YStride+x])*19077>>8, chroma(src.Cb), chroma(src.Cr)
			p := out[4*x:][:4]
			p[0] = clip(luma + cr*26149>>8 - 14234)
			p[1] = clip(luma - cb*6419>>8 - cr*13320>>8 + 8708)
			p[2] = clip(luma + cb*33050>>8 - 17685)
			p[3] = 255
			if alpha != nil {
				p[3] = alpha[y*alphaStride+x]
			}
		}
	}
	return dst
}
