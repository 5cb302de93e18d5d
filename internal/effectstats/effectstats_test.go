package effectstats

import (
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/particle"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestCorpusStatistics(t *testing.T) {
	root := testenv.Corpus(t, "particles")
	var expected struct{ Files map[string][]map[string]any }
	must(0, json.Unmarshal(must(os.ReadFile(root+"/expected/stats.json")), &expected))
	if len(expected.Files) == 0 {
		t.Fatal("stats.json lists no effect")
	}
	for name, steps := range expected.Files {
		var got []map[string]float64
		def := must(particle.Open(os.DirFS(root), name, nil))
		must(0, json.Unmarshal(must(json.Marshal(Measure(def, 200, []int{6, 30, 60, 120}, func(int) {}))), &got))
		for i, step := range steps {
			for field, v := range step {
				if want, ok := v.([]any); ok && !(math.Abs(got[i][field]-want[0].(float64)) <= want[1].(float64)) {
					t.Errorf("%s, step %v: %s is %v, want %v", name, step["step"], field, got[i][field], want)
				}
			}
		}
	}
}
