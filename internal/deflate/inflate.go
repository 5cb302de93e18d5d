package deflate

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
)

var errInvalid = errors.New("it is not a valid deflate stream")

// A table entry holds a code's length in its low byte, then the number of extra
// bits in four, then one of these flags, and its value in the top half. An
// entry with no flag is a code that must not occur.
const (
	isLiteral = 1 << (12 + iota)
	isBase    // of a length or distance
	isLink    // to table.long
	isEnd

	shortBits = 10
	longBits  = maxCodeLen - shortBits
)

// table decodes a Huffman code from the next bits of the stream.
type table struct {
	short [1 << shortBits]uint32
	long  []uint32
}

var literalEntries, distanceEntries = func() (literals, distances [288]uint32) {
	for symbol := range uint32(endOfBlock) {
		literals[symbol] = symbol<<16 | isLiteral
	}
	literals[endOfBlock] = isEnd
	for code, base := range lengthBase {
		literals[endOfBlock+1+code] = uint32(base)<<16 | isBase | uint32(lengthExtra[code])<<8
	}
	for code := range distCodes {
		distances[code] = uint32(distBase(code))<<16 | isBase | uint32(distExtra(code))<<8
	}
	return literals, distances
}()

// build reports false unless the code is complete, or as small as zlib allows.
func (t *table) build(lengths []uint8, entries *[288]uint32) bool {
	var codes [288]uint16
	if left := canonicalCodes(codes[:], lengths); left < 0 || left > 0 && slices.Max(lengths) > 1 {
		return false
	}
	clear(t.short[:])
	t.long = t.long[:0]
	for symbol, length := range lengths {
		if length == 0 {
			continue
		}
		slots, first, step := t.short[:], int(codes[symbol]), 1<<length
		if length > shortBits {
			link := &t.short[first%len(t.short)]
			if *link == 0 {
				*link, t.long = uint32(len(t.long))<<16|isLink, append(t.long, make([]uint32, 1<<longBits)...)
			}
			slots, first, step = t.long[*link>>16:][:1<<longBits], first>>shortBits, step>>shortBits
		}
		for i, entry := first, entries[symbol]|uint32(length); i < len(slots); i += step {
			slots[i] = entry
		}
	}
	return true
}

func (t *table) lookup(bits uint64) uint32 {
	entry := t.short[bits&(1<<shortBits-1)]
	if entry&isLink != 0 {
		return t.long[uint64(entry>>16)+bits>>shortBits&(1<<longBits-1)]
	}
	return entry
}

type inflater struct {
	dst, src []byte
	// in may run past the end of src, where zeros are read.
	in, out             int
	bits                uint64
	count               uint // of the bits that are valid
	literals, distances table
}

func (d *inflater) consumed() int { return d.in - int(d.count/8) }

// wordAt reads eight bytes, with zeros past the end.
func wordAt(src []byte, at int) uint64 {
	if at+8 <= len(src) {
		return binary.LittleEndian.Uint64(src[at:])
	}
	var tail [8]byte
	copy(tail[:], src[min(at, len(src)):])
	return binary.LittleEndian.Uint64(tail[:])
}

// take returns the next n bits, and leaves at least 32 more at hand.
func (d *inflater) take(n uint) int {
	d.bits |= wordAt(d.src, d.in) << d.count
	d.in, d.count = d.in+int(63-d.count)>>3, d.count|56
	value := int(d.bits & (1<<n - 1))
	d.bits, d.count = d.bits>>n, d.count-n
	return value
}

