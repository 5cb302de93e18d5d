package atlas

import (
	"fmt"
	"image"
	"slices"

	"github.com/copra-kit/copra/internal/intmath"
)

// mask clears the pixels of area whose centres are neither inside a triangle
// nor on its edge. The rectangles of a polygon sheet overlap, so those pixels
// may be a neighbour's.
func (m *Mesh) mask(img *image.NRGBA, area image.Rectangle) {
	if area.Empty() {
		return
	}
	keep := make([]bool, area.Dx())
	for y := area.Min.Y; y < area.Max.Y; y++ {
		clear(keep)
		for t := m.Triangles; len(t) >= 3; t = t[3:] {
			from, to := span(m.Vertices[t[0]], m.Vertices[t[1]], m.Vertices[t[2]], y)
			for x := max(from, area.Min.X); x < min(to, area.Max.X); x++ {
				keep[x-area.Min.X] = true
			}
		}
		row := img.Pix[img.PixOffset(area.Min.X, y):]
		for i, kept := range keep {
			if !kept {
				clear(row[4*i : 4*i+4])
			}
		}
	}
}

// span returns the half-open run of pixels in row y whose centres a triangle covers.
func span(a, b, c image.Point, y int) (from, to int) {
	crossed := false
	for _, edge := range [3][2]image.Point{{a, b}, {b, c}, {c, a}} {
		top, bottom := edge[0], edge[1]
		if top.Y > bottom.Y {
			top, bottom = bottom, top
		}
		if y < top.Y || y >= bottom.Y {
			continue
		}
		// The edge meets the row's centre line at pixel index n/d, exactly.
		dx, dy := int64(bottom.X-top.X), int64(bottom.Y-top.Y)
		n, d := (2*int64(top.X)-1)*dy+dx*(2*int64(y-top.Y)+1), 2*dy
		first, end := int(-intmath.FloorDiv(-n, d)), int(intmath.FloorDiv(n, d))+1
		if crossed {
			first, end = min(first, from), max(end, to)
		}
		from, to, crossed = first, end, true
	}
	return from, to
}

// fault says what makes the mesh unusable, or is empty.
func (m *Mesh) fault() string {
	switch {
	case len(m.Vertices) != len(m.UV):
		return fmt.Sprintf("it has %d vertices and %d texture points", len(m.Vertices), len(m.UV))
	case len(m.Triangles) == 0 || len(m.Triangles)%3 != 0:
		return fmt.Sprintf("%d indices do not make triangles", len(m.Triangles))
	}
	for _, index := range m.Triangles {
		if index < 0 || index >= len(m.Vertices) {
			return fmt.Sprintf("a triangle uses vertex %d of %d", index, len(m.Vertices))
		}
	}
	usable := image.Rect(-maxCoordinate, -maxCoordinate, maxCoordinate, maxCoordinate)
	for _, p := range slices.Concat(m.Vertices, m.UV) {
		if !p.In(usable) {
			return fmt.Sprintf("%v is not a usable point", p)
		}
	}
	return ""
}
