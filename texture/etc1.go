package texture

import (
	"encoding/binary"
	"image"
)

const pkmHeaderSize = 16

var pkmCodecs = map[uint32]PixelFormat{0: ETC1, 1: "ETC2_RGB", 2: "ETC2_RGBA", 3: "ETC2_RGBA", 4: "ETC2_RGB_A1"}

func pkmHeader(f *file) error {
	if len(f.data) < pkmHeaderSize {
		return f.cut("its header")
	}
	field := func(offset int) int { return int(binary.BigEndian.Uint16(f.data[offset:])) }
	f.PixelFormat = codecName(pkmCodecs, uint32(field(6)))
	f.Width, f.Height, f.body = field(12), field(14), pkmHeaderSize
	if field(8) != (f.Width+3)&^3 || field(10) != (f.Height+3)&^3 {
		return f.corrupt(8, "the padded size %dx%d does not fit the size %dx%d", field(8), field(10), f.Width, f.Height)
	}
	return nil
}

// etc1Steps holds the small and the large change of brightness for each table row.
var etc1Steps = [8][2]int{{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}

func decodeETC1(dst *image.NRGBA, src []byte) {
	width, height := dst.Rect.Dx(), dst.Rect.Dy()
	for top := 0; top < height; top += 4 {
		for left := 0; left < width; left, src = left+4, src[8:] {
			colours := etc1Colours(src)
			negate, large := binary.BigEndian.Uint16(src[4:]), binary.BigEndian.Uint16(src[6:])
			for y := range min(4, height-top) {
				out := row(dst, top+y)[4*left:]
				for x := range min(4, width-left) {
					half, bit := x/2, 4*x+y
					if src[3]&1 != 0 {
						half = y / 2
					}
					binary.LittleEndian.PutUint32(out[4*x:], colours[half][negate>>bit&1<<1|large>>bit&1])
				}
			}
		}
	}
}

// etc1Colours returns the four colours that each half of a block chooses from.
func etc1Colours(block []byte) (colours [2][4]uint32) {
	for c, b := range block[:3] {
		base := [2]int{int(b>>4) * 17, int(b&15) * 17}
		if block[3]&2 != 0 {
			first := int(b >> 3)
			second := (first + int(int8(b<<5)>>5)) & 31
			base = [2]int{first<<3 | first>>2, second<<3 | second>>2}
		}
		for half := range base {
			steps := etc1Steps[block[3]>>(5-3*half)&7]
			for i, step := range [4]int{steps[0], steps[1], -steps[0], -steps[1]} {
				colours[half][i] |= uint32(min(max(base[half]+step, 0), 255))<<(8*c) | 0xff<<24
			}
		}
	}
	return colours
}
