// Package scen reads Moving AI scenario files, which list path queries on a map.
//
//	queries, err := scen.Parse("arena.map.scen", data, nil)
package scen

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/world"
)

// MaxBytes is the size of the largest file worth reading.
const MaxBytes = 64 << 20

// Options adjusts Parse. Nil means the defaults.
type Options struct {
	// MaxQueries limits the number of lines. Zero means 1,048,576.
	MaxQueries int
}

// Query is one line of a scenario.
type Query struct {
	From, To world.Cell
	// Length is the optimal length as the file gives it, rounded.
	Length float64
	Line   int
}

// Parse reads a scenario. It stops at the first bad line.
func Parse(name string, data []byte, opts *Options) ([]Query, error) {
	limit := 1 << 20
	if opts != nil {
		limit = cmp.Or(opts.MaxQueries, limit)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(charset.Unmarked(data)))
	if line := lineAfter(text, 1+limit); line > 0 {
		return nil, diag.Errorf(diag.Pos{File: name, Line: line}, "too-large", "the scenario has more than %d queries", limit)
	}
	var queries []Query
	number, versioned := 0, false
	for line := range strings.Lines(text) {
		number++
		at, fields := diag.Pos{File: name, Line: number}, strings.Fields(line)
		switch {
		case len(fields) == 0:
		case !versioned && fields[0] != "version":
			return nil, diag.Errorf(at, "bad-scenario", `a scenario starts with the line "version 1", in UTF-8, or UTF-16 with a byte-order mark`)
		case !versioned:
			versioned = true
		default:
			query, err := parseQuery(at, fields)
			if err != nil {
				return nil, err
			}
			queries = append(queries, query)
		}
	}
	if !versioned {
		return nil, diag.Errorf(diag.Pos{File: name}, "bad-scenario", "the file is empty")
	}
	return queries, nil
}

// lineAfter returns the number of the line that follows n which are not blank, or 0.
func lineAfter(text string, n int) (number int) {
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) != "" {
			if n--; n < 0 {
				return number
			}
		}
	}
	return 0
}

// parseQuery counts from the end of the line, since the map's name may hold spaces.
func parseQuery(at diag.Pos, fields []string) (Query, error) {
	if len(fields) < 9 {
		return Query{}, diag.Errorf(at, "bad-scenario",
			"the line has %d of 9 fields: bucket, map, width, height, start x and y, goal x and y, length", len(fields))
	}
	fields = fields[len(fields)-5:]
	var n [4]int32
	for i, name := range [...]string{"start x", "start y", "goal x", "goal y"} {
		value, err := strconv.ParseInt(fields[i], 10, 32)
		if err != nil {
			return Query{}, diag.Errorf(at, "bad-scenario", "the %s must be a whole number, not %.40q", name, fields[i])
		}
		n[i] = int32(value)
	}
	length, err := strconv.ParseFloat(fields[4], 64)
	if err != nil || math.IsNaN(length) {
		return Query{}, diag.Errorf(at, "bad-scenario", "the length must be a number, not %.40q", fields[4])
	}
	return Query{world.Cell{X: n[0], Y: n[1]}, world.Cell{X: n[2], Y: n[3]}, length, at.Line}, nil
}
