package particle

import (
	"math"
	"unsafe"

	"github.com/copra-kit/copra/render"
)

// The kernels in this file are the portable twins of those that
// internal/asmgen writes. Both do the same operations in the same order, so
// they agree bit for bit. They work on whole blocks; spare lanes are harmless.

// moveParams is what one step does to every particle.
type moveParams struct {
	dt                 float32
	gravityX, gravityY float32
	flip               float32
}

// quadParams takes a particle to its four vertices on the target.
type quadParams struct {
	// The centre's x is the dot product of centerX and (x, y, anchorX, anchorY, 1).
	centerX, centerY [5]float32
	// With c and s the size times the cosine and sine of the spin, the first
	// corner lies at (c·[0] + s·[1], c·[2] + s·[3]) from the centre and the
	// fourth opposite it. So do the second and the third.
	first, second [4]float32
	u, v          [4]float32
	// tint scales each channel to 0..255.
	tint [4]float32
	// Red, green and blue are first multiplied by alpha·byAlpha + plain: one is 1 and the other 0.
	byAlpha, plain float32
}

// Least-squares polynomials for the sine and cosine of πx where |x| ≤ ½, good to 1e-6.
const (
	sin1, sin3, sin5, sin7 = 3.14158198, -5.1671413, 2.54188707, -0.554608852
	cos2, cos4, cos6, cos8 = -4.93479532, 4.05844726, -1.33206807, 0.220030052

	// Adding rounder leaves the nearest integer in a float32's lowest bits.
	rounder = 3 << 22

	halfTurnsPerDegree = 1.0 / 180
	halfTurnsPerRadian = 1 / math.Pi
)

// mad is a·b + c. The conversion stops Go from fusing the two, which would
// give other particles on other processors.
func mad(a, b, c float32) float32 { return float32(a*b) + c }

func mul(a, b float32) float32 { return float32(a * b) }

// sincosScaled sets sin and cos to those of each angle, times its length.
func sincosScaled(sin, cos, angles, lengths *column, halfTurnsPerUnit float32) {
	for i, angle := range angles {
		turns := mul(angle, halfTurnsPerUnit)
		rounded := turns + rounder
		x := turns - (rounded - rounder)
		xx := mul(x, x)
		// An odd number of half turns changes both signs.
		length := math.Float32frombits(math.Float32bits(lengths[i]) ^ math.Float32bits(rounded)<<31)
		sin[i] = mul(mul(mad(mad(mad(sin7, xx, sin5), xx, sin3), xx, sin1), x), length)
		cos[i] = mul(mad(mad(mad(mad(cos8, xx, cos6), xx, cos4), xx, cos2), xx, 1), length)
	}
}

// age runs the clock and the ramps, and returns a bit for each lane that has died.
func (b *block) age(dt float32) (dead byte) {
	for i := range lanes {
		b.ttl[i] -= dt
		if b.ttl[i] <= 0 {
			dead |= 1 << i
		}
		b.r[i] = mad(b.dr[i], dt, b.r[i])
		b.g[i] = mad(b.dg[i], dt, b.g[i])
		b.b[i] = mad(b.db[i], dt, b.b[i])
		b.a[i] = mad(b.da[i], dt, b.a[i])
		b.spin[i] = mad(b.dspin[i], dt, b.spin[i])
		b.size[i] = mad(b.dsize[i], dt, b.size[i])
		if b.size[i] < 0 {
			b.size[i] = 0
		}
	}
	return dead
}

func moveGravityPortable(blocks []block, dead []byte, p *moveParams) {
	dt, gravityX, gravityY, stride := p.dt, p.gravityX, p.gravityY, mul(p.dt, p.flip)
	for k := range blocks {
		b := &blocks[k]
		dead[k] = b.age(dt)
		for i := range lanes {
			x, y := b.x[i], b.y[i]
			var inverse float32
			// cocos2d-x also leaves the direction at zero for a distance of exactly 1.
			if squared := mad(x, x, mul(y, y)); squared > 0 && squared != 1 {
				inverse = 1 / float32(math.Sqrt(float64(squared)))
			}
			outX, outY := mul(x, inverse), mul(y, inverse)
			radial, tangential := b.motion[radialAccel][i], b.motion[tangentialAccel][i]
			vx := mad(mul(outX, radial)-mul(outY, tangential)+gravityX, dt, b.motion[velocityX][i])
			vy := mad(mul(outY, radial)+mul(outX, tangential)+gravityY, dt, b.motion[velocityY][i])
			b.motion[velocityX][i], b.motion[velocityY][i] = vx, vy
			b.x[i], b.y[i] = mad(vx, stride, x), mad(vy, stride, y)
		}
	}
}

