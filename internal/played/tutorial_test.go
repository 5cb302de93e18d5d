package played

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/internal/testenv/display"
)

// A block is a file if the line before it ends with the file's name and a colon.
var block = regexp.MustCompile("(?s)(?:`([\\w./]+)`:\n\n)?```(\\w+)\n(.*?)```")

// The page is followed from top to bottom: files are written, commands are run,
// and each text block must be part of what the commands before it printed.
func TestTutorial(t *testing.T) {
	shell, root, bin, dir := testenv.Program(t, "sh"), testenv.ModuleRoot(t), t.TempDir(), t.TempDir()
	build(t, "./cmd/copra", bin+string(filepath.Separator))
	page, err := os.ReadFile(filepath.Join(root, "docs", "tutorial.md"))
	must(t, err)
	var printed []byte
	for _, b := range block.FindAllStringSubmatch(strings.ReplaceAll(string(page), "\r", ""), -1) {
		switch file, language, text := b[1], b[2], b[3]; {
		case file != "":
			must(t, os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600))
		case language == "sh":
			cmd := exec.Command(shell, "-ec", text)
			cmd.Dir = dir
			cmd.Env = append(os.Environ(), "COPRA="+root, "GOWORK=", "PATH="+bin+string(filepath.ListSeparator)+os.Getenv("PATH"))
			if printed, err = cmd.CombinedOutput(); err != nil {
				t.Fatalf("%s%v: %s", text, err, printed)
			}
		case !strings.Contains(string(printed), text):
			t.Errorf("the page says\n%sbut the commands printed\n%s", text, printed)
		}
	}

	t.Run("window", func(t *testing.T) {
		screen := display.Start(t, "960x540")
		walk := screen.Command(filepath.Join(dir, "walk"))
		walk.Dir = dir
		must(t, walk.Start())
		await(t, "the grass", func() bool { return share(screen.Picture(), isGrass) > 0.3 })
		screen.Do("mousemove", "500", "300", "keydown", "Right")
		await(t, "the walk to the sea", func() bool { return share(screen.Picture(), isSea) > 0.45 })
		screen.Do("keydown", "Escape")
		must(t, walk.Wait())
	})
}
