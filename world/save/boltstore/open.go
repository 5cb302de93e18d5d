//go:build !wasm

package boltstore

import (
	"cmp"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/fault"
)

// Options adjusts [Open]. Nil means the defaults.
type Options struct {
	// ReadOnly never creates or changes a file, and shares the save with other readers.
	ReadOnly bool
	// Wait is how long to wait for another program to close the save. Zero means a quarter of a second.
	Wait time.Duration
	// NoBackup leaves out the last good copy, which is otherwise kept in PATH.bak
	// and brought up to date by Open and Close.
	NoBackup bool
}

// Open opens the save at path, creating it and its folder if need be. It reads
// the whole file, and fails with save.ErrDamaged if any part in use is wrong,
// or with save.ErrLocked if the save is open elsewhere.
func Open(path string, opts *Options) (save.Store, error) {
	s := &store{path: path}
	if opts != nil {
		s.Options = *opts
	}
	s.Wait = cmp.Or(s.Wait, time.Second/4)
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) && !s.ReadOnly {
		if err := create(path); err != nil {
			return nil, fault.IO(path, "create", err)
		}
	}
	// Opening to write walks the pages, so they are checked first, under a reader's lock.
	if err := s.open(true); err != nil {
		return nil, err
	}
	if err := checkFile(path); err != nil {
		_ = s.db.Close()
		return nil, withAdvice(path, err)
	}
	if s.ReadOnly {
		return s, nil
	}
	_ = s.db.Close()
	if err := s.open(false); err != nil {
		return nil, err
	}
	if !s.NoBackup && !backupIsCurrent(path) {
		_ = s.writeBackup() // a full disk must not keep a player from a sound save; Close reports it
	}
	return s, nil
}

// boltOptions keeps the list of free pages out of the file, where nothing could vouch for it.
func boltOptions(readOnly bool, wait time.Duration) *bolt.Options {
	return &bolt.Options{ReadOnly: readOnly, Timeout: wait, NoFreelistSync: true, FreelistType: bolt.FreelistMapType, NoStatistics: true}
}

func (s *store) open(readOnly bool) error {
	info, err := os.Stat(s.path)
	switch {
	case err != nil:
		return fault.IO(s.path, "open", cause(err))
	case !info.Mode().IsRegular():
		return fault.IO(s.path, "open", errors.New("it is not a file"))
	case info.Size() == 0: // bbolt would take it for a new save
		return withAdvice(s.path, fault.Damaged(s.path, "the file is empty"))
	}
	err = s.guard(func() (err error) {
		s.db, err = bolt.Open(s.path, 0o666, boltOptions(readOnly, s.Wait))
		return err
	})
	_, fromSystem := errors.AsType[syscall.Errno](err)
	switch {
	case err == nil:
		return nil
	case errors.Is(err, bolterrors.ErrTimeout):
		return fault.Locked(s.path, "another program, or elsewhere in this one")
	case fromSystem:
		return fault.IO(s.path, "open", cause(err))
	}
	return withAdvice(s.path, fault.Damaged(s.path, "its header is unreadable, or it is not a save"))
}

// create makes an empty save under another name first, so that a file at path
// is always whole and an empty one is known to have been cut.
func create(path string) error {
	// The save may have been lost rather than deleted, and its copy is then all that is left of it.
	if err := os.Rename(path+backupSuffix, path+backupSuffix+".old"); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return cause(err)
	}
	temp := filepath.Join(dir, ".copra-"+rand.Text()[:12]+".tmp")
	defer func() { _ = os.Remove(temp) }()
	db, err := bolt.Open(temp, 0o666, boltOptions(false, 0))
	if err != nil {
		return cause(err)
	}
	err = db.Update(func(tx *bolt.Tx) error {
		_, err := tx.CreateBucket([]byte(bucketName))
		return err
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	// A link, unlike a rename, cannot replace a save that another program has just made.
	if err := os.Link(temp, path); err != nil {
		if _, err := os.Stat(path); err == nil {
			return nil
		}
		if err := os.Rename(temp, path); err != nil { // FAT has no links
			return err
		}
	}
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync() // Windows cannot sync a folder
		_ = folder.Close()
	}
	return nil
}

// cause drops the path from an error that is about to be given one.
func cause(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

func withAdvice(path string, err error) error {
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && errors.Is(err, save.ErrDamaged) {
		if _, statErr := os.Stat(path + backupSuffix); statErr == nil {
			d.Notes = append(d.Notes, diag.Notef(diag.Pos{File: path + backupSuffix}, "", "this is the last good copy"))
		}
	}
	return err
}
