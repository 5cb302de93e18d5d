package texture

import (
	"bytes"
	"encoding/binary"
	"image"
	"slices"
)

// raster is a picture's samples in one of PNG's colour types.
type raster struct {
	width, height int
	colourType    byte
	depth         int
	step          int // bytes in a pixel, and 1 if it takes less
	pix           []byte
	stride        int
	plte, trns    []byte
}

func (r *raster) rowBytes() int    { return (r.width*r.step*r.depth + 7) / 8 }
func (r *raster) row(y int) []byte { return r.pix[y*r.stride:][:r.rowBytes()] }

func trueColourRaster(m *image.NRGBA) *raster {
	return &raster{width: m.Rect.Dx(), height: m.Rect.Dy(), colourType: pngRGBA, depth: 8, step: 4, pix: m.Pix, stride: m.Stride}
}

// losslessRasters returns the colour types that are worth compressing, all of
// which hold m exactly.
func losslessRasters(m *image.NRGBA, opts *EncodeOptions) []*raster {
	if opts.PixelFormat == Indexed {
		return []*raster{newPalette(m).raster(m)}
	}
	solid, grey := survey(m)
	if opts.TrueColor {
		return []*raster{channelRaster(m, solid, false)}
	}
	p := newPalette(m)
	if p == nil || solid && grey && len(p.colours) > 16 && opts.Effort != Best {
		return []*raster{channelRaster(m, solid, grey)}
	}
	// A palette is stored uncompressed, which a small picture may not earn back.
	if opts.Effort == Best || m.Rect.Dx()*m.Rect.Dy() < paletteWorth*len(p.colours) {
		return []*raster{p.raster(m), channelRaster(m, solid, grey)}
	}
	return []*raster{p.raster(m)}
}

// paletteWorth is the pixels for each colour from which a palette is taken on trust.
const paletteWorth = 64

// survey reports whether every pixel is opaque, and whether every one is grey.
func survey(m *image.NRGBA) (solid, grey bool) {
	all, tint := uint32(opaque), uint32(0)
	for y := 0; y < m.Rect.Dy() && (all == opaque || tint&0xffff == 0); y++ {
		for p := row(m, y); len(p) >= 4; p = p[4:] {
			w := binary.LittleEndian.Uint32(p)
			all, tint = all&w, tint|(w^w>>8)
		}
	}
	return all == opaque, tint&0xffff == 0
}

// channelRaster drops the channels that say nothing.
func channelRaster(m *image.NRGBA, solid, grey bool) *raster {
	r := trueColourRaster(m)
	switch {
	case solid && grey:
		r.colourType, r.step = pngGrey, 1
	case grey:
		r.colourType, r.step = pngGreyAlpha, 2
	case solid:
		r.colourType, r.step = pngRGB, 3
	default:
		return r
	}
	var skip uint // grey is read from blue, which alpha follows
	if grey {
		skip = 16
	}
	r.stride = r.rowBytes()
	r.pix = make([]byte, r.stride*r.height+4)
	for y := range r.height {
		for p, out := row(m, y), r.pix[y*r.stride:]; len(p) >= 4; p, out = p[4:], out[r.step:] {
			binary.LittleEndian.PutUint32(out, binary.LittleEndian.Uint32(p)>>skip)
		}
	}
	return r
}

// palette is a set of at most 256 RGBA words, in an open hash table.
type palette struct {
	colours []uint32
	keys    [1024]uint32
	places  [1024]uint16 // an index in colours, plus 1
}

func (p *palette) slot(colour uint32) uint32 {
	i := colour * 0x9E3779B1 >> 22
	for p.places[i] != 0 && p.keys[i] != colour {
		i = (i + 1) % uint32(len(p.keys))
	}
	return i
}

// newPalette returns nil if m has more than 256 colours.
func newPalette(m *image.NRGBA) *palette {
	p := &palette{colours: make([]uint32, 0, 256)}
	last := ^binary.LittleEndian.Uint32(m.Pix)
	for y := range m.Rect.Dy() {
		if y > 0 && bytes.Equal(row(m, y), row(m, y-1)) {
			continue
		}
		for pix := skipRun(row(m, y), last); len(pix) >= 4; pix = skipRun(pix[4:], last) {
			last = binary.LittleEndian.Uint32(pix)
			if i := p.slot(last); p.places[i] == 0 {
				if len(p.colours) == 256 {
					return nil
				}
				p.colours = append(p.colours, last)
				p.keys[i], p.places[i] = last, 1
			}
		}
	}
	// Opaque entries come last, where tRNS can leave them out, and like colours
	// stand together, which lets the filters work on gradients.
	rank := func(c uint32) int { return int(c>>24<<12 + 3*(c&255) + 6*(c>>8&255) + c>>16&255) }
	slices.SortStableFunc(p.colours, func(a, b uint32) int { return rank(a) - rank(b) })
	for i, colour := range p.colours {
		p.places[p.slot(colour)] = uint16(i + 1)
	}
	return p
}

// skipRun passes over pixels of one colour, four at a time, so it may leave up to three.
func skipRun(pix []byte, colour uint32) []byte {
	pair := uint64(colour)<<32 | uint64(colour)
	for len(pix) >= 16 && binary.LittleEndian.Uint64(pix)^pair|(binary.LittleEndian.Uint64(pix[8:])^pair) == 0 {
		pix = pix[16:]
	}
	return pix
}

func (p *palette) raster(m *image.NRGBA) *raster {
	r := &raster{width: m.Rect.Dx(), height: m.Rect.Dy(), colourType: pngIndexed, depth: 1, step: 1}
	for len(p.colours) > 1<<r.depth {
		r.depth *= 2
	}
	for _, c := range p.colours {
		if r.plte = append(r.plte, byte(c), byte(c>>8), byte(c>>16)); c < opaque {
			r.trns = append(r.trns, byte(c>>24))
		}
	}
	r.stride = r.rowBytes()
	r.pix = make([]byte, r.stride*r.height)
	indexes := make([]byte, r.width)
	for y := range r.height {
		switch {
		case y > 0 && bytes.Equal(row(m, y), row(m, y-1)):
			copy(r.row(y), r.row(y-1))
		case r.depth == 8:
			p.index(r.row(y), row(m, y))
		default:
			p.index(indexes, row(m, y))
			packBits(r.row(y), indexes, uint(r.depth))
		}
	}
	return r
}

// index sets each byte of out to the place of a pixel's colour.
func (p *palette) index(out, pix []byte) {
	for len(out) > 0 {
		colour := binary.LittleEndian.Uint32(pix)
		index, run := byte(p.places[p.slot(colour)]-1), len(pix)-len(skipRun(pix[4:], colour))
		for i := range out[:run/4] {
			out[i] = index
		}
		out, pix = out[run/4:], pix[run:]
	}
}

func packBits(out, indexes []byte, depth uint) {
	for i, index := range indexes {
		if bit := uint(i) * depth; index != 0 {
			out[bit>>3] |= index << ((8 - depth - bit) & 7)
		}
	}
}
