// Package render is the draw list that everything drawable appends to, and the
// camera that it is drawn through. It touches no GPU: a back end such as
// render/soft or render/ebitenrender turns the list into pixels.
//
//	list.Reset() // keeps its memory
//	hero.Draw(&list, camera)
//	fire.Draw(&list, camera)
//	soft.Draw(img, &list)
package render

import (
	"slices"

	"github.com/copra-kit/copra/geom"
)

// Vertex is one corner of a quad.
type Vertex struct {
	// X and Y are pixels on the target, y down. The first pixel's centre is (0.5, 0.5).
	X, Y float32
	// U and V are texels in the texture, on the same axes.
	U, V float32
	// R, G, B and A multiply the texel, channel by channel, exactly as they are.
	R, G, B, A uint8
}

// Filter says how a texture is sampled between its texels.
type Filter uint8

// The filters. Both repeat the texture's edge beyond it.
const (
	Linear Filter = iota
	Nearest
)

// Material is what all the quads of a batch have in common.
type Material struct {
	// Texture is sampled for each pixel. Nil is plain white.
	Texture *Texture
	Blend   Blend
	Filter  Filter
}

// Batch is a run of quads that one draw call can draw.
type Batch struct {
	Material
	// Start and End bound the batch's part of List.Vertices.
	Start, End int
}

// List is what to draw, in order. The zero value is an empty list.
//
// Every four vertices a, b, c, d are a quad, drawn as the triangles (a, b, c)
// and (d, c, b), so the list needs no indices. A lone triangle repeats c as d.
type List struct {
	Vertices []Vertex
	Batches  []Batch
}

// Reset empties the list and keeps its memory.
func (l *List) Reset() {
	clear(l.Batches) // so that old textures can be collected
	l.Vertices, l.Batches = l.Vertices[:0], l.Batches[:0]
}

// Quads appends n quads and returns their 4n vertices, all of which the caller
// must set before appending more. They join the last batch if its material is m.
func (l *List) Quads(m Material, n int) []Vertex {
	if n <= 0 {
		return nil
	}
	start := len(l.Vertices)
	end := start + 4*n
	l.Vertices = slices.Grow(l.Vertices, 4*n)[:end]
	if last := len(l.Batches) - 1; last >= 0 && l.Batches[last].Material == m {
		l.Batches[last].End = end
	} else {
		l.Batches = append(l.Batches, Batch{m, start, end})
	}
	return l.Vertices[start:end:end]
}

// Image appends the src part of a texture. The transform m takes the rectangle
// from (0, 0) to src's size onto the target.
func (l *List) Image(t *Texture, src geom.Rect, m geom.Affine, style Style) {
	material, v := style.Resolve(t)
	quad := l.Quads(material, 1)
	for i, corner := range [4]geom.Vec{{}, {X: src.W}, {Y: src.H}, {X: src.W, Y: src.H}} {
		p := m.Apply(corner)
		v.X, v.Y = float32(p.X), float32(p.Y)
		v.U, v.V = float32(src.X+corner.X), float32(src.Y+corner.Y)
		quad[i] = v
	}
}

// Fill appends the rectangle r, transformed by m, in the style's tint.
func (l *List) Fill(r geom.Rect, m geom.Affine, style Style) {
	l.Image(nil, geom.Rect{W: r.W, H: r.H}, geom.Translate(r.Min()).Then(m), style)
}

// Bounds returns the smallest rectangle that holds every vertex.
func (l *List) Bounds() geom.Rect {
	if len(l.Vertices) == 0 {
		return geom.Rect{}
	}
	low, high := l.Vertices[0], l.Vertices[0]
	for _, v := range l.Vertices {
		low.X, low.Y = min(low.X, v.X), min(low.Y, v.Y)
		high.X, high.Y = max(high.X, v.X), max(high.Y, v.Y)
	}
	return geom.R(float64(low.X), float64(low.Y), float64(high.X-low.X), float64(high.Y-low.Y))
}
