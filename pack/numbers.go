package pack

import (
	"math"
	"math/bits"
)

// round takes halves up. Here and below, converting a product stops Go from fusing it with the sum.
func round(v float64) int { return int(math.Floor(float64(v) + 0.5)) }

// floorScaled and ceilScaled forgive the error of a ratio such as 0.33333.
func floorScaled(n int, ratio float64) int { return int(math.Floor(float64(float64(n)*ratio) + 0.01)) }
func ceilScaled(n int, ratio float64) int  { return -floorScaled(-n, ratio) }

func roundUp(n, step int) int { return n + (step-n%step)%step }

func isPowerOfTwo(n int) bool  { return n&(n-1) == 0 }
func nextPowerOfTwo(n int) int { return 1 << bits.Len(uint(max(n, 1)-1)) }

func lcm(a, b int) int {
	n := a
	for n%b != 0 {
		n += a
	}
	return n
}

func valueOr[T any](p *T, otherwise T) T {
	if p != nil {
		return *p
	}
	return otherwise
}
