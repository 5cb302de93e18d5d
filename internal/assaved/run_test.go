package assaved

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/cli"
)

// place is a folder on disk: the game's files are in "in", and commands write into "out".
type place struct {
	t    *testing.T
	root string
	// rename and undo turn names into those on disk, and back.
	rename, undo func(string) string
}

func newPlace(t *testing.T, clean folder, h habit, resaved *regexp.Regexp) place {
	t.Helper()
	p := place{t: t, root: filepath.ToSlash(filepath.Join(t.TempDir(), cmp.Or(h.root, "game")))}
	p.rename, p.undo = h.renamer(clean)
	for name, content := range h.apply(clean, resaved) {
		file := filepath.Join(p.root, "in", name)
		if err := cmp.Or(os.MkdirAll(filepath.Dir(file), 0o777), os.WriteFile(file, []byte(content), 0o666)); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// run returns what a command prints, and then its exit code.
func (p place) run(line string) string {
	args := strings.Fields(line)
	for i, arg := range args {
		if top, _, _ := strings.Cut(arg, "/"); top == "in" {
			args[i] = p.root + "/" + p.rename(arg)
		} else if top == "out" {
			args[i] = p.root + "/" + arg
		}
	}
	var stdout, stderr strings.Builder
	exit := cli.Run(p.t.Context(), args, nil, &stdout, &stderr)
	return p.neutral(fmt.Sprintf("%s%sexit %d\n", &stdout, &stderr, exit))
}

// incidental matches what rightly depends on how a file was saved: its size,
// places and lines in it, hashes of it, and the time taken.
var incidental = regexp.MustCompile(`(?m)"(bytes|line|col|offset|seconds)": ?[\d.e-]+,?\s*|:\d+(:\d+)?\b|^ *\d* \| .*\n|\$Copra:[^$]*\$`)

func (p place) neutral(text string) string {
	return incidental.ReplaceAllString(p.undo(strings.ReplaceAll(text, p.root, "")), "")
}

func (p place) read(dir string) folder {
	p.t.Helper()
	if _, err := os.Stat(filepath.Join(p.root, dir)); err != nil {
		return folder{}
	}
	return readFolder(p.t, os.DirFS(filepath.Join(p.root, dir)))
}

// outputs returns what commands have written, with a checksum for each picture.
func (p place) outputs() folder {
	files := folder{}
	for name, content := range p.read("out") {
		if !isText(name) {
			content = fmt.Sprint(crc32.ChecksumIEEE([]byte(content)))
		}
		if !strings.HasSuffix(name, ".pack") { // which holds hashes of its sources
			files[p.undo(name)] = p.neutral(content)
		}
	}
	return files
}

func readFolder(t *testing.T, fsys fs.FS) folder {
	t.Helper()
	files := folder{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(fsys, name)
		files[name] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}
