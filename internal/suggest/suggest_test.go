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

func TestABudgetRunsOutOnlyAmongVeryManyNames(t *testing.T) {
	var budget Budget
	few := slices.Values([]string{"hero", "slime"})
	for range 1000 {
		if budget.Notes("heor", few) == nil {
			t.Fatal("small searches used up the budget")
		}
	}
	for range budget.Allow(slices.Values(make([]string, mostCandidates))) {
		continue
	}
	if notes := budget.Notes("heor", few); notes != nil {
		t.Errorf("a spent budget still gave %v", notes)
	}
}