func (d *inflater) run() error {
	for last := false; !last; {
		last = d.take(1) == 1
		err := d.block(d.take(2))
		if d.consumed() > len(d.src) {
			return io.ErrUnexpectedEOF
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *inflater) block(kind int) error {
	switch {
	case kind == 0:
		return d.stored()
	case kind == 1 && d.useCodes(fixedLengths[:], 288), kind == 2 && d.readCodes():
		return d.symbols()
	}
	return errInvalid
}

func (d *inflater) stored() error {
	d.take(d.count % 8)
	size := d.take(16)
	if size != d.take(16)^0xffff {
		return errInvalid
	}
	start := d.consumed()
	if d.in, d.bits, d.count = start+size, 0, 0; d.in > len(d.src) {
		return io.ErrUnexpectedEOF
	}
	n := copy(d.dst[d.out:], d.src[start:d.in])
	if d.out += n; n < size {
		return ErrTooLong
	}
	return nil
}

func (d *inflater) useCodes(lengths []uint8, literals int) bool {
	return d.literals.build(lengths[:literals], &literalEntries) && d.distances.build(lengths[literals:], &distanceEntries)
}

func (d *inflater) readCodes() bool {
	literals, distances, listed := d.take(5)+257, d.take(5)+1, d.take(4)+4
	var header [len(headerOrder)]uint8
	for _, symbol := range headerOrder[:listed] {
		header[symbol] = uint8(d.take(3))
	}
	if !d.literals.build(header[:], &literalEntries) {
		return false
	}
	lengths := make([]uint8, 0, 512)
	for len(lengths) < literals+distances {
		entry := d.literals.lookup(d.bits)
		d.take(uint(entry & 0xff))
		length, repeat := uint8(entry>>16), 1
		switch {
		case entry == 0 || length == 16 && len(lengths) == 0:
			return false
		case length == 16:
			length, repeat = lengths[len(lengths)-1], 3+d.take(2)
		case length == 17:
			length, repeat = 0, 3+d.take(3)
		case length == 18:
			length, repeat = 0, 11+d.take(7)
		}
		for range repeat {
			lengths = append(lengths, length)
		}
	}
	return len(lengths) == literals+distances && d.useCodes(lengths, literals)
}

// symbols decodes a block. It is one function so that its state stays in registers.
func (d *inflater) symbols() (err error) {
	dst, in, out, bits, count := d.dst, d.in, d.out, d.bits, d.count
	for {
		// A length and a distance with their extra bits take 48 bits at most.
		if count < 48 {
			if in+8 <= len(d.src) {
				bits |= binary.LittleEndian.Uint64(d.src[in:in+8]) << (count & 63)
			} else if bits |= wordAt(d.src, in) << (count & 63); in > len(d.src)+8 {
				break
			}
			in, count = in+int(63-count)>>3, count|56
		}
		entry := d.literals.lookup(bits)
		bits, count = bits>>(entry&63), count-uint(entry&63)
		if entry&isLiteral != 0 && uint(out) < uint(len(dst)) {
			dst[out] = byte(entry >> 16)
			out++
			if entry = d.literals.short[bits&(1<<shortBits-1)]; entry&isLiteral != 0 && uint(out) < uint(len(dst)) {
				bits, count = bits>>(entry&63), count-uint(entry&63)
				dst[out] = byte(entry >> 16)
				out++
			}
			continue
		}
		if entry&isBase == 0 {
			err = stopReason(entry)
			break
		}
		extra := uint(entry >> 8 & 15)
		length := int(entry>>16) + int(bits&(1<<extra-1))
		bits, count = bits>>extra, count-extra

		entry = d.distances.lookup(bits)
		bits, extra = bits>>(entry&63), uint(entry>>8&15)
		distance := int(entry>>16) + int(bits&(1<<extra-1))
		bits, count = bits>>extra, count-extra-uint(entry&63)
		if entry&isBase == 0 || distance > out {
			err = errInvalid
			break
		}
		if length <= 16 && distance >= length && out+16 <= len(dst) {
			*(*[16]byte)(dst[out : out+16]) = *(*[16]byte)(dst[out-distance : out-distance+16])
		} else if repeat(dst[out-distance:min(out+length, len(dst))], distance); out+length > len(dst) {
			out, err = len(dst), ErrTooLong
			break
		}
		out += length
	}
	d.in, d.out, d.bits, d.count = in, out, bits, count
	return err
}

func stopReason(entry uint32) error {
	switch {
	case entry&isEnd != 0:
		return nil
	case entry&isLiteral != 0:
		return ErrTooLong
	}
	return errInvalid
}

// repeat fills span with copies of its first period bytes.
func repeat(span []byte, period int) {
	if period&(period-1) != 0 || period > 4 || len(span) < 8 {
		for ; period < len(span); period *= 2 {
			copy(span[period:], span[:period])
		}
		return
	}
	// A run of one pixel is the commonest match in sprites.
	word := binary.LittleEndian.Uint64(span) & (1<<(8*period) - 1)
	for shift := 8 * period; shift < 64; shift *= 2 {
		word |= word << shift
	}
	var pattern [32]byte
	for i := 0; i < len(pattern); i += 8 {
		binary.LittleEndian.PutUint64(pattern[i:], word)
	}
	for ; len(span) >= len(pattern); span = span[len(pattern):] {
		*(*[32]byte)(span) = pattern
	}
	copy(span, pattern[:])
}
