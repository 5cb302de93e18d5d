package testenv

import (
	"runtime/metrics"
	"testing"
)

// LimitMemory fails the test if the process allocates more than most bytes
// before it ends. It is cheap enough to call for each input of a fuzz target.
func LimitMemory(t testing.TB, most uint64) {
	before := allocated()
	t.Cleanup(func() {
		if used := allocated() - before; used > most {
			t.Errorf("allocated %d bytes; want at most %d", used, most)
		}
	})
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
