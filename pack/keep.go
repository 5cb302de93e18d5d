package pack

import (
	"cmp"
	"fmt"
	"image"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/binpack"
	"github.com/copra-kit/copra/texture"
)

// canKeep reports whether there is an old layout that the settings allow, and says so if they do not.
func (j *job) canKeep() bool {
	if j.Repack || j.Algorithm != MaxRects || !slices.ContainsFunc(j.sources, func(s *source) bool { return j.old.frames[s.Name] != nil }) {
		return false
	}
	why := j.conflict()
	if why != "" {
		j.note("repacked", "laid out afresh, because the old sheet %s", why)
	}
	return why == ""
}

// conflict says how the old layout breaks the settings.
func (j *job) conflict() string {
	for _, page := range j.old.all.Pages {
		size := page.Size
		if size != j.legalSize(size) || size.X > j.MaxWidth || size.Y > j.MaxHeight || !size.Mod(image.Rect(0, 0, j.grid, j.grid)).Eq(image.Point{}) ||
			j.Width != 0 && size.X != j.Width || j.Height != 0 && size.Y != j.Height {
			return fmt.Sprintf("is %dx%d, which the settings do not allow", size.X, size.Y)
		}
	}
	switch old := j.old.traits; {
	case len(j.old.all.Pages) > 1 && !j.Multipack:
		return "has several pages"
	case old.turns && !*j.Rotate:
		return "has rotated frames"
	case old.meshes && (j.Format != atlas.Cocos3 || j.asked.Trim != "" || j.grid > 1):
		return "has polygon frames"
	case old.gap < j.gap || old.edge < j.edge:
		return "has less padding"
	}
	return ""
}

// adoptBox gives a sprite the trimmed box of its old frame, if that holds all of
// it and is what the other packer's settings would give again. Without this, a
// margin of one pixel would move every sprite of an inherited sheet.
func (j *job) adoptBox(s *sprite, img *image.NRGBA, old *atlas.Frame) bool {
	if cmp.Or(j.asked.Trim, Trim) != Trim || j.TrimMargin+j.InnerPadding > 0 || max(j.DivisorX, j.DivisorY, j.grid) > 1 ||
		img.Rect.Size() != image.Pt(old.SourceW, old.SourceH) {
		return false
	}
	box, visible := old.TrimRect(), visibleBox(img, j.threshold())
	if !visible.In(box) || s.NinePatch != nil && box != img.Rect && old.NinePatch == nil {
		return false
	}
	if snug := box.In(visible.Inset(-usualMargin)); !snug && (j.asked.Trim != "" || visibleBox(j.old.cut(old), 1) != visible) {
		return false
	}
	j.cut(s, img, box, box)
	if old.Mesh != nil && !j.unchanged(s, old) {
		return false
	}
	s.Mesh, s.Shift = old.Mesh, old.Shift
	return true
}

// unchanged reports whether a sprite would look as its old frame does.
func (j *job) unchanged(s *sprite, old *atlas.Frame) bool {
	now := texture.Straight(j.typed(j.stored(s.pixels)))
	was := j.old.cut(old)
	clearHidden(now)
	clearHidden(was)
	return samePixels(now, was)
}

// layOutAround leaves sprites where they were and fits the others around them. It returns nil if there is no room.
func (j *job) layOutAround() (*layout, error) {
	sprites, err := j.prepareAll()
	if err != nil {
		return nil, err
	}
	l := &layout{sprites: sprites, cells: j.keptCells(sprites)}
	if len(l.cells) == 0 {
		j.keeping = false
		l.cells = j.shareCells(sprites, nil)
		return l, j.placeOnNewPages(l, l.cells)
	}
	loose := j.shareCells(sprites, l.cells)
	if err := j.checkEachFits(loose); err != nil {
		return nil, err
	}
	kept := l.cells
	l.cells = slices.Concat(kept, loose)
	for n, page := range j.old.all.Pages {
		var taken []image.Rectangle
		for _, c := range kept {
			if c.page == n {
				taken = append(taken, c.footprint())
			}
		}
		var size image.Point
		size, loose = j.fitAround(n, page.Size, taken, loose)
		l.pages = append(l.pages, size)
	}
	if len(loose) > 0 {
		if !j.Multipack {
			return nil, nil
		}
		if err := j.placeOnNewPages(l, loose); err != nil {
			return nil, err
		}
	}
	j.adviseRepack(l)
	return l, nil
}

