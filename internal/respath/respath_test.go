package respath

import (
	"io/fs"
	"testing"
	"testing/fstest"

	"github.com/copra-kit/copra/diag"
)

var game = fstest.MapFS{"Art/Hero.png": {Data: []byte("12345")}, "Art/hero.PNG": {}, "maps/a.tmx": {}}

func TestFindFoldPrefersTheExactName(t *testing.T) {
	for ref, want := range map[string]string{`..\art\HERO.png`: "Art/Hero.png", "../Art/hero.PNG": "Art/hero.PNG", "../../Art/Hero.png": "", "b.tmx": ""} {
		if got, _ := FindFold(game, Beside("maps/a.tmx", ref)); got != want {
			t.Errorf("%s is found as %q, want %q", ref, got, want)
		}
	}
}

func TestReadNamesTheCause(t *testing.T) {
	for name, want := range map[string]string{"Art/Hero.png": "too-large", "Art": "io", "absent": "missing-file", "../x": "outside-root"} {
		if _, err := Read(game, name, 4); err == nil || diag.From(err)[0].Code != want {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}

type countingFS struct {
	fstest.MapFS
	listings int
}

func (c *countingFS) ReadDir(name string) ([]fs.DirEntry, error) {
	c.listings++
	return c.MapFS.ReadDir(name)
}

func TestListedReadsEachFolderOnce(t *testing.T) {
	disk := &countingFS{MapFS: fstest.MapFS{"art/ant.png": {}, "art/Bee.png": {}}}
	fsys := &Listed{FS: disk}
	for name, want := range map[string]string{"Art/Ant.png": "art/ant.png", "art/bee.PNG": "art/Bee.png", "art/cat.png": ""} {
		if got, _ := Find(fsys, name); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
	if disk.listings != 2 {
		t.Errorf("two folders were listed %d times", disk.listings)
	}
}
