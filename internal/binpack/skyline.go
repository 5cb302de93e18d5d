package binpack

import "slices"

// ledge is one level stretch of the skyline; everything above y is taken.
type ledge struct{ x, y, w int }

// gap is the lowest ledge: its width, the room left in the bin, and how far its neighbours rise.
type gap struct{ w, room, tall, short int }

// skyline fills the lowest gap with the best remaining size until none is left,
// and reports whether all went in. Unless partial is set it stops once it has wasted too much.
func (s *search) skyline(boxes []box, bin size, o *order, partial bool) bool {
	clear(boxes)
	for i := range o.groups {
		o.groups[i].next = o.groups[i].start
	}
	s.poses = append(s.poses[:0], o.poses...)
	s.ledges = append(s.ledges[:0], ledge{w: bin.w})
	spare := bin.area() - s.area
	for left := len(boxes); left > 0; {
		at, g, tallOnLeft := s.lowestGap(bin)
		if g.room == 0 || spare < 0 && !partial {
			return false
		}
		p := s.bestPose(o, g)
		if p.w == 0 {
			spare -= g.w * g.short
			s.raise(at, g.w, g.short, true)
			continue
		}
		group := &o.groups[p.group]
		boxes[o.items[group.next]] = s.raise(at, p.w, p.h, tallOnLeft)
		group.next++
		left--
	}
	return true
}

func (s *search) lowestGap(bin size) (at int, g gap, tallOnLeft bool) {
	s.work += len(s.ledges)/2 + 20
	low := s.ledges[0]
	for i, l := range s.ledges {
		if l.y < low.y {
			at, low = i, l
		}
	}
	left, right := bin.h, bin.h
	if at > 0 {
		left = s.ledges[at-1].y
	}
	if at+1 < len(s.ledges) {
		right = s.ledges[at+1].y
	}
	return at, gap{low.w, bin.h - low.y, max(left, right) - low.y, min(left, right) - low.y}, left >= right
}

// raise covers one end of a ledge with a box and returns the box.
func (s *search) raise(at, w, h int, onLeft bool) box {
	old := s.ledges[at]
	top := ledge{old.x, old.y + h, w}
	switch {
	case w == old.w:
		s.ledges[at] = top
	case onLeft:
		s.ledges[at] = ledge{old.x + w, old.y, old.w - w}
		s.ledges = slices.Insert(s.ledges, at, top)
	default:
		top.x = old.x + old.w - w
		s.ledges[at].w -= w
		at++
		s.ledges = slices.Insert(s.ledges, at, top)
	}
	for _, i := range [...]int{at + 1, at} {
		if i > 0 && i < len(s.ledges) && s.ledges[i-1].y == s.ledges[i].y {
			s.ledges[i-1].w += s.ledges[i].w
			s.ledges = slices.Delete(s.ledges, i, i+1)
		}
	}
	return boxAt(top.x, old.y, w, h)
}

// bestPose prefers an exact width, then a snug fit, then any fit; the zero pose means that nothing fits.
func (s *search) bestPose(o *order, g gap) pose {
	if g.w < s.thinnest || g.room < s.thinnest {
		return pose{}
	}
	if p := s.exactPose(o, g); p.w > 0 {
		return p
	}
	if p := s.snugPose(o, g); p.w > 0 {
		return p
	}
	return s.firstPose(o, g)
}

func (s *search) exactPose(o *order, g gap) (best pose) {
	s.work += len(o.byWidth[g.w]) + 8
	for _, p := range o.byWidth[g.w] {
		switch {
		case p.h > g.room || o.spent(p):
		case p.h == g.tall:
			return p
		case best.w == 0 || p.h == g.short:
			best = p
		}
	}
	return best
}

// snugPose finds the first size that is level with the taller neighbour or leaves only a sliver.
func (s *search) snugPose(o *order, g gap) (best pose) {
	consider := func(poses []pose) {
		s.work += 8
		for _, p := range poses {
			s.work++
			if p.w <= g.w && p.h <= g.room && !o.spent(p) {
				if best.w == 0 || p.group < best.group {
					best = p
				}
				return
			}
		}
	}
	consider(o.byHeight[g.tall])
	from, _ := slices.BinarySearch(o.widths, g.w-g.w/40)
	for _, w := range o.widths[from:] {
		if w >= g.w {
			break
		}
		consider(o.byWidth[w])
	}
	return best
}

// firstPose finds the first size that fits, if possible one that leaves a usable rest.
func (s *search) firstPose(o *order, g gap) (best pose) {
	seen, spent := 0, 0
	for _, p := range s.poses {
		seen++
		if p.w > g.w || p.h > g.room {
			continue
		}
		if o.spent(p) {
			spent++
			continue
		}
		if g.w-p.w >= s.thinnest {
			best = p
			break
		}
		if best.w == 0 {
			best = p
		}
	}
	s.work += seen / 2
	if spent > 8+len(s.poses)/32 {
		s.work += len(s.poses)
		s.poses = slices.DeleteFunc(s.poses, o.spent)
	}
	return best
}
