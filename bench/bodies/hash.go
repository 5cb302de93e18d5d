package main

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world/collide"
)

const cellSize = 32 // twice the largest body

// hashed is the usual spatial hash: each body is listed in every cell that it
// touches, and the lists are refilled each step, keeping their memory.
type hashed struct {
	*herd
	cells    map[[2]int32][]int32
	contacts []collide.Contact
}

func cellAt(p geom.Vec) [2]int32 {
	return [2]int32{int32(math.Floor(p.X / cellSize)), int32(math.Floor(p.Y / cellSize))}
}

func (h *hashed) step() {
	for cell, list := range h.cells {
		h.cells[cell] = list[:0]
	}
	for i := range h.boxes {
		box := h.move(i)
		low, high := cellAt(box.Min()), cellAt(box.Max())
		for y := low[1]; y <= high[1]; y++ {
			for x := low[0]; x <= high[0]; x++ {
				h.cells[[2]int32{x, y}] = append(h.cells[[2]int32{x, y}], int32(i))
			}
		}
	}
	h.contacts = h.contacts[:0]
	for cell, list := range h.cells {
		for n, i := range list {
			for _, j := range list[n+1:] {
				// A pair may share several cells; the one with the overlap's corner reports it.
				if a, b := h.boxes[i], h.boxes[j]; a.Overlaps(b) && cellAt(geom.V(max(a.X, b.X), max(a.Y, b.Y))) == cell {
					h.contacts = append(h.contacts, collide.Contact{A: uint64(i), B: uint64(j)})
				}
			}
		}
	}
}
