package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// age runs the clock and the ramps, and writes a bit for each lane that has died.
func (k *kernel) age(dt, zero vec) {
	build.Comment("Age")
	ttl := sub(load(k.column("ttl")), dt)
	store(k.column("ttl"), ttl)
	dead := build.GP32()
	build.VMOVMSKPS(compare(ttl, lessOrEqual, zero), dead)
	build.MOVB(dead.As8(), operand.Mem{Base: k.out})
	for _, name := range []string{"r", "g", "b", "a", "spin"} {
		advance(k.column(name), k.column("d"+name), dt)
	}
	store(k.column("size"), larger(zero, mad(dt, k.column("dsize"), k.column("size"))))
	build.Comment("Move")
}

// advance adds rate·dt to a column and returns its new value.
func advance(column, rate, dt vec) vec {
	value := mad(dt, rate, column)
	store(column, value)
	return value
}

func moveGravity() {
	const velocityX, velocityY, radialAccel, tangentialAccel = 0, 1, 2, 3
	k := begin("moveGravityAVX2", "moveParams")
	dt, zero, one := k.param("dt", 0), zero(), k.constant("one", 0)
	gravityX, gravityY, stride := k.param("gravityX", 0), k.param("gravityY", 0), mul(dt, k.param("flip", 0))
	k.loop(1, func() {
		k.age(dt, zero)
		x, y := load(k.column("x")), load(k.column("y"))
		squared := mad(x, x, mul(y, y))
		hasDirection := and(compare(squared, greater, zero), compare(squared, notEqual, one))
		inverse := and(div(one, unary(build.VSQRTPS, squared)), hasDirection)
		outX, outY := mul(x, inverse), mul(y, inverse)
		radial, tangential := load(k.motion(radialAccel)), load(k.motion(tangentialAccel))
		vx := advance(k.motion(velocityX), add(sub(mul(outX, radial), mul(outY, tangential)), gravityX), dt)
		vy := advance(k.motion(velocityY), add(add(mul(outY, radial), mul(outX, tangential)), gravityY), dt)
		store(k.column("x"), mad(vx, stride, x))
		store(k.column("y"), mad(vy, stride, y))
	})
}

func moveRadius() {
	const orbitAngle, orbitRate, orbitRadius, orbitGrowth = 0, 1, 2, 3
	k := begin("moveRadiusAVX2", "moveParams")
	dt, zero, flip := k.param("dt", 0), zero(), k.param("flip", 0)
	k.loop(1, func() {
		k.age(dt, zero)
		angle := advance(k.motion(orbitAngle), k.motion(orbitRate), dt)
		radius := advance(k.motion(orbitRadius), k.motion(orbitGrowth), dt)
		y, x := k.sincosScaled(angle, sub(zero, radius), "perRadian")
		store(k.column("x"), x)
		store(k.column("y"), mul(y, flip))
	})
}

const quadBytes = 4 * 20

func fill() {
	k := begin("fillAVX2", "quadParams")
	k.loop(8*quadBytes, func() {
		build.Comment("Corners")
		sin, cos := k.sincosScaled(k.column("spin"), k.column("size"), "perDegree")
		x, y := k.center("centerX"), k.center("centerY")
		offset := func(corner string, i int) vec { return mad(cos, k.param(corner, i), mul(sin, k.param(corner, i+1))) }
		dx, dy := offset("first", 0), offset("first", 2)
		x0, y0, x3, y3 := add(x, dx), add(y, dy), sub(x, dx), sub(y, dy)
		dx, dy = offset("second", 0), offset("second", 2)
		x1, y1, x2, y2 := add(x, dx), add(y, dy), sub(x, dx), sub(y, dy)
		rgba := k.color()

		build.Comment("A quad is 20 words, written in five groups of four")
		u := func(i int) vec { return k.param("u", i) }
		v := func(i int) vec { return k.param("v", i) }
		k.scatter(0, x0, y0, u(0), v(0))
		k.scatter(1, rgba, x1, y1, u(1))
		k.scatter(2, v(1), rgba, x2, y2)
		k.scatter(3, u(2), v(2), rgba, x3)
		k.scatter(4, y3, u(3), v(3), rgba)
	})
}

func (k *kernel) center(row string) vec {
	term := func(i int, column string) vec { return mul(k.param(row, i), k.column(column)) }
	return add(add(add(term(0, "x"), term(1, "y")), add(term(2, "anchorX"), term(3, "anchorY"))), k.param(row, 4))
}

// color returns each particle's four bytes. Packing with saturation clamps them.
func (k *kernel) color() vec {
	build.Comment("Colour")
	alpha := load(k.column("a"))
	fade := mad(alpha, k.param("byAlpha", 0), k.param("plain", 0))
	scaled := func(i int, channel vec) vec { return unary(build.VCVTTPS2DQ, mul(channel, k.param("tint", i))) }
	redGreen := packWords(scaled(0, mul(fade, k.column("r"))), scaled(1, mul(fade, k.column("g"))))
	blueAlpha := packWords(scaled(2, mul(fade, k.column("b"))), scaled(3, alpha))
	order := build.YMM()
	build.VBROADCASTI128(field(k.constants, "constants_interleave", 0), order)
	return shuffle(packBytes(redGreen, blueAlpha), order)
}

// scatter writes lane i of a, b, c and d as one group of quad i.
func (k *kernel) scatter(group int, a, b, c, d vec) {
	for half, zip := range []func(a, b vec) vec{low, high} {
		ab, cd := zip(a, b), zip(c, d)
		for i, join := range []func(a, b vec) vec{low2, high2} {
			words := join(ab, cd)
			at := operand.Mem{Base: k.out, Disp: (2*half+i)*quadBytes + 16*group}
			build.VMOVUPS(words.(reg.VecVirtual).AsX(), at)
			build.VEXTRACTF128(operand.U8(1), words, at.Offset(4*quadBytes))
		}
	}
}
