package suggest

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	names := []string{"hero_run_07.png", "hero_run_17.png", "StartValue", "Pivot", "x"}
	for name, want := range map[string]string{
		"hero_run_7.png": "hero_run_07.png", "StarValue": "StartValue", "PIVOT": "Pivot", "Pviot": "Pivot", "Texture": "", "y": "",
	} {
		if got, _ := Nearest(name, slices.Values(names)); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
