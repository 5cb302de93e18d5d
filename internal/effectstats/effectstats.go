// Package effectstats measures how a particle effect spreads over many runs.
package effectstats

import (
	"math"
	"slices"

	"github.com/copra-kit/copra/particle"
)

// Stats sums up many runs of an effect at one moment. Means and standard
// deviations are over the particles of all runs; x and y are as in the file, y up.
type Stats struct {
	// Step is the moment, in sixtieths of a second.
	Step int `json:"step"`
	// Count is the mean number of live particles.
	Count     float64 `json:"count"`
	XMean     float64 `json:"xMean"`
	XStd      float64 `json:"xStd"`
	YMean     float64 `json:"yMean"`
	YStd      float64 `json:"yStd"`
	SizeMean  float64 `json:"sizeMean"`
	SizeStd   float64 `json:"sizeStd"`
	AlphaMean float64 `json:"alphaMean"`
	AlphaStd  float64 `json:"alphaStd"`
}

// Measure runs the effect with the seeds 1 to runs, and returns its statistics
// after each of the given steps, in rising order. Progress is told how many runs are done.
func Measure(def *particle.Def, runs int, steps []int, progress func(done int)) []Stats {
	steps = slices.Compact(slices.Sorted(slices.Values(steps)))
	sums := make([][4]moments, len(steps))
	e := particle.NewEmitter(def, 0)
	for run := range runs {
		e.Restart(uint64(run) + 1)
		done := 0
		for i, step := range steps {
			for ; done < step && !e.Done(); done++ {
				e.Step(1.0 / 60)
			}
			for p := range e.Particles() {
				for k, v := range [4]float64{p.Offset.X, -p.Offset.Y, p.Size, p.A} {
					sums[i][k].add(v)
				}
			}
		}
		progress(run + 1)
	}
	all := make([]Stats, len(steps))
	for i, m := range sums {
		all[i] = Stats{
			steps[i], m[0].n / float64(max(runs, 1)),
			m[0].mean, m[0].std(), m[1].mean, m[1].std(), m[2].mean, m[2].std(), m[3].mean, m[3].std(),
		}
	}
	return all
}

// moments is Welford's running mean and variance.
type moments struct{ n, mean, squares float64 }

func (m *moments) add(v float64) {
	m.n++
	delta := v - m.mean
	m.mean += delta / m.n
	m.squares += delta * (v - m.mean)
}

func (m *moments) std() float64 { return math.Sqrt(m.squares / max(m.n, 1)) }
