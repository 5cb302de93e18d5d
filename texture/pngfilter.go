package texture

import (
	"encoding/binary"

	"github.com/copra-kit/copra/internal/pixel"
)

// PNG's row filters.
const (
	filterNone = iota
	filterSub
	filterUp
	filterAverage
	filterPaeth
	filterCount
)

// Bytes are added and subtracted eight at a time, with no carry between them.
const highBits = 0x8080808080808080

func addBytes(a, b uint64) uint64 { return (a&^highBits + b&^highBits) ^ (a^b)&highBits }

// averageBytes rounds down.
func averageBytes(a, b uint64) uint64 { return a&b + (a^b)>>1&^highBits }

// unfilter undoes a filter in place, given the row above and the bytes in a
// pixel. It reports false for an unknown filter.
func unfilter(filter byte, line, above []byte, step int) bool {
	above = above[:len(line)]
	switch {
	case filter == filterNone:
	case filter >= filterCount:
		return false
	case filter == filterUp:
		for ; len(line) >= 8 && len(above) >= 8; line, above = line[8:], above[8:] {
			binary.LittleEndian.PutUint64(line, addBytes(binary.LittleEndian.Uint64(line), binary.LittleEndian.Uint64(above)))
		}
		for i := range line {
			line[i] += above[i]
		}
	case step == 4:
		unfilterWords(filter, line, above)
	default:
		for channel := range step {
			unfilterChannel(filter, line[channel:], above[channel:], step)
		}
	}
	return true
}

func unfilterChannel(filter byte, line, above []byte, step int) {
	var left, corner byte
	above = above[:len(line)]
	for i := 0; i < len(line); i += step {
		switch filter {
		case filterAverage:
			left = byte((int(left) + int(above[i])) / 2)
		case filterPaeth:
			left, corner = pixel.Paeth(left, above[i], corner), above[i]
		}
		left += line[i]
		line[i] = left
	}
}

// unfilterWords is unfilterChannel for all of a four-byte pixel at once.
func unfilterWords(filter byte, line, above []byte) {
	var left, corner uint32
	for ; len(line) >= 4 && len(above) >= 4; line, above = line[4:], above[4:] {
		switch up := binary.LittleEndian.Uint32(above); {
		case filter == filterSub:
		case filter == filterAverage:
			left = uint32(averageBytes(uint64(left), uint64(up)))
		case up == corner: // flat art takes one of the two short cuts for most pixels
		case left == corner:
			left, corner = up, up
		default:
			left, corner = paethWord(left, up, corner), up
		}
		left = uint32(addBytes(uint64(left), uint64(binary.LittleEndian.Uint32(line))))
		binary.LittleEndian.PutUint32(line, left)
	}
}

func paethWord(left, up, corner uint32) uint32 {
	return uint32(pixel.Paeth(byte(left), byte(up), byte(corner))) |
		uint32(pixel.Paeth(byte(left>>8), byte(up>>8), byte(corner>>8)))<<8 |
		uint32(pixel.Paeth(byte(left>>16), byte(up>>16), byte(corner>>16)))<<16 |
		uint32(pixel.Paeth(byte(left>>24), byte(up>>24), byte(corner>>24)))<<24
}
