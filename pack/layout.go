package pack

import (
	"cmp"
	"hash/crc32"
	"image"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/binpack"
)

// layout is every sprite in its place.
type layout struct {
	sprites []*sprite
	cells   []*cell
	pages   []image.Point
}

// cell is a rectangle of a page, which equal sprites share.
type cell struct {
	first    *sprite
	page     int
	at       image.Point
	rotation atlas.Rotation
	// kept says that it lies where it did on the old sheet, and overlapped that others lie partly on it.
	kept, overlapped bool
}

func (c *cell) footprint() image.Rectangle {
	f := atlas.Frame{X: c.at.X, Y: c.at.Y, W: c.first.W, H: c.first.H, Rotation: c.rotation}
	return f.Footprint()
}

func (j *job) layOut() (*layout, error) {
	if j.keeping = j.canKeep(); j.keeping {
		if l, err := j.layOutAround(); l != nil || err != nil {
			return l, err
		}
		j.warn("repacked", "the changed sprites found no room within %dx%d, so all were laid out afresh", j.MaxWidth, j.MaxHeight)
		j.keeping = false
	}
	sprites, err := j.prepareAll()
	if err != nil {
		return nil, err
	}
	l := &layout{sprites: sprites}
	l.cells = j.shareCells(sprites, nil)
	return l, j.placeOnNewPages(l, l.cells)
}

// shareCells gives each sprite that has no cell one with equal pixels, and returns those it had to make.
func (j *job) shareCells(sprites []*sprite, existing []*cell) (made []*cell) {
	alike := map[uint32][]*cell{}
	for _, c := range existing {
		if !c.overlapped && c.first.Mesh == nil {
			sum := crc32.ChecksumIEEE(c.first.pixels.Pix)
			alike[sum] = append(alike[sum], c)
		}
	}
	for _, s := range sprites {
		if s.cell != nil {
			continue
		}
		sum := crc32.ChecksumIEEE(s.pixels.Pix)
		twin := slices.IndexFunc(alike[sum], func(c *cell) bool { return c.first.marked() == s.marked() && samePixels(c.first.pixels, s.pixels) })
		if twin >= 0 && !j.KeepDuplicates {
			s.cell = alike[sum][twin]
			continue
		}
		s.cell = &cell{first: s}
		alike[sum], made = append(alike[sum], s.cell), append(made, s.cell)
	}
	return made
}

func (j *job) items(cells []*cell) []binpack.Item {
	items := make([]binpack.Item, len(cells))
	for i, c := range cells {
		items[i] = binpack.Item{W: c.first.W + j.gap, H: c.first.H + j.gap, MayTurn: *j.Rotate && !c.first.marked()}
	}
	return items
}

// widthStep is what the size rule makes the width a multiple of.
func (p *Project) widthStep() int {
	switch aligned := p.Sizes == WordAligned || p.AlignWords; {
	case p.Sizes == MultipleOf4:
		return 4
	case aligned && p.PixelFormat.Bits() == 16:
		return 2
	case aligned && p.PixelFormat.Bits() < 32:
		return 4
	}
	return 1
}

func (j *job) binOptions() binpack.Options {
	axis := func(fixed, most, step int) binpack.Axis {
		return binpack.Axis{Min: fixed, Max: cmp.Or(fixed, most), Step: step, PowerOfTwo: j.Sizes == PowerOfTwo}
	}
	o := binpack.Options{
		Width: axis(j.Width, j.MaxWidth, lcm(j.widthStep(), j.grid)), Height: axis(j.Height, j.MaxHeight, j.grid),
		Square: j.Square, Slack: j.gap - 2*j.edge, Grid: j.grid, ManyPages: j.Multipack,
		Work: map[Mode]int{Fast: binpack.Fast, Good: binpack.Good, Best: binpack.Best}[cmp.Or(j.Mode, Good)],
	}
	if j.Sizes == MultipleOf4 {
		o.Height.Step = o.Width.Step
	}
	return o
}

