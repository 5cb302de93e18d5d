package studio

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"
	"time"

	"github.com/copra-kit/copra/internal/respath"
)

// overlay is the workspace as a file system: drafts over the folder, and nothing outside it.
type overlay struct {
	work      *workspace
	savedOnly bool
	// reads, if not nil, notes each file asked for, whether or not it exists.
	reads *readSet
}

// stamp changes whenever a file does. That of a missing file is zero.
type stamp struct{ size, modified int64 }

func (w *workspace) stamp(name string) stamp {
	info, err := overlay{work: w}.Stat(name)
	switch {
	case err != nil:
		return stamp{}
	case info.IsDir(): // saving any file in it would change its time
		return stamp{size: -1}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

// drafted returns a file system that holds just the named file's draft, or nil.
func (o overlay) drafted(name string) fs.FS {
	if o.reads != nil {
		o.reads.note(o.work, name)
	}
	if d := o.work.draft(name); d != nil && !o.savedOnly {
		return fstest.MapFS{name: {Data: d.data, Mode: 0o644, ModTime: time.Unix(0, d.edit)}}
	}
	return nil
}

func (o overlay) Open(name string) (fs.File, error) {
	if drafted := o.drafted(name); drafted != nil {
		return drafted.Open(name)
	}
	if _, err := o.statSaved(name); err != nil {
		return nil, err
	}
	file, err := o.work.root.Open(name)
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if drafted := o.drafted(name); drafted != nil {
		return fs.Stat(drafted, name)
	}
	return o.statSaved(name)
}

func (o overlay) statSaved(name string) (fs.FileInfo, error) {
	info, err := o.work.root.Stat(name)
	switch {
	// Package os does not export the error by which a root refuses a link.
	case !filepath.IsLocal(name) || err != nil && strings.HasSuffix(err.Error(), "path escapes from parent"):
		return nil, &fs.PathError{Op: "open", Path: name, Err: respath.ErrOutside}
	case err == nil && !info.IsDir() && !info.Mode().IsRegular(): // opening a pipe would block
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("it is not a regular file")}
	}
	return info, err
}

// ReadDir lists a folder, with the files in it that are not saved yet.
func (o overlay) ReadDir(dir string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(o.work.root.FS(), dir)
	if o.savedOnly {
		return entries, err
	}
	drafts := fstest.MapFS{}
	for _, name := range o.work.unsaved() {
		if d := o.work.draft(name); d != nil && (dir == "." || strings.HasPrefix(name, path.Clean(dir)+"/")) {
			drafts[name] = &fstest.MapFile{Data: d.data}
		}
	}
	added, _ := drafts.ReadDir(dir)
	if len(added) == 0 {
		return entries, err
	}
	entries = append(entries, added...)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
