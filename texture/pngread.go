package texture

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"slices"

	"github.com/copra-kit/copra/internal/deflate"
)

const pngMagic = "\x89PNG\r\n\x1a\n"

// PNG's colour types.
const (
	pngGrey      = 0
	pngRGB       = 2
	pngIndexed   = 3
	pngGreyAlpha = 4
	pngRGBA      = 6
)

var pngTypes = map[byte]struct {
	format   PixelFormat
	channels int
	depths   []int
}{
	pngGrey:      {I8, 1, []int{1, 2, 4, 8, 16}},
	pngRGB:       {RGB888, 3, []int{8, 16}},
	pngIndexed:   {Indexed, 1, []int{1, 2, 4, 8}},
	pngGreyAlpha: {AI88, 2, []int{8, 16}},
	pngRGBA:      {RGBA8888, 4, []int{8, 16}},
}

// pngFile is the chunks of a PNG that decide its pixels.
type pngFile struct {
	colourType      byte
	depth, channels int
	interlaced      bool
	plte, trns      []byte
	idat            [][]byte
	idatAt          int
	palette         [256]uint32 // for pixels that are one sample of at most 8 bits
}

func pngHeader(f *file) error {
	_, err := f.pngChunks(true)
	return err
}

// pngChunks walks the file; with headerOnly, up to the pixels. Like libpng it
// ignores damage in the chunks that it does not need.
func (f *file) pngChunks(headerOnly bool) (*pngFile, error) {
	p := new(pngFile)
	for at := len(pngMagic); ; {
		if len(f.data)-at < 8 {
			return p, f.pngEnd(p, "a chunk's header")
		}
		size, name := int64(binary.BigEndian.Uint32(f.data[at:])), string(f.data[at+4:at+8])
		if name == "IEND" || name == "IDAT" && headerOnly {
			if p.depth == 0 || name == "IEND" && p.idat == nil {
				return nil, f.corrupt(at, "the %s chunk comes too early", name)
			}
			return p, nil
		}
		if size > int64(len(f.data)-at-12) {
			if name == "IDAT" {
				return nil, f.cut("its pixels")
			}
			return p, f.pngEnd(p, "a chunk")
		}
		if err := f.pngChunk(p, at, f.data[at+4:at+12+int(size)]); err != nil {
			return nil, err
		}
		at += 12 + int(size)
	}
}

// pngEnd judges a file that stops before IEND. Its pixels may yet be whole.
func (f *file) pngEnd(p *pngFile, inside string) error {
	if p.idat == nil {
		return f.cut(inside)
	}
	f.warnf("png-no-end", "the PNG is cut short after its pixels; cocos refuses such a file")
	return nil
}

// pngChunk takes in one chunk: its name, body and checksum.
func (f *file) pngChunk(p *pngFile, at int, chunk []byte) error {
	name, body := string(chunk[:4]), chunk[4:len(chunk)-4]
	if optional := name[0]&0x20 != 0; optional && name != "tRNS" || name == "CgBI" {
		return nil
	}
	if crc32.ChecksumIEEE(chunk[:len(chunk)-4]) != binary.BigEndian.Uint32(chunk[len(chunk)-4:]) {
		return f.corrupt(at, "the checksum of the %q chunk is wrong", name)
	}
	switch {
	case (name == "IHDR") != (p.depth == 0):
		return f.corrupt(at, "the IHDR chunk must come first, and once")
	case name == "IHDR":
		return f.pngIHDR(p, at, body)
	case name == "PLTE":
		p.plte = body
	case name == "tRNS":
		p.trns = body
		switch p.colourType {
		case pngGrey:
			f.PixelFormat = AI88
		case pngRGB:
			f.PixelFormat = RGBA8888
		}
	case name == "IDAT":
		if p.idat == nil {
			p.idatAt = at
		}
		p.idat = append(p.idat, body)
	default:
		return f.unsupported("the PNG chunk %q is not supported", name)
	}
	return nil
}

func (f *file) pngIHDR(p *pngFile, at int, body []byte) error {
	if len(body) != 13 || body[10] != 0 || body[11] != 0 || body[12] > 1 {
		return f.corrupt(at, "the IHDR chunk is malformed")
	}
	kind := pngTypes[body[9]]
	if !slices.Contains(kind.depths, int(body[8])) {
		return f.corrupt(at, "there is no colour type %d of %d bits", body[9], body[8])
	}
	p.depth, p.colourType, p.channels, p.interlaced = int(body[8]), body[9], kind.channels, body[12] == 1
	f.Width, f.Height = int(binary.BigEndian.Uint32(body)), int(binary.BigEndian.Uint32(body[4:]))
	f.PixelFormat, f.Premultiplied = kind.format, f.Container == CgBI
	return nil
}

