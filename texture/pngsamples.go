package texture

import "encoding/binary"

const opaque = 0xff << 24 // the alpha of a little-endian RGBA word

func (p *pngFile) buildPalette() {
	switch {
	case p.colourType == pngIndexed:
		for i := range p.palette {
			entry := [4]byte{3: 255}
			if 3*i+3 <= len(p.plte) {
				copy(entry[:3], p.plte[3*i:])
			}
			if i < len(p.trns) {
				entry[3] = p.trns[i]
			}
			p.palette[i] = binary.LittleEndian.Uint32(entry[:])
		}
	case p.colourType == pngGrey && p.depth <= 8:
		for v := range uint32(1) << p.depth {
			p.palette[v] = widen(v, uint8(p.depth))*0x010101 | opaque
		}
		if len(p.trns) == 2 {
			p.palette[int(p.trns[1])&(1<<p.depth-1)] &^= opaque
		}
	}
}

// widenRow fills dst with the RGBA bytes of one unfiltered row.
func (p *pngFile) widenRow(dst, src []byte) {
	switch {
	case p.channels == 1 && p.depth == 8:
		for x, v := range src {
			binary.LittleEndian.PutUint32(dst[4*x:], p.palette[v])
		}
	case p.depth < 8:
		for bit := 0; len(dst) >= 4; bit, dst = bit+p.depth, dst[4:] {
			binary.LittleEndian.PutUint32(dst, p.palette[src[bit>>3]<<(bit&7)>>(8-p.depth)])
		}
	case p.colourType == pngRGB && p.depth == 8 && p.trns == nil:
		for ; len(dst) >= 4 && len(src) >= 3; dst, src = dst[4:], src[3:] {
			dst[0], dst[1], dst[2], dst[3] = src[0], src[1], src[2], 255
		}
	default:
		p.widenAnyRow(dst, src)
	}
}

// widenAnyRow handles samples of 8 and 16 bits, of which it keeps the high byte.
func (p *pngFile) widenAnyRow(dst, src []byte) {
	step := p.depth / 8
	size, colourStep := step*p.channels, step
	if p.channels < 3 {
		colourStep = 0
	}
	var clearColour []byte
	if len(p.trns) == 2*p.channels {
		for i := 0; i < len(p.trns); i += 2 {
			clearColour = append(clearColour, p.trns[i+2-step:i+2]...)
		}
	}
	for ; len(dst) >= 4; dst, src = dst[4:], src[size:] {
		dst[0], dst[1], dst[2], dst[3] = src[0], src[colourStep], src[2*colourStep], 255
		if p.channels%2 == 0 {
			dst[3] = src[size-step]
		} else if string(src[:size]) == string(clearColour) {
			dst[3] = 0
		}
	}
}
