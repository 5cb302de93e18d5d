package kinds

import (
	"encoding/binary"
	"hash/crc32"
	"image"

	"github.com/copra-kit/copra/tmx"
)

// checksum returns the IEEE CRC-32 of the cells within Bounds, row by row, as
// little-endian words with their flips. Its time grows with the number of
// tiles, not with the space between them.
func checksum(g *tmx.Grid) uint32 {
	bounds := g.Bounds()
	var sum uint32
	var next int64
	pending := make([]byte, 0, 4096)
	skipTo := func(index int64) {
		if gap := 4 * (index - next); gap+4 > int64(cap(pending)-len(pending)) {
			sum, pending = crcOfZeros(crc32.Update(sum, crc32.IEEETable, pending), uint64(gap)), pending[:0]
		} else {
			pending = append(pending, make([]byte, gap)...)
		}
		next = index + 1
	}
	indexOf := func(cell image.Point) int64 {
		return int64(cell.Y-bounds.Min.Y)*int64(bounds.Dx()) + int64(cell.X-bounds.Min.X)
	}
	for cell, gid := range g.All() {
		skipTo(indexOf(cell))
		pending = binary.LittleEndian.AppendUint32(pending, uint32(gid))
	}
	skipTo(indexOf(image.Pt(bounds.Min.X, bounds.Max.Y)))
	return crc32.Update(sum, crc32.IEEETable, pending)
}

// crcOfZeros continues a CRC over n zero bytes, each of which multiplies its
// state by x^8.
func crcOfZeros(sum uint32, n uint64) uint32 {
	state := ^sum
	for power := uint32(1) << (31 - 8); n > 0; n, power = n>>1, crcProduct(power, power) {
		if n&1 != 0 {
			state = crcProduct(state, power)
		}
	}
	return ^state
}

// crcProduct multiplies two polynomials, whose top bit is x^0, modulo the CRC's.
func crcProduct(a, b uint32) (product uint32) {
	for ; a != 0; a, b = a<<1, b>>1^crc32.IEEE*(b&1) {
		product ^= b * (a >> 31)
	}
	return product
}
