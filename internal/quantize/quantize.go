// Package quantize reduces a picture to a palette. It works in integers on
// premultiplied colour, so its result is the same on every machine.
package quantize

import (
	"encoding/binary"
	"image"
	"image/color"
)

// point is a premultiplied colour: R, G, B, A.
type point [4]int32

func (p point) distance(q point) int32 {
	r, g, b, a := p[0]-q[0], p[1]-q[1], p[2]-q[2], p[3]-q[3]
	return r*r + g*g + b*b + a*a
}

func premultiplied(p []byte) point {
	a := int32(p[3])
	return point{(int32(p[0])*a + 127) / 255, (int32(p[1])*a + 127) / 255, (int32(p[2])*a + 127) / 255, a}
}

func (p point) straight() color.NRGBA {
	a := max(p[3], 1)
	undo := func(c int32) uint8 { return uint8(min(255, (c*255+a/2)/a)) }
	return color.NRGBA{undo(p[0]), undo(p[1]), undo(p[2]), uint8(p[3])}
}

// Paletted returns img in at most so many colours, from 2 to 256, each a
// color.NRGBA. If img has clear pixels, entry 0 is (0,0,0,0) and is theirs
// alone. A picture with few enough colours is kept exactly. Dither is the share
// of each pixel's error, from 0 to 1, that its neighbours make up for.
func Paletted(img *image.NRGBA, colours int, dither float64) *image.Paletted {
	colours = min(max(colours, 2), 256)
	if dst := exact(img, colours); dst != nil {
		return dst
	}
	dst := image.NewPaletted(img.Rect, nil)
	bins, hasClear := histogram(img)
	if hasClear {
		dst.Palette = color.Palette{color.NRGBA{}}
	}
	first := len(dst.Palette)
	centres := refine(split(bins, colours-first), bins)
	for _, centre := range centres {
		dst.Palette = append(dst.Palette, centre.straight())
	}
	if dither > 0 {
		remap(dst, img, newFinder(centres), first, int32(min(dither, 1)*16))
	} else {
		remapPlainly(dst, img, newFinder(centres), first)
	}
	return dst
}

func row(img *image.NRGBA, y int) []byte { return img.Pix[y*img.Stride:][:4*img.Rect.Dx()] }

// exact returns nil if img has too many colours.
func exact(img *image.NRGBA, colours int) *image.Paletted {
	dst := image.NewPaletted(img.Rect, nil)
	if img.Rect.Empty() {
		dst.Palette = color.Palette{color.NRGBA{}}
		return dst
	}
	seen := map[color.NRGBA]uint8{}
	add := func(c color.NRGBA) uint8 {
		seen[c], dst.Palette = uint8(len(dst.Palette)), append(dst.Palette, c)
		return seen[c]
	}
	if hasClear(img) {
		add(color.NRGBA{})
	}
	var last color.NRGBA
	var index uint8
	for y := range img.Rect.Dy() {
		for x, p := 0, row(img, y); len(p) >= 4; x, p = x+1, p[4:] {
			if p[3] == 0 {
				continue
			}
			if c := (color.NRGBA{p[0], p[1], p[2], p[3]}); c != last {
				var known bool
				if index, known = seen[c]; !known && len(seen) == colours {
					return nil
				} else if !known {
					index = add(c)
				}
				last = c
			}
			dst.Pix[y*dst.Stride+x] = index
		}
	}
	return dst
}

func hasClear(img *image.NRGBA) bool {
	for y := range img.Rect.Dy() {
		for p := row(img, y); len(p) >= 4; p = p[4:] {
			if p[3] == 0 {
				return true
			}
		}
	}
	return false
}

// bin is a number of pixels of nearly one colour.
type bin struct {
	sum   [4]int64
	count int64
}

func (b *bin) add(other bin) {
	for c := range b.sum {
		b.sum[c] += other.sum[c]
	}
	b.count += other.count
}

func (b bin) mean() (p point) {
	for c := range p {
		p[c] = int32((b.sum[c] + b.count/2) / b.count)
	}
	return p
}

// sample is a bin with its mean at hand.
type sample struct {
	bin
	at point
}

// histogram gathers the visible pixels, in the order in which they first appear.
func histogram(img *image.NRGBA) (samples []sample, hasClear bool) {
	places := map[uint32]int{}
	var last uint32
	var place int
	var pixel bin
	for y := range img.Rect.Dy() {
		for p := row(img, y); len(p) >= 4; p = p[4:] {
			if p[3] == 0 {
				hasClear = true
				continue
			}
			if word := binary.LittleEndian.Uint32(p); word != last {
				c := premultiplied(p)
				key, known := uint32(c[0]>>2|c[1]>>2<<6|c[2]>>2<<12|(c[3]+1)>>2<<18), false
				if place, known = places[key]; !known {
					place, places[key], samples = len(samples), len(samples), append(samples, sample{})
				}
				last, pixel = word, bin{[4]int64{int64(c[0]), int64(c[1]), int64(c[2]), int64(c[3])}, 1}
			}
			samples[place].add(pixel)
		}
	}
	for i := range samples {
		samples[i].at = samples[i].mean()
	}
	return samples, hasClear
}

// box is the samples that one palette entry stands for.
type box struct {
	samples []sample
	centre  point
	axis    int   // the channel in which they spread most
	spread  int64 // the squared error over all channels
}

func newBox(samples []sample) box {
	var total bin
	for _, s := range samples {
		total.add(s.bin)
	}
	b := box{samples: samples, centre: total.mean()}
	var spread [4]int64
	for _, s := range samples {
		for c := range spread {
			d := int64(s.at[c] - b.centre[c])
			spread[c] += d * d * s.count
		}
	}
	for c := range spread {
		if b.spread += spread[c]; spread[c] > spread[b.axis] {
			b.axis = c
		}
	}
	return b
}

// split cuts the worst box at its mean until there are enough.
func split(samples []sample, colours int) []point {
	boxes := []box{newBox(samples)}
	for len(boxes) < colours {
		at := 0
		for i := range boxes {
			if boxes[i].spread > boxes[at].spread {
				at = i
			}
		}
		worst := boxes[at]
		if worst.spread == 0 {
			break
		}
		cut := worst.partition(worst.centre[worst.axis])
		if cut == 0 { // the mean was rounded down to the least value
			cut = worst.partition(worst.centre[worst.axis] + 1)
		}
		boxes[at] = newBox(worst.samples[:cut])
		boxes = append(boxes, newBox(worst.samples[cut:]))
	}
	centres := make([]point, len(boxes))
	for i, b := range boxes {
		centres[i] = b.centre
	}
	return centres
}

// partition moves the samples below limit to the front and counts them.
func (b box) partition(limit int32) (below int) {
	for i, s := range b.samples {
		if s.at[b.axis] < limit {
			b.samples[i], b.samples[below] = b.samples[below], s
			below++
		}
	}
	return below
}

// refine moves each centre to the mean of the samples nearest to it (k-means).
func refine(centres []point, samples []sample) []point {
	for range 4 {
		nearest, totals := newFinder(centres), make([]bin, len(centres))
		for _, s := range samples {
			totals[nearest.find(s.at)].add(s.bin)
		}
		for i, total := range totals {
			if total.count > 0 {
				centres[i] = total.mean()
			}
		}
	}
	for i := range centres {
		if centres[i][3] >= 250 { // a few soft pixels must not make solid art translucent
			centres[i][3] = 255
		}
	}
	return centres
}
