package pack

import (
	"image"

	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/texture"
)

// blankPage returns an empty page as the texture stores it.
func (j *job) blankPage(size image.Point) *image.NRGBA {
	page := image.NewNRGBA(image.Rectangle{Max: size})
	if isOpaque(j.PixelFormat) {
		flatten(page, j.Background)
		texture.Reduce(page, j.PixelFormat, texture.NoDither)
	}
	return page
}

// paint draws cells on a page.
func (j *job) paint(page *image.NRGBA, cells []*cell) {
	tiles, halos := make([]*image.NRGBA, len(cells)), make([]*image.NRGBA, len(cells))
	parallel.Each(len(cells), func(i int) {
		c := cells[i]
		pixels := c.first.pixels
		if !j.storesAsIs() {
			pixels = j.stored(pixels)
		}
		tiles[i] = movedTo(turned(pixels, c.rotation), c.at)
		if !c.overlapped && !pixels.Rect.Empty() {
			halos[i] = j.halo(tiles[i])
		}
	})
	// On an inherited sheet a halo may reach a neighbour, which must then win.
	for _, halo := range halos {
		if halo != nil {
			blit(page, halo)
		}
	}
	for i, tile := range tiles {
		if cells[i].overlapped {
			blitVisible(page, tile)
		} else {
			blit(page, tile)
		}
	}
}

// halo returns the tile with its extrusion and bleeding around it, or nil if it
// has neither. Bleeding also colours the tile's own clear pixels.
func (j *job) halo(tile *image.NRGBA) *image.NRGBA {
	bleeds := j.Alpha == Bleed && !isOpaque(j.PixelFormat)
	if !bleeds && *j.Extrude == 0 {
		return nil
	}
	area := tile.Rect.Inset(-*j.Extrude)
	if bleeds { // its own half of the padding is what linear filtering samples
		area = area.Inset(-*j.ShapePadding / 2)
		area.Max = area.Max.Add(image.Pt(*j.ShapePadding%2, *j.ShapePadding%2))
	}
	halo := cropped(tile, area)
	extrude(halo, tile.Rect, *j.Extrude)
	if bleeds {
		bleed(halo)
		blit(tile, halo)
	}
	return halo
}
