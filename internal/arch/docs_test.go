package arch

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

// publicDocs returns the documentation of each public package, from its files for every platform.
func publicDocs(t *testing.T) map[string]*doc.Package {
	t.Helper()
	all := map[string]*doc.Package{}
	for name := range goList(t, "Imports") {
		if !isLibrary(name) || strings.Contains(name, "/internal/") {
			continue
		}
		names, _ := filepath.Glob(filepath.Join(testenv.ModuleRoot(t), name, "*.go"))
		fset := token.NewFileSet()
		var files []*ast.File
		for _, name := range names {
			file, err := parser.ParseFile(fset, name, nil, parser.ParseComments)
			if err != nil {
				t.Fatal(err)
			}
			files = append(files, file)
		}
		p, err := doc.NewFromFiles(fset, files, module+name)
		if err != nil {
			t.Fatal(err)
		}
		if p.Name != "main" {
			all[name] = p
		}
	}
	return all
}

func TestEveryPublicPackageOpensWithAnExample(t *testing.T) {
	for name, p := range publicDocs(t) {
		if !strings.HasPrefix(p.Doc, "Package "+p.Name+" ") || !strings.Contains(p.Doc, "\n\t") {
			t.Errorf("%s needs a package comment with some code in it", name)
		}
		switch at := slices.IndexFunc(p.Examples, func(e *doc.Example) bool { return e.Suffix == "" }); {
		case at < 0:
			t.Errorf("%s has no Example", name)
		case p.Examples[at].Output == "" && p.Name != "idbstore": // in a browser, go test cannot capture output
			t.Errorf("%s: the Example has no Output, so it is never run", name)
		case p.Examples[at].Play == nil:
			t.Errorf("%s: the Example needs another file's helpers, so a reader cannot run it", name)
		}
	}
}
