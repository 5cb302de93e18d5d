package texture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/jpeg"
	"io"
	"strings"

	"golang.org/x/image/tiff"
	"golang.org/x/image/webp"
)

// The containers in this file are decoded by the standard library and x/image.

func jpegHeader(f *file) error { return f.libraryHeader(jpeg.DecodeConfig) }
func webpHeader(f *file) error { return f.libraryHeader(webp.DecodeConfig) }
func tiffHeader(f *file) error { return f.libraryHeader(tiff.DecodeConfig) }

func jpegPixels(f *file) (*image.NRGBA, error) {
	if f.Width*f.Height/512 > len(f.data) { // an 8x8 block takes a bit at the least
		return nil, f.cut("its pixels")
	}
	return f.libraryPixels(func(r io.Reader) (image.Image, error) {
		m, err := jpeg.Decode(r)
		if m, ok := m.(*image.YCbCr); ok && chromaShifts[m.SubsampleRatio] != (image.Point{}) {
			return fromYCbCr(m, color.YCbCrToRGB), err
		}
		return m, err
	})
}

func tiffPixels(f *file) (*image.NRGBA, error) { return f.libraryPixels(tiff.Decode) }

func webpPixels(f *file) (*image.NRGBA, error) {
	return f.libraryPixels(func(r io.Reader) (image.Image, error) {
		m, err := webp.Decode(r)
		switch m := m.(type) {
		case *image.YCbCr:
			return fromYCbCr(m, videoToRGB), err
		case *image.NYCbCrA:
			dst := fromYCbCr(&m.YCbCr, videoToRGB)
			for i := range len(dst.Pix) / 4 {
				dst.Pix[4*i+3] = m.A[i/dst.Rect.Dx()*m.AStride+i%dst.Rect.Dx()]
			}
			return dst, err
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
func videoToRGB(y, cb, cr uint8) (r, g, b uint8) {
	clip := func(v int) uint8 { return uint8(min(max(v>>6, 0), 255)) }
	luma, u, v := int(y)*19077>>8, int(cb), int(cr)
	return clip(luma + v*26149>>8 - 14234), clip(luma - u*6419>>8 - v*13320>>8 + 8708), clip(luma + u*33050>>8 - 17685)
}

var chromaShifts = map[image.YCbCrSubsampleRatio]image.Point{
	image.YCbCrSubsampleRatio420: {1, 1}, image.YCbCrSubsampleRatio422: {1, 0}, image.YCbCrSubsampleRatio440: {0, 1},
}

// fromYCbCr interpolates halved chroma, as libjpeg and libwebp do in the
// engines. The image package repeats it, which gives coloured edges steps.
func fromYCbCr(src *image.YCbCr, toRGB func(y, cb, cr uint8) (r, g, b uint8)) *image.NRGBA {
	dst, shift := image.NewNRGBA(src.Rect), chromaShifts[src.SubsampleRatio]
	width, height := src.Rect.Dx(), src.Rect.Dy()
	nearestTwo := func(i, size, shift int) (int, int) {
		return i >> shift, min(max(i>>shift+shift*(2*(i&1)-1), 0), (size-1)>>shift)
	}
	for y := range height {
		y0, y1 := nearestTwo(y, height, shift.Y)
		out, near, far := row(dst, y), y0*src.CStride, y1*src.CStride
		for x := range width {
			x0, x1 := nearestTwo(x, width, shift.X)
			chroma := func(c []byte) uint8 {
				return uint8((9*int(c[near+x0]) + 3*int(c[near+x1]) + 3*int(c[far+x0]) + int(c[far+x1]) + 8) >> 4)
			}
			p := out[4*x:][:4]
			p[0], p[1], p[2] = toRGB(src.Y[y*src.YStride+x], chroma(src.Cb), chroma(src.Cr))
			p[3] = 255
		}
	}
	return dst
}
