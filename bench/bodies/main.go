// Bodies measures moving many bodies and finding their contacts.
package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/world/collide"
)

// herd is the game's side: bodies of 8 to 16 pixels, one to every 40 x 40, bouncing about a square.
type herd struct {
	side   float64
	boxes  []geom.Rect
	speeds []geom.Vec
}

func newHerd(count int) *herd {
	random := rand.New(rand.NewPCG(1, 2))
	h := &herd{side: 40 * math.Sqrt(float64(count))}
	for range count {
		h.boxes = append(h.boxes, geom.R(random.Float64()*h.side, random.Float64()*h.side, 8+8*random.Float64(), 8+8*random.Float64()))
		h.speeds = append(h.speeds, geom.V(4*random.Float64()-2, 4*random.Float64()-2))
	}
	return h
}

func (h *herd) move(i int) geom.Rect {
	box, speed := &h.boxes[i], &h.speeds[i]
	if box.X += speed.X; box.X < 0 || box.X > h.side {
		speed.X = -speed.X
	}
	if box.Y += speed.Y; box.Y < 0 || box.Y > h.side {
		speed.Y = -speed.Y
	}
	return *box
}

// indexed keeps a herd in Copra's index.
type indexed struct {
	*herd
	index    collide.Index
	handles  []collide.Body
	contacts []collide.Contact
}

func newIndexed(count int) (x *indexed, bytesEach float64) {
	x = &indexed{herd: newHerd(count), handles: make([]collide.Body, count), contacts: make([]collide.Contact, 0, count)}
	before := liveHeap()
	for i, box := range x.boxes {
		x.handles[i] = x.index.Add(collide.Def{ID: uint64(i), Box: box})
	}
	x.index.Settle()
	return x, float64(liveHeap()-before) / float64(count)
}

func (x *indexed) step() {
	for i, handle := range x.handles {
		x.index.Set(handle, x.move(i))
	}
	x.contacts = x.index.Contacts(x.contacts[:0])
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc
}

func checksum(contacts []collide.Contact) (sum uint64) {
	for _, c := range contacts {
		sum += (c.A*0x9e3779b97f4a7c15 ^ c.B) * (c.B | 1)
	}
	return sum
}

func main() {
	measure.Main(func(r *measure.Report) {
		few, _ := newIndexed(10_000)
		many, bytesEach := newIndexed(100_000)
		rival := &hashed{herd: newHerd(100_000), cells: map[[2]int32][]int32{}}
		for range 3 {
			many.step()
			rival.step()
			measure.Agree("contacts", checksum(many.contacts), checksum(rival.contacts))
		}
		times := measure.Race(few.step, many.step, rival.step)
		measure.AtMost(r, "move 100,000 bodies and find contacts, against 10,000", times[1], times[0], measure.Duration, 15)
		r.Faster("the same, against a map-of-slices hash", times[1], times[2], 4)
		allocations := testing.AllocsPerRun(5, many.step)
		r.Row("allocations a step", fmt.Sprint(allocations), "", "", "0", allocations == 0)
		r.Row("bytes a body", fmt.Sprintf("%.1f", bytesEach), "", "", "<= 96", bytesEach <= 96)
		r.Row("contacts a step", fmt.Sprint(len(many.contacts)), "", "", "", true)

		sliding := measure.Race(func() {
			for i, handle := range many.handles {
				many.index.Move(nil, handle, many.speeds[i], collide.AllLayers)
			}
		})
		r.Row("slide 100,000 solid bodies against each other", measure.Duration(sliding[0]), "", "", "", true)
	})
}
