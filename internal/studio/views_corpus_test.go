package studio

import (
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

// A real game's file may be refused for a cause of its own, but never by a fault of a view.
func TestViewsOpenTheCorpus(t *testing.T) {
	actions := map[string][]string{
		"sheet":     {"sheet.open", "sheet.draw", "clip.open"},
		"animation": {"clip.open", "tree.rows"},
		"font":      {"font.open", "font.measure", "font.draw"},
		"plist":     {"tree.rows"},
	}
	for _, dir := range []string{"sheets", "animations", "labels", "plist"} {
		c, opened := newClient(folder{t, testenv.Corpus(t, dir)}, nil), 0
		for _, file := range decode[struct{ Files []listed }](t, c.call("files", "", nil)).Files {
			if len(decode[struct{ Faults []problem }](t, c.call("open", file.Name, nil)).Faults) > 0 {
				continue
			}
			for _, action := range actions[file.Kind] {
				opened++
				if body, code := c.try(action, file.Name, fields{"all": true, "count": 400, "text": "Ag 1"}); code != "" {
					t.Errorf("%s %s/%s: %.300s", action, dir, file.Name, body)
				}
			}
		}
		if opened == 0 {
			t.Errorf("nothing in %s was opened", dir)
		}
	}
}
