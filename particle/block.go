package particle

import (
	"encoding/binary"
	"math/bits"
)

// lanes is how many particles a block holds: one AVX2 register of float32.
const lanes = 8

type column = [lanes]float32

// block is a struct of arrays for eight particles. Blocks keep the kernels on
// one stream of memory, and a birth or a death within a few cache lines.
// Positions are in the node's space, y up. Fields that start with d are rates a second.
type block struct {
	ttl, x, y        column
	r, g, b, a       column
	dr, dg, db, da   column
	size, dsize      column
	spin, dspin      column // degrees, clockwise
	anchorX, anchorY column // where the emitter was at birth, from Emitter.anchorBase
	motion           [4]column
}

// The columns of block.motion in gravity mode.
const (
	velocityX = iota
	velocityY
	radialAccel
	tangentialAccel
)

// The columns of block.motion in radius mode.
const (
	orbitAngle = iota // radians
	orbitRate
	orbitRadius
	orbitGrowth
)

// pool holds the live particles in slots 0 to n-1, which is the order they are drawn in.
type pool struct {
	blocks []block
	// dead has a bit for each slot whose time ran out in the last move, and is
	// padded to whole 64-bit words. Bits from n on mean nothing.
	dead []byte
	n    int
}

func blocksFor(particles int) int { return (particles + lanes - 1) / lanes }

// resize makes room for capacity particles, keeping those that fit.
func (p *pool) resize(capacity int) {
	p.n = min(p.n, capacity)
	if need := blocksFor(capacity); need > len(p.blocks) {
		p.blocks = append(make([]block, 0, need), p.blocks...)[:need]
		p.dead = make([]byte, (need+7)&^7)
	}
}

// live returns the blocks that hold live particles. The last may be partly filled.
func (p *pool) live() []block { return p.blocks[:blocksFor(p.n)] }

func (p *pool) slot(i int) (*block, uint) { return &p.blocks[uint(i)/lanes], uint(i) % lanes }

func (p *pool) isDead(i int) bool { return p.dead[uint(i)/lanes]>>(uint(i)%lanes)&1 != 0 }

// removeDead fills each dead slot with the last live particle. Unless sound is
// set it has the fault of cocos2d-x: when the dead reach the end, the search for
// a replacement runs past the hole, and the particle before them is lost too.
func (p *pool) removeDead(sound bool) {
	for base := 0; base < p.n; base += 64 {
		for word := binary.LittleEndian.Uint64(p.dead[base/lanes:]); word != 0; word &= word - 1 {
			hole := base + bits.TrailingZeros64(word)
			if hole >= p.n {
				return
			}
			floor := 1
			if sound {
				floor = hole + 1
			}
			for p.n > floor && p.isDead(p.n-1) {
				p.n--
			}
			p.n--
			if hole < p.n {
				p.copySlot(hole, p.n)
				p.dead[hole/lanes] &^= 1 << (hole % lanes)
			}
		}
	}
}

func (p *pool) copySlot(to, from int) {
	d, i := p.slot(to)
	s, j := p.slot(from)
	d.ttl[i], d.x[i], d.y[i] = s.ttl[j], s.x[j], s.y[j]
	d.r[i], d.g[i], d.b[i], d.a[i] = s.r[j], s.g[j], s.b[j], s.a[j]
	d.dr[i], d.dg[i], d.db[i], d.da[i] = s.dr[j], s.dg[j], s.db[j], s.da[j]
	d.size[i], d.dsize[i], d.spin[i], d.dspin[i] = s.size[j], s.dsize[j], s.spin[j], s.dspin[j]
	d.anchorX[i], d.anchorY[i] = s.anchorX[j], s.anchorY[j]
	for m := range d.motion {
		d.motion[m][i] = s.motion[m][j]
	}
}