// pngPass is a grid of pixels that are stored together.
type pngPass struct{ x, y, dx, dy int }

var adam7 = []pngPass{{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}}

func (p *pngFile) passes() []pngPass {
	if p.interlaced {
		return adam7
	}
	return []pngPass{{0, 0, 1, 1}}
}

// size returns the pixels across and down in a pass, and the bytes in a row.
func (p *pngFile) size(pass pngPass, info Info) (width, height, rowBytes int) {
	width, height = (info.Width-pass.x+pass.dx-1)/pass.dx, (info.Height-pass.y+pass.dy-1)/pass.dy
	if width == 0 {
		height = 0
	}
	return width, height, int((int64(width)*int64(p.depth*p.channels) + 7) / 8)
}

func pngPixels(f *file) (*image.NRGBA, error) {
	p, err := f.pngChunks(false)
	if err != nil {
		return nil, err
	}
	if p.colourType == pngIndexed && p.plte == nil {
		return nil, f.corrupt(p.idatAt, "the palette is missing")
	}
	raw, err := f.pngInflate(p)
	if err != nil {
		return nil, err
	}
	dst, ok := p.pixels(f, raw)
	if !ok {
		return nil, f.corrupt(p.idatAt, "a row has an unknown filter")
	}
	if f.Container == CgBI {
		swapRedBlue(dst.Pix)
	}
	return dst, nil
}

func swapRedBlue(pix []byte) {
	for ; len(pix) >= 4; pix = pix[4:] {
		pix[0], pix[2] = pix[2], pix[0]
	}
}

// pngInflate returns the filtered rows of all passes.
func (f *file) pngInflate(p *pngFile) ([]byte, error) {
	stream, size := p.idat[0], 0
	if len(p.idat) > 1 {
		stream = bytes.Join(p.idat, nil)
	}
	for _, pass := range p.passes() {
		_, height, rowBytes := p.size(pass, f.Info)
		size += height * (1 + rowBytes)
	}
	if !deflate.CanHold(len(stream), size) {
		return nil, f.cut("its pixels")
	}
	inflate := deflate.Unzlib
	if f.Container == CgBI {
		inflate = deflate.Inflate
	}
	raw := make([]byte, size)
	n, err := inflate(raw, stream)
	switch {
	case n == size && errors.Is(err, deflate.ErrTooLong):
		f.warnf("png-extra-data", "the PNG holds more pixels than its size; the rest are ignored")
	case err != nil:
		return nil, f.streamError(p.idatAt, err)
	case n < size:
		return nil, f.corrupt(p.idatAt, "it holds too few pixels for its size of %dx%d", f.Width, f.Height)
	}
	return raw, nil
}

// pixels undoes the filters and widens the samples. It reports false for an
// unknown filter.
func (p *pngFile) pixels(f *file, raw []byte) (*image.NRGBA, bool) {
	var dst *image.NRGBA
	if p.colourType == pngRGBA && p.depth == 8 && !p.interlaced {
		// Rows only move towards the start, so the picture can stay in raw.
		dst = f.pixelsIn(raw)
		above := make([]byte, dst.Stride)
		for y := range f.Height {
			line := raw[y*(dst.Stride+1):][:dst.Stride+1]
			if !unfilter(line[0], line[1:], above, 4) {
				return nil, false
			}
			above = row(dst, y)
			copy(above, line[1:])
		}
		return dst, true
	}
	dst = f.newPixels()
	p.buildPalette()
	for _, pass := range p.passes() {
		width, height, rowBytes := p.size(pass, f.Info)
		above, spread := make([]byte, rowBytes), make([]byte, 4*width)
		for y := range height {
			line, out := raw[1:1+rowBytes], row(dst, pass.y+y*pass.dy)
			if !unfilter(raw[0], line, above, max(1, p.depth*p.channels/8)) {
				return nil, false
			}
			above, raw = line, raw[1+rowBytes:]
			if pass.dx == 1 {
				p.widenRow(out, line)
				continue
			}
			p.widenRow(spread, line)
			for x := range width {
				copy(out[4*(pass.x+x*pass.dx):], spread[4*x:4*x+4])
			}
		}
	}
	return dst, true
}
