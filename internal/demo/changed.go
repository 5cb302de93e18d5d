package demo

import (
	"bytes"
	"io/fs"
	"os"
)

// Changed reports whether dir may hold anything but unchanged files of game.
func Changed(game fs.FS, dir string) bool {
	copied := os.DirFS(dir)
	changed := false
	err := fs.WalkDir(copied, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		original, missing := fs.ReadFile(game, name)
		data, err := fs.ReadFile(copied, name)
		changed = changed || missing != nil || !bytes.Equal(data, original)
		return err
	})
	return changed || err != nil
}
