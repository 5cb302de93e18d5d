package pack

import (
	"image"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/texture"
)

// traits are the packer's settings as far as a sheet shows them; no format writes them down.
type traits struct {
	// gap is the least distance between two frames, and edge from a frame to the sheet's side.
	gap, edge  int
	extrude    int
	turns      bool
	meshes     bool
	untrimmed  bool
	powerOfTwo bool
	largest    image.Point
}

// farApart stands for any distance too great to be a padding.
const farApart = 64

// usualMargin is the most that other packers leave around a sprite that they trim.
const usualMargin = 2

// area is a rectangle on a page.
type area struct {
	image.Rectangle
	page, id int
}

// eachNearPair visits at least every two areas of one page that lie within reach of each other.
func eachNearPair(areas []area, reach int, visit func(a, b area)) {
	slices.SortFunc(areas, func(a, b area) int { return a.Min.Y - b.Min.Y })
	for i, a := range areas {
		for _, b := range areas[i+1:] {
			if b.Min.Y >= a.Max.Y+reach {
				break
			}
			if a.page == b.page {
				visit(a, b)
			}
		}
	}
}

func traitsOf(sheet *atlas.Sheet) traits {
	t := traits{gap: farApart, edge: farApart, powerOfTwo: true, untrimmed: isUntrimmed(sheet)}
	for _, page := range sheet.Pages {
		w, h := page.Size.X, page.Size.Y
		t.powerOfTwo, t.largest = t.powerOfTwo && isPowerOfTwo(w) && isPowerOfTwo(h), image.Pt(max(t.largest.X, w), max(t.largest.Y, h))
	}
	var areas []area
	seen := map[area]bool{}
	for i := range sheet.Frames {
		f := &sheet.Frames[i]
		t.turns, t.meshes = t.turns || f.Rotation != atlas.Upright, t.meshes || f.Mesh != nil
		if a := (area{Rectangle: f.Footprint(), page: f.Page}); !a.Empty() && !seen[a] {
			size := sheet.Pages[f.Page].Size
			t.edge = max(min(t.edge, a.Min.X, a.Min.Y, size.X-a.Max.X, size.Y-a.Max.Y), 0)
			seen[a], areas = true, append(areas, a)
		}
	}
	if t.meshes { // the rectangles say nothing of the gaps between the polygons
		t.gap = defaultPadding
		return t
	}
	eachNearPair(areas, farApart, func(a, b area) {
		if apart := max(a.Min.X-b.Max.X, b.Min.X-a.Max.X, b.Min.Y-a.Max.Y, a.Min.Y-b.Max.Y); apart >= 0 {
			t.gap = min(t.gap, apart)
		}
	})
	for t.extrude < min(t.gap/2, t.edge) && isExtruded(sheet, areas, t.extrude+1) {
		t.extrude++
	}
	return t
}

// isUntrimmed reports whether no frame is trimmed although one could have been.
func isUntrimmed(sheet *atlas.Sheet) bool {
	return !slices.ContainsFunc(sheet.Frames, func(f atlas.Frame) bool { return f.Trimmed() }) &&
		slices.ContainsFunc(sheet.Frames, func(f atlas.Frame) bool {
			page := samples(sheet.Pages[f.Page].Pixels)
			if page == nil || f.Mesh != nil || f.NinePatch != nil {
				return false
			}
			part := page.SubImage(f.Footprint()).(*image.NRGBA)
			return !part.Rect.In(visibleBox(part, 1).Inset(-usualMargin))
		})
}

// paddings returns the shape and border padding that go with an extrusion.
func (t traits) paddings(extrude int) (shape, border int) {
	shape, border = max(t.gap-2*extrude, 0), max(t.edge-extrude, 0)
	if t.gap == farApart {
		shape = defaultPadding
	}
	if t.edge == farApart {
		border = 0
	}
	return shape, border
}

// isExtruded reports whether the frames' visible edge pixels recur at a distance outside them.
func isExtruded(sheet *atlas.Sheet, areas []area, distance int) bool {
	const ditherNoise = 34 // two steps of a 4-bit channel
	visible, repeated := 0, 0
	for _, a := range areas {
		img := samples(sheet.Pages[a.page].Pixels)
		if img == nil || !a.Inset(-distance).In(img.Rect) {
			continue
		}
		compare := func(x, y, dx, dy int) {
			if in, out := pixel(img, x, y), pixel(img, x+dx*distance, y+dy*distance); in[3] != 0 {
				visible++
				if out[3] != 0 && slices.EqualFunc(in[:], out[:], func(p, q byte) bool { return max(p, q)-min(p, q) <= ditherNoise }) {
					repeated++
				}
			}
		}
		for x := a.Min.X; x < a.Max.X; x++ {
			compare(x, a.Min.Y, 0, -1)
			compare(x, a.Max.Y-1, 0, 1)
		}
		for y := a.Min.Y; y < a.Max.Y; y++ {
			compare(a.Min.X, y, -1, 0)
			compare(a.Max.X-1, y, 1, 0)
		}
	}
	return repeated > visible*9/10
}

// samples returns a page's pixels as they are stored, or nil if they were not read.
func samples(pixels image.Image) *image.NRGBA {
	if pixels == nil {
		return nil
	}
	return (&texture.Image{Pixels: pixels}).Stored()
}
