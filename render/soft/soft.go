// Package soft draws a draw list on the processor, as a GPU would: for
// previews, thumbnails and tests that have no display.
//
//	img := image.NewRGBA(image.Rect(0, 0, 320, 240))
//	soft.Draw(img, &list)
package soft

import (
	"image"
	"math"

	"github.com/copra-kit/copra/render"
)

// Draw draws list over what dst holds. Like a GPU it applies the blend factors
// literally and clamps each channel alone, so an additive effect on a clear
// image can leave colour above alpha; draw on an opaque one to see it as a game does.
//
// A pixel is drawn when its centre is inside a triangle, or on its top or left
// edge, so neighbours that share an edge neither overlap nor leave a seam.
func Draw(dst *image.RGBA, list *render.List) {
	for _, batch := range list.Batches {
		p := newPainter(dst, batch.Material)
		for v := list.Vertices[batch.Start:batch.End]; len(v) >= 4; v = v[4:] {
			p.triangle(v[0], v[1], v[2])
			p.triangle(v[3], v[2], v[1])
		}
	}
}

// subpixels is the grid that corners snap to, as on a GPU. It makes the edge tests exact.
const subpixels = 256

// edge is the line a·x + b·y + c = 0, positive inside the triangle.
type edge struct{ a, b, c float64 }

func newEdge(from, to [2]float64) edge {
	return edge{from[1] - to[1], to[0] - from[0], float64(from[0]*to[1]) - float64(from[1]*to[0])}
}

func (e edge) at(x, y float64) float64 { return float64(e.a*x) + float64(e.b*y) + e.c }

// clip narrows the pixels [left, right) of the row at y to those on the edge's inner side.
func (e edge) clip(y, left, right float64) (float64, float64) {
	rest := float64(e.b*y) + e.c
	switch {
	case e.a > 0:
		return max(left, math.Ceil(-rest/e.a-0.5)), right
	case e.a < 0:
		return left, min(right, math.Ceil(-rest/e.a-0.5))
	case rest > 0 || rest == 0 && e.b > 0:
		return left, right
	}
	return left, left
}

func snap(v render.Vertex) [2]float64 {
	return [2]float64{math.Round(float64(v.X)*subpixels) / subpixels, math.Round(float64(v.Y)*subpixels) / subpixels}
}

// varyings are what is interpolated across a triangle: U, V, R, G, B, A.
type varyings [6]float64

func varyingsOf(v render.Vertex) varyings {
	return varyings{float64(v.U), float64(v.V), float64(v.R), float64(v.G), float64(v.B), float64(v.A)}
}

func (p *painter) triangle(a, b, c render.Vertex) {
	pa, pb, pc := snap(a), snap(b), snap(c)
	area := newEdge(pa, pb).at(pc[0], pc[1])
	if area < 0 {
		b, c, pb, pc, area = c, b, pc, pb, -area
	}
	if !(area > 0) || math.IsInf(area, 0) {
		return
	}
	oppositeA, oppositeB, oppositeC := newEdge(pb, pc), newEdge(pc, pa), newEdge(pa, pb)
	va, vb, vc := varyingsOf(a), varyingsOf(b), varyingsOf(c)
	var perX, perY varyings
	for i := range va {
		toB, toC := vb[i]-va[i], vc[i]-va[i]
		perX[i] = (float64(oppositeB.a*toB) + float64(oppositeC.a*toC)) / area
		perY[i] = (float64(oppositeB.b*toB) + float64(oppositeC.b*toC)) / area
	}

	bounds := p.dst.Rect
	top := max(float64(bounds.Min.Y), math.Floor(min(pa[1], pb[1], pc[1])))
	bottom := min(float64(bounds.Max.Y), math.Ceil(max(pa[1], pb[1], pc[1])))
	for row := top; row < bottom; row++ {
		y := row + 0.5
		left, right := oppositeA.clip(y, float64(bounds.Min.X), float64(bounds.Max.X))
		left, right = oppositeB.clip(y, left, right)
		left, right = oppositeC.clip(y, left, right)
		if !(left < right) {
			continue
		}
		start := va
		for i := range start {
			start[i] += float64(perX[i]*(left+0.5-pa[0])) + float64(perY[i]*(y-pa[1]))
		}
		offset := p.dst.PixOffset(int(left), int(row))
		if pixels := p.dst.Pix[offset : offset+4*int(right-left)]; p.plain && fitsFixedPoint(&start, &perX) {
			p.plainSpan(pixels, &start, &perX)
		} else {
			p.span(pixels, &start, &perX)
		}
	}
}
