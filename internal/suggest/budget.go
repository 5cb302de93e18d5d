package suggest

import (
	"iter"
	"sync/atomic"

	"github.com/copra-kit/copra/diag"
)

// mostCandidates take about a quarter of a second to compare.
const mostCandidates = 1 << 20

// Budget stops suggesting once its searches have been through a million
// candidates, so that n missing names among n known ones do not cost n². The
// zero value is ready, nil has no limit, and it is safe for concurrent use.
type Budget struct{ spent atomic.Int64 }

// Allow returns the candidates, or none if the budget is spent.
func (b *Budget) Allow(candidates iter.Seq[string]) iter.Seq[string] {
	if b == nil {
		return candidates
	}
	return func(yield func(string) bool) {
		if b.spent.Load() >= mostCandidates {
			return
		}
		count := int64(0)
		for candidate := range candidates {
			if count++; !yield(candidate) {
				break
			}
		}
		b.spent.Add(count)
	}
}

// Notes is [Notes] while the budget lasts.
func (b *Budget) Notes(name string, candidates iter.Seq[string]) []diag.Diagnostic {
	return Notes(name, b.Allow(candidates))
}
