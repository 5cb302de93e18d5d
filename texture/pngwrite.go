package texture

import (
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"

	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/internal/quantize"
)

func writePNG(m *image.NRGBA, opts *EncodeOptions) ([]byte, error) {
	if opts.Container == CgBI {
		m = clone(m)
		swapRedBlue(m.Pix)
		return assemblePNG(trueColourRaster(m), opts), nil
	}
	if opts.PixelFormat == Indexed {
		m = quantized(m, opts)
	}
	var smallest []byte
	for _, r := range losslessRasters(m, opts) {
		if data := assemblePNG(r, opts); smallest == nil || len(data) < len(smallest) {
			smallest = data
		}
	}
	return smallest, nil
}

// quantized returns the samples in at most 256 colours.
func quantized(m *image.NRGBA, opts *EncodeOptions) *image.NRGBA {
	if newPalette(m) != nil {
		return m
	}
	if opts.Premultiplied {
		m = Straight((*image.RGBA)(m))
	}
	paletted := quantize.Paletted(m, 256, float64(opts.Dither.strength())/8)
	m = image.NewNRGBA(m.Rect)
	for i, index := range paletted.Pix {
		c := paletted.Palette[index].(color.NRGBA)
		m.Pix[4*i], m.Pix[4*i+1], m.Pix[4*i+2], m.Pix[4*i+3] = c.R, c.G, c.B, c.A
	}
	if opts.Premultiplied {
		premultiply(m.Pix, m.Pix)
	}
	return m
}

func assemblePNG(r *raster, opts *EncodeOptions) []byte {
	out, compress := []byte(pngMagic), deflate.Zlib
	if opts.Container == CgBI {
		out, compress = appendChunk(out, "CgBI", []byte{0x50, 0x00, 0x20, 0x06}), deflate.Deflate
	}
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(r.width)), uint32(r.height))
	out = appendChunk(out, "IHDR", append(header, byte(r.depth), r.colourType, 0, 0, 0))
	if opts.DPI > 0 {
		perMetre := binary.BigEndian.AppendUint32(nil, uint32(opts.DPI*10000+127)/254)
		out = appendChunk(out, "pHYs", append(append(perMetre, perMetre...), 1))
	}
	if len(r.plte) > 0 {
		out = appendChunk(out, "PLTE", r.plte)
	}
	if len(r.trns) > 0 {
		out = appendChunk(out, "tRNS", r.trns)
	}
	const chunkLimit = 1 << 30
	for stream := r.compress(compress, opts.Effort); len(stream) > 0; stream = stream[min(len(stream), chunkLimit):] {
		out = appendChunk(out, "IDAT", stream[:min(len(stream), chunkLimit)])
	}
	return appendChunk(out, "IEND", nil)
}

func appendChunk(out []byte, name string, body []byte) []byte {
	out = binary.BigEndian.AppendUint32(out, uint32(len(body)))
	start := len(out)
	out = append(append(out, name...), body...)
	return binary.BigEndian.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
}
