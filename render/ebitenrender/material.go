package ebitenrender

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/copra-kit/copra/render"
)

// Ebitengine's own shaders fade to clear at an image's edge, where a draw list
// repeats the edge; and they have opinions about vertex alpha. These have neither.
const shaderHead = `//kage:unit pixels
package main

func texel(p vec2) vec4 {
	origin := imageSrc0Origin()
	return imageSrc0UnsafeAt(clamp(floor(p)+0.5, origin+0.5, origin+imageSrc0Size()-0.5))
}

func Fragment(dst vec4, src vec2, color vec4) vec4 {
`

const linearShader = shaderHead + `	p := floor(src - 0.5)
	f := src - 0.5 - p
	top := mix(texel(p), texel(p+vec2(1, 0)), f.x)
	bottom := mix(texel(p+vec2(0, 1)), texel(p+vec2(1, 1)), f.x)
	return mix(top, bottom, f.y) * color
}`

const nearestShader = shaderHead + `	return texel(src) * color
}`

func (r *Renderer) shader(filter render.Filter) *ebiten.Shader {
	slot, source := &r.shaders[0], linearShader
	if filter == render.Nearest {
		slot, source = &r.shaders[1], nearestShader
	}
	if *slot == nil {
		shader, err := ebiten.NewShader([]byte(source))
		if err != nil {
			panic("ebitenrender: " + err.Error()) // the source is a constant
		}
		*slot = shader
	}
	return *slot
}

// premultiplyOnto stands for what a list cannot say, with its one pair of
// factors: put straight texels on a clear image, and keep their alpha.
var premultiplyOnto = render.Blend{Src: render.SrcAlpha, Dst: 0xffff}

func blendOf(b render.Blend) ebiten.Blend {
	src, dst := factorOf(b.Src), factorOf(b.Dst)
	blend := ebiten.Blend{
		BlendFactorSourceRGB: src, BlendFactorSourceAlpha: src,
		BlendFactorDestinationRGB: dst, BlendFactorDestinationAlpha: dst,
	}
	if b.Src == render.SrcAlphaSaturate || b == premultiplyOnto {
		blend.BlendFactorSourceAlpha = ebiten.BlendFactorOne
	}
	if b.Dst == render.SrcAlphaSaturate {
		blend.BlendFactorDestinationAlpha = ebiten.BlendFactorOne
	}
	return blend
}

func factorOf(f render.Factor) ebiten.BlendFactor {
	switch f {
	case render.Zero:
		return ebiten.BlendFactorZero
	case render.SrcColor:
		return ebiten.BlendFactorSourceColor
	case render.OneMinusSrcColor:
		return ebiten.BlendFactorOneMinusSourceColor
	case render.SrcAlpha:
		return ebiten.BlendFactorSourceAlpha
	case render.OneMinusSrcAlpha:
		return ebiten.BlendFactorOneMinusSourceAlpha
	case render.DstAlpha:
		return ebiten.BlendFactorDestinationAlpha
	case render.OneMinusDstAlpha, render.SrcAlphaSaturate: // Ebitengine lacks the second; they agree on an opaque target
		return ebiten.BlendFactorOneMinusDestinationAlpha
	case render.DstColor:
		return ebiten.BlendFactorDestinationColor
	case render.OneMinusDstColor:
		return ebiten.BlendFactorOneMinusDestinationColor
	}
	return ebiten.BlendFactorOne
}
