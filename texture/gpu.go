package texture

import (
	"encoding/binary"
	"fmt"
)

// The containers in this file are described, so that they can be listed and
// refused by name, but not decoded.

var astcBlocks = [][2]int{
	{4, 4}, {5, 4}, {5, 5}, {6, 5}, {6, 6}, {8, 5}, {8, 6}, {8, 8}, {10, 5}, {10, 6}, {10, 8}, {10, 10}, {12, 10}, {12, 12},
}

func astcFormat(block [2]int) PixelFormat {
	return PixelFormat(fmt.Sprintf("ASTC_%dx%d", block[0], block[1]))
}

func astcBits(format PixelFormat) int {
	for _, block := range astcBlocks {
		if pixels := block[0] * block[1]; astcFormat(block) == format {
			return (128 + pixels - 1) / pixels
		}
	}
	return 8
}

func astcHeader(f *file) error {
	if len(f.data) < 16 {
		return f.cut("its header")
	}
	f.PixelFormat = astcFormat([2]int{int(f.data[4]), int(f.data[5])})
	f.Width, f.Height = int(f.u32(7)&0xffffff), int(f.u32(10)&0xffffff)
	return nil
}

func ddsHeader(f *file) error {
	if len(f.data) < 128 {
		return f.cut("its header")
	}
	f.Height, f.Width, f.Levels = int(f.u32(12)), int(f.u32(16)), max(1, int(f.u32(28)))
	f.PixelFormat = PixelFormat(f.data[84:88])
	for _, letter := range f.data[84:88] {
		if letter < '0' || letter > 'Z' {
			f.PixelFormat = "uncompressed"
		}
	}
	return nil
}

var ktxCodecs = map[uint32]PixelFormat{
	0x8C92: "ATC_RGB", 0x8C93: "ATC_RGBA", 0x87EE: "ATC_RGBA", 0x8D64: ETC1,
	0x9274: "ETC2_RGB", 0x9276: "ETC2_RGB_A1", 0x9278: "ETC2_RGBA",
	0x83F0: "DXT1", 0x83F1: "DXT1", 0x83F2: "DXT3", 0x83F3: "DXT5",
	0x8C00: "PVRTC4", 0x8C01: "PVRTC2", 0x8C02: "PVRTC4", 0x8C03: "PVRTC2",
}

func ktxHeader(f *file) error {
	if len(f.data) < 64 {
		return f.cut("its header")
	}
	if !hasAt(f.data, 5, "11") {
		return f.unsupported("KTX 2 textures are not supported")
	}
	field := f.u32
	if f.data[12] == 4 {
		field = func(offset int) uint32 { return binary.BigEndian.Uint32(f.data[offset:]) }
	}
	f.Width, f.Height, f.Levels = int(field(36)), max(1, int(field(40))), max(1, int(field(56)))
	f.PixelFormat = codecName(ktxCodecs, field(28))
	if astc := field(28) - 0x93B0; astc < uint32(len(astcBlocks)) {
		f.PixelFormat = astcFormat(astcBlocks[astc])
	}
	return nil
}
