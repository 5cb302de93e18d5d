package binpack

import (
	"math/bits"
	"slices"
)

// race tightens every layout for a while, drops the worse half, and repeats.
func (s *search) race(field []*layout, end int) *layout {
	runners := make([]*runner, len(field))
	for i, l := range field {
		runners[i] = &runner{best: l}
	}
	// A handful of items has few layouts; a long search would only repeat itself.
	n := min(len(s.items), 1000)
	end = min(end, s.work+n*n*n*10_000)
	for rounds := bits.Len(uint(len(runners))); rounds > 0; rounds-- {
		share := (end - s.work) / rounds / len(runners)
		for _, r := range runners {
			s.tighten(r, s.work+share)
		}
		slices.SortStableFunc(runners, func(a, b *runner) int { return a.best.sheet.area() - b.best.sheet.area() })
		runners = runners[:(len(runners)+1)/2]
	}
	return runners[0].best
}

// runner is a layout and the attempt under way to fit it on a smaller sheet.
type runner struct {
	best    *layout
	attempt *draft
	spent   int // work on this attempt
}

func (s *search) tighten(r *runner, end int) {
	patience := len(s.items) * patiencePerItem
	for s.work < end {
		if r.attempt == nil || r.spent >= patience {
			if r.attempt, r.spent = s.squeeze(r.best), 0; r.attempt == nil {
				return
			}
		}
		start := s.work
		s.improve(r.attempt, min(end, start+patience-r.spent))
		r.spent += s.work - start
		if len(r.attempt.pool) == 0 {
			r.best, r.attempt = s.layoutOf(r.attempt.boxes), nil
		}
	}
}

// squeeze cuts a strip off a layout and pools what stuck out. It returns nil if no smaller sheet could do.
func (s *search) squeeze(l *layout) *draft {
	w, h := l.sheet.w, l.sheet.h
	for _, cut := range [...]int{s.waste(l) / 20, 0} {
		sheets := [...]size{{w, s.height.down(h - 1 - cut/w)}, {s.width.down(w - 1 - cut/h), h}}
		if s.square {
			sheets[0].w, sheets[1].h = sheets[0].h, sheets[1].w
		}
		first := 0
		if s.below(w+h) < w { // the shorter edge has fewer items to move
			first = 1
		}
		for i := range sheets {
			if bin := s.bin(sheets[(first+i)%2]); s.couldHold(bin) {
				return s.newDraft(bin, slices.Clone(l.boxes))
			}
		}
	}
	return nil
}
