// Package intmath divides integers with the rounding that grids need, which Go's / lacks below zero.
package intmath

// FloorDiv returns n / d rounded down. d must be positive.
func FloorDiv(n, d int64) int64 {
	if n < 0 {
		n -= d - 1
	}
	return n / d
}

// CeilDiv returns n / d rounded up. d must be positive.
func CeilDiv(n, d int64) int64 { return -FloorDiv(-n, d) }
