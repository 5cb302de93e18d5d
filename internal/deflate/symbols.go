package deflate

import "math/bits"

const (
	window     = 32768
	minMatch   = 3
	maxMatch   = 258
	endOfBlock = 256
	litCodes   = 286 // literals, the end of a block, and lengths
	distCodes  = 30
	maxCodeLen = 15
)

var (
	lengthBase  = [29]uint16{3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 17, 19, 23, 27, 31, 35, 43, 51, 59, 67, 83, 99, 115, 131, 163, 195, 227, 258}
	lengthExtra = [29]uint8{0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 5, 0}
	// headerOrder is the order in which a block lists the lengths of its length code.
	headerOrder = [19]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

	// lengthCode gives a match length's index in lengthBase.
	lengthCode = func() (codes [512]uint8) {
		for code, base := range lengthBase {
			for length := base; length <= maxMatch; length++ {
				codes[length] = uint8(code)
			}
		}
		return codes
	}()

	// fixedLengths are those of a fixed block: 288 for literals, then 32 for distances.
	fixedLengths = func() (lengths [320]uint8) {
		for _, span := range [][3]int{{0, 144, 8}, {144, 256, 9}, {256, 280, 7}, {280, 288, 8}, {288, 320, 5}} {
			for symbol := span[0]; symbol < span[1]; symbol++ {
				lengths[symbol] = uint8(span[2])
			}
		}
		return lengths
	}()
)

func distExtra(code int) int { return max(code/2-1, 0) }

func distBase(code int) int {
	if code < 4 {
		return code + 1
	}
	return (2+code&1)<<distExtra(code) + 1
}

func distCode(distance int) int {
	d := uint32(distance - 1)
	shift := bits.Len32(d|2) - 2
	return 2*shift + int(d>>(shift&31))
}

// canonicalCodes assigns the codes of the given lengths, with their bits in
// the order of the stream. It returns the code space left over, in units of
// the longest code: negative if the lengths ask for too much.
func canonicalCodes(codes []uint16, lengths []uint8) (left int) {
	var count, next [maxCodeLen + 1]int
	for _, length := range lengths {
		count[length&15]++
	}
	code := 0
	for length := 1; length <= maxCodeLen; length++ {
		next[length] = code << 1
		code = next[length] + count[length]
	}
	for symbol, length := range lengths {
		if length != 0 {
			codes[symbol] = bits.Reverse16(uint16(next[length&15])) >> (16 - length)
			next[length&15]++
		}
	}
	return 1<<maxCodeLen - code
}
