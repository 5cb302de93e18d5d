package kinds

import (
	"image"

	"github.com/copra-kit/copra/atlas"
)

// Occupancy returns the area of a page's frames over the page's own, counting a shared rectangle once.
func Occupancy(sheet *atlas.Sheet, page int) float64 {
	seen, area := map[image.Rectangle]bool{}, 0
	for i := range sheet.Frames {
		if f := &sheet.Frames[i]; f.Page == page && !seen[f.Footprint()] {
			seen[f.Footprint()], area = true, area+f.W*f.H
		}
	}
	size := sheet.Pages[page].Size
	return float64(area) / float64(max(size.X*size.Y, 1))
}