func moveRadiusPortable(blocks []block, dead []byte, p *moveParams) {
	dt, flip := p.dt, p.flip
	var inward column
	for k := range blocks {
		b := &blocks[k]
		dead[k] = b.age(dt)
		for i := range lanes {
			b.motion[orbitAngle][i] = mad(b.motion[orbitRate][i], dt, b.motion[orbitAngle][i])
			b.motion[orbitRadius][i] = mad(b.motion[orbitGrowth][i], dt, b.motion[orbitRadius][i])
			inward[i] = 0 - b.motion[orbitRadius][i]
		}
		sincosScaled(&b.y, &b.x, &b.motion[orbitAngle], &inward, halfTurnsPerRadian)
		if flip != 1 {
			for i := range lanes {
				b.y[i] *= flip
			}
		}
	}
}

// fillPortable writes four vertices for each lane of each block.
func fillPortable(out []render.Vertex, blocks []block, p *quadParams) {
	var sin, cos, x, y column
	var rgba [lanes]uint32
	var uv [4][2]float32
	for i := range uv {
		uv[i] = [2]float32{p.u[i], p.v[i]}
	}
	// A square's second corner is its first, a quarter turn on.
	square := p.second == [4]float32{p.first[2], p.first[3], -p.first[0], -p.first[1]}
	for k := range blocks {
		b := &blocks[k]
		sincosScaled(&sin, &cos, &b.spin, &b.size, halfTurnsPerDegree)
		b.centers(&x, &y, p)
		b.colors(&rgba, p)
		quads := (*[4 * lanes]render.Vertex)(out[4*lanes*k:])
		for i := range lanes {
			q := (*[4]render.Vertex)(quads[4*i:])
			c, s, x, y := cos[i], sin[i], x[i], y[i]
			dx, dy := mad(c, p.first[0], mul(s, p.first[1])), mad(c, p.first[2], mul(s, p.first[3]))
			q[0].X, q[0].Y, q[3].X, q[3].Y = x+dx, y+dy, x-dx, y-dy
			if square {
				q[1].X, q[1].Y, q[2].X, q[2].Y = x+dy, y-dx, x-dy, y+dx
			} else {
				dx, dy = mad(c, p.second[0], mul(s, p.second[1])), mad(c, p.second[2], mul(s, p.second[3]))
				q[1].X, q[1].Y, q[2].X, q[2].Y = x+dx, y+dy, x-dx, y-dy
			}
			color := rgba[i]
			paint(&q[0], uv[0], color)
			paint(&q[1], uv[1], color)
			paint(&q[2], uv[2], color)
			paint(&q[3], uv[3], color)
		}
	}
}

func (b *block) centers(x, y *column, p *quadParams) {
	mx, my := &p.centerX, &p.centerY
	if mx[1] == 0 && mx[3] == 0 && my[0] == 0 && my[2] == 0 { // nothing is turned, as is usual
		x0, x2, x4, y1, y3, y4 := mx[0], mx[2], mx[4], my[1], my[3], my[4]
		for i := range lanes {
			x[i] = mul(b.x[i], x0) + mul(b.anchorX[i], x2) + x4
			y[i] = mul(b.y[i], y1) + mul(b.anchorY[i], y3) + y4
		}
		return
	}
	for i := range lanes {
		x[i], y[i] = b.center(i, mx), b.center(i, my)
	}
}

func (b *block) center(i int, m *[5]float32) float32 {
	return (mul(b.x[i], m[0]) + mul(b.y[i], m[1])) + (mul(b.anchorX[i], m[2]) + mul(b.anchorY[i], m[3])) + m[4]
}

func (b *block) colors(rgba *[lanes]uint32, p *quadParams) {
	byAlpha, plain, tintR, tintG, tintB, tintA := p.byAlpha, p.plain, p.tint[0], p.tint[1], p.tint[2], p.tint[3]
	for i := range lanes {
		fade := mad(b.a[i], byAlpha, plain)
		red, green := int32(mul(b.r[i], fade)*tintR), int32(mul(b.g[i], fade)*tintG)
		blue, alpha := int32(mul(b.b[i], fade)*tintB), int32(b.a[i]*tintA)
		if (red|green|blue|alpha)>>8 != 0 {
			red, green, blue, alpha = clampByte(red), clampByte(green), clampByte(blue), clampByte(alpha)
		}
		rgba[i] = uint32(red | green<<8 | blue<<16 | alpha<<24)
	}
}

// paint takes two stores: V follows U, and the compiler joins the colour's bytes.
func paint(v *render.Vertex, uv [2]float32, rgba uint32) {
	*(*[2]float32)(unsafe.Pointer(&v.U)) = uv
	v.R, v.G, v.B, v.A = byte(rgba), byte(rgba>>8), byte(rgba>>16), byte(rgba>>24)
}

func clampByte(v int32) int32 { return min(max(v, 0), 255) }
