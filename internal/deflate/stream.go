// Package deflate compresses and expands whole buffers in the DEFLATE, zlib and
// gzip formats. Having all of the input and output at hand, and knowing where
// the pixels start, makes it several times as fast on pictures as a stream.
package deflate

import (
	"encoding/binary"
	"errors"
	"io"
)

// ErrTooLong means that a stream holds more than the caller has room for.
var ErrTooLong = errors.New("it unpacks to more bytes than declared")

// CanHold reports whether a stream of so many bytes can expand to size, which
// lets a reader refuse a false size before allocating it.
func CanHold(compressed, size int) bool { return size/1032 <= compressed }

// Inflate expands a raw stream into dst and returns how many bytes it wrote. A
// stream that is cut short gives [io.ErrUnexpectedEOF].
func Inflate(dst, src []byte) (int, error) {
	d := inflater{dst: dst, src: src}
	err := d.run()
	return d.out, err
}

// Unzlib is [Inflate] for a zlib stream.
func Unzlib(dst, src []byte) (int, error) {
	if len(src) < 2 {
		return 0, io.ErrUnexpectedEOF
	}
	if src[0]&0x8f != 8 || src[1]&0x20 != 0 || binary.BigEndian.Uint16(src)%31 != 0 {
		return 0, errors.New("it has no zlib header")
	}
	d := inflater{dst: dst, src: src[2:]}
	if err := d.run(); err != nil {
		return d.out, err
	}
	if tail := d.src[d.consumed():]; len(tail) < 4 {
		return d.out, io.ErrUnexpectedEOF
	} else if binary.BigEndian.Uint32(tail) != adler32(dst[:d.out]) {
		return d.out, errors.New("its checksum is wrong")
	}
	return d.out, nil
}

// Zlib is [Deflate] with zlib's header and checksum.
func Zlib(dst, src []byte, opts Options) []byte {
	return binary.BigEndian.AppendUint32(Deflate(append(dst, 0x78, 0x9c), src, opts), adler32(src))
}

// adler32 sums eight bytes at a time, in lanes of 16 bits.
func adler32(data []byte) uint32 {
	const modulus, evenBytes, block = 65521, 0x00ff00ff00ff00ff, 128
	sumOf := func(lanes, weights uint64) uint64 { return lanes * weights >> 48 }
	a, b := uint64(1), uint64(0)
	for blocks := 1; len(data) >= block; blocks, data = blocks+1, data[block:] {
		var even, odd, evenSums, oddSums uint64
		for words, i := (*[block]byte)(data), 0; i <= block-16; i += 16 {
			v, w := binary.LittleEndian.Uint64(words[i:]), binary.LittleEndian.Uint64(words[i+8:])
			even, odd = even+v&evenBytes, odd+v>>8&evenBytes
			evenSums, oddSums = evenSums+even, oddSums+odd
			even, odd = even+w&evenBytes, odd+w>>8&evenBytes
			evenSums, oddSums = evenSums+even, oddSums+odd
		}
		const evenLanes, ones = 0x0000ffff0000ffff, 0x0001000100010001
		sums := evenSums&evenLanes + evenSums>>16&evenLanes + oddSums&evenLanes + oddSums>>16&evenLanes
		// A byte counts 8 times for each word from its own on, less its place in the word.
		b += block*a + 8*(sums>>32+sums&0xffffffff) - 2*sumOf(even+odd, 0x0000000100020003) - sumOf(odd, ones)
		a += sumOf(even+odd, ones)
		if blocks%4096 == 0 {
			a, b = a%modulus, b%modulus
		}
	}
	for _, v := range data {
		a += uint64(v)
		b += a
	}
	return uint32(b%modulus<<16 | a%modulus)
}
