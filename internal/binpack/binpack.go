// Package binpack lays rectangles out on as little area as it can find.
//
//	pages, ok := binpack.Pack(items, binpack.Options{
//		Width: binpack.Axis{Max: 2048}, Height: binpack.Axis{Max: 2048}, Work: binpack.Good,
//	})
//
// Many quick layouts are built at different widths, and the best are then
// tightened by clearing small windows and filling them again. The search counts
// its own steps and uses integers and a fixed seed, so a result depends on
// neither the clock, the processor nor the number of cores.
package binpack

import (
	"cmp"
	"slices"

	"github.com/copra-kit/copra/internal/parallel"
)

// Item is a rectangle to place. Its sides are at least 1.
type Item struct {
	W, H    int
	MayTurn bool
}

// Place is where an item went. A turned item covers H columns and W rows.
type Place struct {
	Item   int // index in the list that was packed
	X, Y   int
	Turned bool
}

// Page is one sheet and what lies on it, in the order of the items.
type Page struct {
	W, H   int
	Places []Place
}

// Budgets for Options.Work, in steps of a few nanoseconds each.
const (
	Fast = 5_000_000
	Good = 14_000_000
	Best = 200_000_000
)

// Options say which sheets are allowed.
type Options struct {
	Width, Height Axis
	Square        bool
	// Slack is how far items may reach past a side: the gap that each item
	// includes, less the sheet's two borders.
	Slack int
	// Grid, if above 1, makes every position a multiple of it.
	Grid int
	// ManyPages lets what does not fit go on further pages.
	ManyPages bool
	// Work bounds the search for each page.
	Work int
}

// Fits reports whether an item alone fits the largest sheet.
func (o Options) Fits(item Item) bool {
	sp := newSpace(o)
	return sp.inGrid(item).fits(sp.bin(sp.largest()))
}

// Pack lays out the items, and reports false if they do not fit. Items of one
// size lie in reading order, which keeps an animation's frames together.
func Pack(items []Item, o Options) ([]Page, bool) {
	// A search that may turn items can be unlucky. Running the other one as well
	// is the only way to promise that allowing turns never costs area.
	lists := [][]Item{upright(items)}
	if slices.ContainsFunc(items, func(it Item) bool { return it.MayTurn && it.W != it.H }) {
		lists = append(lists, items)
	}
	results := make([][]Page, len(lists))
	parallel.Each(len(lists), func(i int) { results[i] = packPages(lists[i], o) })
	results = slices.DeleteFunc(results, func(pages []Page) bool { return pages == nil })
	if len(results) == 0 {
		return nil, false
	}
	return slices.MinFunc(results, func(a, b []Page) int {
		return cmp.Or(len(a)-len(b), Area(a)-Area(b))
	}), true
}

// Area returns the pixels that the pages hold in all.
func Area(pages []Page) int {
	total := 0
	for _, p := range pages {
		total += p.W * p.H
	}
	return total
}

func upright(items []Item) []Item {
	items = slices.Clone(items)
	for i := range items {
		items[i].MayTurn = false
	}
	return items
}

// packPages fills the largest sheet again and again until the rest fits on one.
func packPages(items []Item, o Options) []Page {
	sp := newSpace(o)
	left := make([]int, len(items))
	for i, it := range items {
		if !o.Fits(it) {
			return nil
		}
		left[i] = i
	}
	if len(items) == 0 {
		least := sp.around(size{})
		return []Page{{W: least.w, H: least.h}}
	}
	var pages []Page
	for {
		s := newSearch(sp, items, left)
		if !o.ManyPages && !s.couldHold(sp.bin(sp.largest())) {
			return nil
		}
		whole, partial := s.smallest(o.Work)
		if whole != nil {
			return append(pages, s.page(whole, left))
		}
		if !o.ManyPages {
			return nil
		}
		var page Page
		page, left = finishPage(sp, items, left, partial, o.Work)
		pages = append(pages, page)
	}
}

// finishPage shrinks a full page around what it holds, and returns the items left over.
func finishPage(sp space, items []Item, ids []int, full *draft, work int) (Page, []int) {
	var held, rest []int
	var boxes []box
	for i, b := range full.boxes {
		if b.empty() {
			rest = append(rest, ids[i])
		} else {
			held, boxes = append(held, ids[i]), append(boxes, b)
		}
	}
	s := newSearch(sp, items, held)
	best := s.layoutOf(boxes)
	if other, _ := s.smallest(work / 4); other != nil && other.sheet.area() < best.sheet.area() {
		best = other
	}
	return s.page(best, held), rest
}

// page turns a layout into pixels, handing each group of equal items its boxes in reading order.
func (s *search) page(l *layout, ids []int) Page {
	slots := map[Item][]box{}
	for i, b := range l.boxes {
		slots[s.items[i]] = append(slots[s.items[i]], b)
	}
	for it, boxes := range slots {
		slices.SortFunc(boxes, func(a, b box) int {
			return cmp.Or(abs(a.w()-it.W)-abs(b.w()-it.W), a.y0-b.y0, a.x0-b.x0)
		})
	}
	page := Page{W: l.sheet.w, H: l.sheet.h, Places: make([]Place, len(ids))}
	for i, it := range s.items {
		b := slots[it][0]
		slots[it] = slots[it][1:]
		page.Places[i] = Place{Item: ids[i], X: b.x0 * s.grid, Y: b.y0 * s.grid, Turned: b.w() != it.W}
	}
	return page
}

func abs(n int) int { return max(n, -n) }
