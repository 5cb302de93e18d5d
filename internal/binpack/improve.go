package binpack

import (
	"math"
	"slices"
)

// One step moves at most this many placed items, and tries this many from the pool.
const (
	maxLifted  = 30
	maxOffered = 12
)

// draft is a bin with some items placed and the rest waiting in a pool.
type draft struct {
	bin   size
	boxes []box
	pool  []int
	cost  int // of the pool
}

// move is an item being placed again.
type move struct {
	item, rank int
	to         box
}

// newDraft takes boxes over, and pools the items that are not inside the bin.
func (s *search) newDraft(bin size, boxes []box) *draft {
	d := &draft{bin: bin, boxes: boxes}
	for i, b := range boxes {
		if b.empty() || b.x1 > bin.w || b.y1 > bin.h {
			boxes[i] = box{}
			d.pool = append(d.pool, i)
			d.cost += s.costs[i]
		}
	}
	s.work += 2 * len(boxes)
	return d
}

// improve ruins and recreates until the pool is empty or the work is done.
func (s *search) improve(d *draft, end int) {
	n := min(len(s.items), 1000)
	end = min(end, s.work+n*n*n*1000)
	tolerance := 0 // accepting slightly worse steps lets the search leave a dead end
	for _, cost := range s.costs {
		tolerance += cost
	}
	tolerance = tolerance/len(s.costs)/1000 + 1
	for len(d.pool) > 0 && s.work < end {
		region := s.ruin(d)
		if s.recreate(d, region, s.below(2*tolerance)) {
			s.apply(d)
		}
	}
}

// ruin lifts the items under a random window into s.moves, lists those that
// stay around them in s.near, and returns the region to fill.
func (s *search) ruin(d *draft) (region box) {
	window := s.drawWindow(d)
	s.moves, region = s.moves[:0], window
	for i, b := range d.boxes {
		if b.overlaps(window) {
			s.moves = append(s.moves, move{item: i})
			region = region.union(b)
			if len(s.moves) == maxLifted {
				break
			}
		}
	}
	region = region.grown(1 + max(region.w(), region.h())/8).within(d.bin)
	s.near = s.near[:0]
	lifted := s.moves
	for i, b := range d.boxes {
		if !b.overlaps(region) {
			continue
		}
		if len(lifted) > 0 && lifted[0].item == i {
			lifted = lifted[1:]
		} else {
			s.near = append(s.near, i)
		}
	}
	s.work += len(d.boxes) + 30
	return region
}

// drawWindow picks a window up to a few items across.
func (s *search) drawWindow(d *draft) box {
	scale := s.items[s.below(len(s.items))]
	if s.below(2) == 0 {
		scale = s.items[d.pool[s.below(len(d.pool))]]
	}
	side := (scale.W + scale.H) * 5 / 4
	w, h := 1+s.below(side+1), 1+s.below(side+1)
	x, y := s.below(d.bin.w+w-1)-w+1, s.below(d.bin.h+h-1)-h+1
	switch s.below(8) { // items settle up and left, so free space gathers at the far edges
	case 0:
		x = d.bin.w - w
	case 1:
		y = d.bin.h - h
	}
	return boxAt(x, y, w, h).within(d.bin)
}

// recreate places the lifted items and some pooled ones, roughly largest first.
// It reports whether the cost of those left out stayed within what is allowed.
func (s *search) recreate(d *draft, region box, allowed int) bool {
	for n := range min(len(d.pool), maxOffered) {
		pick := n + s.below(len(d.pool)-n)
		d.pool[n], d.pool[pick] = d.pool[pick], d.pool[n]
		s.moves = append(s.moves, move{item: d.pool[n]})
		allowed += s.costs[d.pool[n]]
	}
	thinnest := math.MaxInt
	for i := range s.moves {
		it := s.items[s.moves[i].item]
		s.moves[i].rank = it.W * it.H * (256 + s.below(512))
		thinnest = min(thinnest, it.W, it.H)
	}
	slices.SortFunc(s.moves, func(a, b move) int {
		if a.rank != b.rank {
			return b.rank - a.rank
		}
		return a.item - b.item
	})
	s.work += 16 * len(s.moves)
	s.vacant.reset(region, thinnest)
	for _, i := range s.near {
		s.vacant.take(d.boxes[i])
	}
	r := rule(s.below(int(topLeft))) // either of the two best-fit rules
	for i := range s.moves {
		m := &s.moves[i]
		if m.to = s.vacant.find(s.items[m.item], r); !m.to.empty() {
			s.vacant.take(m.to)
		} else if allowed -= s.costs[m.item]; allowed < 0 {
			return false
		}
	}
	return true
}

func (s *search) apply(d *draft) {
	offered := min(len(d.pool), maxOffered)
	for _, i := range d.pool[:offered] {
		d.cost -= s.costs[i]
	}
	d.pool = slices.Delete(d.pool, 0, offered)
	for _, m := range s.moves {
		if d.boxes[m.item] = m.to; m.to.empty() {
			d.pool = append(d.pool, m.item)
			d.cost += s.costs[m.item]
		}
	}
}