// fitAround places what it can on an old page, and returns the page's new size and the cells left over.
func (j *job) fitAround(number int, size image.Point, taken []image.Rectangle, loose []*cell) (image.Point, []*cell) {
	old := binpack.Occupied{W: size.X, H: size.Y}
	for _, r := range taken {
		if !r.Empty() {
			old.Taken = append(old.Taken, image.Rect(r.Min.X-j.edge, r.Min.Y-j.edge, r.Max.X-j.edge+j.gap, r.Max.Y-j.edge+j.gap))
		}
	}
	for i, c := range loose {
		if f := j.old.frames[c.first.Name]; f != nil && f.Page == number {
			old.Homes = append(old.Homes, binpack.Place{Item: i, X: f.X - j.edge, Y: f.Y - j.edge, Turned: f.Rotation != atlas.Upright})
		}
	}
	page := binpack.Extend(old, j.items(loose), j.binOptions())
	j.place(loose, page, number)
	left := slices.Clone(loose)
	for _, at := range page.Places {
		left[at.Item] = nil
	}
	return image.Pt(page.W, page.H), slices.DeleteFunc(left, func(c *cell) bool { return c == nil })
}

// keptCells puts each sprite that still has its old size back in its old place.
func (j *job) keptCells(sprites []*sprite) (cells []*cell) {
	type slot struct {
		page int
		area image.Rectangle
	}
	claims := map[slot][]*cell{}
	for _, s := range sprites {
		c := j.oldCell(s)
		if c == nil {
			continue
		}
		key := slot{c.page, c.footprint()}
		twin := slices.IndexFunc(claims[key], func(other *cell) bool {
			return other.rotation == c.rotation && samePixels(other.first.pixels, s.pixels)
		})
		if twin < 0 {
			s.cell, claims[key], cells = c, append(claims[key], c), append(cells, c)
		} else if !j.KeepDuplicates || s.Mesh != nil || s.box.Empty() {
			s.cell = claims[key][twin]
		}
	}
	j.evictChanged(cells)
	for _, s := range sprites {
		if s.cell != nil && !s.cell.kept {
			s.cell, s.Mesh = nil, nil
		}
	}
	return slices.DeleteFunc(cells, func(c *cell) bool { return !c.kept })
}

func (j *job) oldCell(s *sprite) *cell {
	old := j.old.frames[s.Name]
	if old == nil || old.W != s.W || old.H != s.H || old.X%j.grid != 0 || old.Y%j.grid != 0 {
		return nil
	}
	c := &cell{first: s, page: old.Page, at: image.Pt(old.X, old.Y), kept: true}
	if isGDX(j.Format) && isGDX(j.old.sheets[0].Format) {
		c.rotation = old.Rotation // Spine turns its regions every way
	} else if old.Footprint().Dx() != old.W || old.Rotation != atlas.Upright && old.Rotation != atlas.UpsideDown {
		c.rotation = j.Format.Rotation()
	}
	// A frame that hangs over the texture's edge has nowhere to store new pixels.
	if !c.footprint().In(image.Rectangle{Max: j.old.all.Pages[old.Page].Size}) && !j.unchanged(s, old) {
		return nil
	}
	return c
}

// evictChanged lets cells overlap, as polygons and once-shared rectangles do, only while they hold what they held.
func (j *job) evictChanged(cells []*cell) {
	markOverlaps(cells)
	for _, c := range cells {
		old := j.old.frames[c.first.Name]
		c.kept = !c.overlapped || c.rotation == old.Rotation && j.unchanged(c.first, old)
	}
	markOverlaps(slices.DeleteFunc(slices.Clone(cells), func(c *cell) bool { return !c.kept }))
}

func markOverlaps(cells []*cell) {
	areas := make([]area, len(cells))
	for i, c := range cells {
		areas[i], c.overlapped = area{c.footprint(), c.page, i}, false
	}
	eachNearPair(areas, 0, func(a, b area) {
		if a.Overlaps(b.Rectangle) {
			cells[a.id].overlapped, cells[b.id].overlapped = true, true
		}
	})
}

// adviseRepack says when keeping the layout costs a lot of texture.
func (j *job) adviseRepack(l *layout) {
	const worthSaying = 0.85
	have, need := 0, 0
	for _, size := range l.pages {
		have += size.X * size.Y
	}
	items := j.items(slices.DeleteFunc(slices.Clone(l.cells), func(c *cell) bool { return c.first.box.Empty() }))
	for _, it := range items {
		need += it.W * it.H
	}
	if float64(need) > worthSaying*float64(have) {
		return
	}
	o := j.binOptions()
	o.Work = binpack.Fast / 2
	if pages, ok := binpack.Pack(items, o); ok && float64(binpack.Area(pages)) <= worthSaying*float64(have) {
		j.note("loose-layout", "a fresh layout would be %d%% smaller; --repack makes one, and moves the sprites", 100-100*binpack.Area(pages)/have)
	}
}
