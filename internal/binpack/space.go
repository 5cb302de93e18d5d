package binpack

import "math/bits"

// Axis says which lengths one side of a sheet may have.
type Axis struct {
	// Min and Max bound the length; when they are equal the side is fixed.
	Min, Max int
	// Step, if above 1, makes the length a multiple of it.
	Step       int
	PowerOfTwo bool
}

// up returns the least allowed length of at least n, which may pass Max.
func (a Axis) up(n int) int {
	if a.Min == a.Max && n <= a.Max {
		return a.Max
	}
	n = max(n, a.Min, a.Step, 1)
	if a.PowerOfTwo {
		return 1 << bits.Len(uint(n-1))
	}
	step := max(a.Step, 1)
	return (n + step - 1) / step * step
}

// down returns the greatest allowed length of at most n, or 0 if there is none.
func (a Axis) down(n int) int {
	n = min(n, a.Max)
	switch {
	case n < a.up(0):
		return 0
	case a.Min == a.Max:
		return n
	case a.PowerOfTwo:
		return 1 << (bits.Len(uint(n)) - 1)
	}
	return n - n%max(a.Step, 1)
}

type size struct{ w, h int }

func (s size) area() int { return s.w * s.h }

// box is a half-open rectangle. The zero box stands for an item that is not placed.
type box struct{ x0, y0, x1, y1 int }

func boxAt(x, y, w, h int) box { return box{x, y, x + w, y + h} }

func (b box) w() int      { return b.x1 - b.x0 }
func (b box) h() int      { return b.y1 - b.y0 }
func (b box) empty() bool { return b.x1 == 0 }

// overlaps is free of branches, because it runs on every box at every step and cannot be predicted.
func (b box) overlaps(c box) bool {
	return (b.x0-c.x1)&(c.x0-b.x1)&(b.y0-c.y1)&(c.y0-b.y1) < 0
}

func (b box) holds(c box) bool {
	return (c.x0-b.x0)|(c.y0-b.y0)|(b.x1-c.x1)|(b.y1-c.y1) >= 0
}

func (b box) grown(n int) box { return box{b.x0 - n, b.y0 - n, b.x1 + n, b.y1 + n} }

func (b box) union(c box) box {
	return box{min(b.x0, c.x0), min(b.y0, c.y0), max(b.x1, c.x1), max(b.y1, c.y1)}
}

func (b box) within(bin size) box {
	return box{max(b.x0, 0), max(b.y0, 0), min(b.x1, bin.w), min(b.y1, bin.h)}
}

func (it Item) fits(in size) bool {
	return it.W <= in.w && it.H <= in.h || it.MayTurn && it.H <= in.w && it.W <= in.h
}

// space relates sheets, measured in pixels, to the bins that the search fills, measured in grid cells.
type space struct {
	width, height Axis
	square        bool
	slack, grid   int
}

func newSpace(o Options) space {
	sp := space{o.Width, o.Height, o.Square, o.Slack, max(o.Grid, 1)}
	if o.Square {
		sp.width = Axis{
			Min: max(o.Width.Min, o.Height.Min), Max: min(o.Width.Max, o.Height.Max),
			Step: max(o.Width.Step, o.Height.Step), PowerOfTwo: o.Width.PowerOfTwo || o.Height.PowerOfTwo,
		}
		sp.height = sp.width
	}
	return sp
}

func (sp space) inGrid(it Item) Item {
	it.W, it.H = (it.W+sp.grid-1)/sp.grid, (it.H+sp.grid-1)/sp.grid
	it.MayTurn = it.MayTurn && it.W != it.H
	return it
}

func (sp space) largest() size {
	return size{sp.width.down(sp.width.Max), sp.height.down(sp.height.Max)}
}

func (sp space) bin(sheet size) size {
	if sheet.w <= 0 || sheet.h <= 0 {
		return size{}
	}
	return size{max(sheet.w+sp.slack, 0) / sp.grid, max(sheet.h+sp.slack, 0) / sp.grid}
}

// around returns the least sheet whose bin covers an extent.
func (sp space) around(extent size) size {
	w, h := extent.w*sp.grid-sp.slack, extent.h*sp.grid-sp.slack
	if sp.square {
		w, h = max(w, h), max(w, h)
	}
	return size{sp.width.up(w), sp.height.up(h)}
}

// under returns the tallest sheet of about the given width whose area is less than limit.
func (sp space) under(width, limit int) size {
	w := sp.width.down(max(width, sp.width.up(0)))
	if w == 0 || sp.square && w*w >= limit {
		return size{}
	}
	if sp.square {
		return size{w, w}
	}
	return size{w, sp.height.down((limit - 1) / w)}
}

// few lists every allowed sheet, if both sides are fixed or powers of two.
func (sp space) few() []size {
	for _, a := range []Axis{sp.width, sp.height} {
		if !a.PowerOfTwo && a.Min != a.Max {
			return nil
		}
	}
	var all []size
	for w := sp.width.up(0); w <= sp.width.Max; w = sp.width.up(w + 1) {
		for h := sp.height.up(0); h <= sp.height.Max; h = sp.height.up(h + 1) {
			if !sp.square || w == h {
				all = append(all, size{w, h})
			}
		}
	}
	return all
}
