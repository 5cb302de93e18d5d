package pack

import (
	"image"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
)

// draw finds the sprite a place among the sheet's frames, and paints it on a copy of that page.
func (j *job) draw(sheet *atlas.Sheet, s *sprite) error {
	s.Mesh = nil
	s.cell = &cell{first: s}
	old := j.old.frames[s.Name]
	for n := range sheet.Pages {
		if old != nil { // its own page first
			n = (n + old.Page) % len(sheet.Pages)
		}
		page, taken := &sheet.Pages[n], footprintsOn(sheet, n)
		size, fits := j.placeReplacement(s, n, taken)
		if !fits {
			continue
		}
		pixels := j.blankPage(size)
		blit(pixels, samples(page.Pixels))
		if old != nil && old.Page == n {
			j.erase(pixels, old.Footprint(), taken)
		}
		j.paint(pixels, []*cell{s.cell})
		page.Size, page.Pixels = size, j.typed(pixels)
		s.Page, s.X, s.Y, s.Rotation = n, s.cell.at.X, s.cell.at.Y, s.cell.rotation
		return nil
	}
	return diag.Errorf(diag.Pos{File: j.Data}, "sheet-full",
		"there is no room for %q (%dx%d) within %dx%d; raise --max-size, or unpack the sheet and pack it with --repack", s.Name, s.W, s.H, j.MaxWidth, j.MaxHeight)
}

// erase blanks a frame and its extrusion, but for what other frames share of them.
func (j *job) erase(page *image.NRGBA, frame image.Rectangle, others []image.Rectangle) {
	area := frame.Inset(-*j.Extrude).Intersect(page.Rect)
	blank := movedTo(j.blankPage(area.Size()), area.Min)
	for _, other := range others {
		blit(blank, page.SubImage(other.Inset(-*j.Extrude)).(*image.NRGBA))
	}
	blit(page, blank)
}

func footprintsOn(sheet *atlas.Sheet, page int) (taken []image.Rectangle) {
	for i := range sheet.Frames {
		if f := &sheet.Frames[i]; f.Page == page && !f.Footprint().Empty() {
			taken = append(taken, f.Footprint())
		}
	}
	return taken
}

// placeReplacement prefers the frame's old rectangle, if it has that to itself.
func (j *job) placeReplacement(s *sprite, page int, taken []image.Rectangle) (image.Point, bool) {
	size := j.old.all.Pages[page].Size
	if c := j.oldCell(s); c != nil && c.page == page && !slices.ContainsFunc(taken, c.footprint().Inset(-*j.Extrude).Overlaps) {
		s.cell = c
		return size, true
	}
	size, left := j.fitAround(page, size, slices.Concat(taken, j.strays(page)), []*cell{s.cell})
	return size, len(left) == 0
}

// strays covers the visible pixels that belong to no frame: another data file may share the texture.
func (j *job) strays(n int) (boxes []image.Rectangle) {
	if isOpaque(j.PixelFormat) {
		return nil
	}
	rest := samples(j.old.all.Pages[n].Pixels)
	rest = cropped(rest, rest.Rect)
	for _, r := range footprintsOn(j.old.all, n) {
		blit(rest, image.NewNRGBA(r.Inset(-*j.Extrude).Intersect(rest.Rect)))
	}
	const tile = 32
	for y := 0; y < rest.Rect.Max.Y; y += tile {
		for x := 0; x < rest.Rect.Max.X; x += tile {
			if box := visibleBox(rest.SubImage(image.Rect(x, y, x+tile, y+tile)).(*image.NRGBA), 1); !box.Empty() {
				boxes = append(boxes, box)
			}
		}
	}
	return boxes
}
