package texture

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/jpeg"
	"math"
	"slices"

	"golang.org/x/image/tiff"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/deflate"
)

func appendWords(dst []byte, words ...uint32) []byte {
	for _, w := range words {
		dst = binary.LittleEndian.AppendUint32(dst, w)
	}
	return dst
}

func appendPixels(dst []byte, m *image.NRGBA, l layout) []byte {
	dst = slices.Grow(dst, l.size*m.Rect.Dx()*m.Rect.Dy()+4)
	pack := l.packer()
	for y := range m.Rect.Dy() {
		dst = pack(dst, row(m, y))
	}
	return dst
}

func writePVR(m *image.NRGBA, opts *EncodeOptions) ([]byte, error) {
	l, width, height := layouts[opts.PixelFormat], uint32(m.Rect.Dx()), uint32(m.Rect.Dy())
	if opts.Container == PVR2 {
		flags := l.pvr2
		if l.bits[3] > 0 {
			flags |= pvr2HasAlpha
		}
		header := appendWords(nil, pvrHeaderSize, height, width, 0, flags, width*height*uint32(l.size), uint32(8*l.size))
		for c, bits := range l.bits {
			header = appendWords(header, (1<<bits-1)<<l.shift[c])
		}
		return appendPixels(appendWords(append(header, "PVR!"...), 1), m, l), nil
	}
	var flags, channelType uint32
	if opts.Premultiplied {
		flags = pvr3Premultiplied
	}
	if l.bits[0]%8 != 0 {
		channelType = 4 // normalised unsigned shorts
	}
	header := append(appendWords([]byte("PVR\x03"), flags), l.pvr3...)
	return appendPixels(appendWords(header, 0, channelType, height, width, 1, 1, 1, 1, 0), m, l), nil
}

func writeTGA(m *image.NRGBA, _ *EncodeOptions) ([]byte, error) {
	header := []byte{2: tgaColour, 16: 32, 17: tgaTopFirst | 8} // 8 bits of alpha
	binary.LittleEndian.PutUint16(header[12:], uint16(m.Rect.Dx()))
	binary.LittleEndian.PutUint16(header[14:], uint16(m.Rect.Dy()))
	return appendPixels(header, m, layouts[BGRA8888]), nil
}

// writeBMP uses the version 4 header, the first under which readers keep alpha.
func writeBMP(m *image.NRGBA, _ *EncodeOptions) ([]byte, error) {
	const fileHeader, infoHeader, bitFields, pixelsPerMetre = 14, 108, 3, 2835
	width, height := uint32(m.Rect.Dx()), uint32(m.Rect.Dy())
	size := 4 * width * height
	header := appendWords([]byte("BM"), fileHeader+infoHeader+size, 0, fileHeader+infoHeader,
		infoHeader, width, height, 1|32<<16, bitFields, size, pixelsPerMetre, pixelsPerMetre, 0, 0,
		0xff<<16, 0xff<<8, 0xff, 0xff<<24)
	header = append(append(header, "BGRs"...), make([]byte, 48)...)
	m = clone(m)
	flipRows(m)
	return appendPixels(header, m, layouts[BGRA8888]), nil
}

func writeTIFF(m *image.NRGBA, _ *EncodeOptions) ([]byte, error) {
	var out bytes.Buffer
	err := tiff.Encode(&out, clone(m), &tiff.Options{Compression: tiff.Deflate})
	return out.Bytes(), err
}

func writeJPEG(m *image.NRGBA, opts *EncodeOptions) ([]byte, error) {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, (*image.RGBA)(m), &jpeg.Options{Quality: opts.Quality}); err != nil || opts.DPI == 0 {
		return out.Bytes(), err
	}
	high, low := byte(opts.DPI>>8), byte(opts.DPI)
	jfif := append([]byte("\xff\xe0\x00\x10JFIF\x00\x01\x01\x01"), high, low, high, low, 0, 0)
	return slices.Insert(out.Bytes(), 2, jfif...), nil
}

// wrap puts a container of a picture of the given size in its wrapper.
func wrap(data []byte, size image.Point, opts *EncodeOptions) ([]byte, error) {
	if int64(len(data)) > math.MaxUint32 {
		return nil, diag.Errorf(diag.Pos{}, "bad-size", "the texture would take %d bytes, more than its header can declare", len(data))
	}
	shape := deflate.Options{Level: opts.Effort.level()}
	if (Info{Container: opts.Container}).IsPVR() {
		shape.Step = layouts[opts.PixelFormat].size
		shape.Row = shape.Step * size.X
	}
	switch opts.Wrapper {
	case "":
		return data, nil
	case Gzip:
		out := deflate.Deflate([]byte("\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"), data, shape)
		return appendWords(out, crc32.ChecksumIEEE(data), uint32(len(data))), nil
	}
	out := binary.BigEndian.AppendUint32([]byte("CCZ!\x00\x00\x00\x01\x00\x00\x00\x00"), uint32(len(data)))
	out = deflate.Zlib(out, data, shape)
	if opts.Wrapper == CCZ {
		return out, nil
	}
	key, err := parseKey(opts.Key)
	copy(out, "CCZp\x00\x00\x00\x00")
	binary.BigEndian.PutUint32(out[8:], cczChecksum(out))
	newKeyStream(key).apply(out)
	return out, err
}
