package particle

import (
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// look is how an emitter's quads are textured and blended.
type look struct {
	texture    *render.Texture
	blend      render.Blend // as the file has it
	u, v       [4]float32   // bottom left, bottom right, top left, top right
	shape      geom.Vec     // the image's size, with its longer side as 1
	fromCaller bool         // set by SetFrame, so that it outlasts SetDef
}

func (l *look) setDef(def *Def) {
	l.blend = def.Blend
	if l.fromCaller {
		return
	}
	t := def.Texture
	if t == nil {
		t = dotTexture()
	}
	w, h := float64(t.Size().X), float64(t.Size().Y)
	l.setImage(t, [4]geom.Vec{{}, {X: w}, {Y: h}, {X: w, Y: h}})
}

func (l *look) setImage(t *render.Texture, corners [4]geom.Vec) {
	size := geom.V(corners[1].Sub(corners[0]).Len(), corners[2].Sub(corners[0]).Len())
	l.texture, l.shape = t, size.Scale(1/max(size.X, size.Y, 1))
	for i, corner := range [4]geom.Vec{corners[2], corners[3], corners[0], corners[1]} {
		l.u[i], l.v[i] = float32(corner.X), float32(corner.Y)
	}
}

// Frame is a picture within a texture. An *atlas.Frame is one.
type Frame interface {
	// Corners returns the texture, and where the upright picture's top left, top
	// right, bottom left and bottom right lie in it.
	Corners() (*render.Texture, [4]geom.Vec)
}

// SetFrame draws the particles with a frame of a sheet, so that they share a
// batch with its sprites. As in the engine, the frame's trimmed rectangle fills
// the particle. Nil, or a frame without a texture, goes back to the Def's.
func (e *Emitter) SetFrame(frame Frame) {
	e.look.fromCaller = false
	e.look.setDef(e.def)
	if frame == nil {
		return
	}
	if t, corners := frame.Corners(); t != nil {
		e.look.fromCaller = true
		e.look.setImage(t, corners)
	}
}

// resolve returns the blend that the engine uses, and whether it multiplies
// vertex colours by their alpha. Only (ONE, ONE_MINUS_SRC_ALPHA) depends on the texture.
func (l *look) resolve() (blend render.Blend, premultiply bool) {
	if l.blend != (render.Blend{Src: render.One, Dst: render.OneMinusSrcAlpha}) {
		return l.blend, false
	}
	if l.texture.Premultiplied() {
		return l.blend, true
	}
	return render.Blend{Src: render.SrcAlpha, Dst: render.OneMinusSrcAlpha}, false
}

// Draw appends a quad for each live particle, all in one batch.
func (e *Emitter) Draw(list *render.List, camera render.Camera) {
	n := e.pool.n
	if n == 0 {
		return
	}
	blend, premultiply := e.look.resolve()
	params := quadParams{u: e.look.u, v: e.look.v, plain: 1}
	if premultiply {
		params.byAlpha, params.plain = 1, 0
	}
	params.setTint(e.Tint, blend)
	e.project(&params, camera.Transform())

	out := list.Quads(render.Material{Texture: e.look.texture, Blend: blend, Filter: e.Filter}, n)
	whole := n / lanes
	fill(out, e.pool.blocks[:whole], &params)
	if rest := out[4*lanes*whole:]; len(rest) > 0 {
		var spare [4 * lanes]render.Vertex
		fill(spare[:], e.pool.blocks[whole:whole+1], &params)
		copy(rest, spare[:])
	}
}

func (p *quadParams) setTint(tint render.Tint, blend render.Blend) {
	r, g, b, a := tint.Channels()
	scale := 255.0
	if blend.Src != render.SrcAlpha { // the blend itself will not fade the colour
		scale *= a
	}
	p.tint = [4]float32{float32(r * scale), float32(g * scale), float32(b * scale), float32(a * 255)}
}

// project folds the position type, the node and the view into the kernel's coefficients.
func (e *Emitter) project(p *quadParams, view geom.Affine) {
	node := e.local.Then(e.parent).Then(view)
	// anchors takes a particle's anchor to the point of the target that it is drawn around.
	anchors := geom.Affine{TX: node.TX, TY: node.TY}
	switch e.positionType {
	case Free:
		anchors = geom.Translate(e.anchorBase).Then(view)
	case Relative: // the engine scales and turns the way travelled too
		anchors = geom.Translate(e.anchorBase.Sub(e.Position())).Then(node)
	}
	// The minus signs turn the particles' y up into the world's y down.
	p.centerX = [5]float32{float32(node.A), float32(-node.C), float32(anchors.A), float32(anchors.C), float32(anchors.TX)}
	p.centerY = [5]float32{float32(node.B), float32(-node.D), float32(anchors.B), float32(anchors.D), float32(anchors.TY)}

	half := geom.V(0.5, 0.5)
	if e.dialect == Creator {
		half = e.look.shape.Scale(0.5)
	}
	p.first, p.second = corner(&node, -half.X, half.Y), corner(&node, half.X, half.Y)
}

// corner returns where the point (x, y) of a unit particle lies unturned and a quarter turn on.
func corner(node *geom.Affine, x, y float64) [4]float32 {
	unturned, turned := node.ApplyLinear(geom.V(x, y)), node.ApplyLinear(geom.V(-y, x))
	return [4]float32{float32(unturned.X), float32(turned.X), float32(unturned.Y), float32(turned.Y)}
}
