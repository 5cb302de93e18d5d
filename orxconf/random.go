package orxconf

import (
	"math"
	"math/rand/v2"
)

// Rand is the engine's generator: the same seed and reads give the same values
// as in Orx. Reads accept any other [rand.Source] too.
type Rand struct{ state uint64 }

// NewRand returns a generator seeded as by orxMath_InitRandom.
func NewRand(seed uint32) *Rand { return &Rand{uint64(seed) * uint64(seed)} }

// Uint64 returns the next number of SplitMix64, which Orx mixes before it advances.
func (r *Rand) Uint64() uint64 {
	z := r.state
	r.state += 0x9E3779B97F4A7C15
	z = (z ^ z>>30) * 0xBF58476D1CE4E5B9
	z = (z ^ z>>27) * 0x94D049BB133111EB
	return z ^ z>>31
}

func pick(n int, rng rand.Source) int {
	if n == 1 || rng == nil {
		return 0
	}
	return int(uint32(rng.Uint64()) % uint32(n))
}

// drawOffset reduces a random number to 0..width, on multiples of a step that is not 0.
func drawOffset(random, width, step uint64) uint64 {
	if width != math.MaxUint64 {
		random %= width + 1
	}
	if step != 0 {
		random -= random % step
	}
	return random
}

// drawFloat follows the engine's float32 arithmetic. A step of 0 means none.
func drawFloat(rng rand.Source, low, high, step float64) float64 {
	a, b, s := float32(low), float32(high), float32(step)
	u := float32(uint32(rng.Uint64())>>9) / (1 << 23)
	if s == 0 {
		return float64(a + float32(u*(b-a)))
	}
	width := max(a, b) - min(a, b)
	t := float32(u * (width + s - mod32(width, s) - 0.0001))
	return float64(min(a, b) + (t - mod32(t, s)))
}

func mod32(a, b float32) float32 { return float32(math.Mod(float64(a), float64(b))) }
