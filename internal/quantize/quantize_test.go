package quantize

import (
	"testing"

	"pgregory.net/rapid"
)

func TestFinderFindsTheNearest(t *testing.T) {
	points := rapid.Custom(func(t *rapid.T) (p point) {
		for c := range p {
			p[c] = rapid.Int32Range(0, 255).Draw(t, "channel")
		}
		return p
	})
	rapid.Check(t, func(t *rapid.T) {
		centres := rapid.SliceOfN(points, 1, 256).Draw(t, "centres")
		f := newFinder(centres)
		for _, p := range rapid.SliceOfN(points, 5, 20).Draw(t, "colours") {
			found := centres[f.find(p)]
			for _, other := range centres {
				if p.distance(other) < p.distance(found) {
					t.Fatalf("found %v for %v, but %v is nearer", found, p, other)
				}
			}
		}
	})
}
