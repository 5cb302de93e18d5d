//go:build unix

package main

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/world/save"
)

// writers are all the ways to make copra write, each run in a copy of [game].
var writers = []string{
	"check . --fix",
	"check . --write-baseline baseline.json",
	"config decrypt sealed.ini -o new/plain.ini",
	"config encrypt things.ini -o things.ini",
	"config set things.ini Mine Size 3",
	"convert icons.plist -o new/icons.json",
	"demo new/demo",
	"diff icons.png pond_pool.png --png changes.png",
	"font go.ttf --size 12 -o new/go.fnt",
	"pack pond_pool.png -o icons.plist --save new/project.json",
	"particle embed smoke.plist icons.png",
	"particle extract smoke.plist -o new/puff.png",
	"particle new snow -o smoke.plist",
	"plist convert icons.plist --to binary -o icons.plist",
	"plist delete smoke.plist angle",
	"plist set smoke.plist maxParticles 7",
	"render icons.plist -o picture.png",
	"render icons.plist -o new/preview",
	"replace icons.plist pond.png pond_pool.png",
	"unpack icons.plist -o new/art",
	"world bake .",
	"world bake . -o stale.pack",
	"world export old.save -o new/slot.export",
	"world generate --size 300x300 -o new/made.pack",
	"world import v1.export -o new/slot.save",
	"world import empty.export -o old.save --force",
}

// printers are the commands whose whole result goes to standard output.
var printers = []string{
	"--help", "completion bash", "version",
	"check . --json", "config dump things.ini", "config explain things.ini Mine Size", "config get things.ini Mine Size",
	"find icons .", "ls", "particle stats smoke.plist --runs 1", "plist get icons.plist", "plist lint icons.plist",
	"show icons.plist", "show icons.plist --json", "world grid .", "world path stale.pack --from 3,3 --to 3,3", "world verify stale.pack",
	"render icons.plist -o -", "world export old.save -o -", "world generate --size 300x300 -o -",
}

// writesMany reports whether a command's files stand alone, so that some may be written and others not.
func writesMany(command string) bool {
	return strings.HasPrefix(command, "demo") || strings.HasPrefix(command, "unpack") || strings.HasSuffix(command, "preview")
}

const (
	oneLand = `<ROOT><land><landType>1</landType><sprite>pond_pool.png</sprite><positionX>0</positionX><positionY>0</positionY></land></ROOT>`
	// wrongCase is something for check --fix to mend.
	wrongCase = "plist set icons.plist metadata:textureFileName ICONS.png -o miscased.plist"
)

var makeOriginal sync.Once

// game returns a new folder with a file of each sort.
func game(t *testing.T) string {
	t.Helper()
	original := filepath.Join(scratch, "original")
	makeOriginal.Do(func() { fillGame(t, original) })
	dir, err := os.MkdirTemp(scratch, "game-")
	must(t, err)
	must(t, os.CopyFS(dir, os.DirFS(original)))
	t.Cleanup(func() { setModes(t, dir, 0o755, 0o644) })
	return dir
}

func fillGame(t *testing.T, dir string) {
	must(t, os.Mkdir(dir, 0o777))
	export, err := os.ReadFile("../../world/testdata/v1.export")
	must(t, err)
	files := map[string][]byte{"go.ttf": goregular.TTF, "v1.export": export, "land.xml": []byte(oneLand), "things.ini": []byte("[Mine]\nSize = 2\n")}
	for _, name := range []string{"sheets/icons.plist", "sheets/icons.png", "effects/smoke.plist", "world/pond_pool.png"} {
		files[filepath.Base(name)], err = fs.ReadFile(assets.FS, name)
		must(t, err)
	}
	var empty bytes.Buffer
	must(t, save.Export(&empty, save.NewMemory()))
	files["empty.export"] = empty.Bytes()
	for name, data := range files {
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o666))
	}
	for _, command := range []string{wrongCase, "config encrypt things.ini -o sealed.ini", "world import v1.export -o old.save", "world bake . --cell 20 -o stale.pack"} {
		copra(t, dir, "", command).mustSucceed(t)
	}
}

func TestEveryCommandIsTried(t *testing.T) {
	tried := slices.Concat(writers, printers, []string{"studio", "help"})
	var visit func(path string)
	visit = func(path string) {
		for line := range strings.Lines(copra(t, scratch, "", "__complete "+path+" ''").mustSucceed(t)) {
			name, _, isCommand := strings.Cut(line, "\t")
			below := strings.TrimSpace(path + " " + name)
			switch {
			case !isCommand:
			case !slices.ContainsFunc(tried, func(command string) bool { return strings.HasPrefix(command+" ", below+" ") }):
				t.Errorf("copra %s is in neither writers nor printers", below)
			case slices.Contains([]string{"config", "particle", "plist", "world"}, below):
				visit(below)
			}
		}
	}
	visit("")
}
