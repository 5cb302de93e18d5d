package binpack

import "math"

// Rows lays the items out in their own order, left to right and never turned,
// at the width that needs least area. It reports false if they do not fit.
func Rows(items []Item, o Options) ([]Page, bool) {
	sp := newSpace(o)
	cells := make([]Item, len(items))
	for i, it := range upright(items) {
		if !o.Fits(it) {
			return nil, false
		}
		cells[i] = sp.inGrid(it)
	}
	var pages []Page
	for first := 0; first < len(cells); {
		count, _ := flow(cells[first:], sp.bin(sp.largest()), nil)
		if count < len(cells) && !o.ManyPages {
			return nil, false
		}
		run := cells[first : first+count]
		sheet := sp.bestForRows(run)
		page := Page{W: sheet.w, H: sheet.h}
		flow(run, sp.bin(sheet), func(x, y int) {
			page.Places = append(page.Places, Place{Item: first + len(page.Places), X: x * sp.grid, Y: y * sp.grid})
		})
		pages, first = append(pages, page), first+count
	}
	return pages, true
}

// bestForRows tries every width; of equal areas the squarest wins.
func (sp space) bestForRows(items []Item) (best size) {
	limit, least := sp.largest(), math.MaxInt
	for w := sp.width.up(0); w <= limit.w; w = sp.width.up(w + 1) {
		sheet := size{w, limit.h}
		if sp.square {
			sheet.h = w
		}
		count, height := flow(items, sp.bin(sheet), nil)
		if count < len(items) {
			continue
		}
		if !sp.square {
			sheet.h = sp.around(size{0, height}).h
		}
		if sheet.area() < least || sheet.area() == least && sheet.w+sheet.h <= best.w+best.h {
			best, least = sheet, sheet.area()
		}
	}
	return best
}

// flow returns how many items fit the bin in rows, and the height that they take.
func flow(items []Item, bin size, place func(x, y int)) (count, height int) {
	x, y := 0, 0
	for i, it := range items {
		if x+it.W > bin.w {
			x, y = 0, height
		}
		if it.W > bin.w || y+it.H > bin.h {
			return i, height
		}
		if place != nil {
			place(x, y)
		}
		x, height = x+it.W, max(height, y+it.H)
	}
	return len(items), height
}
