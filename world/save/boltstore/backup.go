//go:build !wasm

package boltstore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	bolt "go.etcd.io/bbolt"

	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/internal/fault"
)

const backupSuffix = ".bak"

// Restore replaces a damaged or missing save with its last good copy, and keeps
// the damaged file as PATH.damaged. It leaves a sound save alone, and refuses one that is open.
func Restore(path string) error {
	current, err := Open(path, &Options{ReadOnly: true})
	if err == nil {
		return current.Close()
	}
	damaged := errors.Is(err, save.ErrDamaged)
	if !damaged && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := checkFile(path + backupSuffix); err != nil {
		return err
	}
	if damaged {
		if err := copyFile(path, unusedName(path+".damaged")); err != nil {
			return err
		}
	}
	return copyFile(path+backupSuffix, path)
}

func unusedName(base string) string {
	for n, name := 2, base; ; n, name = n+1, fmt.Sprint(base, n) {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
	}
}

func copyFile(from, to string) error {
	return safefile.Stream(to, func(w io.Writer) error {
		file, err := os.Open(from)
		if err != nil {
			return fault.IO(from, "read", cause(err))
		}
		defer file.Close()
		_, err = io.Copy(w, file)
		return err
	})
}

// writeBackup must follow a check, or damage would spread to the copy.
func (s *store) writeBackup() error {
	return safefile.Stream(s.path+backupSuffix, func(w io.Writer) error {
		return s.db.View(func(tx *bolt.Tx) error {
			_, err := tx.WriteTo(w)
			return err
		})
	})
}

// backupIsCurrent reports whether the copy is sound and was made after the save's last commit.
func backupIsCurrent(path string) bool {
	original, err := inspect(path, (*checker).version)
	if err != nil {
		return false
	}
	backup, err := inspect(path+backupSuffix, (*checker).checkAll)
	return err == nil && backup == original
}
