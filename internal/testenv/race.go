//go:build race

package testenv

// Race reports whether the race detector is on, which makes code several times slower and adds allocations.
const Race = true
