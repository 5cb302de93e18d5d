package plist

import (
	"cmp"
	"math"
)

// Options adjust reading. Nil, and each zero field, mean the default.
type Options struct {
	// Strict turns every warning into an error.
	Strict bool
	// Encoding names the text encoding, such as "gbk" or "shift_jis". It outranks
	// the file's declaration, but not a byte order mark. Empty means what the
	// file says, or else UTF-8.
	Encoding string
	// JSON also accepts JSON, which is otherwise a syntax error: [JSONFormat] reads
	// it as plain, [TypedJSONFormat] as typed. Property lists are read as ever.
	JSON Format
	// MaxBytes limits the input's size. Zero means 512 MiB; the ceiling is 2 GiB.
	MaxBytes int64
	// MaxDepth limits how deeply containers nest. Zero means 512; the ceiling is 100,000.
	MaxDepth int
	// MaxNodes limits a binary file's keys and values, counting a shared object
	// once for each use. Zero means 2^20, or four for each byte of a larger file.
	MaxNodes int
	// MaxExpandedBytes limits a binary file's string and data bytes, counted the
	// same way. Zero means 64 MiB, or 64 for each byte of a larger file.
	MaxExpandedBytes int64
	// MaxWarnings limits the warnings kept; a last one counts the rest. Zero means 100.
	MaxWarnings int
}

const (
	defaultMaxDepth = 512
	// depthCeiling keeps recursion far from a stack overflow, which Go cannot survive.
	depthCeiling = 100_000
	// sizeCeiling keeps every offset within a node's fields, and within a 32-bit int.
	sizeCeiling = math.MaxInt32
)

func (o *Options) withDefaults() Options {
	var filled Options
	if o != nil {
		filled = *o
	}
	filled.MaxBytes = min(cmp.Or(filled.MaxBytes, 512<<20), sizeCeiling)
	filled.MaxDepth = depthLimit(filled.MaxDepth)
	filled.MaxWarnings = max(cmp.Or(filled.MaxWarnings, 100), 1)
	return filled
}

func depthLimit(asked int) int { return min(cmp.Or(asked, defaultMaxDepth), depthCeiling) }
