package texture

import (
	"encoding/binary"
	"fmt"
	"image"
	"strings"
)

const (
	pvrHeaderSize = 52

	pvr2Twiddled      = 0x200
	pvr2HasAlpha      = 0x8000
	pvr2Flipped       = 0x10000
	pvr3Premultiplied = 0x2
)

var (
	pvr2Codecs = map[uint32]PixelFormat{
		0x0C: "PVRTC2", 0x0D: "PVRTC4", 0x18: "PVRTC2", 0x19: "PVRTC4", 0x1C: "PVRTCII4", 0x1D: "PVRTCII2",
		0x20: "DXT1", 0x21: "DXT2", 0x22: "DXT3", 0x23: "DXT4", 0x24: "DXT5", 0x36: ETC1,
	}
	pvr3Codecs = map[uint32]PixelFormat{
		0: "PVRTC2", 1: "PVRTC2", 2: "PVRTC4", 3: "PVRTC4", 4: "PVRTCII2", 5: "PVRTCII4", 6: ETC1,
		7: "DXT1", 8: "DXT2", 9: "DXT3", 10: "DXT4", 11: "DXT5", 22: "ETC2_RGB", 23: "ETC2_RGBA", 24: "ETC2_RGB_A1",
	}
)

func (f *file) u32(offset int) uint32 { return binary.LittleEndian.Uint32(f.data[offset:]) }
func (f *file) u16(offset int) int    { return int(binary.LittleEndian.Uint16(f.data[offset:])) }

func codecName(names map[uint32]PixelFormat, id uint32) PixelFormat {
	if name, ok := names[id]; ok {
		return name
	}
	return PixelFormat(fmt.Sprintf("id %#x", id))
}

func pvr2Header(f *file) error {
	if len(f.data) < pvrHeaderSize {
		return f.cut("its header")
	}
	flags := f.u32(16)
	f.Height, f.Width, f.Levels, f.body = int(f.u32(4)), int(f.u32(8)), int(f.u32(12))+1, pvrHeaderSize
	f.PixelFormat = codecName(pvr2Codecs, flags&0xff)
	for format, l := range layouts {
		if l.pvr2 == flags&0xff {
			f.PixelFormat = format
			if flags&pvr2Twiddled != 0 {
				f.warnf("pvr-twiddled", "the header says that the pixels are twiddled; like cocos, Copra reads them row by row")
			}
		}
	}
	if flags&pvr2Flipped != 0 {
		f.warnf("pvr-flipped", "the texture is stored upside down; like cocos, Copra does not turn it back")
	}
	return nil
}

func pvr3Header(f *file) error {
	if len(f.data) < pvrHeaderSize {
		return f.cut("its header")
	}
	f.Premultiplied = f.u32(4)&pvr3Premultiplied != 0
	f.Height, f.Width, f.Levels = int(f.u32(24)), int(f.u32(28)), max(1, int(f.u32(44)))
	f.body = pvrHeaderSize + int(min(f.u32(48), 1<<30))
	switch id := f.u32(8); {
	case f.u32(12) != 0:
		f.PixelFormat = pvr3Channels(f.data[8:16])
	case id >= 27 && id < 27+uint32(len(astcBlocks)):
		f.PixelFormat = astcFormat(astcBlocks[id-27])
	default:
		f.PixelFormat = codecName(pvr3Codecs, id)
	}
	return nil
}

// pvr3Channels names a format given as four letters and four bit counts.
func pvr3Channels(spec []byte) PixelFormat {
	for format, l := range layouts {
		if l.pvr3 == string(spec) {
			return format
		}
	}
	var name strings.Builder
	for i, letter := range spec[:4] {
		if letter >= 'a' && letter <= 'z' {
			fmt.Fprintf(&name, "%c%d", letter-'a'+'A', spec[4+i])
		}
	}
	if name.Len() == 0 {
		return PixelFormat(fmt.Sprintf("id %#x", spec))
	}
	return PixelFormat(name.String())
}

// plainPixels decodes the first level of a PVR or PKM file.
func plainPixels(f *file) (*image.NRGBA, error) {
	l, uncompressed := layouts[f.PixelFormat]
	size := l.size * f.Width * f.Height
	if f.PixelFormat == ETC1 {
		size = 8 * ((f.Width + 3) / 4) * ((f.Height + 3) / 4)
	} else if !uncompressed {
		return nil, f.refuseCodec()
	}
	if len(f.data)-f.body < size {
		return nil, f.cut(fmt.Sprintf("its %dx%d pixels, which take %d bytes", f.Width, f.Height, size))
	}
	src := f.data[f.body:][:size]
	if f.PixelFormat == RGBA8888 && f.owned {
		return f.pixelsIn(src), nil
	}
	dst := f.newPixels()
	if uncompressed {
		l.unpack(dst.Pix, src)
	} else {
		decodeETC1(dst, src)
	}
	return dst, nil
}
