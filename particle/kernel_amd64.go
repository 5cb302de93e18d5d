//go:build !purego

package particle

import (
	"unsafe"

	"golang.org/x/sys/cpu"

	"github.com/copra-kit/copra/render"
)

//go:generate go run -C internal/asmgen . -out ../../kernel_amd64.s

// The assembly writes a vertex as five 32-bit words: this fails to compile if it grows or shrinks.
var _ [20]byte = [unsafe.Sizeof(render.Vertex{})]byte{}

// constants hands the assembly the numbers that the portable kernels use.
type constants struct {
	sin, cos                           [4]float32
	one, rounder, perDegree, perRadian float32
	// interleave turns four reds, greens, blues and alphas into four colours.
	interleave [16]byte
}

var kernelConstants = constants{
	sin: [4]float32{sin7, sin5, sin3, sin1}, cos: [4]float32{cos8, cos6, cos4, cos2},
	one: 1, rounder: rounder, perDegree: halfTurnsPerDegree, perRadian: halfTurnsPerRadian,
	interleave: [16]byte{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15},
}

func moveGravity(blocks []block, dead []byte, p *moveParams) {
	if cpu.X86.HasAVX2 && len(blocks) > 0 {
		moveGravityAVX2(&blocks[0], len(blocks), &dead[:len(blocks)][0], p, &kernelConstants)
		return
	}
	moveGravityPortable(blocks, dead, p)
}

func moveRadius(blocks []block, dead []byte, p *moveParams) {
	if cpu.X86.HasAVX2 && len(blocks) > 0 {
		moveRadiusAVX2(&blocks[0], len(blocks), &dead[:len(blocks)][0], p, &kernelConstants)
		return
	}
	moveRadiusPortable(blocks, dead, p)
}

func fill(out []render.Vertex, blocks []block, p *quadParams) {
	if cpu.X86.HasAVX2 && len(blocks) > 0 {
		fillAVX2(&blocks[0], len(blocks), &out[:4*lanes*len(blocks)][0], p, &kernelConstants)
		return
	}
	fillPortable(out, blocks, p)
}

//go:noescape
func moveGravityAVX2(blocks *block, n int, out *byte, p *moveParams, k *constants)

//go:noescape
func moveRadiusAVX2(blocks *block, n int, out *byte, p *moveParams, k *constants)

//go:noescape
func fillAVX2(blocks *block, n int, out *render.Vertex, p *quadParams, k *constants)
