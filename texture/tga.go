package texture

import (
	"image"
	"slices"
)

const (
	tgaHeaderSize = 18

	tgaMapped, tgaColour, tgaGrey = 1, 2, 3
	tgaRunLength                  = 8 // added to the three types above

	tgaRightFirst = 0x10
	tgaTopFirst   = 0x20
)

var tgaFormats = map[byte]PixelFormat{15: RGB555, 16: RGB555, 24: RGB888, 32: BGRA8888}

// tgaFormat returns how a pixel is stored, or "" if this is no TGA header.
func tgaFormat(header []byte) PixelFormat {
	kind, depth := header[2]&^tgaRunLength, header[16]
	switch {
	case header[1] > 1 || header[17] >= 0x40:
	case kind == tgaMapped && depth == 8 && header[1] == 1 && tgaFormats[header[7]] != "":
		return Indexed
	case kind == tgaGrey && depth == 8:
		return I8
	case kind == tgaGrey && depth == 16:
		return AI88
	case kind == tgaColour:
		return tgaFormats[depth]
	}
	return ""
}

func looksLikeTGA(data []byte) bool {
	return len(data) >= tgaHeaderSize && tgaFormat(data) != "" && data[12]|data[13] != 0 && data[14]|data[15] != 0
}

func tgaHeader(f *file) error {
	f.PixelFormat, f.Width, f.Height = tgaFormat(f.data), f.u16(12), f.u16(14)
	f.body = tgaHeaderSize + int(f.data[0]) + int(f.data[1])*f.u16(5)*((int(f.data[7])+7)/8)
	return nil
}

func tgaPixels(f *file) (*image.NRGBA, error) {
	src := f.data[min(f.body, len(f.data)):]
	depth := (int(f.data[16]) + 7) / 8
	size := depth * f.Width * f.Height
	if f.data[2]&tgaRunLength != 0 {
		src = tgaExpandRuns(src, depth, size)
	}
	if len(src) < size {
		return nil, f.cut("its pixels")
	}
	dst := f.newPixels()
	if f.PixelFormat == Indexed {
		palette := make([]byte, 4*(f.u16(3)+f.u16(5)+256))
		tgaLayout(tgaFormats[f.data[7]]).unpack(palette[4*f.u16(3):][:4*f.u16(5)], f.data[tgaHeaderSize+int(f.data[0]):])
		for i, index := range src[:size] {
			copy(dst.Pix[4*i:], palette[4*int(index):][:4])
		}
	} else {
		tgaLayout(f.PixelFormat).unpack(dst.Pix, src)
	}
	if f.data[17]&tgaTopFirst == 0 {
		flipRows(dst)
	}
	if f.data[17]&tgaRightFirst != 0 {
		mirrorRows(dst)
	}
	return dst, nil
}

// tgaLayout is the format's layout with blue first, as TGA has it.
func tgaLayout(format PixelFormat) layout {
	l := layouts[format]
	if format == RGB888 {
		l.shift = [4]uint8{16, 8, 0, 0}
	}
	return l
}

// tgaExpandRuns returns size bytes or more, unless src ends first.
func tgaExpandRuns(src []byte, depth, size int) []byte {
	var out []byte
	for len(out) < size && len(src) > depth {
		count := int(src[0]&0x7f) + 1
		taken := min(count*depth, len(src)-1)
		if src[0]&0x80 != 0 {
			taken = depth
			for range count - 1 {
				out = append(out, src[1:1+depth]...)
			}
		}
		out, src = append(out, src[1:1+taken]...), src[1+taken:]
	}
	return out
}

func flipRows(m *image.NRGBA) {
	spare := make([]byte, 4*m.Rect.Dx())
	for top, bottom := 0, m.Rect.Dy()-1; top < bottom; top, bottom = top+1, bottom-1 {
		copy(spare, row(m, top))
		copy(row(m, top), row(m, bottom))
		copy(row(m, bottom), spare)
	}
}

func mirrorRows(m *image.NRGBA) {
	for y := range m.Rect.Dy() {
		slices.Reverse(row(m, y))
		for pixel := range slices.Chunk(row(m, y), 4) {
			slices.Reverse(pixel)
		}
	}
}
