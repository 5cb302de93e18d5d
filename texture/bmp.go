package texture

import (
	"image"
	"math/bits"

	"golang.org/x/image/bmp"
)

// x/image decodes the plain kinds of BMP. Those with runs, and those of 16 bits, are decoded here.

const (
	bmpHeaderSize              = 54 // with the shortest info header that Windows writes
	bmpRLE8, bmpRLE4, bmpMasks = 1, 2, 3
)

func (f *file) bmpHasRuns() bool {
	return f.u32(30) == bmpRLE8 && f.u16(28) == 8 || f.u32(30) == bmpRLE4 && f.u16(28) == 4
}

func (f *file) bmpIs16Bit() bool { return f.u16(28) == 16 && (f.u32(30) == 0 || f.u32(30) == bmpMasks) }

func bmpHeader(f *file) error {
	switch {
	case f.u32(14) < 40:
		return f.unsupported("OS/2's kind of BMP is not supported; save the picture as PNG")
	case len(f.data) < bmpHeaderSize:
		return f.cut("its header")
	case f.bmpHasRuns():
		f.PixelFormat = Indexed
	case f.bmpIs16Bit():
		f.PixelFormat = RGBA8888 // the masks may say anything, so engines expand it
	default:
		return f.libraryHeader(bmp.DecodeConfig)
	}
	height := int(int32(f.u32(22)))
	f.Width, f.Height = int(int32(f.u32(18))), max(height, -height)
	f.body = int(min(int64(f.u32(10)), int64(len(f.data))))
	return nil
}

func bmpPixels(f *file) (dst *image.NRGBA, err error) {
	switch {
	case f.bmpHasRuns():
		dst, err = bmpExpandRuns(f)
	case f.bmpIs16Bit():
		dst, err = bmpUnmask(f)
	case f.Width*f.Height/8 > len(f.data):
		return nil, f.cut("its pixels")
	default:
		return f.libraryPixels(bmp.Decode)
	}
	if bottomFirst := int32(f.u32(22)) > 0; err == nil && bottomFirst {
		flipRows(dst)
	}
	return dst, err
}

func bmpUnmask(f *file) (*image.NRGBA, error) {
	l := layouts[RGB555]
	if f.u32(30) == bmpMasks {
		channels := 3
		if f.u32(14) >= 56 {
			channels = 4
		}
		if len(f.data) < bmpHeaderSize+4*channels {
			return nil, f.cut("its header")
		}
		for c := range channels {
			mask := f.u32(bmpHeaderSize + 4*c)
			l.bits[c], l.shift[c] = uint8(min(bits.OnesCount32(mask), 8)), uint8(bits.TrailingZeros32(mask))
		}
	}
	src, stride := f.data[f.body:], (2*f.Width+3)&^3
	if len(src) < stride*f.Height {
		return nil, f.cut("its pixels")
	}
	tight := make([]byte, 0, 2*f.Width*f.Height)
	for y := range f.Height {
		tight = append(tight, src[y*stride:][:2*f.Width]...)
	}
	dst := f.newPixels()
	l.unpack(dst.Pix, tight)
	return dst, nil
}

// bmpExpandRuns gives the pixels that the runs skip the first colour.
func bmpExpandRuns(f *file) (*image.NRGBA, error) {
	indices, err := bmpRunIndices(f)
	if err != nil {
		return nil, err
	}
	var palette [4 * 256]byte
	copy(palette[:], f.data[min(14+int(f.u32(14)), f.body):f.body])
	dst := f.newPixels()
	for i, index := range indices {
		c := palette[4*int(index):]
		copy(dst.Pix[4*i:], []byte{c[2], c[1], c[0], 255})
	}
	return dst, nil
}

func bmpRunIndices(f *file) ([]byte, error) {
	const endOfRow, endOfImage, jump = 0, 1, 2
	indices, perByte := make([]byte, f.Width*f.Height), 8/f.u16(28)
	x, y := 0, 0
	// put writes count pixels, going round the bytes of src.
	put := func(count int, src []byte) {
		for i := 0; i < count && x < f.Width; i, x = i+1, x+1 {
			index := src[i/perByte%len(src)]
			if perByte == 2 {
				index = index >> (4 - i%2*4) & 15
			}
			indices[y*f.Width+x] = index
		}
	}
	for src := f.data[f.body:]; y < f.Height; {
		if len(src) < 2 {
			return nil, f.cut("its pixels")
		}
		count, value, used := int(src[0]), int(src[1]), 2
		switch {
		case count > 0:
			put(count, src[1:2])
		case value == endOfRow:
			x, y = 0, y+1
		case value == endOfImage:
			y = f.Height
		default:
			if used += ((value+perByte-1)/perByte + 1) &^ 1; len(src) < used {
				return nil, f.cut("its pixels")
			}
			if value == jump {
				x, y = x+int(src[2]), y+int(src[3])
			} else {
				put(value, src[2:used])
			}
		}
		src = src[used:]
	}
	return indices, nil
}
