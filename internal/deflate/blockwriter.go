package deflate

import (
	"encoding/binary"
	"slices"
)

type bitWriter struct {
	out   []byte
	bits  uint64
	count uint
}

// put writes at most 32 bits.
func (w *bitWriter) put(value uint64, n uint) {
	w.bits |= value << (w.count & 63)
	if w.count += n; w.count >= 32 {
		w.out = binary.LittleEndian.AppendUint32(w.out, uint32(w.bits))
		w.bits, w.count = w.bits>>32, w.count-32
	}
}

func (w *bitWriter) align() {
	for ; w.count > 0; w.count -= min(w.count, 8) {
		w.out, w.bits = append(w.out, byte(w.bits)), w.bits>>8
	}
}

func (w *bitWriter) begin(kind uint64, last bool) {
	if kind <<= 1; last {
		kind |= 1
	}
	w.put(kind, 3)
}

func (w *bitWriter) stored(data []byte, last bool) {
	for more := true; more; more = len(data) > 0 {
		size := min(len(data), 0xffff)
		w.begin(0, last && size == len(data))
		w.align()
		w.put(uint64(size)|uint64(size^0xffff)<<16, 32)
		w.out, data = append(w.out, data[:size]...), data[size:]
	}
}

// block writes b, which stands for data, in the shortest of the three forms.
func (w *bitWriter) block(b *block, data []byte, last bool) {
	b.literals[endOfBlock] = 1
	var lengths [len(fixedLengths)]uint8
	codeLengths(lengths[:litCodes], b.literals[:], maxCodeLen)
	codeLengths(lengths[288:][:distCodes], b.distances[:], maxCodeLen)
	before := *w
	w.begin(2, last)
	w.codes(&lengths)
	own := 8*(len(w.out)-len(before.out)) + int(w.count) - int(before.count) + b.bitsUnder(&lengths)
	fixed := 3 + b.bitsUnder(&fixedLengths)
	if 8*(len(data)+5) < min(own, fixed) {
		*w = before
		w.stored(data, last)
		return
	}
	if fixed <= own {
		*w, lengths = before, fixedLengths
		w.begin(1, last)
	}
	w.out = slices.Grow(w.out, min(own, fixed)/8+16)
	w.tokens(b.tokens, &lengths)
}

func (h *histogram) bitsUnder(lengths *[320]uint8) int {
	total := h.extraBits()
	for symbol, n := range &h.literals {
		total += int(n) * int(lengths[symbol])
	}
	for code, n := range &h.distances {
		total += int(n) * int(lengths[288+code])
	}
	return total
}

func (w *bitWriter) tokens(tokens []token, lengths *[320]uint8) {
	var codes [320]uint16
	canonicalCodes(codes[:288], lengths[:288])
	canonicalCodes(codes[288:], lengths[288:])
	for _, t := range tokens {
		if t.isLiteral() {
			w.put(uint64(codes[byte(t)]), uint(lengths[byte(t)]))
			continue
		}
		code := int(lengthCode[t>>16&511])
		symbol := endOfBlock + 1 + code
		w.put(uint64(codes[symbol])|uint64(t.size()-int(lengthBase[code]))<<lengths[symbol], uint(lengths[symbol]+lengthExtra[code]))
		code = distCode(t.distance())
		symbol, extra := 288+code, uint(distExtra(code))
		w.put(uint64(codes[symbol])|uint64((t.distance()-1)&(1<<extra-1))<<lengths[symbol], uint(lengths[symbol])+extra)
	}
	w.put(uint64(codes[endOfBlock]), uint(lengths[endOfBlock]))
}

// lengthRun is a symbol of a block's header, with its extra bits.
type lengthRun struct{ symbol, extra, extraBits uint8 }

// codes writes the header that describes a block's two codes.
func (w *bitWriter) codes(lengths *[320]uint8) {
	used := func(lengths []uint8) []uint8 {
		for lengths[len(lengths)-1] == 0 {
			lengths = lengths[:len(lengths)-1]
		}
		return lengths
	}
	literals, distances := used(lengths[:288]), used(lengths[288:])
	runs := appendRuns(make([]lengthRun, 0, 320), append(append(make([]uint8, 0, 320), literals...), distances...))

	var counts [len(headerOrder)]uint32
	var header, ordered [len(headerOrder)]uint8
	var codes [len(headerOrder)]uint16
	for _, run := range runs {
		counts[run.symbol]++
	}
	codeLengths(header[:], counts[:], 7)
	canonicalCodes(codes[:], header[:])
	for i, symbol := range headerOrder {
		ordered[i] = header[symbol]
	}
	listed := max(4, len(used(ordered[:])))
	w.put(uint64(len(literals)-257)|uint64(len(distances)-1)<<5|uint64(listed-4)<<10, 14)
	for _, length := range ordered[:listed] {
		w.put(uint64(length), 3)
	}
	for _, run := range runs {
		w.put(uint64(codes[run.symbol])|uint64(run.extra)<<header[run.symbol], uint(header[run.symbol]+run.extraBits))
	}
}

func appendRuns(runs []lengthRun, lengths []uint8) []lengthRun {
	for at := 0; at < len(lengths); {
		length, n := lengths[at], 1
		for at+n < len(lengths) && lengths[at+n] == length && n < 138 {
			n++
		}
		switch {
		case length == 0 && n >= 11:
			runs = append(runs, lengthRun{18, uint8(n - 11), 7})
		case length == 0 && n >= 3:
			runs = append(runs, lengthRun{17, uint8(n - 3), 3})
		case n >= 3 && at > 0 && lengths[at-1] == length:
			n = min(n, 6)
			runs = append(runs, lengthRun{16, uint8(n - 3), 2})
		default:
			n, runs = 1, append(runs, lengthRun{symbol: length})
		}
		at += n
	}
	return runs
}
