package scene

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/render"
)

// sortKey is an object's group, the depth and y of what it sorts with, and its own depth.
type sortKey [4]uint32

// run is an object's vertices in one batch of the scratch list.
type run struct {
	key               sortKey
	start, end, batch int32
	to                int32 // where they go in the caller's list
}

// entry is a run's index, with the word of its key that is being sorted by.
type entry struct{ word, run uint32 }

// ordered returns an integer that sorts as v does.
func ordered(v float64) uint32 {
	bits := math.Float32bits(float32(v) + 0) // adding zero turns negative zero into zero
	return bits ^ (uint32(int32(bits)>>31) | 1<<31)
}

// note records the vertices that were added since start.
func (p *painter) note(key sortKey, start int) {
	batches := p.scratch.Batches
	first := len(batches)
	for first > 0 && batches[first-1].End > start {
		first--
	}
	for i := first; i < len(batches); i++ {
		p.runs = append(p.runs, run{key, int32(max(batches[i].Start, start)), int32(batches[i].End), int32(i), 0})
	}
}

// sort leaves in order the runs' indices, from back to front. It is a stable radix
// sort of one word of the key at a time, and passes over the digits that all keys share.
func (p *painter) sort() {
	var varies sortKey
	p.order = p.order[:0]
	for i := range p.runs {
		for word := range varies {
			varies[word] |= p.runs[i].key[word] ^ p.runs[0].key[word]
		}
		p.order = append(p.order, entry{run: uint32(i)})
	}
	p.spare = slices.Grow(p.spare[:0], len(p.order))[:len(p.order)]
	for word := len(varies) - 1; word >= 0; word-- {
		if varies[word] == 0 {
			continue
		}
		for i := range p.order {
			p.order[i].word = p.runs[p.order[i].run].key[word]
		}
		for shift := 0; shift < 32; shift += 8 {
			if uint8(varies[word]>>shift) != 0 {
				sortByDigit(p.spare, p.order, shift)
				p.order, p.spare = p.spare, p.order
			}
		}
	}
}

func sortByDigit(dst, src []entry, shift int) {
	var next [256]int32
	for _, e := range src {
		next[uint8(e.word>>shift)]++
	}
	sum := int32(0)
	for digit, count := range next {
		next[digit], sum = sum, sum+count
	}
	for _, e := range src {
		digit := uint8(e.word >> shift)
		dst[next[digit]] = e
		next[digit]++
	}
}

// copyOut appends the runs in order. It lays out the batches first and copies
// afterwards, so that the large scratch list is read from start to end.
func (p *painter) copyOut(list *render.List, into *window) {
	for _, e := range p.order {
		r := &p.runs[e.run]
		material := p.scratch.Batches[r.batch].Material
		if into != nil {
			into.add(list, material, p.scratch.Vertices[r.start:r.end])
			continue
		}
		r.to = int32(len(list.Vertices))
		list.Quads(material, int(r.end-r.start)/4)
	}
	if into != nil {
		return
	}
	for i := range p.runs {
		r := &p.runs[i]
		copy(list.Vertices[r.to:], p.scratch.Vertices[r.start:r.end])
	}
}
