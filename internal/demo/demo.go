// Package demo writes a built-in game's files to disk without harming any that someone has changed.
package demo

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
)

// Write copies into dir the files of game that are not there. It returns how
// many it wrote, and a note for each that it left alone because it differs.
func Write(game fs.FS, dir string) (written int, kept diag.List, err error) {
	err = fs.WalkDir(game, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(game, name)
		if err != nil {
			return err
		}
		path := filepath.Join(dir, filepath.FromSlash(name))
		existing, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			written++
			return safefile.WriteDerived(path, data)
		}
		if err == nil && !bytes.Equal(existing, data) {
			kept = append(kept, diag.Notef(diag.Pos{File: path}, "", "kept your changes; delete the file to get the original back"))
		}
		return err
	})
	return written, kept, err
}
