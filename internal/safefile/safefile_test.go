package safefile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// holdsOnly checks that the working folder holds exactly these files.
func holdsOnly(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	if len(entries) != len(want) {
		t.Errorf("the folder holds %v, want %v", entries, want)
	}
	for name, content := range want {
		if got, err := os.ReadFile(name); string(got) != content {
			t.Errorf("%s holds %q, want %q (%v)", name, got, content, err)
		}
	}
}

func TestKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and links")
	}
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("real", []byte("old"), 0o600))
	must(t, os.Symlink("real", "link"))
	must(t, Write("link", []byte("new")))
	holdsOnly(t, map[string]string{"real": "new", "link": "new"})
	if info, err := os.Stat("real"); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestMakesFolders(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, WriteDerived(filepath.Join("a", "b", "c"), []byte("new")))
	t.Chdir(filepath.Join("a", "b"))
	holdsOnly(t, map[string]string{"c": "new"})
}

func TestFailureChangesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("sheet", []byte("old"), 0o666))
	must(t, os.WriteFile("locked", []byte("old"), 0o444))
	if WriteAll(File{"sheet", []byte("new")}, File{"locked", []byte("new")}) == nil {
		t.Error("wrote a read-only file")
	}
	full := errors.New("disk full")
	if err := Stream("sheet", func(w io.Writer) error { _, _ = w.Write(make([]byte, 1<<16)); return full }); !errors.Is(err, full) {
		t.Errorf("got %v", err)
	}
	holdsOnly(t, map[string]string{"sheet": "old", "locked": "old"})
}

func TestFailedRenameRollsBack(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("sheet", []byte("old"), 0o666))
	var all []*staged
	for _, name := range []string{"sheet", "fresh", "texture"} {
		s, err := stage(anywhere{}, name, false, bytesOf([]byte("new")))
		must(t, err)
		all = append(all, s)
	}
	must(t, os.Remove(all[2].temp))
	if commit(all...) == nil {
		t.Error("the commit succeeded")
	}
	holdsOnly(t, map[string]string{"sheet": "old"})
}
