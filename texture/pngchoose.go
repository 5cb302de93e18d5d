package texture

import (
	"encoding/binary"
	"math"

	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/internal/parallel"
)

// regionSize is about how many bytes of rows share a filter. Choosing one for
// each row, as most encoders do, breaks the matches between rows of flat art.
const regionSize = 1 << 20

var filtersTried = [...][]byte{
	Fast: {filterNone, filterPaeth},
	Good: {filterNone, filterSub, filterUp, filterPaeth},
	Best: {filterNone, filterSub, filterUp, filterAverage, filterPaeth},
}

// compress returns the raster's rows, filtered and compressed.
func (r *raster) compress(compress func(dst, src []byte, opts deflate.Options) []byte, effort Effort) []byte {
	line := r.rowBytes() + 1
	rows := make([]byte, line*r.height)
	regions := (len(rows) + regionSize - 1) / regionSize
	parallel.Each(regions, func(i int) {
		top, bottom := int(int64(r.height)*int64(i)/int64(regions)), int(int64(r.height)*int64(i+1)/int64(regions))
		region := rows[top*line : bottom*line]
		r.filterRows(region, top, r.chooseFilter(region, top, effort))
	})
	return compress(nil, rows, deflate.Options{Level: effort.level(), Row: line, Step: r.step})
}

// chooseFilter tries each filter on a strip from the middle of a region, whose
// memory it borrows.
func (r *raster) chooseFilter(region []byte, top int, effort Effort) (best byte) {
	if r.depth < 8 || len(region) == 0 {
		return filterNone
	}
	line := r.rowBytes() + 1
	height := len(region) / line
	trial, strip := deflate.Options{Level: deflate.Fast, Row: line, Step: r.step}, min(height, max(height/16, 4))
	if effort == Best {
		trial.Level, strip = deflate.Good, height
	}
	least := math.MaxInt
	for _, filter := range filtersTried[effort] {
		sample := region[:strip*line]
		r.filterRows(sample, top+(height-strip)/2, filter)
		// The first row has nothing above it to match, unlike nearly all others.
		if bits := deflate.Estimate(sample, min(line, len(sample)-line), trial); bits < least {
			best, least = filter, bits
		}
	}
	return best
}

// filterRows fills dst with rows from top on, each after its filter's number.
func (r *raster) filterRows(dst []byte, top int, filter byte) {
	for y, line := top, r.rowBytes()+1; len(dst) > 0; y, dst = y+1, dst[line:] {
		switch dst[0] = filter; {
		case filter == filterNone:
			copy(dst[1:], r.row(y))
		case y == 0:
			dst[0] = filterSub
			applyFilter(filterSub, dst[1:], r.row(y), r.row(y), r.step)
		default:
			applyFilter(filter, dst[1:], r.row(y), r.row(y-1), r.step)
		}
	}
}

func subtractBytes(a, b uint64) uint64 { return ((a | highBits) - b&^highBits) ^ (a^^b)&highBits }

func applyFilter(filter byte, dst, line, above []byte, step int) {
	for i := range step {
		dst[i] = line[i] - byte(predict(filter, 0, uint64(above[i]), 0))
	}
	word := func(b []byte, at int) uint64 { return binary.LittleEndian.Uint64(b[at : at+8]) }
	i := step
	for ; i+8 <= len(line); i += 8 {
		guess := predict(filter, word(line, i-step), word(above, i), word(above, i-step))
		binary.LittleEndian.PutUint64(dst[i:i+8], subtractBytes(word(line, i), guess))
	}
	for ; i < len(line); i++ {
		dst[i] = line[i] - byte(predict(filter, uint64(line[i-step]), uint64(above[i]), uint64(above[i-step])))
	}
}

// predict guesses eight bytes from their neighbours.
func predict(filter byte, left, up, corner uint64) uint64 {
	switch {
	case filter == filterAverage:
		return averageBytes(left, up)
	case filter == filterSub, filter == filterPaeth && up == corner:
		return left
	case filter == filterUp, left == corner:
		return up
	}
	return uint64(paethWord(uint32(left), uint32(up), uint32(corner))) |
		uint64(paethWord(uint32(left>>32), uint32(up>>32), uint32(corner>>32)))<<32
}
