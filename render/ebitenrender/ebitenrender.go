// Package ebitenrender draws a draw list in Ebitengine.
//
//	var gpu ebitenrender.Renderer
//
//	func (g *Game) Draw(screen *ebiten.Image) {
//		g.list.Reset()
//		g.hero.Draw(&g.list, g.camera)
//		g.fire.Draw(&g.list, g.camera)
//		gpu.Draw(screen, &g.list)
//	}
//
// Texels, vertex colours and blend factors reach the GPU exactly as they are in
// the list, so the picture is that of render/soft.
package ebitenrender

import (
	"image"
	"math"
	"slices"
	"weak"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// maxQuads keeps one call well within the vertices that Ebitengine takes on any platform.
const maxQuads = 1 << 18

// Renderer holds the GPU's copies of textures, and buffers that it uses again
// each frame. The zero value is ready. It is not safe for concurrent use.
type Renderer struct {
	images   map[weak.Pointer[render.Texture]]*ebiten.Image
	white    *render.Texture
	shaders  [2]*ebiten.Shader // linear, nearest
	vertices []ebiten.Vertex
	indices  []uint32
	options  ebiten.DrawTrianglesShaderOptions
}

// Draw draws list on dst, with one call for each batch. It uploads the textures
// that it has not seen, and frees those that were released or collected.
func (r *Renderer) Draw(dst *ebiten.Image, list *render.List) {
	for _, batch := range list.Batches {
		r.options.Images[0], r.options.Blend = r.upload(batch.Texture), blendOf(batch.Blend)
		for quads := range slices.Chunk(list.Vertices[batch.Start:batch.End], 4*maxQuads) {
			dst.DrawTrianglesShader32(r.convert(quads), r.indicesFor(len(quads)/4), r.shader(batch.Filter), &r.options)
		}
	}
	r.options.Images[0] = nil
	for key, img := range r.images {
		if t := key.Value(); t == nil || t.Released() {
			img.Deallocate()
			delete(r.images, key)
		}
	}
}

func (r *Renderer) convert(quads []render.Vertex) []ebiten.Vertex {
	r.vertices = slices.Grow(r.vertices[:0], len(quads))[:len(quads)]
	for i := range quads {
		from, to := &quads[i], &r.vertices[i]
		to.DstX, to.DstY, to.SrcX, to.SrcY = from.X, from.Y, from.U, from.V
		to.ColorR, to.ColorG = float32(from.R)*(1.0/255), float32(from.G)*(1.0/255)
		to.ColorB, to.ColorA = float32(from.B)*(1.0/255), float32(from.A)*(1.0/255)
	}
	return r.vertices
}

func (r *Renderer) indicesFor(quads int) []uint32 {
	for len(r.indices) < 6*quads {
		a := uint32(len(r.indices) / 6 * 4)
		r.indices = append(r.indices, a, a+1, a+2, a+3, a+2, a+1)
	}
	return r.indices[:6*quads]
}

// upload returns the GPU's copy of a whole texture, or of one white texel for nil.
func (r *Renderer) upload(t *render.Texture) *ebiten.Image {
	if t == nil {
		if r.white == nil {
			r.white = render.NewTexture(&image.RGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)})
		}
		t = r.white
	}
	key := weak.Make(t)
	img := r.images[key]
	if img == nil {
		img = ebiten.NewImage(max(t.Size().X, 1), max(t.Size().Y, 1))
		if len(t.Pix()) > 0 {
			img.WritePixels(t.Pix()) // NewImageFromImage would premultiply straight texels
		}
		if r.images == nil {
			r.images = map[weak.Pointer[render.Texture]]*ebiten.Image{}
		}
		r.images[key] = img
	}
	return img
}

// Frame is a picture that can draw itself from (0, 0) to its size. An *atlas.Frame is one.
type Frame interface {
	Size() geom.Vec
	Draw(list *render.List, m geom.Affine, style render.Style)
}

// NewImage returns a frame as a plain image, upright and untrimmed, for games
// that draw it themselves. The image is the caller's; make it once and keep it.
func (r *Renderer) NewImage(frame Frame) *ebiten.Image {
	size := frame.Size()
	img := ebiten.NewImage(max(int(math.Ceil(size.X)), 1), max(int(math.Ceil(size.Y)), 1))
	var list render.List
	frame.Draw(&list, geom.Identity(), render.Style{})
	for i := range list.Batches {
		if blend := &list.Batches[i].Blend; blend.Src == render.SrcAlpha {
			*blend = premultiplyOnto
		}
	}
	r.Draw(img, &list)
	return img
}

// Release frees all that the renderer holds on the GPU. It can be used again afterwards.
func (r *Renderer) Release() {
	for _, img := range r.images {
		img.Deallocate()
	}
	for _, shader := range r.shaders {
		if shader != nil {
			shader.Deallocate()
		}
	}
	*r = Renderer{}
}
