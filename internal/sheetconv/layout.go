package sheetconv

import (
	"crypto/sha256"
	"image"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/binpack"
)

// border repeats each sprite's edge outward, so that filtering never reaches a neighbour.
const border = 1

// layOut moves the frames of a one-page sheet to a new page of plain rectangles
// with straight alpha, turned only as the format allows. Equal sprites share one.
func layOut(sheet *atlas.Sheet, rotation atlas.Rotation) error {
	type identity struct {
		size image.Point
		hash [sha256.Size]byte
	}
	var sprites []*image.NRGBA
	var items []binpack.Item
	itemOf, known := make([]int, len(sheet.Frames)), map[identity]int{}
	for i := range sheet.Frames {
		f := &sheet.Frames[i]
		sprite := image.NewNRGBA(f.TrimRect())
		sheet.CutInto(sprite, f)
		id := identity{sprite.Rect.Size(), sha256.Sum256(sprite.Pix)}
		if _, seen := known[id]; !seen {
			known[id] = len(items)
			sprites = append(sprites, sprite)
			items = append(items, binpack.Item{W: f.W + 2*border, H: f.H + 2*border, MayTurn: rotation != atlas.Upright})
		}
		itemOf[i] = known[id]
	}
	layout, ok := fit(items, sheet.Pages[0].Size)
	if !ok {
		return diag.Errorf(diag.Pos{File: sheet.Name}, "too-large", "as rectangles, the frames do not fit one texture; unpack them and use copra pack --multipack")
	}
	pixels := image.NewNRGBA(image.Rect(0, 0, layout.W, layout.H))
	placed := make([]atlas.Frame, len(items))
	for _, at := range layout.Places {
		f := &placed[at.Item]
		f.X, f.Y = at.X+border, at.Y+border
		if at.Turned {
			f.Rotation = rotation
		}
		paste(pixels, image.Pt(f.X, f.Y), sprites[at.Item], f.Rotation)
	}
	for i := range sheet.Frames {
		f, at := &sheet.Frames[i], placed[itemOf[i]]
		f.X, f.Y, f.Rotation, f.Mesh = at.X, at.Y, at.Rotation, nil
	}
	sheet.Pages[0].Pixels, sheet.Pages[0].Size = pixels, pixels.Rect.Size()
	return nil
}

// fit stays within the size that the old texture shows the game can load, if it can.
func fit(items []binpack.Item, old image.Point) (binpack.Page, bool) {
	for side := 2048; side <= 16384; side *= 2 {
		if side < max(old.X, old.Y) && side < 16384 {
			continue
		}
		axis := binpack.Axis{Max: side}
		if pages, ok := binpack.Pack(items, binpack.Options{Width: axis, Height: axis, Work: binpack.Fast}); ok {
			return pages[0], true
		}
	}
	return binpack.Page{}, false
}

// paste copies a sprite, with its border, so that its corner lies at a point.
func paste(page *image.NRGBA, at image.Point, sprite *image.NRGBA, rotation atlas.Rotation) {
	w, h := sprite.Rect.Dx(), sprite.Rect.Dy()
	if w == 0 || h == 0 {
		return
	}
	for j := -border; j < h+border; j++ {
		for i := -border; i < w+border; i++ {
			x, y := i, j
			switch rotation {
			case atlas.Clockwise:
				x, y = h-1-j, i
			case atlas.CounterClockwise:
				x, y = j, w-1-i
			}
			page.SetNRGBA(at.X+x, at.Y+y, sprite.NRGBAAt(sprite.Rect.Min.X+min(max(i, 0), w-1), sprite.Rect.Min.Y+min(max(j, 0), h-1)))
		}
	}
}
