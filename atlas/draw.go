package atlas

import (
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Size returns the size that the frame has in the world: that of its source,
// over the content scale.
func (f *Frame) Size() geom.Vec {
	return f.shown().Size().Scale(1 / f.contentScale())
}

// Draw appends the frame. The transform m takes the rectangle from (0, 0) to
// [Frame.Size] onto the target. A frame without a texture draws nothing.
// It allocates nothing once the list has grown.
func (f *Frame) Draw(list *render.List, m geom.Affine, style render.Style) {
	switch {
	case f.Texture == nil:
	case f.NinePatch != nil && f.NinePatch.Marked:
		f.DrawStretched(list, f.Size(), m, style)
	case f.Mesh != nil:
		f.drawMesh(list, f.fromPixels(&m), style)
	case f.W > 0 && f.H > 0:
		part := geom.R(0, 0, float64(f.W), float64(f.H))
		f.drawPart(list, part, part.Add(f.trimOrigin()), f.fromPixels(&m), style)
	}
}

// DrawStretched is [Frame.Draw] at another size. A nine-patch keeps its corners
// as they are, unless size is too small for them; any other frame stretches evenly.
func (f *Frame) DrawStretched(list *render.List, size geom.Vec, m geom.Affine, style render.Style) {
	shown := f.shown()
	if f.Texture == nil || shown.Empty() {
		return
	}
	size = size.Scale(f.contentScale())
	if f.NinePatch == nil {
		f.Draw(list, geom.Scale(geom.V(size.X/shown.W, size.Y/shown.H)).Then(m), style)
		return
	}
	center, trim := f.NinePatch.Center, f.trimOrigin()
	columns := slice(shown.X, float64(center.Min.X), float64(center.Max.X), shown.Max().X, size.X)
	rows := slice(shown.Y, float64(center.Min.Y), float64(center.Max.Y), shown.Max().Y, size.Y)
	f.fromPixels(&m)
	for _, row := range rows {
		row = row.clip(trim.Y, float64(f.H))
		for _, column := range columns {
			column = column.clip(trim.X, float64(f.W))
			part := geom.R(column.from, row.from, column.length, row.length)
			to := geom.R(column.to, row.to, column.length*column.stretch, row.length*row.stretch)
			if !part.Empty() && !to.Empty() {
				f.drawPart(list, part, to, &m, style)
			}
		}
	}
}

// Corners returns the frame's texture, and where the top left, top right, bottom
// left and bottom right of its upright trimmed rectangle lie in it. A nil frame has no texture.
func (f *Frame) Corners() (texture *render.Texture, corners [4]geom.Vec) {
	if f == nil {
		return nil, corners
	}
	for i := range corners {
		corners[i].X, corners[i].Y = f.toPage(float64(i%2*f.W), float64(i/2*f.H))
	}
	return f.Texture, corners
}

// band is one of the three columns or rows of a nine-patch.
type band struct{ from, length, to, stretch float64 }

// slice cuts the source's range from start to end at a and b, and fits it into size.
func slice(start, a, b, end, size float64) [3]band {
	a = min(max(a, start), end)
	b = min(max(b, a), end)
	corners := (a - start) + (end - b)
	shrink, stretch := 1.0, 0.0
	switch {
	case corners > 0 && (size < corners || a == b):
		shrink = size / corners
	case b > a:
		stretch = (size - corners) / (b - a)
	}
	return [3]band{
		{start, a - start, 0, shrink},
		{a, b - a, (a - start) * shrink, stretch},
		{b, end - b, size - (end-b)*shrink, shrink},
	}
}

// clip keeps the part of a band that survived trimming, and measures it from there.
func (b band) clip(start, length float64) band {
	from, end := max(b.from, start), min(b.from+b.length, start+length)
	return band{from - start, end - from, b.to + (from-b.from)*b.stretch, b.stretch}
}

// drawPart draws a part of the upright trimmed rectangle at to. Every sprite of
// every tick comes through here, so each product is worked out once and each
// vertex is written in place.
func (f *Frame) drawPart(list *render.List, part, to geom.Rect, m *geom.Affine, style render.Style) {
	material, color := style.Resolve(f.Texture)
	quad := (*[4]render.Vertex)(list.Quads(material, 1))
	left, right, top, bottom := to.X, to.X+to.W, to.Y, to.Y+to.H
	leftX, rightX, leftY, rightY := float64(m.A*left), float64(m.A*right), float64(m.B*left), float64(m.B*right)
	topX, bottomX := float64(m.C*top)+m.TX, float64(m.C*bottom)+m.TX
	topY, bottomY := float64(m.D*top)+m.TY, float64(m.D*bottom)+m.TY
	u0, v0 := f.toPage(part.X, part.Y)
	u3, v3 := f.toPage(part.X+part.W, part.Y+part.H)
	u1, v1, u2, v2 := u3, v0, u0, v3
	if f.Rotation == Clockwise || f.Rotation == CounterClockwise {
		u1, v1, u2, v2 = u0, v3, u3, v0
	}
	set := func(v *render.Vertex, x, y, pageX, pageY float64) {
		v.X, v.Y, v.U, v.V = float32(x), float32(y), float32(pageX), float32(pageY)
		v.R, v.G, v.B, v.A = color.R, color.G, color.B, color.A
	}
	set(&quad[0], leftX+topX, leftY+topY, u0, v0)
	set(&quad[1], rightX+topX, rightY+topY, u1, v1)
	set(&quad[2], leftX+bottomX, leftY+bottomY, u2, v2)
	set(&quad[3], rightX+bottomX, rightY+bottomY, u3, v3)
}

func (f *Frame) drawMesh(list *render.List, m *geom.Affine, style render.Style) {
	material, v := style.Resolve(f.Texture)
	triangles := f.Mesh.Triangles
	for quads := list.Quads(material, len(triangles)/3); len(quads) > 0; quads, triangles = quads[4:], triangles[3:] {
		for i, index := range triangles[:3] {
			at, uv := f.Mesh.Vertices[index], f.Mesh.UV[index]
			p := m.Apply(geom.V(float64(at.X), float64(at.Y)))
			v.X, v.Y, v.U, v.V = float32(p.X), float32(p.Y), float32(uv.X), float32(uv.Y)
			quads[i] = v
		}
		quads[3] = quads[2]
	}
}

// shown returns the part of the source that is drawn.
func (f *Frame) shown() geom.Rect {
	source := geom.R(0, 0, float64(f.SourceW), float64(f.SourceH))
	if f.NinePatch != nil && f.NinePatch.Marked {
		return source.Grow(-1)
	}
	return source
}

func (f *Frame) trimOrigin() geom.Vec {
	return geom.V(float64(f.TrimX), float64(f.TrimY)).Add(f.Shift)
}

// fromPixels changes a transform of world lengths to take texture pixels, and returns it.
func (f *Frame) fromPixels(m *geom.Affine) *geom.Affine {
	if scale := f.contentScale(); scale != 1 {
		m.A, m.B, m.C, m.D = m.A/scale, m.B/scale, m.C/scale, m.D/scale
	}
	return m
}

func (f *Frame) contentScale() float64 {
	if f.ContentScale > 0 {
		return f.ContentScale
	}
	return 1
}
