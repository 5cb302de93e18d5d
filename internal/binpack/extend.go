package binpack

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// Occupied is a sheet whose contents must not move.
type Occupied struct {
	W, H  int
	Taken []image.Rectangle // they may overlap
	// Homes are the places that some items had before, and return to if they still fit there.
	Homes []Place
}

// Extend adds items to an occupied sheet, growing it as little as it can. Items
// for which there is no room are missing from the page's Places.
func Extend(old Occupied, items []Item, o Options) Page {
	best := Page{W: old.W, H: old.H}
	if len(items) == 0 {
		return best
	}
	ids := make([]int, len(items))
	for i := range ids {
		ids[i] = i
	}
	s := newSearch(newSpace(o), items, ids)
	for _, order := range s.orders {
		page := s.extend(old, order)
		if cmp.Or(len(best.Places)-len(page.Places), page.W*page.H-best.W*best.H) < 0 {
			best = page
		}
		if len(best.Places) == len(items) && best.W == old.W && best.H == old.H {
			break
		}
	}
	slices.SortFunc(best.Places, func(a, b Place) int { return a.Item - b.Item })
	return best
}

func (s *search) extend(old Occupied, o *order) Page {
	sheet, limit := size{old.W, old.H}, s.largest()
	bin := s.bin(size{max(limit.w, old.W), max(limit.h, old.H)})
	s.vacant.reset(boxAt(0, 0, bin.w, bin.h), s.thinnest)
	for _, r := range old.Taken {
		s.vacant.take(box{r.Min.X / s.grid, r.Min.Y / s.grid, (r.Max.X + s.grid - 1) / s.grid, (r.Max.Y + s.grid - 1) / s.grid})
	}
	var places []Place
	placed := make([]bool, len(s.items))
	put := func(i int, b box) {
		s.vacant.take(b)
		placed[i], sheet = true, s.grownTo(sheet, b)
		places = append(places, Place{Item: i, X: b.x0 * s.grid, Y: b.y0 * s.grid, Turned: b.w() != s.items[i].W})
	}
	for _, home := range old.Homes {
		it := s.items[home.Item]
		if home.Turned && it.MayTurn {
			it.W, it.H = it.H, it.W
		}
		b := boxAt(home.X/s.grid, home.Y/s.grid, it.W, it.H)
		if !placed[home.Item] && anyHolds(s.vacant.free, b) && s.grownTo(sheet, b) == sheet {
			put(home.Item, b)
		}
	}
	for _, i := range o.items {
		if placed[i] {
			continue
		}
		if b := s.leastGrowth(s.items[i], sheet); !b.empty() {
			put(i, b)
		}
	}
	return Page{W: sheet.w, H: sheet.h, Places: places}
}

// grownTo returns the sheet with only those sides lengthened that b passes.
func (s *search) grownTo(sheet size, b box) size {
	bin, need := s.bin(sheet), s.around(size{b.x1, b.y1})
	if b.x1 > bin.w {
		sheet.w = need.w
	}
	if b.y1 > bin.h {
		sheet.h = need.h
	}
	if s.square && (b.x1 > bin.w || b.y1 > bin.h) {
		sheet = size{max(sheet.w, need.w), max(sheet.h, need.h)}
	}
	return sheet
}

// leastGrowth returns the place that adds least area to the sheet, or the zero box.
func (s *search) leastGrowth(it Item, sheet size) (best box) {
	poses := []size{{it.W, it.H}}
	if it.MayTurn {
		poses = append(poses, size{it.H, it.W})
	}
	limit := s.largest()
	leastArea, leastScore := math.MaxInt, 0
	for _, free := range s.vacant.free {
		for _, p := range poses {
			b := boxAt(free.x0, free.y0, p.w, p.h)
			if !free.holds(b) {
				continue
			}
			grown := s.grownTo(sheet, b)
			if grown.w > max(limit.w, sheet.w) || grown.h > max(limit.h, sheet.h) {
				continue
			}
			room := free.within(s.bin(grown))
			score := shortSideFit.score(room, room.w()-p.w, room.h()-p.h)
			if cmp.Or(grown.area()-leastArea, score-leastScore) < 0 {
				best, leastArea, leastScore = b, grown.area(), score
			}
		}
	}
	return best
}
