package worldfile

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/internal/intmath"
	"github.com/copra-kit/copra/world"
)

// The lands of a Moving AI map, besides world.Wall. Land 0 is all that lies outside it.
const (
	benchmarkGround world.Land = iota + 1
	benchmarkSwamp
	benchmarkWater
)

// benchmarkMap is a Moving AI pathfinding map: one character a cell, from the top.
type benchmarkMap struct {
	width int
	rows  []string
}

func isBenchmarkMap(head []byte) bool {
	if !bytes.Contains(head, []byte("octile")) && bytes.IndexByte(head, 0) < 0 {
		return false
	}
	words := strings.Fields(string(charset.Unmarked(head[:min(len(head), 128)])))
	return len(words) >= 2 && words[0] == "type" && words[1] == "octile"
}

func benchmarkLand(c byte) world.Land {
	switch c {
	case '.', 'G':
		return benchmarkGround
	case 'S':
		return benchmarkSwamp
	case 'W':
		return benchmarkWater
	case '@', 'O', 'T':
		return world.Wall
	default:
		return 0
	}
}

// wordReader splits a text at white space and knows where it is.
type wordReader struct {
	text       string
	source     *diag.Source
	start, end int // of the last word
}

func (r *wordReader) next() string {
	const space = " \t\r\n\x1a"
	rest := strings.TrimLeft(r.text[r.end:], space)
	r.start, r.end = len(r.text)-len(rest), len(r.text)
	if n := strings.IndexAny(rest, space); n >= 0 {
		r.end = r.start + n
	}
	return r.text[r.start:r.end]
}

func (r *wordReader) fault(column int, code, format string, args ...any) error {
	return diag.Errorf(r.source.Pos(r.start+column), code, format, args...)
}

func parseBenchmarkMap(name string, data []byte, maxChunks int64) (*benchmarkMap, error) {
	text := string(charset.Unmarked(data))
	r := &wordReader{text: text, source: diag.NewSource(name, text)}
	width, height, err := r.benchmarkHeader()
	if err != nil {
		return nil, err
	}
	if chunks := intmath.CeilDiv(int64(width), world.ChunkSize) * intmath.CeilDiv(int64(height), world.ChunkSize); chunks > maxChunks {
		return nil, r.fault(0, "too-large", "a map of %d × %d cells has %d chunks; the limit (MaxChunks) is %d", width, height, chunks, maxChunks)
	}
	m := &benchmarkMap{width: width}
	for row := r.next(); row != "" || len(m.rows) < height; row = r.next() {
		switch {
		case row == "":
			return nil, r.fault(0, "map-syntax", "the map ends after %d of its %d rows", len(m.rows), height)
		case len(m.rows) == height:
			return nil, r.fault(0, "map-syntax", "the map has more than its %d rows", height)
		case len(row) != width:
			return nil, r.fault(0, "map-syntax", "this row has %d cells, not %d", len(row), width)
		}
		if i := strings.IndexFunc(row, func(c rune) bool { return c > 127 || benchmarkLand(byte(c)) == 0 }); i >= 0 {
			return nil, r.fault(i, "map-syntax", "a cell is one of . G S W @ O T, not %.1q", row[i:])
		}
		m.rows = append(m.rows, row)
	}
	return m, nil
}

func (r *wordReader) benchmarkHeader() (width, height int, err error) {
	for key := r.next(); key != "map"; key = r.next() {
		if key == "" {
			return 0, 0, r.fault(0, "map-syntax", `the file ends before its line "map"`)
		}
		if !slices.Contains([]string{"type", "width", "height"}, key) {
			return 0, 0, r.fault(0, "map-syntax", "expected type, height, width or map, not %.20q", key)
		}
		value := r.next()
		n, err := strconv.Atoi(value)
		switch {
		case key == "type":
		case err != nil || n < 1 || n > reach:
			return 0, 0, r.fault(0, "map-syntax", "the %s must be from 1 to %d, not %.20q", key, reach, value)
		case key == "width":
			width = n
		default:
			height = n
		}
	}
	if width == 0 || height == 0 {
		return 0, 0, r.fault(0, "missing-field", "the map needs a height and a width before its rows")
	}
	return width, height, nil
}

func (l *Level) benchmarkSource() (*world.Source, error) {
	settings, err := l.Settings.overridden(l.opts, map[world.Land]world.LandType{
		0: {Name: "outside", Solid: true}, benchmarkGround: {Name: "ground"},
		benchmarkSwamp: {Name: "swamp"}, benchmarkWater: {Name: "water", Solid: true},
	})
	if err != nil {
		return nil, err
	}
	m, side := l.benchmark, float64(settings.Cell)
	b := newBuilder(geom.V(side, side), settings)
	b.Bounds = world.Area{W: int32(m.width), H: int32(len(m.rows))}
	b.Axes.Rows = b.Bounds.H
	for _, row := range m.rows {
		b.content.Write([]byte(row + "\n"))
	}
	return b.source(slices.Collect(b.Bounds.Chunks()), m.cells, nil), nil
}

func (m *benchmarkMap) cells(at world.ChunkPos, cells *world.Cells) error {
	origin := at.Origin()
	for y, row := range m.rows[origin.Y:min(int(origin.Y)+world.ChunkSize, len(m.rows))] {
		for x := range min(world.ChunkSize, m.width-int(origin.X)) {
			cells[y*world.ChunkSize+x] = benchmarkLand(row[int(origin.X)+x])
		}
	}
	return nil
}
