package worldfile

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/copra-kit/copra/internal/pixel"
)

const (
	pngSignature = "\x89PNG\r\n\x1a\n"
	pngHeadSize  = len(pngSignature) + 25 // through the first chunk
)

// pngSize returns the size in a sound PNG header.
func pngSize(head []byte) (image.Point, bool) {
	if len(head) < pngHeadSize || string(head[:16]) != pngSignature+"\x00\x00\x00\x0dIHDR" ||
		crc32.ChecksumIEEE(head[12:29]) != binary.BigEndian.Uint32(head[29:]) {
		return image.Point{}, false
	}
	size := image.Pt(int(int32(binary.BigEndian.Uint32(head[16:]))), int(int32(binary.BigEndian.Uint32(head[20:]))))
	return size, size.X > 0 && size.Y > 0
}

// scanPNG passes each row's alpha to visit, and reports whether it got to the
// end. It reads only what land is nearly always saved as: a sound, plain PNG
// with an alpha channel. PNG's filters work on each byte of a pixel apart, so
// it can leave the colour filtered, and it holds two rows at a time.
func scanPNG(data []byte, size image.Point, visit func(row int, alpha []byte)) bool {
	header, stream := splitPNG(data)
	if len(header) != 13 || len(stream) < 2 || !plainZlib(stream) {
		return false
	}
	depth, colorType := int(header[8]), header[9]
	channels := map[byte]int{4: 2, 6: 4}[colorType]
	declared, _ := pngSize(data)
	if channels == 0 || depth != 8 && depth != 16 || declared != size || string(header[10:]) != "\x00\x00\x00" {
		return false
	}
	// The chunks' CRCs have vouched for the bytes, so zlib's checksum is left unread.
	inflater := flate.NewReader(bytes.NewReader(stream[2:]))
	stride := channels * depth / 8
	line, alpha := make([]byte, 1+size.X*stride), make([]byte, size.X)
	for row := range size.Y {
		if _, err := io.ReadFull(inflater, line); err != nil || !unfilter(alpha, line[0], line[1+stride-depth/8:], stride) {
			return false
		}
		visit(row, alpha)
	}
	return true
}

func plainZlib(stream []byte) bool {
	const deflate, hasDictionary = 8, 0x20
	return stream[0]&0x0f == deflate && stream[1]&hasDictionary == 0 && binary.BigEndian.Uint16(stream)%31 == 0
}

// splitPNG returns a whole PNG's header and its joined pixel data, or nothing.
func splitPNG(data []byte) (header, stream []byte) {
	rest, isPNG := bytes.CutPrefix(data, []byte(pngSignature))
	for isPNG && len(rest) >= 12 {
		size := int64(binary.BigEndian.Uint32(rest))
		if size > int64(len(rest)-12) || crc32.ChecksumIEEE(rest[4:8+size]) != binary.BigEndian.Uint32(rest[8+size:]) {
			break
		}
		kind, body := string(rest[4:8]), rest[8:8+size]
		switch {
		case (kind == "IHDR") != (header == nil): // Xcode's PNGs start with another chunk
			return nil, nil
		case kind == "IHDR":
			header = body
		case kind == "IDAT":
			if stream == nil {
				stream = make([]byte, 0, len(rest))
			}
			stream = append(stream, body...)
		case kind == "IEND":
			return header, stream
		}
		rest = rest[12+size:]
	}
	return nil, nil
}

// unfilter turns alpha from the row above into this one, from every stride-th byte of line.
func unfilter(alpha []byte, filter byte, line []byte, stride int) bool {
	var left, corner byte
	switch filter {
	case 0:
		for x := range alpha {
			alpha[x] = line[x*stride]
		}
	case 1:
		for x := range alpha {
			left += line[x*stride]
			alpha[x] = left
		}
	case 2:
		for x := range alpha {
			alpha[x] += line[x*stride]
		}
	case 3:
		for x, up := range alpha {
			left = line[x*stride] + byte((int(left)+int(up))/2)
			alpha[x] = left
		}
	case 4:
		for x, up := range alpha {
			if up != corner { // else the predictor is left, as it is all over flat alpha
				left = pixel.Paeth(left, up, corner)
			}
			left += line[x*stride]
			alpha[x], corner = left, up
		}
	default:
		return false
	}
	return true
}
