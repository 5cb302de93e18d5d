// Package worldgrid writes the cells of a world as text.
package worldgrid

import (
	"bufio"
	"fmt"
	"image"
	"io"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world"
)

// Write writes a window of the named world: the line "grid X0 Y0 W H",
// and then a character a cell, highest row first. "." is land 0, 1 to 9 and a to z
// are lands 1 to 35, "#" is [world.Wall] and "?" any other.
//
// The window is in y-up cells, of which a finite map's bottom row is row 0. An
// empty window means the world's bounds.
func Write(out io.Writer, name string, land *world.World, window image.Rectangle) error {
	bounds, rows := land.Bounds(), int(land.Info().Axes.Rows)
	if window.Empty() {
		window = image.Rect(0, 0, int(bounds.W), int(bounds.H)).Add(image.Pt(int(bounds.X), rows-int(bounds.Y)-int(bounds.H)))
	}
	top := int64(rows) - int64(window.Max.Y)
	if min(int64(window.Min.X), top) < math.MinInt32 || max(int64(window.Max.X), top+int64(window.Dy())) > math.MaxInt32 {
		return diag.Errorf(diag.Pos{File: name}, "out-of-range", "the window passes the last cell")
	}
	w := bufio.NewWriter(out)
	fmt.Fprintf(w, "grid %d %d %d %d\n", window.Min.X, window.Min.Y, window.Dx(), window.Dy())
	for y := range window.Dy() {
		if err := writeRow(w, land, world.Cell{X: int32(window.Min.X), Y: int32(top) + int32(y)}, window.Dx()); err != nil {
			return err
		}
	}
	return w.Flush()
}

func writeRow(w *bufio.Writer, land *world.World, c world.Cell, cells int) error {
	for cells > 0 {
		chunk, err := land.Load(c.Chunk())
		if err != nil {
			return err
		}
		x, y := c.Offset()
		for ; x < world.ChunkSize && cells > 0; x, cells, c.X = x+1, cells-1, c.X+1 {
			_ = w.WriteByte(landSymbol(chunk.At(x, y))) // a failure stays with w
		}
	}
	return w.WriteByte('\n')
}

func landSymbol(land world.Land) byte {
	const symbols = ".123456789abcdefghijklmnopqrstuvwxyz"
	switch {
	case int(land) < len(symbols):
		return symbols[land]
	case land == world.Wall:
		return '#'
	default:
		return '?'
	}
}
