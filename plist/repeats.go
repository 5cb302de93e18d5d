package plist

import (
	"hash/maphash"
	"slices"

	"github.com/copra-kit/copra/diag"
)

// fewKeys is the most keys for which comparing every pair beats hashing.
const fewKeys = 12

// hasRepeatedKey looks through the count keys of the dictionary at node start.
func (b *builder) hasRepeatedKey(start uint32, count int) bool {
	key := start + 1
	if count > fewKeys {
		if b.hashesDiffer(key, count) {
			return false
		}
		b.keys.reset(count)
		for range count {
			if b.keys.insert(b.tree, key) != key {
				return true
			}
			key = b.next(key + 1)
		}
		return false
	}
	if b.keysPlainlyDiffer(key, count) {
		return false
	}
	var seen [fewKeys]string
	for i := range count {
		name := b.payload(b.nodes[key])
		for _, earlier := range seen[:i] {
			if earlier == name {
				return true
			}
		}
		seen[i] = name
		key = b.next(key + 1)
	}
	return false
}

// hashesDiffer reports whether hashes alone tell many keys apart. In a large
// file the keys have left the cache by now, so it works in blocks whose reads
// can overlap, and never goes back to a key.
func (b *builder) hashesDiffer(key uint32, count int) bool {
	b.keys.reset(count)
	slots, mask := b.keys.slots, uint64(len(b.keys.slots)-1)
	var names [32]string
	var hashes [len(names)]uint64
	for ; count > 0; count -= len(names) {
		block := names[:min(count, len(names))]
		for i := range block {
			block[i], key = b.payload(b.nodes[key]), b.next(key+1)
		}
		// Mixing in the end bytes is a cheap way to start fetching every name at once.
		for i, name := range block {
			if hashes[i] = 0; name != "" {
				hashes[i] = uint64(name[0])<<32 | uint64(name[len(name)-1])<<40
			}
		}
		for i, name := range block {
			hashes[i] ^= maphash.String(b.keys.seed, name)
		}
		for _, hash := range hashes[:len(block)] {
			mark := uint32(hash>>32) | 1
			for ; slots[hash&mask] != 0; hash++ {
				if slots[hash&mask] == mark {
					return false
				}
			}
			slots[hash&mask] = mark
		}
	}
	return true
}

// keysPlainlyDiffer reports whether lengths and last bytes alone tell a few keys apart.
func (t *tree) keysPlainlyDiffer(key uint32, count int) bool {
	var seen [4]uint64
	for range count {
		n := t.nodes[key]
		if n.bits&inSide != 0 || n.size == 0 {
			return false
		}
		mark := t.src[n.at+n.bits>>extraShift+n.size-1] + 29*byte(n.size)
		if seen[mark>>6]&(1<<(mark&63)) != 0 {
			return false
		}
		seen[mark>>6] |= 1 << (mark & 63)
		key = t.next(key + 1)
	}
	return true
}

// mergeRepeatedKeys rewrites the open dictionary so that each key appears once,
// in its first position and with its last value. Nothing later need think of repeats.
func (b *builder) mergeRepeatedKeys() {
	var firsts []uint32
	last := map[uint32]uint32{}
	b.keys.reset(int(b.top.count))
	for key := b.top.start + 1; int(key) < len(b.nodes); key = b.next(key + 1) {
		first := b.keys.insert(b.tree, key)
		if first == key {
			firsts = append(firsts, key)
		} else {
			b.noteRepeat(first, key)
		}
		last[first] = key
	}
	var merged []node
	for _, first := range firsts {
		value := last[first] + 1
		merged = append(append(merged, b.nodes[first]), b.nodes[value:b.next(value)]...)
	}
	b.nodes = slices.Replace(b.nodes, int(b.top.start)+1, len(b.nodes), merged...)
	b.top.count = uint32(len(firsts))
}

func (b *builder) noteRepeat(first, again uint32) {
	firstAt := b.nodes[first].at
	if b.warnf(int(b.nodes[again].at), "duplicate-key", "the key %q is repeated; the last value is used",
		clip(b.payload(b.nodes[again]))) {
		w := &b.warnings[len(b.warnings)-1]
		w.Key = append(b.path(), b.payload(b.nodes[again])).brief()
		w.Notes = append(w.Notes, diag.Notef(b.pos(int(firstAt)), "", "it first appears here"))
	}
	if b.format == BinaryFormat {
		return
	}
	if b.repeats == nil {
		b.repeats = map[uint32][]occurrence{}
	}
	b.repeats[firstAt] = append(b.occurrences(first), b.occurrence(again))
}

func (t *tree) occurrence(key uint32) occurrence {
	return occurrence{int(t.nodes[key].at), int(t.nodes[key+1].at)}
}

// occurrences returns each place where the source gives the key at that node.
func (t *tree) occurrences(key uint32) []occurrence {
	if all := t.repeats[t.nodes[key].at]; all != nil {
		return all
	}
	return []occurrence{t.occurrence(key)}
}
