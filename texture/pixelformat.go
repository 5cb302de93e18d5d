package texture

import (
	"encoding/binary"
	"strings"
)

// PixelFormat is the way in which a file stores its pixels. Besides the
// constants, [Info] may hold the name of a GPU codec, such as "PVRTC4" or "DXT5".
type PixelFormat string

// The pixel formats that are decoded. All but ETC1 are also encoded.
const (
	RGBA8888 PixelFormat = "RGBA8888"
	BGRA8888 PixelFormat = "BGRA8888"
	RGBA4444 PixelFormat = "RGBA4444"
	RGBA5551 PixelFormat = "RGBA5551"
	RGB565   PixelFormat = "RGB565"
	RGB555   PixelFormat = "RGB555"
	RGB888   PixelFormat = "RGB888"
	A8       PixelFormat = "A8"      // alpha alone; the colour is black
	I8       PixelFormat = "I8"      // grey, opaque
	AI88     PixelFormat = "AI88"    // grey and alpha
	Indexed  PixelFormat = "indexed" // a palette of at most 256 colours
	ETC1     PixelFormat = "ETC1"
)

// Bits returns the bits that a pixel takes on the GPU, where a palette has
// become RGBA8888. For ASTC it is rounded up.
func (f PixelFormat) Bits() int {
	if l, ok := layouts[f]; ok {
		return 8 * l.size
	}
	switch f {
	case "PVRTC2", "PVRTCII2":
		return 2
	case ETC1, "PVRTC4", "PVRTCII4", "DXT1", "ETC2_RGB", "ETC2_RGB_A1", "ATC_RGB":
		return 4
	case "DXT2", "DXT3", "DXT4", "DXT5", "ETC2_RGBA", "ATC_RGBA":
		return 8
	}
	if strings.HasPrefix(string(f), "ASTC") {
		return astcBits(f)
	}
	return 32
}

// layout says where an uncompressed format keeps R, G, B and A within a
// little-endian word of size bytes. In grey formats the colours overlap.
type layout struct {
	size        int
	bits, shift [4]uint8
	pvr2        uint32
	pvr3        string // channel letters, then bit counts
}

var layouts = map[PixelFormat]layout{
	RGBA4444: {2, [4]uint8{4, 4, 4, 4}, [4]uint8{12, 8, 4, 0}, 0x10, "rgba\x04\x04\x04\x04"},
	RGBA5551: {2, [4]uint8{5, 5, 5, 1}, [4]uint8{11, 6, 1, 0}, 0x11, "rgba\x05\x05\x05\x01"},
	RGBA8888: {4, [4]uint8{8, 8, 8, 8}, [4]uint8{0, 8, 16, 24}, 0x12, "rgba\x08\x08\x08\x08"},
	RGB565:   {2, [4]uint8{5, 6, 5, 0}, [4]uint8{11, 5, 0, 0}, 0x13, "rgb\x00\x05\x06\x05\x00"},
	RGB555:   {2, [4]uint8{5, 5, 5, 0}, [4]uint8{10, 5, 0, 0}, 0x14, "xrgb\x01\x05\x05\x05"},
	RGB888:   {3, [4]uint8{8, 8, 8, 0}, [4]uint8{0, 8, 16, 0}, 0x15, "rgb\x00\x08\x08\x08\x00"},
	I8:       {1, [4]uint8{8, 8, 8, 0}, [4]uint8{}, 0x16, "l\x00\x00\x00\x08\x00\x00\x00"},
	AI88:     {2, [4]uint8{8, 8, 8, 8}, [4]uint8{0, 0, 0, 8}, 0x17, "la\x00\x00\x08\x08\x00\x00"},
	BGRA8888: {4, [4]uint8{8, 8, 8, 8}, [4]uint8{16, 8, 0, 24}, 0x1A, "bgra\x08\x08\x08\x08"},
	A8:       {1, [4]uint8{0, 0, 0, 8}, [4]uint8{}, 0x1B, "a\x00\x00\x00\x08\x00\x00\x00"},
}

// widen turns a value of so many bits into the nearest 8-bit one.
func widen(v uint32, bits uint8) uint32 {
	top := uint32(1)<<bits - 1
	return (v*255 + top/2) / top
}

// narrow is the inverse of widen, rounding to the nearest.
func narrow(v uint32, bits uint8) uint32 { return (v*(1<<bits-1) + 127) / 255 }

// unpack fills dst with the RGBA bytes of the pixels in src.
func (l layout) unpack(dst, src []byte) {
	if l == layouts[RGBA8888] {
		copy(dst, src)
		return
	}
	var table [4][256]uint32
	for c, bits := range l.bits {
		for v := range uint32(256) {
			if bits > 0 {
				table[c][v] = widen(v&(1<<bits-1), bits) << (8 * c)
			} else if c == 3 {
				table[c][v] = 0xff << 24
			}
		}
	}
	r, g, b, a := l.shift[0]&31, l.shift[1]&31, l.shift[2]&31, l.shift[3]&31
	for ; len(dst) >= 4; dst, src = dst[4:], src[l.size:] {
		var w uint32
		if len(src) >= 4 {
			w = binary.LittleEndian.Uint32(src)
		} else {
			var tail [4]byte
			copy(tail[:], src)
			w = binary.LittleEndian.Uint32(tail[:])
		}
		binary.LittleEndian.PutUint32(dst, table[0][uint8(w>>r)]|table[1][uint8(w>>g)]|table[2][uint8(w>>b)]|table[3][uint8(w>>a)])
	}
}

// packer returns a function that appends RGBA bytes in this layout. For a grey
// layout the pixels must be grey already.
func (l layout) packer() func(dst, src []byte) []byte {
	if l == layouts[RGBA8888] {
		return func(dst, src []byte) []byte { return append(dst, src...) }
	}
	var table [4][256]uint32
	for c, bits := range l.bits {
		for v := range uint32(256) {
			table[c][v] = narrow(v, bits) << l.shift[c]
		}
	}
	return func(dst, src []byte) []byte {
		for ; len(src) >= 4; src = src[4:] {
			w := table[0][src[0]] | table[1][src[1]] | table[2][src[2]] | table[3][src[3]]
			dst = binary.LittleEndian.AppendUint32(dst, w)[:len(dst)+l.size]
		}
		return dst
	}
}
