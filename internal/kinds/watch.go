package kinds

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/respath"
)

// Watch returns a function that reports whether anything loaded from now on has
// looked for the file at a path of this system, which need not exist. A picture
// written there would take the place of the game's own image, on Windows in any
// letter case. Call it before loading.
func (e *Env) Watch(path string) (wanted func() bool) {
	w := &watchedFS{FS: e.FS}
	w.path, _ = filepath.Abs(path)
	w.file, _ = os.Stat(path)
	e.FS = w
	return w.wanted.Load
}

// watchedFS need only see Stat, with which every look-up and read begins.
type watchedFS struct {
	fs.FS
	path   string
	file   fs.FileInfo // nil if there is none yet
	wanted atomic.Bool
}

func (w *watchedFS) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(w.FS, name)
	if path, _ := filepath.Abs(hostfs.Path(name)); strings.EqualFold(path, w.path) || os.SameFile(info, w.file) {
		w.wanted.Store(true)
	}
	return info, err
}

func (w *watchedFS) ReadDir(name string) ([]fs.DirEntry, error) { return fs.ReadDir(w.FS, name) }

func (w *watchedFS) Spelling(dir, base string) string { return respath.Spelling(w.FS, dir, base) }

// unwatched is for telling a file's kind, which is asked of bystanders too.
func unwatched(fsys fs.FS) fs.FS {
	if w, ok := fsys.(*watchedFS); ok {
		return w.FS
	}
	return fsys
}
