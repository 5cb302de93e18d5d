package soft

import (
	"encoding/binary"
	"math"

	"github.com/copra-kit/copra/render"
)

// plainFactor is a blend factor that depends on the two alphas alone, as those of
// nearly every sprite and particle do: a constant and a multiple of each.
type plainFactor struct{ constant, src, dst int64 }

func (f plainFactor) of(srcAlpha uint64, dstAlpha byte) uint64 {
	return uint64(f.constant + f.src*int64(srcAlpha) + f.dst*257*int64(dstAlpha))
}

func asPlain(f render.Factor) (plain plainFactor, ok bool) {
	switch f {
	case render.Zero:
	case render.One:
		plain.constant = one
	case render.SrcAlpha:
		plain.src = 1
	case render.OneMinusSrcAlpha:
		plain.constant, plain.src = one, -1
	case render.DstAlpha:
		plain.dst = 1
	case render.OneMinusDstAlpha:
		plain.constant, plain.dst = one, -1
	default:
		return plain, false
	}
	return plain, true
}

// fitsFixedPoint reports whether a run has one colour and texel coordinates that plainSpan can hold.
func fitsFixedPoint(start, step *varyings) bool {
	return step[2] == 0 && step[3] == 0 && step[4] == 0 && step[5] == 0 &&
		math.Abs(start[0])+math.Abs(start[1]) < 1<<20 && math.Abs(step[0])+math.Abs(step[1]) < 1<<10
}

// one is 1 for the colours and factors of plainSpan. A byte times 257 is on that scale.
const one = 255 * 257

// plainSpan is span for a texture with plain factors, in integers and several times faster.
func (p *painter) plainSpan(pixels []byte, start, step *varyings) {
	const texel = 1 << 32
	u, v, du, dv := int64(start[0]*texel), int64(start[1]*texel), int64(step[0]*texel), int64(step[1]*texel)
	nearest := p.material.Filter == render.Nearest
	if !nearest {
		const toCentre = texel/2 - texel>>(weightBits+1) // less half a weight, to round them
		u, v = u-toCentre, v-toCentre
	}
	scale := func(channel float64) uint64 { return uint64(channel) * 257 * (1 << 16) / 255 }
	red, green, blue, alpha := scale(start[2]), scale(start[3]), scale(start[4]), scale(start[5])

	for ; len(pixels) >= 4; pixels, u, v = pixels[4:], u+du, v+dv {
		x, y := int(u>>32), int(v>>32)
		left, right, top, bottom := x, x+1, y, y+1
		if uint(x) >= uint(p.width-1) || uint(y) >= uint(p.height-1) {
			left, right = min(max(left, 0), p.width-1), min(max(right, 0), p.width-1)
			top, bottom = min(max(top, 0), p.height-1), min(max(bottom, 0), p.height-1)
		}
		a := p.word(left, top)
		b, c, d := a, a, a
		if !nearest {
			b, c, d = p.word(right, top), p.word(left, bottom), p.word(right, bottom)
		}
		if a|b|c|d == 0 && p.clearIsNoOp {
			continue
		}
		fx, fy := uint64(uint32(u)>>(32-weightBits)), uint64(uint32(v)>>(32-weightBits))
		rb := mix(mix(spread(a), spread(b), fx), mix(spread(c), spread(d), fx), fy)
		ga := mix(mix(spread(a>>8), spread(b>>8), fx), mix(spread(c>>8), spread(d>>8), fx), fy)

		srcAlpha := tinted(ga>>32, alpha)
		srcFactor, dstFactor := p.plainSrc.of(srcAlpha, pixels[3]), p.plainDst.of(srcAlpha, pixels[3])
		pixels[0] = blended(tinted(rb&math.MaxUint32, red)*srcFactor, pixels[0], dstFactor)
		pixels[1] = blended(tinted(ga&math.MaxUint32, green)*srcFactor, pixels[1], dstFactor)
		pixels[2] = blended(tinted(rb>>32, blue)*srcFactor, pixels[2], dstFactor)
		pixels[3] = blended(srcAlpha*srcFactor, pixels[3], dstFactor)
	}
}

// weightBits is the precision of linear filtering: the most that lets two channels share a word.
const weightBits = 12

func (p *painter) word(x, y int) uint32 {
	at := 4 * (y*p.width + x)
	return binary.LittleEndian.Uint32(p.texels[at : at+4 : at+4])
}

// spread puts a word's first and third bytes in the halves of a wider one, to be filtered together.
func spread(word uint32) uint64 { return (uint64(word) | uint64(word)<<16) & 0xff_0000_00ff }

func mix(a, b, weight uint64) uint64 { return a<<weightBits + (b-a)*weight }

// tinted takes a channel that was mixed twice to the scale of one.
func tinted(channel, scale uint64) uint64 { return channel * scale >> (2*weightBits + 16) }

func blended(src uint64, dst byte, dstFactor uint64) byte {
	const whole = one * 257
	return byte(min((src+uint64(dst)*257*dstFactor+whole/2)/whole, 255))
}
