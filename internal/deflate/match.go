package deflate

import (
	"encoding/binary"
	"math/bits"
	"sync"
)

// matcher finds earlier copies of the bytes at the start of each pixel. It
// leaves out the inside of runs, which would fill its chains with one colour.
type matcher struct {
	data      []byte // the window, then the band
	start     int    // of the band
	row, step int
	// next is the first pixel that is not in the tables, and rowEnd the end of its row.
	next, rowEnd, stride int

	depth, enough int
	// long chains places by their first longBytes, and short holds the latest
	// by its first shortBytes. Both hold a place plus 1.
	long, short           []int32
	longShift, shortShift uint // drop the bytes of a word beyond those
	hashShift             uint

	tables *tables
}

// tables is the memory of a matcher. A small sprite takes several matchers, and
// would spend more on fresh memory than on matching.
type tables struct {
	heads   [2 << maxTableBits]int32
	earlier [window]int32 // needs no clearing: a chain leads only to entries already written
}

const maxTableBits = 14

var spareTables = sync.Pool{New: func() any { return new(tables) }}

// release ends the matcher's use of its tables.
func (m *matcher) release() { spareTables.Put(m.tables) }

func newMatcher(src []byte, start, end int, opts Options) *matcher {
	base := max(0, start-window)
	m := &matcher{data: src[base:end], start: start - base, row: opts.Row, step: max(opts.Step, 1)}
	m.stride, m.rowEnd = m.step, len(m.data)+m.step
	if m.row >= m.step {
		m.rowEnd = m.row - base%m.row
		m.next = m.rowEnd % m.step
	}
	m.depth, m.enough = [...]int{Good: 24, Fast: 4, Best: 96}[opts.Level], [...]int{Good: maxMatch, Fast: 64, Best: maxMatch}[opts.Level]
	m.longShift, m.shortShift = 0, 32
	if m.step <= 2 {
		m.longShift = 16
	}
	if m.step == 3 || m.step == 1 {
		m.shortShift = 40
	}
	tableBits := min(max(bits.Len(uint(len(m.data)/m.step))-1, 6), maxTableBits)
	m.tables = spareTables.Get().(*tables)
	heads := m.tables.heads[:2<<tableBits]
	clear(heads)
	m.long, m.short = heads[:1<<tableBits], heads[1<<tableBits:]
	m.hashShift = uint(64 - tableBits)
	return m
}

func (m *matcher) hash(word uint64, drop uint) uint64 {
	return word << (drop & 63) * 0x9E3779B185EBCA87 >> (m.hashShift & 63)
}

// insertTo enters the pixels before pos, and returns the first one at or after it.
func (m *matcher) insertTo(pos int) int {
	data, at, stride := m.data, m.next, m.stride
	for at < pos {
		var before uint64
		if at >= m.step && at+8 <= len(data) {
			before = binary.LittleEndian.Uint64(data[at-m.step:])
		}
		stop := min(pos, m.rowEnd)
		for safe := min(stop, len(data)-7); at < safe; at += stride {
			if word := binary.LittleEndian.Uint64(data[at : at+8]); word != before {
				head := &m.long[m.hash(word, m.longShift)]
				m.tables.earlier[at&(window-1)], *head = *head, int32(at+1)
				m.short[m.hash(word, m.shortShift)] = int32(at + 1)
				before = word
			}
		}
		for at < stop {
			at += stride
		}
		if at >= m.rowEnd {
			at, m.rowEnd = m.rowEnd+m.row%stride, m.rowEnd+max(m.row, stride)
		}
	}
	m.next = at
	return at
}

