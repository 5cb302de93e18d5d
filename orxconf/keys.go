package orxconf

import "math/bits"

// hashKey is cheap rather than strong: it only spares most string comparisons
// in sections too small to have an index. It is never 0.
func hashKey(key string) uint8 {
	n := len(key)
	if n == 0 {
		return 1
	}
	mixed := (uint32(key[0]) | uint32(key[n/2])<<8 | uint32(key[n-1])<<16 | uint32(n)<<24) * 0x9E3779B1
	return max(uint8(mixed>>24), 1)
}

// hashedKeys is the most keys that a section finds without a map.
const hashedKeys = 16

// A section has what a look-up needs in its first 64 bytes: in a big config,
// reads are bound by cache misses.
type section struct {
	// hashes has a byte for each entry, so that a look-up goes straight to the
	// right one, and passes a parent without touching its entries.
	hashes  [hashedKeys / 8]uint64
	entries []entry
	parent  *section
	// under holds keys that are found but not listed, such as built-in colours.
	under    *section
	rank     int32 // 1 + its index in the store's order; 0 when not listed
	orphan   bool  // [S@@]: not even the default parent
	declared bool

	index    map[string]int
	name     string
	at       place // the first header, or else the first mention as a parent
	parentAt place
	children int
}

// own returns the section's own entry for a key, or nil.
func (s *section) own(key string, hash uint8) *entry {
	if len(s.entries) > hashedKeys {
		if i, ok := s.index[key]; ok {
			return &s.entries[i]
		}
		return nil
	}
	const ones, lows = 0x0101010101010101, 0x7f7f7f7f7f7f7f7f
	for word := 0; word*8 < len(s.entries); word++ {
		x := s.hashes[word] ^ ones*uint64(hash)
		// The top bit of each byte of x that is zero.
		for equal := ^(x&lows + lows | x | lows); equal != 0; equal &= equal - 1 {
			if e := &s.entries[word*8+bits.TrailingZeros64(equal)/8]; e.name() == key {
				return e
			}
		}
	}
	return nil
}

// find is own, but also sees the unlisted keys.
func (s *section) find(key string, hash uint8) *entry {
	for ; s != nil; s = s.under {
		if e := s.own(key, hash); e != nil {
			return e
		}
	}
	return nil
}

// put stores an entry. A key that is assigned again keeps its position.
func (s *section) put(e *entry) {
	if old := s.own(e.name(), e.hash); old != nil {
		*old = *e
		return
	}
	n := len(s.entries)
	s.entries = append(s.entries, *e)
	switch {
	case n < hashedKeys:
		s.hashes[n/8] |= uint64(e.hash) << (n % 8 * 8)
	case n == hashedKeys:
		s.index = make(map[string]int, 2*hashedKeys)
		for i := range s.entries {
			s.index[s.entries[i].name()] = i
		}
	default:
		s.index[e.name()] = n
	}
}

func (s *section) clearKeys() {
	s.entries, s.index = nil, nil
	clear(s.hashes[:])
}

func (s *section) setParent(parent *section, at place) {
	if s.parent != nil {
		s.parent.children--
	}
	if parent != nil {
		parent.children++
	}
	s.parent, s.parentAt, s.orphan = parent, at, false
}
