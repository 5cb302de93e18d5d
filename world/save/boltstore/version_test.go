//go:build !wasm

package boltstore_test

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
	"github.com/copra-kit/copra/world/save/internal/storetest"
)

// copyOfVersion1 copies a save that the first release wrote. Never write the sample again.
func copyOfVersion1(t *testing.T) (path string) {
	dir := t.TempDir()
	storetest.Must(t, os.CopyFS(dir, os.DirFS("testdata")))
	return filepath.Join(dir, "v1.save")
}

func TestVersion1Save(t *testing.T) {
	path := copyOfVersion1(t)
	store, want := storetest.Open(t, func() (save.Store, error) { return boltstore.Open(path, nil) }), storetest.Version1()
	storetest.Holds(t, store, "", want)
	want["player"] = "13 wood"
	storetest.Put(t, store, map[string]string{"player": want["player"]})
	storetest.Holds(t, store, "", want)
}

func TestLaterVersionIsRefusedAndLeftAlone(t *testing.T) {
	path := copyOfVersion1(t)
	store, err := boltstore.Open(path, nil) // which leaves a last good copy
	storetest.Must(t, err)
	storetest.Must(t, store.Close())
	db, err := bolt.Open(path, 0o600, nil)
	storetest.Must(t, err)
	storetest.Must(t, errors.Join(db.Update(func(tx *bolt.Tx) error {
		_, otherErr := tx.CreateBucket([]byte("another"))
		_, err := tx.CreateBucket([]byte("copra-save-v2"))
		return errors.Join(err, otherErr)
	}), db.Close()))
	before, err := os.ReadFile(path)
	storetest.Must(t, err)

	_, err = boltstore.Open(path, nil)
	for _, err := range []error{err, boltstore.Restore(path)} {
		if !errors.Is(err, errors.ErrUnsupported) || errors.Is(err, save.ErrDamaged) || diag.From(err)[0].Code != "unsupported-version" {
			t.Errorf("got %v", err)
		}
	}
	if after, _ := os.ReadFile(path); !bytes.Equal(before, after) {
		t.Error("the newer save was changed")
	}
}
