package binpack

import "math"

// rule says which free rectangle an item takes.
type rule int

const (
	shortSideFit rule = iota
	areaFit
	topLeft
	ruleCount
)

// freeSpace is the list of maximal empty rectangles (MaxRects).
type freeSpace struct {
	free     []box
	thinnest int // rectangles thinner than this can hold nothing, and are dropped
	work     *int

	pieces, touching []box // scratch
}

func (f *freeSpace) reset(region box, thinnest int) {
	f.free, f.thinnest = append(f.free[:0], region), thinnest
}

// find returns the best place for an item, or the zero box.
func (f *freeSpace) find(it Item, r rule) box {
	*f.work += len(f.free) + 4
	var best box
	least := math.MaxInt
	for _, free := range f.free {
		spareW, spareH := free.w()-it.W, free.h()-it.H
		if spareW|spareH >= 0 {
			if score := r.score(free, spareW, spareH); score < least {
				least, best = score, boxAt(free.x0, free.y0, it.W, it.H)
			}
		}
		if spareW, spareH = free.w()-it.H, free.h()-it.W; it.MayTurn && spareW|spareH >= 0 {
			if score := r.score(free, spareW, spareH); score < least {
				least, best = score, boxAt(free.x0, free.y0, it.H, it.W)
			}
		}
	}
	return best
}

func (r rule) score(free box, spareW, spareH int) int {
	const shift = 20 // the tie-break is a length
	switch r {
	case shortSideFit:
		return min(spareW, spareH)<<shift + max(spareW, spareH)
	case areaFit:
		return (free.w()*free.h())<<shift + min(spareW, spareH)
	default:
		return (free.y1-spareH)<<shift + free.x0
	}
}

// take removes a box from the free space.
func (f *freeSpace) take(used box) {
	*f.work += len(f.free) + 4
	f.pieces, f.touching = f.pieces[:0], f.touching[:0]
	near := used.grown(1)
	for i := 0; i < len(f.free); i++ {
		free := f.free[i]
		switch {
		case !free.overlaps(near):
		case !free.overlaps(used):
			f.touching = append(f.touching, free)
		default:
			f.split(free, used)
			last := len(f.free) - 1
			f.free[i], f.free = f.free[last], f.free[:last]
			i--
		}
	}
	// A new piece borders the used box, so only its like and the box's neighbours can hold it.
	*f.work += len(f.pieces) * (len(f.pieces) + len(f.touching) + 4) / 2
	for i, piece := range f.pieces {
		if !anyHolds(f.touching, piece) && !anyHolds(f.pieces[i+1:], piece) {
			f.free, f.touching = append(f.free, piece), append(f.touching, piece)
		}
	}
}

func (f *freeSpace) split(free, used box) {
	if used.x0-free.x0 >= f.thinnest {
		f.pieces = append(f.pieces, box{free.x0, free.y0, used.x0, free.y1})
	}
	if free.x1-used.x1 >= f.thinnest {
		f.pieces = append(f.pieces, box{used.x1, free.y0, free.x1, free.y1})
	}
	if used.y0-free.y0 >= f.thinnest {
		f.pieces = append(f.pieces, box{free.x0, free.y0, free.x1, used.y0})
	}
	if free.y1-used.y1 >= f.thinnest {
		f.pieces = append(f.pieces, box{free.x0, used.y1, free.x1, free.y1})
	}
}

func anyHolds(boxes []box, b box) bool {
	for _, outer := range boxes {
		if outer.holds(b) {
			return true
		}
	}
	return false
}

// maxRects places the items in order into boxes, and reports whether all went
// in. Unless partial is set it stops at the first that does not.
func (s *search) maxRects(boxes []box, bin size, o *order, r rule, partial bool) bool {
	s.vacant.reset(boxAt(0, 0, bin.w, bin.h), s.thinnest)
	all := true
	for _, i := range o.items {
		boxes[i] = s.vacant.find(s.items[i], r)
		switch {
		case !boxes[i].empty():
			s.vacant.take(boxes[i])
		case partial:
			all = false
		default:
			return false
		}
	}
	return all
}