// commonLength counts the bytes that a and b start with alike. a is the shorter.
func commonLength(a, b []byte) (n int) {
	b = b[:len(a)]
	for ; n+8 <= len(a); n += 8 {
		if diff := binary.LittleEndian.Uint64(a[n:n+8]) ^ binary.LittleEndian.Uint64(b[n:n+8]); diff != 0 {
			return n + bits.TrailingZeros64(diff)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

// find appends matches at pos, each longer than the one before. Eight bytes
// must be left there.
func (m *matcher) find(found []token, pos int) []token {
	data := m.data
	ahead := data[pos:min(pos+maxMatch, len(data))]
	word, best, enough := binary.LittleEndian.Uint64(ahead), minMatch-1, min(m.enough, len(ahead))
	oldest := max(0, pos-window)
	for _, from := range [3]int{pos - m.step, int(m.short[m.hash(word, m.shortShift)]) - 1, pos - m.row} {
		if from < oldest || from == pos || data[from+best] != ahead[best] {
			continue
		}
		if n := commonLength(ahead, data[from:]); n > best {
			if best, found = n, append(found, matchToken(n, pos-from)); n >= enough {
				return found
			}
		}
	}
	from := int(m.long[m.hash(word, m.longShift)]) - 1
	for tries := m.depth; from >= oldest && tries > 0; tries-- {
		if tail := max(best, 3) - 3; binary.LittleEndian.Uint32(data[from+tail:]) == binary.LittleEndian.Uint32(ahead[tail:]) {
			if n := commonLength(ahead, data[from:]); n > best {
				if best, found = n, append(found, matchToken(n, pos-from)); n >= enough {
					break
				}
			}
		}
		from = int(m.tables.earlier[from&(window-1)]) - 1
	}
	return found
}

// parse turns the band into tokens. It takes each match that pays, and makes
// up for that haste by growing the next one backwards over it. It uses the matcher up.
func (m *matcher) parse() []token {
	defer m.release()
	const costStretch = 1024 // tokens between looks at what symbols cost
	data, done := m.data, m.start
	tokens := make([]token, 0, (len(data)-done)/8+16)
	var seen histogram
	var spare [16]token
	prices, counted := firstCosts, 0
	for pos := m.insertTo(done); pos+8 <= len(data); {
		if len(tokens) >= counted+costStretch {
			seen.fade()
			seen.add(tokens[counted:])
			prices.set(&seen)
			counted = len(tokens)
		}
		match := prices.choose(m.find(spare[:0], pos), data[pos:])
		if match == 0 {
			pos = m.insertTo(pos + 1)
			continue
		}
		length, distance := match.size(), match.distance()
		back := 0
		for limit := min(pos-m.start, pos-distance, maxMatch-length); back < limit && data[pos-back-1] == data[pos-back-1-distance]; {
			back++
		}
		tokens, done = settle(tokens, data, done, pos-back)
		tokens = append(tokens, matchToken(pos+length-done, distance))
		done = pos + length
		pos = m.insertTo(done)
	}
	tokens, _ = settle(tokens, data, done, len(data))
	return tokens
}

// fade lets old counts weigh less than new ones.
func (h *histogram) fade() {
	for _, counts := range [2][]uint32{h.literals[:], h.distances[:]} {
		for i := range counts {
			counts[i] -= counts[i] / 4
		}
	}
}

// choose returns the match that saves most over literals, or 0 if none saves.
func (c *costs) choose(matches []token, ahead []byte) (best token) {
	const counted, laterByte = 16, oneBit // further bytes would find a match of their own
	var literals, most int32
	priced := 0
	for _, match := range matches {
		length := match.size()
		for ; priced < min(length, counted); priced++ {
			literals += c.literal[ahead[priced]]
		}
		if saved := literals + int32(length-priced)*laterByte - c.match(length, match.distance()); saved > most {
			best, most = match, saved
		}
	}
	return best
}

// settle makes the tokens, which end at done, end at or soon after goal: it adds
// literals, or drops the tokens that a match starting at goal makes needless.
func settle(tokens []token, data []byte, done, goal int) ([]token, int) {
	for done > goal {
		last := tokens[len(tokens)-1]
		left := last.size() - (done - goal)
		if left > 1 {
			break
		}
		tokens, done = tokens[:len(tokens)-1], done-last.size()
	}
	for ; done < goal; done++ {
		tokens = append(tokens, token(data[done]))
	}
	return tokens, done
}
