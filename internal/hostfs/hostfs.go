// Package hostfs is the machine's own file system as the command line sees it.
//
// Unlike os.DirFS it accepts ".." and absolute names. A name is then the path
// as the user typed it, in every message, and references such as
// "../art/hero.png" resolve wherever the command was started.
package hostfs

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"testing/fstest"

	"github.com/copra-kit/copra/internal/respath"
)

// Stdin is the name under which standard input is read.
const Stdin = "-"

const maxStdin = 1 << 30

// FS reads the machine's files by the names that [Name] gives.
type FS struct {
	root  string
	stdin func() (fstest.MapFS, error)
}

// New returns the file system. If root is not empty, names outside it are refused.
func New(root string, stdin io.Reader) (*FS, error) {
	f := &FS{stdin: sync.OnceValues(func() (fstest.MapFS, error) {
		if stdin == nil {
			return nil, nil
		}
		if err := respath.CheckSize(Stdin, stdin, maxStdin); err != nil {
			return nil, err
		}
		data, err := io.ReadAll(io.LimitReader(stdin, maxStdin+1))
		return fstest.MapFS{Stdin: {Data: data}}, err
	})}
	if root == "" {
		return f, nil
	}
	_, err := os.ReadDir(root)
	if err == nil {
		f.root, err = filepath.Abs(root)
	}
	return f, err
}

// Open implements [fs.FS].
func (f *FS) Open(name string) (fs.File, error) {
	if name == Stdin {
		input, err := f.stdin()
		if err != nil {
			return nil, err
		}
		return input.Open(name)
	}
	if err := f.confine(name); err != nil {
		return nil, err
	}
	file, err := os.Open(Path(name))
	if err != nil {
		return nil, asMissing(runtime.GOOS, err)
	}
	return file, nil
}

// Stat implements [fs.StatFS].
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	if name == Stdin {
		input, err := f.stdin()
		if err != nil {
			return nil, err
		}
		return input.Stat(name)
	}
	if err := f.confine(name); err != nil {
		return nil, err
	}
	info, err := os.Stat(Path(name))
	return info, asMissing(runtime.GOOS, err)
}

// asMissing makes a name that no file can have on Windows, such as "what?.png", a missing file there as it is elsewhere.
func asMissing(goos string, err error) error {
	const errorInvalidName syscall.Errno = 123
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && goos == "windows" && errors.Is(err, errorInvalidName) {
		return &fs.PathError{Op: pathErr.Op, Path: pathErr.Path, Err: fs.ErrNotExist}
	}
	return err
}

// ReadDir implements [fs.ReadDirFS]. Folders above the root can be listed, so
// that the letter case of a whole path can be checked.
func (f *FS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(Path(name)) }

func (f *FS) confine(name string) error {
	if f.root == "" {
		return nil
	}
	if abs, err := filepath.Abs(Path(name)); err == nil {
		if rel, err := filepath.Rel(f.root, abs); err == nil && filepath.IsLocal(rel) {
			return nil
		}
	}
	return &fs.PathError{Op: "open", Path: name, Err: respath.ErrOutside}
}