// legalSize rounds a size up to the size rule.
func (j *job) legalSize(size image.Point) image.Point {
	size.X = roundUp(size.X, j.widthStep())
	switch j.Sizes {
	case PowerOfTwo:
		size = image.Pt(nextPowerOfTwo(size.X), nextPowerOfTwo(size.Y))
	case MultipleOf4:
		size.Y = roundUp(size.Y, 4)
	}
	if j.Square {
		size.X = roundUp(max(size.X, size.Y), j.widthStep())
		size.Y = size.X
	}
	return size
}

var sortKeys = map[string]func(*sprite) int{
	"name":      func(*sprite) int { return 0 }, // sprites come sorted by name
	"width":     func(s *sprite) int { return s.W },
	"height":    func(s *sprite) int { return s.H },
	"area":      func(s *sprite) int { return s.W * s.H },
	"perimeter": func(s *sprite) int { return s.W + s.H },
}

// inRows sorts the cells for the Basic or Grid algorithm and returns their items.
func (j *job) inRows(cells []*cell) []binpack.Item {
	key := sortKeys[cmp.Or(j.SortBy, map[Algorithm]string{Basic: "height", Grid: "name"}[j.Algorithm])]
	slices.SortStableFunc(cells, func(a, b *cell) int { return key(a.first) - key(b.first) })
	if j.Descending {
		slices.Reverse(cells)
	}
	items := j.items(cells)
	var largest binpack.Item
	for _, it := range items {
		largest.W, largest.H = max(largest.W, it.W), max(largest.H, it.H)
	}
	if j.Algorithm == Grid {
		return slices.Repeat([]binpack.Item{largest}, len(items))
	}
	return items
}

func (j *job) placeOnNewPages(l *layout, cells []*cell) error {
	if err := j.checkEachFits(cells); err != nil {
		return err
	}
	arrange, items := binpack.Pack, j.items(cells)
	if j.Algorithm != MaxRects {
		arrange, items = binpack.Rows, j.inRows(cells)
	}
	pages, ok := arrange(items, j.binOptions())
	if !ok {
		return j.overflow(cells)
	}
	for _, page := range pages {
		j.place(cells, page, len(l.pages))
		l.pages = append(l.pages, image.Pt(page.W, page.H))
	}
	return nil
}

func (j *job) place(cells []*cell, page binpack.Page, number int) {
	for _, at := range page.Places {
		c := cells[at.Item]
		c.page, c.at, c.rotation = number, image.Pt(at.X+j.edge, at.Y+j.edge), atlas.Upright
		if at.Turned {
			c.rotation = j.Format.Rotation()
		}
	}
}

func (j *job) checkEachFits(cells []*cell) error {
	var problems diag.List
	o := j.binOptions()
	for i, it := range j.items(cells) {
		if s := cells[i].first; !o.Fits(it) {
			problems = append(problems, *diag.Errorf(s.source.origin(), "sprite-too-large",
				"the sprite is %dx%d as stored, which with its padding does not fit a sheet of %dx%d; raise --max-size", s.W, s.H, o.Width.Max, o.Height.Max))
		}
	}
	return problems.Err()
}

// overflow names the largest sprites, which are the ones worth moving to another sheet.
func (j *job) overflow(cells []*cell) error {
	o := j.binOptions()
	err := diag.Errorf(diag.Pos{File: numbered(j.Data, 0)}, "sheet-full",
		"the %d sprites do not fit one sheet of %dx%d; raise --max-size or give --multipack", len(cells), o.Width.Max, o.Height.Max)
	slices.SortStableFunc(cells, func(a, b *cell) int { return b.first.W*b.first.H - a.first.W*a.first.H })
	for _, c := range cells[:min(len(cells), 5)] {
		err.Notes = append(err.Notes, diag.Notef(c.first.source.origin(), "sheet-full", "among the largest, at %dx%d", c.first.W, c.first.H))
	}
	return err
}
