package soft

import (
	"image"
	"math"

	"github.com/copra-kit/copra/render"
)

// rgba is a colour with channels from 0 to 255. It is a struct, not an array, so that it stays in registers.
type rgba struct{ r, g, b, a float32 }

func load(p []byte) rgba {
	_ = p[3]
	return rgba{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}

func grey(v float32) rgba { return rgba{v, v, v, v} }

func (c rgba) plus(d rgba) rgba { return rgba{c.r + d.r, c.g + d.g, c.b + d.b, c.a + d.a} }

// times rounds each product, so that processors that fuse operations give the same pixels.
func (c rgba) times(d rgba) rgba {
	return rgba{float32(c.r * d.r), float32(c.g * d.g), float32(c.b * d.b), float32(c.a * d.a)}
}

func (c rgba) inverse() rgba { return rgba{255 - c.r, 255 - c.g, 255 - c.b, 255 - c.a} }

// painter shades and blends the pixels of one batch.
type painter struct {
	dst           *image.RGBA
	material      render.Material
	texels        []byte
	width, height int
	// clearIsNoOp says that a source of four zeros leaves the target as it is.
	clearIsNoOp bool
	// plain says that plainSpan can draw the batch, with these factors.
	plain              bool
	plainSrc, plainDst plainFactor
}

func newPainter(dst *image.RGBA, m render.Material) painter {
	p := painter{dst: dst, material: m}
	if m.Texture != nil {
		p.texels, p.width, p.height = m.Texture.Pix(), m.Texture.Size().X, m.Texture.Size().Y
	}
	plainSrc, srcIsPlain := asPlain(m.Blend.Src)
	plainDst, dstIsPlain := asPlain(m.Blend.Dst)
	p.plain, p.plainSrc, p.plainDst = srcIsPlain && dstIsPlain && len(p.texels) > 0, plainSrc, plainDst
	switch m.Blend.Dst {
	case render.One, render.OneMinusSrcAlpha, render.OneMinusSrcColor:
		p.clearIsNoOp = true
	}
	return p
}

const unit = float32(1.0 / 255)

// span draws a run of pixels, given the varyings at the first and their change a pixel.
func (p *painter) span(pixels []byte, start, step *varyings) {
	tint := rgba{float32(start[2]), float32(start[3]), float32(start[4]), float32(start[5])}.times(grey(unit))
	tintStep := rgba{float32(step[2]), float32(step[3]), float32(step[4]), float32(step[5])}.times(grey(unit))
	u, v := start[0], start[1]
	for ; len(pixels) >= 4; pixels = pixels[4:] {
		src := p.sample(u, v).times(tint)
		u, v, tint = u+step[0], v+step[1], tint.plus(tintStep)
		if p.clearIsNoOp && src == (rgba{}) {
			continue
		}
		dst := load(pixels)
		out := src.times(factor(p.material.Blend.Src, src, dst)).
			plus(dst.times(factor(p.material.Blend.Dst, src, dst))).times(grey(unit))
		pixels[0], pixels[1], pixels[2], pixels[3] = toByte(out.r), toByte(out.g), toByte(out.b), toByte(out.a)
	}
}

func toByte(v float32) uint8 { return uint8(min(max(int32(v+0.5), 0), 255)) }

func factor(f render.Factor, src, dst rgba) rgba {
	switch f {
	case render.Zero:
		return rgba{}
	case render.SrcColor:
		return src
	case render.OneMinusSrcColor:
		return src.inverse()
	case render.SrcAlpha:
		return grey(src.a)
	case render.OneMinusSrcAlpha:
		return grey(255 - src.a)
	case render.DstAlpha:
		return grey(dst.a)
	case render.OneMinusDstAlpha:
		return grey(255 - dst.a)
	case render.DstColor:
		return dst
	case render.OneMinusDstColor:
		return dst.inverse()
	case render.SrcAlphaSaturate:
		v := min(src.a, 255-dst.a)
		return rgba{v, v, v, 255}
	default:
		return grey(255)
	}
}

func (p *painter) sample(u, v float64) rgba {
	if len(p.texels) == 0 {
		return grey(255)
	}
	if p.material.Filter == render.Nearest {
		return p.texel(int(math.Floor(u)), int(math.Floor(v)))
	}
	left, top := math.Floor(u-0.5), math.Floor(v-0.5)
	fx, fy := float32(u-0.5-left), float32(v-0.5-top)
	x, y := int(left), int(top)
	if fx == 0 && fy == 0 {
		return p.texel(x, y)
	}
	upper := p.texel(x, y).times(grey(1 - fx)).plus(p.texel(x+1, y).times(grey(fx)))
	lower := p.texel(x, y+1).times(grey(1 - fx)).plus(p.texel(x+1, y+1).times(grey(fx)))
	return upper.times(grey(1 - fy)).plus(lower.times(grey(fy)))
}

func (p *painter) texel(x, y int) rgba {
	return load(p.texels[4*(min(max(y, 0), p.height-1)*p.width+min(max(x, 0), p.width-1)):])
}
