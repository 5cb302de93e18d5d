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
}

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
		p.runs = append(p.runs, run{key, int32(max(batches[i].Start, start)), int32(batches[i].End), int32(i)})
	}
}

// sort is a stable radix sort, which passes over the digits that all keys share.
func (p *painter) sort() {
	const digit = 8
	var varies sortKey
	for i := range p.runs {
		for word, v := range p.runs[i].key {
			varies[word] |= v ^ p.runs[0].key[word]
		}
	}
	p.spare = slices.Grow(p.spare[:0], len(p.runs))[:len(p.runs)]
	for word := len(varies) - 1; word >= 0; word-- {
		for shift := 0; shift < 32; shift += digit {
			if uint8(varies[word]>>shift) == 0 {
				continue
			}
			var next [1 << digit]int32
			for i := range p.runs {
				next[uint8(p.runs[i].key[word]>>shift)]++
			}
			sum := int32(0)
			for d, count := range next {
				next[d], sum = sum, sum+count
			}
			for i := range p.runs {
				d := uint8(p.runs[i].key[word] >> shift)
				p.spare[next[d]] = p.runs[i]
				next[d]++
			}
			p.runs, p.spare = p.spare, p.runs
		}
	}
}

func (p *painter) copyOut(list *render.List, into *window) {
	for i := range p.runs {
		r := &p.runs[i]
		material, vertices := p.scratch.Batches[r.batch].Material, p.scratch.Vertices[r.start:r.end]
		if into != nil {
			into.add(list, material, vertices)
		} else {
			copy(list.Quads(material, len(vertices)/4), vertices)
		}
	}
}
