package manual

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

// The page's file and one row of the table, laid over the source, must be all that a new kind takes.
func TestAddingAKind(t *testing.T) {
	testenv.Unwatched(t)
	root, dir, all := testenv.ModuleRoot(t), t.TempDir(), pages(t)
	code := all[slices.IndexFunc(all, func(p page) bool { return p.name == "contributing" })].shown("go")[0].text
	write := func(name, text string) string {
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
		return filepath.Join(dir, name)
	}
	table := filepath.Join(root, "internal", "kinds", "kinds.go")
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		table: write("kinds.go", strings.Replace(read(t, table), "[]*Kind{", "[]*Kind{paletteKind,", 1)),
		filepath.Join(filepath.Dir(table), "palette.go"): write("palette.go", code),
	}})
	must(t, err)
	out, err := exec.Command("go", "run", "-C", root, "-overlay", write("overlay.json", string(overlay)), "./cmd/copra",
		"ls", write("sea.pal", "PALETTE\n#003355\n#66aacc\n")).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "2 colours") {
		t.Errorf("%v: %s", err, out)
	}
}
