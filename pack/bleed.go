package pack

import "image"

// bleed gives each clear pixel the mean colour of its coloured neighbours, ring
// by ring outward from the visible pixels. Alpha stays 0.
func bleed(img *image.NRGBA) {
	const (
		bare = iota
		queued
		coloured
	)
	w, h := img.Rect.Dx(), img.Rect.Dy()
	state := make([]uint8, w*h)
	var ring, next []int
	for i := range state {
		if img.Pix[4*i+3] != 0 {
			state[i], ring = coloured, append(ring, i)
		}
	}
	around := func(i int, visit func(j int)) {
		for y := max(i/w-1, 0); y <= min(i/w+1, h-1); y++ {
			for x := max(i%w-1, 0); x <= min(i%w+1, w-1); x++ {
				visit(y*w + x)
			}
		}
	}
	for len(ring) > 0 {
		for _, i := range ring {
			state[i] = coloured
			around(i, func(j int) {
				if state[j] == bare {
					state[j], next = queued, append(next, j)
				}
			})
		}
		for _, i := range next {
			var r, g, b, n int
			around(i, func(j int) {
				if p := img.Pix[4*j:]; state[j] == coloured {
					r, g, b, n = r+int(p[0]), g+int(p[1]), b+int(p[2]), n+1
				}
			})
			copy(img.Pix[4*i:], []byte{uint8((r + n/2) / n), uint8((g + n/2) / n), uint8((b + n/2) / n)})
		}
		ring, next = next, ring[:0]
	}
}
