//go:build !wasm

package boltstore_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

func Example() {
	dir, _ := os.MkdirTemp("", "saves")
	defer os.RemoveAll(dir)

	store, err := boltstore.Open(filepath.Join(dir, "slot1.save"), nil)
	if err != nil {
		panic(err)
	}
	defer store.Close()
	_, err = boltstore.Open(filepath.Join(dir, "slot1.save"), nil)
	fmt.Println(errors.Is(err, save.ErrLocked))
	// Output: true
}

func opener(path string, opts *boltstore.Options) storetest.Opener {
	return func() (save.Store, error) { return boltstore.Open(path, opts) }
}

func TestConformance(t *testing.T) {
	storetest.Run(t, true, func(t *testing.T) storetest.Opener {
		return opener(filepath.Join(t.TempDir(), "new folder", "存档.save"), nil)
	})
}

func TestReadOnlyWritesNothing(t *testing.T) {
	path, readOnly := filepath.Join(t.TempDir(), "a.save"), &boltstore.Options{ReadOnly: true}
	if _, err := boltstore.Open(path, readOnly); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("got %v, want ErrNotExist", err)
	}
	storetest.Must(t, storetest.Open(t, opener(path, &boltstore.Options{NoBackup: true})).Close())
	first, second := storetest.Open(t, opener(path, readOnly)), storetest.Open(t, opener(path, readOnly))
	if first.Commit(&save.Batch{}) == nil {
		t.Error("a read-only store committed")
	}
	storetest.Must(t, errors.Join(first.Close(), second.Close()))
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestRestore(t *testing.T) {
	path, records := filepath.Join(t.TempDir(), "a.save"), map[string]string{}
	for day := range 3 {
		store := storetest.Open(t, opener(path, nil))
		storetest.Holds(t, store, "", records)
		records[fmt.Sprint(day)] = "played"
		storetest.Put(t, store, records)
		if err := boltstore.Restore(path); !errors.Is(err, save.ErrLocked) {
			t.Fatalf("restoring an open save: %v", err)
		}
		storetest.Must(t, store.Close())
		storetest.Must(t, os.Truncate(path, int64(day)*5000))
		if _, err := boltstore.Open(path, nil); !errors.Is(err, save.ErrDamaged) {
			t.Fatalf("got %v, want ErrDamaged", err)
		}
		storetest.Must(t, boltstore.Restore(path))
	}
	storetest.Holds(t, storetest.Open(t, opener(path, nil)), "", records)
	if kept, _ := filepath.Glob(path + ".damaged*"); len(kept) != 3 {
		t.Errorf("the damaged files kept are %v", kept)
	}
}

func TestANewSaveKeepsTheCopyOfALostOne(t *testing.T) {
	path, records := filepath.Join(t.TempDir(), "a.save"), map[string]string{"day": "90"}
	store := storetest.Open(t, opener(path, nil))
	storetest.Put(t, store, records)
	storetest.Must(t, store.Close())
	storetest.Must(t, os.Remove(path))
	storetest.Holds(t, storetest.Open(t, opener(path, nil)), "", map[string]string{})
	storetest.Holds(t, storetest.Open(t, opener(path+".bak.old", &boltstore.Options{ReadOnly: true})), "", records)
}

func TestCallersPanicIsNotDamage(t *testing.T) {
	store := storetest.Open(t, opener(filepath.Join(t.TempDir(), "a.save"), nil))
	storetest.Put(t, store, map[string]string{"a": "1"})
	defer func() {
		if got := recover(); got != "mine" {
			t.Errorf("recovered %v", got)
		}
	}()
	_ = store.Iterate("", func(string, []byte) error { panic("mine") })
}
