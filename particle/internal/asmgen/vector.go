package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// vec is eight float32 lanes, in a register or in memory.
type vec = operand.Op

// binary turns a three-operand instruction into an expression. Only b may be in memory.
func binary(instruction func(...operand.Op)) func(a, b vec) vec {
	return func(a, b vec) vec {
		result := build.YMM()
		instruction(b, a, result)
		return result
	}
}

var (
	add, sub    = binary(build.VADDPS), binary(build.VSUBPS)
	mul, div    = binary(build.VMULPS), binary(build.VDIVPS)
	and, xor    = binary(build.VANDPS), binary(build.VXORPS)
	larger      = binary(build.VMAXPS)
	low, high   = binary(build.VUNPCKLPS), binary(build.VUNPCKHPS)
	low2, high2 = binary(build.VUNPCKLPD), binary(build.VUNPCKHPD)
	packWords   = binary(build.VPACKSSDW)
	packBytes   = binary(build.VPACKUSWB)
	shuffle     = binary(build.VPSHUFB)
)

func mad(a, b, c vec) vec { return add(mul(a, b), c) }

func unary(instruction func(...operand.Op), a vec) vec {
	result := build.YMM()
	instruction(a, result)
	return result
}

func load(m vec) vec { return unary(build.VMOVUPS, m) }

func store(m, v vec) { build.VMOVUPS(v, m) }

func zero() vec {
	result := build.YMM()
	build.VXORPS(result, result, result)
	return result
}

// The predicates of VCMPPS that Go's operators match.
const (
	lessOrEqual = 0x12
	notEqual    = 0x04
	greater     = 0x1e
)

func compare(a vec, predicate uint8, b vec) vec {
	mask := build.YMM()
	build.VCMPPS(operand.U8(predicate), b, a, mask)
	return mask
}

// kernel is the frame that all kernels share: a loop over blocks.
type kernel struct {
	paramType                           string
	block, left, out, params, constants reg.Register
}

func begin(name, paramType string) *kernel {
	build.TEXT(name, build.NOSPLIT, "func(blocks *byte, n int, out, p, k *byte)")
	argument := func(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
	return &kernel{paramType, argument("blocks"), argument("n"), argument("out"), argument("p"), argument("k")}
}

// loop runs body for each block, of which there is at least one, and ends the function.
func (k *kernel) loop(outStride uint32, body func()) {
	build.Label("loop")
	body()
	build.LEAQ(field(k.block, "block__size", 0), k.block)
	build.ADDQ(operand.U32(outStride), k.out)
	build.DECQ(k.left)
	build.JNZ(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

// field addresses a struct's field by its name in go_asm.h.
func field(base reg.Register, name string, offset int) operand.Mem {
	return operand.Mem{Base: base, Symbol: operand.Symbol{Name: name}, Disp: offset}
}

func (k *kernel) column(name string) vec { return field(k.block, "block_"+name, 0) }

func (k *kernel) motion(i int) vec { return field(k.block, "block_motion", 32*i) }

func (k *kernel) param(name string, i int) vec {
	return unary(build.VBROADCASTSS, field(k.params, k.paramType+"_"+name, 4*i))
}

func (k *kernel) constant(name string, i int) vec {
	return unary(build.VBROADCASTSS, field(k.constants, "constants_"+name, 4*i))
}

// sincosScaled returns the sine and cosine of angle, times length.
func (k *kernel) sincosScaled(angle, length vec, unit string) (sin, cos vec) {
	turns, rounder := mul(k.constant(unit, 0), angle), k.constant("rounder", 0)
	rounded := add(turns, rounder)
	x := sub(turns, sub(rounded, rounder))
	xx := mul(x, x)
	sign := build.YMM()
	build.VPSLLD(operand.U8(31), rounded, sign)
	length = xor(sign, length)
	sin, cos = k.constant("sin", 0), k.constant("cos", 0)
	for i := 1; i < 4; i++ {
		sin, cos = mad(sin, xx, k.constant("sin", i)), mad(cos, xx, k.constant("cos", i))
	}
	return mul(mul(sin, x), length), mul(mad(cos, xx, k.constant("one", 0)), length)
}
