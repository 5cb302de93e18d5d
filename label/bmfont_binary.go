package label

import (
	"encoding/binary"
	"image"
	"strings"

	"github.com/copra-kit/copra/diag"
)

const binaryMagic = "BMF"

// The blocks of a binary BMFont, and the sizes of their fixed parts.
const (
	blockInfo = 1 + iota
	blockCommon
	blockPages
	blockChars
	blockKerning

	blockHeaderSize = 5
	infoSize        = 14
	commonSize      = 4
	charSize        = 20
	kerningSize     = 10
)

func u16(b []byte) int   { return int(binary.LittleEndian.Uint16(b)) }
func i16(b []byte) int   { return int(int16(binary.LittleEndian.Uint16(b))) }
func id32(b []byte) rune { return rune(binary.LittleEndian.Uint32(b)) }

func parseBinary(name string, data []byte, opts Options) (*Font, error) {
	offset := len(binaryMagic)
	if len(data) <= offset {
		return nil, diag.Errorf(diag.Pos{File: name, Offset: offset}, "truncated", "the file ends inside its header")
	}
	if data[offset] != 3 {
		return nil, diag.Unsupportedf(diag.Pos{File: name, Offset: offset}, "unsupported-font", "this binary BMFont is version %d; only 3 is read", data[offset])
	}
	b := newBuilder(BMFontBinary, name, opts)
	for offset++; offset < len(data); {
		pos, rest := diag.Pos{File: name, Offset: offset}, data[offset:]
		if len(rest) < blockHeaderSize || uint64(binary.LittleEndian.Uint32(rest[1:])) > uint64(len(rest)-blockHeaderSize) {
			return nil, diag.Errorf(pos, "truncated", "the file ends inside this block")
		}
		body := rest[blockHeaderSize:][:binary.LittleEndian.Uint32(rest[1:])]
		if err := b.addBlock(rest[0], body, pos); err != nil {
			return nil, err
		}
		offset += blockHeaderSize + len(body)
	}
	return b.finish()
}

func (b *builder) addBlock(kind byte, body []byte, pos diag.Pos) error {
	switch {
	case kind == blockInfo && len(body) >= infoSize:
		face, _, _ := strings.Cut(string(body[infoSize:]), "\x00")
		b.font.Size, b.font.Face = i16(body), b.decode(face)
	case kind == blockCommon && len(body) >= commonSize:
		b.font.LineHeight, b.font.Base, b.hasCommon = u16(body), u16(body[2:]), true
	case kind == blockPages:
		for name := range strings.SplitSeq(strings.TrimRight(string(body), "\x00"), "\x00") {
			if err := b.addPage(len(b.font.Pages), name, pos); err != nil {
				return err
			}
		}
	case kind == blockChars && len(body)%charSize == 0:
		for c := body; len(c) > 0; c = c[charSize:] {
			glyph := Glyph{
				Rect:   image.Rect(0, 0, u16(c[8:]), u16(c[10:])).Add(image.Pt(u16(c[4:]), u16(c[6:]))),
				Offset: image.Pt(i16(c[12:]), i16(c[14:])), Advance: i16(c[16:]), Page: int(c[18]),
			}
			if err := b.addGlyph(id32(c), glyph, func() diag.Pos { return pos }); err != nil {
				return err
			}
		}
	case kind == blockKerning && len(body)%kerningSize == 0:
		for k := body; len(k) > 0; k = k[kerningSize:] {
			b.font.Kerning[[2]rune{id32(k), id32(k[4:])}] = i16(k[8:])
		}
	case kind >= blockInfo && kind <= blockKerning:
		return diag.Errorf(pos, "bad-font", "a block of type %d cannot be %d bytes long", kind, len(body))
	}
	return nil
}
