package world

import (
	"math"
	"math/bits"
)

// The edge codec describes each row's runs by how those of the row above moved,
// as a fax does. A coast moves little from row to row, so most runs take one or
// three bits. Symbols are Exp-Golomb numbers; the row above the first has no runs.
const (
	// Symbols below symSkip, and above symNew less two, are zigzag moves: the
	// next run above goes on, and its end moves by that much.
	symSkip = 5 // the next run above has ended
	symNew  = 6 // a run that has none above: its land, then its length less one
)

type run struct {
	land Land
	end  int
}

// bitWriter appends Exp-Golomb numbers, lowest bit first.
type bitWriter struct {
	out  []byte
	held uint64
	n    int
}

func (w *bitWriter) put(v int) {
	size := bits.Len(uint(v+1)) - 1
	w.held |= (uint64(v+1)&^(1<<size)<<1 | 1) << size << w.n
	for w.n += 2*size + 1; w.n >= 8; w.n -= 8 {
		w.out = append(w.out, byte(w.held))
		w.held >>= 8
	}
}

type edgeEncoder struct {
	bitWriter
	rows [2][ChunkSize]run
}

func (e *edgeEncoder) append(b []byte, cells *Cells) []byte {
	e.bitWriter = bitWriter{out: b}
	var above []run
	for y := range ChunkSize {
		row := appendRuns(e.rows[y&1][:0], (*[ChunkSize]Land)(cells[y*ChunkSize:]))
		e.row(row, above)
		above = row
	}
	if e.n > 0 {
		return append(e.out, byte(e.held))
	}
	return e.out
}

func appendRuns(runs []run, row *[ChunkSize]Land) []run {
	land := row[0]
	for x, next := range row {
		if next != land {
			runs, land = append(runs, run{land, x}), next
		}
	}
	return append(runs, run{land, ChunkSize})
}

func (e *edgeEncoder) row(row, above []run) {
	start := 0
	for i, r := range row {
		if match := matchAbove(row[i:], above); match >= 0 {
			for range match {
				e.put(symSkip)
			}
			e.put(moveSymbol(r.end - above[match].end))
			above = above[match+1:]
		} else {
			e.put(symNew)
			e.put(int(r.land))
			e.put(r.end - start - 1)
		}
		start = r.end
	}
}

// matchAbove returns which of the next few runs above row[0] continues, or -1.
func matchAbove(row, above []run) int {
	best, least := -1, 0
	for i, a := range above[:min(len(above), 6)] {
		distance := max(a.end-row[0].end, row[0].end-a.end)
		if a.land == row[0].land && (best < 0 || distance+2*i < least) {
			best, least = i, distance+2*i
		}
	}
	// Leave a run above to a later one of this row that fits it better.
	if best >= 0 && len(row) > 2 && row[2].land == row[0].land && 2*above[best].end > row[0].end+row[2].end {
		return -1
	}
	return best
}

func moveSymbol(by int) int {
	symbol := by<<1 ^ by>>(bits.UintSize-1)
	if symbol >= symSkip {
		symbol += 2
	}
	return symbol
}

type bitReader struct {
	rest []byte
	held uint64
	n    int
}

// get returns the next number, or -1 if there is none.
func (r *bitReader) get() int {
	for ; r.n <= 56 && len(r.rest) > 0; r.n += 8 {
		r.held |= uint64(r.rest[0]) << r.n
		r.rest = r.rest[1:]
	}
	size := bits.TrailingZeros64(r.held)
	if size > 16 || 2*size+1 > r.n {
		return -1
	}
	v := int(r.held>>(size+1))&(1<<size-1) | 1<<size
	r.held >>= 2*size + 1
	r.n -= 2*size + 1
	return v - 1
}

func decodeEdges(payload []byte, cells *Cells) bool {
	r := bitReader{rest: payload}
	var rows [2][ChunkSize]run
	var above []run
	for y := range ChunkSize {
		row := rows[y&1][:0]
		for x := 0; x < ChunkSize; {
			var next run
			next, above = r.run(x, above)
			if next.end <= x || next.end > ChunkSize {
				return false
			}
			fill(cells[y*ChunkSize+x:y*ChunkSize+next.end], next.land)
			row, x = append(row, next), next.end
		}
		above = row
	}
	return len(r.rest) == 0 && r.n < 8
}

// run reads the run that starts at column x, and returns what is left of the
// row above. A fault gives a run that ends at 0.
func (r *bitReader) run(x int, above []run) (run, []run) {
	symbol := r.get()
	for ; symbol == symSkip && len(above) > 0; symbol = r.get() {
		above = above[1:]
	}
	switch {
	case symbol == symNew:
		land, length := r.get(), r.get()+1
		if land < 0 || land > math.MaxUint16 {
			return run{}, nil
		}
		return run{Land(land), x + length}, above
	case symbol < 0 || len(above) == 0:
		return run{}, nil
	case symbol > symNew:
		symbol -= 2
	}
	return run{above[0].land, above[0].end + (symbol>>1 ^ -(symbol & 1))}, above[1:]
}
