// Package asset finds, caches, preloads and reloads a game's files, through any
// loader of the form Load(fsys, name, opts). It knows no format itself.
//
//	store := asset.NewStore(os.DirFS("data"), &asset.Options{Resolutions: []string{"hd"}})
//	hero, err := asset.Load(store, "hero.plist", atlas.Load, nil)
//	changed, err := store.Poll() // on the game's own goroutine, between frames
//	sheet := hero.Get()          // the newest version that loaded
//	hero.Release()
//
// Everything here is safe for concurrent use. A value that has a Release or
// Close method has it called when the value is dropped or replaced.
package asset

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
)

// Options say where files are looked for. Nil means the root of the file system.
type Options struct {
	// SearchPaths are tried in order, and the root after them.
	SearchPaths []string
	// Resolutions are folders tried in order just above the file, and then none,
	// in each search path. As in cocos, "hd" turns ui/a.png into ui/hd/a.png.
	Resolutions []string
	// CompareContent makes [Store.Poll] read files to see whether they changed.
	// By default it trusts size and modification time, which some file systems lack.
	CompareContent bool
}

// Store is a cache of loaded files.
type Store struct {
	fsys           fs.FS
	folders        []string
	resolutions    []string
	compareContent bool

	polling sync.Mutex // one Poll at a time

	mu     sync.Mutex
	slots  map[string][]*slot // by the file found
	serial int
	closed bool
}

// NewStore returns an empty store over fsys.
func NewStore(fsys fs.FS, opts *Options) *Store {
	if opts == nil {
		opts = &Options{}
	}
	return &Store{
		fsys: fsys, compareContent: opts.CompareContent, slots: map[string][]*slot{},
		folders:     slices.Concat(opts.SearchPaths, []string{"."}),
		resolutions: slices.Concat(opts.Resolutions, []string{"."}),
	}
}

// Find returns the file that a name stands for, after search paths and
// resolution folders. The error matches [fs.ErrNotExist] and lists what was tried.
func (s *Store) Find(name string) (string, error) { return s.find(s.fsys, name) }

func (s *Store) find(fsys fs.FS, name string) (string, error) {
	dir, base := path.Split(respath.Slashed(name))
	folders := s.folders
	if respath.IsAbs(dir) {
		folders = []string{""}
	}
	var tried []string
	for _, folder := range folders {
		for _, resolution := range s.resolutions {
			file := path.Join(respath.Slashed(folder), dir, resolution, base)
			if respath.IsFile(fsys, file) {
				return file, nil
			}
			tried = append(tried, file)
		}
	}
	return "", s.missing(name, tried)
}

func (s *Store) missing(name string, tried []string) error {
	d := &diag.Diagnostic{Code: "missing-file", Pos: diag.Pos{File: name}, Message: "no such file", Err: fs.ErrNotExist}
	if len(tried) > 1 {
		d.Message += "; tried " + strings.Join(tried, ", ")
	}
	var near []string
	for _, file := range tried {
		entries, _ := fs.ReadDir(s.fsys, path.Dir(file)) // most of these folders do not exist
		for _, entry := range entries {
			near = append(near, entry.Name())
		}
	}
	d.Notes = suggest.Notes(path.Base(tried[0]), slices.Values(near))
	return d
}

// Len returns how many values the store holds or is loading.
func (s *Store) Len() int { return len(s.snapshot()) }

// snapshot returns the slots in the order of their first request.
func (s *Store) snapshot() []*slot {
	s.mu.Lock()
	defer s.mu.Unlock()
	var all []*slot
	for _, slots := range s.slots {
		all = append(all, slots...)
	}
	slices.SortFunc(all, func(a, b *slot) int { return a.serial - b.serial })
	return all
}

// Close drops every value, whatever handles remain. Later loads fail.
func (s *Store) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	for _, sl := range slices.Backward(s.snapshot()) {
		s.drop(sl)
	}
}
