package world

import (
	"image"
	"image/color"
	"io/fs"
	"math/bits"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// PaintOptions adjusts a [Painter]. Nil means the defaults.
type PaintOptions struct {
	// Dir is the world's folder in the file system. Empty means its top.
	Dir string
	// Key is the 32 hex digits that open a protected texture.
	Key string
	// MaxPixels limits the area of each image. Zero means 16384 × 16384.
	MaxPixels int
	// Filter samples the land images.
	Filter render.Filter
	// Entity draws one entity. Nil draws a marker.
	Entity func(list *render.List, camera render.Camera, e Entity)
	// Reach is how far, in pixels, an entity's picture may lie from its position.
	// Zero means 256.
	Reach float64
	// HideEdits stops changed cells from being drawn in their lands' colours over
	// the pictures, for a game that draws them itself.
	HideEdits bool
}

// Painter draws the part of a world that a camera sees. Land images are decoded
// as a camera nears them and released when all have left. A world that has no
// pictures is drawn in its legend's colours.
type Painter struct {
	world   *World
	opts    PaintOptions
	gallery gallery
	visible []Entity
	shaded  map[*Chunk]*shadedChunk
	draws   int
}

type shadedChunk struct {
	texture *render.Texture
	drawn   int // the last draw that used it
}

// NewPainter returns a painter of w that finds the land's images in fsys.
func NewPainter(w *World, fsys fs.FS, opts *PaintOptions) *Painter {
	p := &Painter{world: w, shaded: map[*Chunk]*shadedChunk{}}
	if opts != nil {
		p.opts = *opts
	}
	if p.opts.Reach == 0 {
		p.opts.Reach = 256
	}
	p.gallery = gallery{fsys: fsys, dir: p.opts.Dir, decode: &texture.Options{Key: p.opts.Key, MaxPixels: p.opts.MaxPixels}, images: map[string]*landImage{}}
	return p
}

// Draw draws the land, and then the entities from back to front.
func (p *Painter) Draw(list *render.List, camera render.Camera) {
	p.DrawLand(list, camera)
	p.DrawEntities(list, camera)
}

// view returns what a camera sees; one without a Size sees the whole world.
func (p *Painter) view(camera render.Camera) geom.Rect {
	if view, bounded := camera.View(); bounded {
		return view
	}
	return p.world.Bounds().Rect(p.world.CellSize())
}

// DrawLand draws the land's pictures and the changed cells over them, on land 0's
// colour if the legend gives it one. A picture that cannot be read is left out
// and added to Problems.
func (p *Painter) DrawLand(list *render.List, camera render.Camera) {
	info, view, toTarget := p.world.Info(), p.view(camera), camera.Transform()
	if len(info.Art) == 0 {
		p.drawCells(list, camera)
		return
	}
	if sea := info.Legend.types[0].Color; sea.A > 0 {
		list.Fill(view, toTarget, render.Style{Tint: tintOf(sea)})
	}
	p.gallery.follow(info.Art, view, p.world.eyes)
	for _, art := range info.Art {
		if !art.Rect.Overlaps(view) {
			continue
		}
		if t := p.gallery.texture(art.Image); t != nil {
			place := geom.Affine{A: art.Rect.W / art.Part.W, D: art.Rect.H / art.Part.H, TX: art.Rect.X, TY: art.Rect.Y}
			list.Image(t, art.Part, place.Then(toTarget), render.Style{Filter: p.opts.Filter})
		}
	}
	if !p.opts.HideEdits {
		p.DrawEdits(list, camera)
	}
}

// eachChunk visits the loaded chunks in view, row by row, with the transform
// from a chunk's own cells to the target.
func (p *Painter) eachChunk(camera render.Camera, visit func(r *resident, toTarget geom.Affine)) {
	size, toTarget := p.world.CellSize(), camera.Transform()
	p.world.eachLoaded(spanOf(p.view(camera), size), func(r *resident) {
		corner := r.at.Origin().Rect(size)
		visit(r, geom.Affine{A: size.X, D: size.Y, TX: corner.X, TY: corner.Y}.Then(toTarget))
	})
}

// drawCells draws every loaded cell in its land's colour.
func (p *Painter) drawCells(list *render.List, camera render.Camera) {
	p.draws++
	whole := geom.Rect{W: ChunkSize, H: ChunkSize}
	p.eachChunk(camera, func(r *resident, toTarget geom.Affine) {
		shaded := p.shaded[r.chunk]
		if shaded == nil {
			shaded = &shadedChunk{texture: render.NewTexture(shade(r.chunk))}
			p.shaded[r.chunk] = shaded
		}
		shaded.drawn = p.draws
		list.Image(shaded.texture, whole, toTarget, render.Style{Filter: render.Nearest})
	})
	// Several cameras may take turns, so a texture outlives a few draws that lack it.
	for chunk, shaded := range p.shaded {
		if p.draws-shaded.drawn > 8 {
			shaded.texture.Release()
			delete(p.shaded, chunk)
		}
	}
}

func shade(chunk *Chunk) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, ChunkSize, ChunkSize))
	colors := shader{legend: chunk.legend}
	for y := range ChunkSize {
		for x := range ChunkSize {
			img.SetRGBA(x, y, colors.of(chunk.At(x, y)))
		}
	}
	return img
}

