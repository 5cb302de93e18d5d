package route

import (
	"math/bits"

	"github.com/copra-kit/copra/world"
)

// maxReach bounds a jump, in chunks, or one over endless open land would never
// end. Stopping early only adds a node on the way, so paths stay optimal.
const maxReach = 8

// jumpFrom is jump point search (Harabor and Grastien) without corner cutting.
// Of equal paths it follows only the one that takes its diagonals first, so a
// straight run need stop only just past the end of a wall beside it.
func (f *Finder) jumpFrom(id uint32) {
	n := f.nodes[id]
	dx, dy := int32(n.dx), int32(n.dy)
	switch {
	case dx == 0 && dy == 0:
		for _, d := range [...]direction{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
			f.jumpStraight(id, d)
			f.jumpDiagonally(id, direction{d.x - d.y, d.x + d.y})
		}
	case dx != 0 && dy != 0:
		f.jumpStraight(id, direction{dx, 0})
		f.jumpStraight(id, direction{0, dy})
		f.jumpDiagonally(id, direction{dx, dy})
	default:
		f.jumpStraight(id, direction{dx, dy})
		for _, side := range [...]direction{{dy, dx}, {-dy, -dx}} {
			if !f.step(n.place, side.x, side.y).blocked() && f.step(n.place, side.x-dx, side.y-dy).blocked() {
				f.jumpStraight(id, side)
				f.jumpDiagonally(id, direction{dx + side.x, dy + side.y})
			}
		}
	}
}

func (f *Finder) jumpStraight(id uint32, d direction) {
	n := &f.nodes[id]
	if d.x != 0 {
		if t, x, steps := f.scan(n.tile, 0, n.y, n.x, d.x); t != nil {
			f.offer(place{t, x, n.y}, n.cost+float64(steps), id, d)
		}
	} else if t, y, steps := f.scan(n.tile, 1, n.x, n.y, d.y); t != nil {
		f.offer(place{t, n.x, y}, n.cost+float64(steps), id, d)
	}
}

func (f *Finder) jumpDiagonally(id uint32, d direction) {
	p := f.nodes[id].place
	for steps := 1; ; steps++ {
		if f.step(p, d.x, 0).blocked() || f.step(p, 0, d.y).blocked() {
			return
		}
		if p = f.step(p, d.x, d.y); p.blocked() {
			return
		}
		if p == f.goal || steps == f.reach*world.ChunkSize || f.leadsOn(p, d) {
			f.offer(p, f.nodes[id].cost+float64(float64(steps)*diagonal), id, d)
			return
		}
	}
}

// leadsOn reports whether either straight part of a diagonal finds a jump point.
func (f *Finder) leadsOn(p place, d direction) bool {
	t, _, _ := f.scan(p.tile, 0, p.y, p.x, d.x)
	if t == nil {
		t, _, _ = f.scan(p.tile, 1, p.x, p.y, d.y)
	}
	return t != nil
}

// scan runs along a row (axis 0) or a column (axis 1), 64 cells at a time, from
// the cell after start. It returns the next jump point, or nil at a dead end.
func (f *Finder) scan(t *tile, axis int, line, start, step int32) (end *tile, at, steps int32) {
	goalLine, goalAt := f.goal.y, f.goal.x
	if axis != 0 {
		goalLine, goalAt = goalAt, goalLine
	}
	// ahead has the cells of this word that are still to come, and edge is the last of them.
	ahead, edge := ^uint64(1)<<(start&63), uint(63)
	if step < 0 {
		ahead, edge = 1<<(start&63)-1, 0
	}
	var behindA, behindB uint64 // whether the last cells beside the previous word were blocked
	for crossed := 0; ; crossed++ {
		lines := &t.lines[axis&1]
		own, a, b := lines[line&63], lines[(line-1)&63], lines[(line+1)&63]
		switch line {
		case 0:
			a = f.next(t, 1-axis, 0).lines[axis&1][63]
		case 63:
			b = f.next(t, 1-axis, 1).lines[axis&1][0]
		}
		stops := own
		if t == f.goal.tile && line == goalLine {
			stops |= 1 << (goalAt & 63)
		}
		if crossed > f.reach {
			stops = ^uint64(0)
		}
		if step > 0 {
			stops = (stops | (a<<1|behindA)&^a | (b<<1|behindB)&^b) & ahead
			at = int32(bits.TrailingZeros64(stops))
		} else {
			stops = (stops | (a>>1|behindA<<63)&^a | (b>>1|behindB<<63)&^b) & ahead
			at = int32(bits.Len64(stops)) - 1
		}
		if stops != 0 {
			if own>>(at&63)&1 != 0 {
				return nil, 0, 0
			}
			return t, at, int32(crossed)*world.ChunkSize + (at-start)*step
		}
		t, ahead, behindA, behindB = f.next(t, axis, int(edge&1)), ^uint64(0), a>>edge&1, b>>edge&1
	}
}
