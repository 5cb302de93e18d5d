package safefile

import (
	"os"
	"runtime"
	"testing"
)

// linkedFolders makes outside/a and game/real/{a,deep}, and returns game as a root.
func linkedFolders(t *testing.T) *os.Root {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links")
	}
	t.Chdir(t.TempDir())
	must(t, os.MkdirAll("game/real/deep", 0o777))
	must(t, WriteAll(File{"outside/a", []byte("old")}, File{"game/real/a", []byte("old")}))
	root, err := os.OpenRoot("game")
	must(t, err)
	t.Cleanup(func() { _ = root.Close() })
	return root
}

func TestALinkClimbsFromItsRealFolder(t *testing.T) {
	root := linkedFolders(t)
	must(t, os.Symlink("real/deep", "game/short"))
	must(t, os.Symlink("../a", "game/real/deep/link"))
	holds := func(name, want string) {
		t.Helper()
		if got, err := os.ReadFile(name); string(got) != want {
			t.Errorf("%s holds %q, want %q (%v)", name, got, want, err)
		}
	}
	must(t, Write("game/short/link", []byte("by path")))
	holds("game/real/a", "by path")
	must(t, WriteAllIn(root, File{"short/link", []byte("by root")}, File{"new/folder/b", []byte("b")}))
	holds("game/real/a", "by root")
	holds("game/new/folder/b", "b")
}

func TestNoLinkLeadsOutOfARoot(t *testing.T) {
	root := linkedFolders(t)
	for link, target := range map[string]string{"file": "../outside/a", "dangling": "../outside/b", "dir": "../outside"} {
		must(t, os.Symlink(target, "game/"+link))
	}
	for _, name := range []string{"../outside/a", "file", "dangling", "dir/a", "dir/new/b"} {
		if WriteAllIn(root, File{name, []byte("new")}) == nil {
			t.Errorf("wrote %s", name)
		}
	}

	// A folder turns into such a link between staging and committing.
	s, err := stage(root, "real/a", false, bytesOf([]byte("new")))
	must(t, err)
	defer s.discard()
	must(t, os.Rename("game/real", "moved"))
	must(t, os.Symlink("../moved", "game/real"))
	if commit(s) == nil {
		t.Error("committed outside the root")
	}
	t.Chdir("outside")
	holdsOnly(t, map[string]string{"a": "old"})
}