// shader remembers the last land's colour, which is nearly always the next one's.
type shader struct {
	legend *Legend
	land   Land
	color  color.RGBA
}

func (s *shader) of(land Land) color.RGBA {
	if land != s.land || s.color == (color.RGBA{}) {
		s.land, s.color = land, color.RGBAModel.Convert(s.legend.Type(land).Color).(color.RGBA)
	}
	return s.color
}

// DrawEdits draws the loaded cells that differ from the bake, in their lands' colours.
func (p *Painter) DrawEdits(list *render.List, camera render.Camera) {
	p.eachChunk(camera, func(r *resident, toTarget geom.Affine) {
		if r.edited == nil {
			return
		}
		for y, row := range r.edited {
			for ; row != 0; row &= row - 1 {
				x := bits.TrailingZeros64(row)
				tint := tintOf(r.chunk.legend.Type(r.chunk.At(x, y)).Color)
				list.Fill(geom.R(float64(x), float64(y), 1, 1), toTarget, render.Style{Tint: tint})
			}
		}
	})
}

// tintOf is [render.TintOf] without the interface, which would allocate for every marker.
func tintOf(c color.NRGBA) render.Tint {
	return render.RGBA(float64(c.R)/255, float64(c.G)/255, float64(c.B)/255, float64(c.A)/255)
}

// DrawEntities draws the loaded entities in view from back to front.
func (p *Painter) DrawEntities(list *render.List, camera render.Camera) {
	p.visible = p.world.Entities(p.visible[:0], p.view(camera).Grow(p.opts.Reach))
	draw := p.opts.Entity
	if draw == nil {
		draw = p.DrawMarker
	}
	for _, e := range p.visible {
		draw(list, camera, e)
	}
}

// DrawMarker draws a small diamond, in its kind's colour, where an entity stands.
func (p *Painter) DrawMarker(list *render.List, camera render.Camera, e Entity) {
	fill := p.world.info.Kinds[e.Kind].Color
	if fill == (color.NRGBA{}) {
		palette := [...]color.NRGBA{
			{255, 255, 255, 255}, {255, 214, 64, 255}, {240, 88, 72, 255},
			{96, 224, 255, 255}, {255, 140, 220, 255}, {168, 255, 112, 255},
		}
		fill = palette[uint32(e.Kind)%uint32(len(palette))]
	}
	at := camera.Transform().Apply(e.Position)
	diamond := geom.Affine{A: 1, B: 1, C: -1, D: 1, TX: at.X, TY: at.Y}
	list.Fill(geom.R(-2.5, -2.5, 5, 5), diamond, render.Style{Tint: render.RGBA(0.08, 0.08, 0.1, 1)})
	list.Fill(geom.R(-1.6, -1.6, 3.2, 3.2), diamond, render.Style{Tint: tintOf(fill)})
}

// Problems returns why land images could not be drawn, each once.
func (p *Painter) Problems() diag.List { return p.gallery.problems }

// Release frees every texture. A later Draw reads the images again, so this is
// also how to show ones that have changed.
func (p *Painter) Release() {
	p.gallery.release()
	for _, shaded := range p.shaded {
		shaded.texture.Release()
	}
	clear(p.shaded)
}
