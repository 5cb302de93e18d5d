package manual

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
)

// The pages' programs are tests of one package, in a module outside this one.
func TestGoCode(t *testing.T) {
	bin, module, programs := buildCopra(t), t.TempDir(), 0
	write := func(name, text string) { must(t, os.WriteFile(filepath.Join(module, name), []byte(text), 0o666)) }
	write("go.mod", "module reader\ngo 1.26.0\n")
	write("go.work", fmt.Sprintf("go 1.26.0\nuse .\nuse %q\n", testenv.ModuleRoot(t)))
	write("common_test.go", read(t, filepath.Join("testdata", "common.go")))
	for _, p := range pages(t) {
		if blocks := p.shown("go"); len(blocks) > 0 && p.name != "contributing" { // which has a test of its own
			d := newDesk(t, p, bin)
			d.run("")
			must(t, os.CopyFS(filepath.Join(module, p.name), os.DirFS(d.folder())))
			write(p.name+"_test.go", program(t, p, blocks))
			programs++
		}
	}
	must(t, os.CopyFS(filepath.Join(module, "island"), os.DirFS(filepath.Join(module, "worlds", "island")))) // for go:embed
	cmd := exec.Command("go", "test", "-v", "-count=1", ".")
	cmd.Dir, cmd.Env = module, append(os.Environ(), "GOWORK=")
	out, err := cmd.CombinedOutput()
	if passed := strings.Count(string(out), "--- PASS"); err != nil || passed < programs {
		t.Errorf("%d tests passed for %d pages: %v\n%s", passed, programs, err, out)
	}
}

// program puts a page's blocks in their places. Compilers and failing tests then name the page's own lines.
func program(t *testing.T, p page, blocks []block) string {
	path := filepath.Join("testdata", p.name+".go")
	parts := strings.Split(read(t, path), "//shown\n")
	if len(parts) != len(blocks)+1 {
		t.Fatalf("%s has places for %d blocks, and %s has %d", path, len(parts)-1, p.path, len(blocks))
	}
	text, line, declarations := parts[0], strings.Count(parts[0], "\n"), ""
	for i, b := range blocks {
		// A block's first paragraph may belong outside any function.
		switch first, rest, _ := strings.Cut(b.text, "\n\n"); {
		case strings.HasPrefix(first, "//go:embed"):
			declarations += first + "\n"
			fallthrough
		case strings.HasPrefix(first, "import ") && strings.Contains(parts[0], strings.TrimPrefix(first, "import ")):
			b.text, b.line = rest, b.line+strings.Count(first, "\n")+2
		}
		text += fmt.Sprintf("\n//line %s:%d\n%s//line %s:%d\n%s", p.path, b.line, checked(b.text), p.name+".go", line+2, parts[i+1])
		line += 1 + strings.Count(parts[i+1], "\n")
	}
	return text + declarations
}

// checked adds what the docs leave out for brevity: each error is checked, and each variable used.
func checked(code string) string {
	const before = "package p; func _() {"
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, "", before+code+"}", 0)
	if err != nil {
		return code // declarations, which the compiler judges as they are
	}
	for _, statement := range slices.Backward(file.Decls[0].(*ast.FuncDecl).Body.List) {
		assignment, assigns := statement.(*ast.AssignStmt)
		if !assigns {
			continue
		}
		end := positions.Position(statement.End()).Offset - len(before)
		for _, target := range assignment.Lhs {
			if name, isName := target.(*ast.Ident); isName && name.Name == "err" {
				code = code[:end] + "; must(t, err)" + code[end:]
			} else if isName && name.Name != "_" {
				code = code[:end] + "; _ = " + name.Name + code[end:]
			}
		}
	}
	return code
}
