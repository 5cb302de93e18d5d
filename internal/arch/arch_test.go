// Package arch holds the tests that keep the module's shape as docs/architecture.md describes it.
package arch

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

const module = "github.com/copra-kit/copra/"

// arrows lists, for each public package, the public ones that it may reach,
// directly or not, besides diag and geom. A row covers a package's subfolders
// unless they have their own.
var arrows = map[string]string{
	"diag":                "",
	"geom":                "",
	"event":               "",
	"clock":               "",
	"plist":               "",
	"texture":             "",
	"render":              "",
	"orxconf":             "",
	"asset":               "",
	"render/soft":         "render texture",
	"render/ebitenrender": "render",
	"atlas":               "plist texture render",
	"pack":                "atlas plist texture render",
	"anim":                "atlas plist texture render",
	"label":               "plist texture render",
	"particle":            "plist texture render",
	"locale":              "orxconf event",
	"tmx":                 "texture render",
	"world":               "texture render",
	"world/worldfile":     "world tmx orxconf texture render",
	"scene":               "orxconf asset atlas anim label particle world event clock locale plist texture render",
}

// goList returns each package of the module with the packages in one field of "go list".
func goList(t *testing.T, field string) map[string][]string {
	t.Helper()
	cmd := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .`+field+` " "}}`, "./...")
	cmd.Dir = testenv.ModuleRoot(t)
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	packages := map[string][]string{}
	for line := range strings.Lines(string(out)) {
		words := strings.Fields(line)
		packages[strings.TrimPrefix(words[0], module)] = words[1:]
	}
	if len(packages["plist"]) == 0 {
		t.Fatal("go list did not describe the module")
	}
	return packages
}

func isLibrary(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return !slices.Contains([]string{"internal", "cmd", "examples", "docs"}, top)
}

// rowOf returns the row of arrows that covers a package.
func rowOf(name string) string {
	if _, ok := arrows[name]; !ok {
		name, _, _ = strings.Cut(name, "/")
	}
	return name
}

func TestLibrariesImportAlongTheArrows(t *testing.T) {
	for name, deps := range goList(t, "Deps") {
		if !isLibrary(name) {
			continue
		}
		row, ok := arrows[rowOf(name)]
		if !ok {
			t.Errorf("%s has no row in arrows", name)
		}
		allowed := append(strings.Fields(row), "diag", "geom", rowOf(name))
		for _, dep := range deps {
			if dep, ours := strings.CutPrefix(dep, module); ours && isLibrary(dep) && !slices.Contains(allowed, rowOf(dep)) {
				t.Errorf("%s reaches %s", name, dep)
			}
		}
	}
}

func TestBasePackagesNeedOnlyTheStandardLibrary(t *testing.T) {
	packages := goList(t, "Deps")
	for _, name := range []string{"diag", "geom", "event", "clock", "render"} {
		for _, dep := range packages[name] {
			if host, _, _ := strings.Cut(dep, "/"); strings.Contains(host, ".") && !strings.HasPrefix(dep, module) {
				t.Errorf("%s reaches %s", name, dep)
			}
		}
	}
}

func TestOnlyTheBackEndLinksEbitengine(t *testing.T) {
	for name, deps := range goList(t, "Deps") {
		if slices.Contains(deps, "github.com/hajimehoshi/ebiten/v2") && !strings.HasPrefix(name, "render/ebitenrender") &&
			(isLibrary(name) || name == "cmd/copra") {
			t.Errorf("%s links Ebitengine", name)
		}
	}
}

func TestExamplesCanBeCopied(t *testing.T) {
	for name, imports := range goList(t, "Imports") {
		for _, dep := range imports {
			if strings.HasPrefix(name, "examples/") && strings.HasPrefix(dep, module+"internal/") {
				t.Errorf("%s imports %s", name, dep)
			}
		}
	}
}
