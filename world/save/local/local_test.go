//go:build !js

package local_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/storetest"
	"github.com/copra-kit/copra/world/save/local"
)

func Example() {
	// The example keeps away from your own saves.
	home, _ := os.MkdirTemp("", "home")
	defer os.RemoveAll(home)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		defer os.Setenv(name, os.Getenv(name))
		os.Setenv(name, home)
	}

	store, err := local.Open("island", "slot1")
	if errors.Is(err, save.ErrDamaged) && local.Restore("island", "slot1") == nil {
		fmt.Println("Your save was damaged; continuing from the last good copy.")
		store, err = local.Open("island", "slot1")
	}
	if err != nil {
		fmt.Println(err)
		return
	}
	defer store.Close()
	_, err = store.Get("player")
	fmt.Println("new game:", errors.Is(err, save.ErrNotFound))
	// Output: new game: true
}

func useEmptyHome(t *testing.T) string {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, home)
	}
	dir, err := os.UserConfigDir()
	storetest.Must(t, err)
	return dir
}

func TestOpenAndRestore(t *testing.T) {
	dir, records := useEmptyHome(t), map[string]string{"day": "3"}
	open := func() (save.Store, error) { return local.Open("荒岛", "slot 1") }
	store := storetest.Open(t, open)
	storetest.Put(t, store, records)
	storetest.Must(t, store.Close())
	storetest.Must(t, os.Truncate(filepath.Join(dir, "荒岛", "slot 1.save"), 100))
	storetest.Must(t, local.Restore("荒岛", "slot 1"))
	storetest.Holds(t, storetest.Open(t, open), "", records)
}

func TestBadNames(t *testing.T) {
	useEmptyHome(t)
	for _, name := range []string{"", "..", "a/b", `a\b`, "c:", "NUL", "con.txt", "end.", "a\n"} {
		if _, err := local.Open("game", name); err == nil || diag.From(err)[0].Code != "save-name" {
			t.Errorf("%q: got %v", name, err)
		}
	}
}
