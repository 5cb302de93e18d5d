package world

import (
	"bytes"
	"encoding/binary"
	"io"
	"math"

	"github.com/klauspost/compress/flate"
)

// The first byte of a chunk's stored cells says how the rest is coded.
const (
	codecUniform = iota // one land, as a varint
	codecEdges          // see edges.go
	codecDeflate        // little-endian values, deflated
)

// tryDeflateAbove is the size past which cells are no coast but perhaps a
// pattern, which deflate codes better. Below it deflate loses, and is slow.
const tryDeflateAbove = 512

// cellEncoder keeps its memory from chunk to chunk.
type cellEncoder struct {
	edges    edgeEncoder
	deflater *flate.Writer
	deflated bytes.Buffer
	raw      [2 * chunkCells]byte
}

func (e *cellEncoder) append(b []byte, cells *Cells) []byte {
	if cells.uniform() {
		return binary.AppendUvarint(append(b, codecUniform), uint64(cells[0]))
	}
	start := len(b)
	b = e.edges.append(append(b, codecEdges), cells)
	if size := len(b) - start; size > tryDeflateAbove {
		if deflated := e.deflate(cells); len(deflated) < size-1 {
			return append(append(b[:start], codecDeflate), deflated...)
		}
	}
	return b
}

func (e *cellEncoder) deflate(cells *Cells) []byte {
	for i, land := range cells {
		binary.LittleEndian.PutUint16(e.raw[2*i:], uint16(land))
	}
	// The level is valid and a buffer takes every write, so nothing here can fail.
	if e.deflater == nil {
		e.deflater, _ = flate.NewWriter(nil, flate.DefaultCompression)
	}
	e.deflated.Reset()
	e.deflater.Reset(&e.deflated)
	_, _ = e.deflater.Write(e.raw[:])
	_ = e.deflater.Close()
	return e.deflated.Bytes()
}

// decodeCells sets b's land from stored cells, and reports whether they were sound.
func (b *baked) decodeCells(data []byte) bool {
	if len(data) == 0 {
		return false
	}
	switch codec, payload := data[0], data[1:]; codec {
	case codecUniform:
		r := reader{rest: payload}
		b.only = Land(r.upTo(math.MaxUint16))
		return r.done()
	case codecEdges:
		b.cells = new(Cells)
		return decodeEdges(payload, b.cells)
	case codecDeflate:
		b.cells = new(Cells)
		return inflateCells(payload, b.cells)
	default:
		return false
	}
}

func inflateCells(payload []byte, cells *Cells) bool {
	raw, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(payload)), 2*chunkCells+1))
	if err != nil || len(raw) != 2*chunkCells {
		return false
	}
	for i := range cells {
		cells[i] = Land(binary.LittleEndian.Uint16(raw[2*i:]))
	}
	return true
}
