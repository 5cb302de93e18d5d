//go:build unix

package cli

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/internal/testenv"
)

func saveSquare(t *testing.T, name string, side int, shade uint8) {
	t.Helper()
	var b bytes.Buffer
	_ = png.Encode(&b, image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.Gray{shade}}))
	if err := safefile.Write(name, b.Bytes()); err != nil {
		t.Fatal(err)
	}
}

func shell(t *testing.T, script string) string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "sh", "-ec", script).CombinedOutput()
	if err != nil {
		t.Fatalf("%s\n%v: %s", script, err, out)
	}
	return string(out)
}

func filesIn(dir string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		data, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
		files[entry.Name()] = string(data)
	}
	return files
}

// interruptWhen runs a command and sends it Ctrl-C as soon as a condition holds.
func interruptWhen(t *testing.T, command string, now func() bool) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "sh", "-c", "exec "+command)
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for len(ended) == 0 && !now() { // the moment is too short to sleep through
	}
	_ = cmd.Process.Signal(os.Interrupt)
	if err := <-ended; err != nil && cmd.ProcessState.Exited() && cmd.ProcessState.ExitCode() != exitInterrupted {
		t.Errorf("the command ended with %v", err)
	}
}

func TestCtrlCLeavesAllSheetsOldOrAllNew(t *testing.T) {
	t.Chdir(t.TempDir())
	const command = "copra pack art -o out/s{n}.plist --multipack --max-size 16 --pack-mode fast"
	draw := func(side int) {
		for i := range 10 {
			saveSquare(t, fmt.Sprintf("art/%d.png", i), side, uint8(side+i))
		}
	}
	draw(12)
	shell(t, command+"; cp -r out old")
	draw(14)
	shell(t, command)
	before, after := filesIn("old"), filesIn("out")

	for moment, now := range map[string]func() bool{
		"while files are written":  func() bool { entries, _ := os.ReadDir("out"); return len(entries) > len(before) },
		"while files are replaced": func() bool { data, _ := os.ReadFile("out/s0.png"); return string(data) == after["s0.png"] },
	} {
		shell(t, "rm -r out; cp -r old out")
		interruptWhen(t, command, now)
		if got := filesIn("out"); !maps.Equal(got, before) && !maps.Equal(got, after) {
			t.Errorf("Ctrl-C %s left %d files, neither the %d old ones nor the new", moment, len(got), len(before))
		}
	}
}

func TestTheGitLinesOfTheDocs(t *testing.T) {
	testenv.Program(t, "git")
	page, err := os.ReadFile(filepath.Join(testenv.ModuleRoot(t), "docs", "sheets.md"))
	blocks := regexp.MustCompile("(?s)```sh\n([^`]*git config [^`]*)```").FindAllStringSubmatch(string(page), -1)
	if err != nil || len(blocks) != 2 {
		t.Fatalf("found %d blocks of git lines, want 2: %v", len(blocks), err)
	}
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	for _, name := range []string{"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"} { // set when tests run in a hook
		t.Setenv(name, "")
		_ = os.Unsetenv(name)
	}
	saveSquare(t, "art/a.png", 4, 10)
	saveSquare(t, "art/b.png", 4, 20)
	shell(t, `copra pack art -o Resources/hero.plist; git init -q; git add Resources; git -c user.name=test -c user.email= commit -qm sheet`)
	saveSquare(t, "art/a.png", 4, 30)
	saveSquare(t, "art/c.png", 4, 40)
	shell(t, "copra pack art -o Resources/hero.plist")

	if out := shell(t, blocks[0][1]+"git diff"); !strings.Contains(out, "added    c.png") {
		t.Errorf("git diff printed:\n%s", out)
	}
	// The alias ends with 1, as the sheets differ.
	out := shell(t, strings.TrimSpace(blocks[1][1])+" || test -s changes.png")
	if !strings.Contains(out, "changed  a.png") || strings.Contains(out, "b.png") {
		t.Errorf("git sheet-diff printed:\n%s", out)
	}
}
