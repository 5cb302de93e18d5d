package manual

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/copra-kit/copra/internal/testenv"
)

// A desk is a folder in which a reader follows a page.
type desk struct {
	t         *testing.T
	page      page
	home, bin string
}

func buildCopra(t *testing.T) (bin string) {
	bin = t.TempDir()
	testenv.Build(t, "./cmd/copra", bin+string(filepath.Separator))
	return bin
}

// newDesk saves the page's blocks as $SHOWN/1.ini, $SHOWN/2.ini, $SHOWN/1.json and so on.
func newDesk(t *testing.T, p page, bin string) *desk {
	d := &desk{t, p, t.TempDir(), bin}
	must(t, os.Mkdir(d.folder(), 0o777))
	counts := map[string]int{}
	for _, b := range p.blocks {
		counts[b.language]++
		must(t, os.WriteFile(filepath.Join(d.home, fmt.Sprint(counts[b.language], ".", b.language)), []byte(b.text), 0o666))
	}
	return d
}

func (d *desk) folder() string { return filepath.Join(d.home, "desk") }

// run makes the page's files and then runs a script, which stops at the first failure.
func (d *desk) run(script string) {
	if runtime.GOOS == "windows" {
		d.t.Skip("the pages' commands are for a Unix shell")
	}
	setup := read(d.t, filepath.Join("testdata", "common.sh"))
	if path := filepath.Join("testdata", d.page.name+".sh"); exists(path) {
		setup += read(d.t, path)
	}
	ctx, cancel := context.WithTimeout(d.t.Context(), 20*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, testenv.Program(d.t, "bash"), "-ec", setup+script)
	cmd.Dir, cmd.WaitDelay = d.folder(), time.Second
	cmd.Env = append(os.Environ(), "COPRA="+testenv.ModuleRoot(d.t), "SHOWN="+d.home, "PATH="+d.bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
	if out, err := cmd.CombinedOutput(); err != nil {
		d.t.Fatalf("%v\n%s", err, out)
	}
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Each block of a page runs after the ones above it, and then the page's own
// function "afterwards" checks what they left.
func TestCommands(t *testing.T) {
	testenv.Program(t, "bash")
	testenv.Program(t, "git")
	bin := buildCopra(t)
	for _, p := range pages(t) {
		script := ""
		for _, b := range p.shown("sh", "console", "diff") {
			script += fmt.Sprintf("echo '-- %s:%d'\n%s", filepath.Base(p.path), b.line, b.script())
		}
		if script == "" {
			continue
		}
		t.Run(p.name, func(t *testing.T) {
			if p.name == "install" && os.Getenv("CI") != "true" {
				t.Skip("this page takes minutes, since it builds a release; set CI=true")
			}
			newDesk(t, p, bin).run(script + "afterwards\n")
		})
	}
}

func (b block) script() string {
	switch b.language {
	case "console": // a command, and all that it prints
		command, output, _ := strings.Cut(strings.TrimPrefix(b.text, "$ "), "\n")
		return fmt.Sprintf("{ %s || true; } >\"$SHOWN/printed\" 2>&1\ndiff \"$SHOWN/printed\" - <<'END'\n%sEND\n", command, output)
	case "diff": // a command that takes the place of another tool's
		_, ours, _ := strings.Cut(b.text, "\n+")
		return ours
	}
	return b.text
}
