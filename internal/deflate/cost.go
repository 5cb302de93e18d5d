package deflate

import "math/bits"

// histogram counts the symbols of some tokens.
type histogram struct {
	literals  [litCodes]uint32
	distances [distCodes]uint32
	size      int // bytes that the tokens stand for
}

func (h *histogram) add(tokens []token) {
	for _, t := range tokens {
		if t.isLiteral() {
			h.literals[byte(t)]++
		} else {
			h.literals[endOfBlock+1+int(lengthCode[t>>16&511])]++
			h.distances[distCode(t.distance())]++
		}
		h.size += t.size()
	}
}

func (h *histogram) plus(other *histogram) histogram {
	sum := *h
	for i, n := range &other.literals {
		sum.literals[i] += n
	}
	for i, n := range &other.distances {
		sum.distances[i] += n
	}
	sum.size += other.size
	return sum
}

func (h *histogram) extraBits() (total int) {
	for code, extra := range lengthExtra {
		total += int(h.literals[endOfBlock+1+code]) * int(extra)
	}
	for code, n := range &h.distances {
		total += int(n) * distExtra(code)
	}
	return total
}

// entropy returns the bits that the tokens take under a code made for them.
func (h *histogram) entropy() int {
	var total int64
	for _, counts := range [2][]uint32{h.literals[:], h.distances[:]} {
		all := log2(sum(counts))
		for _, n := range counts {
			if n != 0 {
				total += int64(n) * int64(max(all-log2(n), oneBit))
			}
		}
	}
	return int(total/oneBit) + h.extraBits()
}

func sum(counts []uint32) (total uint32) {
	for _, n := range counts {
		total += n
	}
	return total
}

// oneBit is the unit of costs. They are integers so that every processor
// makes the same choices.
const oneBit = 256

// log2 returns the logarithm in units of oneBit, by a parabola between powers of two.
func log2(n uint32) int32 {
	whole := bits.Len32(n|1) - 1
	x := int32(n << (31 - whole) >> 19 & 0xfff)
	return int32(whole)*oneBit + (x+x*(0x1000-x)>>12*355>>10)>>4
}

// costs is what each symbol is expected to take, with its extra bits.
type costs struct {
	literal  [256]int32
	length   [32]int32
	distance [32]int32
}

// set takes the costs from counts, as if every symbol had been seen a little more.
func (c *costs) set(h *histogram) {
	cost := func(all int32, n uint32) int32 { return min(max(all-log2(2*n+1), oneBit), 13*oneBit) }
	all := log2(2*sum(h.literals[:]) + litCodes)
	for i := range c.literal {
		c.literal[i] = cost(all, h.literals[i])
	}
	for code, extra := range lengthExtra {
		c.length[code] = cost(all, h.literals[endOfBlock+1+code]) + int32(extra)*oneBit
	}
	all = log2(2*sum(h.distances[:]) + distCodes)
	for code, n := range &h.distances {
		c.distance[code] = cost(all, n) + int32(distExtra(code))*oneBit
	}
}

// firstCosts serve until there are counts.
var firstCosts = func() (c costs) {
	var h histogram
	for i := range h.literals {
		h.literals[i] = 4 + uint32(i/endOfBlock)*12
	}
	h.literals[0] = 400
	c.set(&h)
	return c
}()

func (c *costs) match(length, distance int) int32 {
	return c.length[lengthCode[length&511]&31] + c.distance[distCode(distance)&31]
}
