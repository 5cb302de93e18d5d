//go:build !amd64 || purego

package particle

import "github.com/copra-kit/copra/render"

func moveGravity(blocks []block, dead []byte, p *moveParams) { moveGravityPortable(blocks, dead, p) }

func moveRadius(blocks []block, dead []byte, p *moveParams) { moveRadiusPortable(blocks, dead, p) }

func fill(out []render.Vertex, blocks []block, p *quadParams) { fillPortable(out, blocks, p) }
