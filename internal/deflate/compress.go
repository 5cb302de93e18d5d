package deflate

import "github.com/copra-kit/copra/internal/parallel"

// Level trades time for size.
type Level int

// The levels.
const (
	Good Level = iota
	Fast
	Best
)

// Options describes the data and the effort to spend on it.
type Options struct {
	Level Level
	// Row and Step are the bytes in a row and in a pixel, if the data is a
	// picture. Bytes of a row that make no whole pixel come first in it.
	Row, Step int
}

// bandSize is the input that one goroutine compresses. It is fixed, so that
// the output does not depend on the number of cores.
const bandSize = 1 << 20

// Deflate appends src to dst as a raw stream.
func Deflate(dst, src []byte, opts Options) []byte {
	if len(src) <= bandSize {
		return compressBand(dst, src, 0, len(src), opts)
	}
	bands := make([][]byte, (len(src)+bandSize-1)/bandSize)
	parallel.Each(len(bands), func(i int) {
		bands[i] = compressBand(nil, src, i*bandSize, min(len(src), (i+1)*bandSize), opts)
	})
	for _, band := range bands {
		dst = append(dst, band...)
	}
	return dst
}

// Estimate returns about how many bits src would take, given that its first
// skip bytes are there already. It is for choosing between forms of one picture.
func Estimate(src []byte, skip int, opts Options) int {
	var h histogram
	h.add(newMatcher(src, skip, len(src), opts).parse())
	return h.entropy()
}

// compressBand writes src[start:end], which may refer to the window before it,
// and ends on a whole byte.
func compressBand(dst, src []byte, start, end int, opts Options) []byte {
	blocks := splitBlocks(newMatcher(src, start, end, opts).parse())
	if opts.Level == Best {
		blocks = optimise(src, start, end, blocks, opts)
	}
	w, last := bitWriter{out: dst}, end == len(src)
	for i, b := range blocks {
		w.block(b, src[start:start+b.size], last && i == len(blocks)-1)
		start += b.size
	}
	if !last {
		w.stored(nil, false)
	}
	w.align()
	return w.out
}

// token is a literal byte, or a match with its length in the top half and its
// distance in the bottom one.
type token uint32

func matchToken(length, distance int) token { return token(length<<16 | distance) }

func (t token) isLiteral() bool { return t < 1<<16 }
func (t token) size() int       { return max(1, int(t>>16)) }
func (t token) distance() int   { return int(t & 0xffff) }

// block is tokens that share one Huffman code.
type block struct {
	tokens []token
	histogram
}

// splitBlocks starts a new block wherever a new code would pay for itself.
func splitBlocks(tokens []token) []*block {
	const stretch, codeBits = 2048, 560
	blocks := []*block{{tokens: tokens[:min(stretch, len(tokens))]}}
	last := blocks[0]
	last.add(last.tokens)
	for done := len(last.tokens); done < len(tokens); done += stretch {
		next := block{tokens: tokens[done:min(done+stretch, len(tokens))]}
		next.add(next.tokens)
		both := last.plus(&next.histogram)
		if both.entropy() <= last.entropy()+next.entropy()+codeBits {
			last.tokens, last.histogram = last.tokens[:len(last.tokens)+len(next.tokens)], both
		} else {
			last = new(next)
			blocks = append(blocks, last)
		}
	}
	return blocks
}
