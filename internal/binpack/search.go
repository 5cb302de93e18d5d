package binpack

import (
	"cmp"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Work for each item: of the survey, to earn one more place in the race; and of
// one attempt at a smaller sheet, before it is given up for another.
const (
	surveyPerRunner = 30_000
	patiencePerItem = 50_000
)

// layout is every item in its place, on the least sheet that covers them.
type layout struct {
	sheet size
	boxes []box
}

// search looks for a small sheet for one list of items.
type search struct {
	space
	items    []Item // in grid cells
	costs    []int  // the penalty for leaving each item out
	area     int
	thinnest int
	orders   [len(orderKeys)]*order
	random   *rand.PCG
	work     int // steps taken so far

	// Scratch, so that passes allocate nothing.
	vacant freeSpace
	ledges []ledge
	poses  []pose
	moves  []move
	near   []int
}

func newSearch(sp space, all []Item, ids []int) *search {
	s := &search{space: sp, thinnest: math.MaxInt, random: rand.NewPCG(1, 2)}
	s.vacant.work = &s.work
	for _, id := range ids {
		it := sp.inGrid(all[id])
		area := it.W * it.H
		s.items = append(s.items, it)
		// Area to the power 1.25: two small items are easier to place later than one large one.
		s.costs = append(s.costs, int(float64(16*area)*math.Sqrt(math.Sqrt(float64(area)))))
		s.area += area
		s.thinnest = min(s.thinnest, it.W, it.H)
	}
	for i, key := range orderKeys {
		s.orders[i] = newOrder(s.items, key)
	}
	return s
}

// below returns a random number from 0 to n-1.
func (s *search) below(n int) int {
	high, _ := bits.Mul64(s.random.Uint64(), uint64(n))
	return int(high)
}

func (s *search) layoutOf(boxes []box) *layout {
	var extent box
	for _, b := range boxes {
		extent = extent.union(b)
	}
	s.work += 2 * len(boxes)
	return &layout{s.around(size{extent.x1, extent.y1}), slices.Clone(boxes)}
}

// couldHold is a quick test that rules most bins out.
func (s *search) couldHold(bin size) bool {
	s.work += 50
	if bin.area() < s.area {
		return false
	}
	s.work += len(s.items)
	return !slices.ContainsFunc(s.items, func(it Item) bool { return !it.fits(bin) })
}

// smallest returns the smallest layout it finds, or else the fullest draft of the largest sheet.
func (s *search) smallest(work int) (*layout, *draft) {
	if sheets := s.few(); sheets != nil {
		return s.firstThatFits(sheets, work)
	}
	end := s.work + work
	first := s.fill(s.largest(), work)
	if len(first.pool) > 0 {
		return nil, first
	}
	field := s.survey(s.layoutOf(first.boxes), work/4)
	return s.race(field, end), nil
}

// firstThatFits tries sheets by rising area, the squarest first.
func (s *search) firstThatFits(sheets []size, work int) (*layout, *draft) {
	slices.SortFunc(sheets, func(a, b size) int {
		return cmp.Or(a.area()-b.area(), abs(a.w-a.h)-abs(b.w-b.h), b.w-a.w)
	})
	last := len(sheets) - 1
	for _, sheet := range sheets[:last] {
		if s.couldHold(s.bin(sheet)) {
			if d := s.fill(sheet, work/3); len(d.pool) == 0 {
				return s.layoutOf(d.boxes), nil
			}
		}
	}
	d := s.fill(sheets[last], work)
	if len(d.pool) > 0 {
		return nil, d
	}
	return s.layoutOf(d.boxes), nil
}

// fill puts as much as it can on one sheet.
func (s *search) fill(sheet size, work int) *draft {
	start, bin := s.work, s.bin(sheet)
	var best *draft
	for n := range len(s.orders) * int(ruleCount+1) {
		boxes := make([]box, len(s.items))
		s.pass(boxes, bin, n, true)
		if d := s.newDraft(bin, boxes); best == nil || d.cost < best.cost {
			best = d
		}
		if len(best.pool) == 0 || s.work > start+work/3 {
			break
		}
	}
	s.improve(best, start+work)
	return best
}

// pass builds one layout by the nth method; the first few are skylines.
func (s *search) pass(boxes []box, bin size, n int, partial bool) bool {
	o, method := s.orders[n%len(s.orders)], n/len(s.orders)
	if method == 0 {
		return s.skyline(boxes, bin, o, partial)
	}
	return s.maxRects(boxes, bin, o, rule(method-1), partial)
}

// survey builds quick layouts at many widths and returns the best few, smallest first.
func (s *search) survey(first *layout, work int) []*layout {
	end := s.work + work
	keep := min(max(work/(len(s.items)*surveyPerRunner), 1), 8)
	field := []*layout{first}
	boxes := make([]box, len(s.items))
	skylineLead := 0 // MaxRects is the slower, so it gets three times the work, not equal turns
	for tries := 0; s.work < end && tries < 100*len(s.items) || tries < 3; tries++ {
		method, sign, start := s.below(len(s.orders)), 3, s.work
		if skylineLead > 0 && tries >= 3 {
			method, sign = method+len(s.orders)*(1+s.below(int(ruleCount))), -1
		}
		width, limit := s.drawWidth(), field[len(field)-1].sheet.area()
		for bin := s.bin(s.under(width, limit)); s.couldHold(bin) && s.pass(boxes, bin, method, false); {
			found := s.layoutOf(boxes)
			field = enter(field, found, keep)
			// A lower ceiling often flattens the ragged last row.
			bin = s.bin(s.under(width, min(found.sheet.area()-s.waste(found)/4, field[len(field)-1].sheet.area())))
		}
		skylineLead += sign * (s.work - start)
	}
	return field
}

// waste returns the pixels of a layout's bin that no item covers.
func (s *search) waste(l *layout) int {
	return (s.bin(l.sheet).area() - s.area) * s.grid * s.grid
}

// enter adds a layout to the ranking, which holds one layout for each width.
func enter(field []*layout, l *layout, keep int) []*layout {
	same := slices.IndexFunc(field, func(other *layout) bool { return other.sheet.w == l.sheet.w })
	if same < 0 {
		field = append(field, l)
	} else if l.sheet.area() < field[same].sheet.area() {
		field[same] = l
	}
	slices.SortStableFunc(field, func(a, b *layout) int { return a.sheet.area() - b.sheet.area() })
	return field[:min(len(field), keep)]
}

// drawWidth picks a sheet width to try. Half are sums of large items' sides, which waste nothing along a row.
func (s *search) drawWidth() int {
	root, limit := int(math.Sqrt(float64(s.area))), s.bin(s.largest())
	if s.square {
		return s.around(size{root + s.below(1+root>>s.below(7)), 0}).w
	}
	low := min(max(root*54/100, s.area/limit.h), limit.w)
	high := min(max(root*186/100, low*5/4), limit.w)
	if s.height.Min == s.height.Max {
		high = min(low+1+low>>s.below(7), limit.w)
	}
	width := low + s.below(high-low+1)
	if s.below(2) == 0 {
		width = s.sumOfSides(width)
	}
	return s.around(size{width, 0}).w
}

func (s *search) sumOfSides(atLeast int) int {
	largest := s.orders[0].items
	largest = largest[:1+s.below(len(largest))>>s.below(4)]
	sum := 0
	for sum < atLeast {
		it := s.items[largest[s.below(len(largest))]]
		if it.MayTurn && s.below(2) == 0 {
			it.W = it.H
		}
		sum += it.W
		s.work += 4
	}
	return sum
}
