package kinds

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/copra-kit/copra/internal/testenv"
)

func TestCorpusMaps(t *testing.T) {
	data, err := os.ReadFile(testenv.Corpus(t, "world", "tmx", "expected.json"))
	var cases map[string]map[string]any
	if err != nil || json.Unmarshal(data, &cases) != nil || len(cases) == 0 {
		t.Fatal("no cases:", err)
	}
	env := &Env{FS: os.DirFS(testenv.Corpus(t, "world", "tmx"))}
	for name, want := range cases {
		asset, err := env.File(name).Load()
		if err != nil {
			t.Error(err)
			continue
		}
		var got map[string]any
		value, _ := asset.JSON(ShowOptions{})
		if data, err = json.Marshal(value); err != nil || json.Unmarshal(data, &got) != nil {
			t.Fatal(name, err)
		}
		delete(want, "agreed_by")
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
	}
}
