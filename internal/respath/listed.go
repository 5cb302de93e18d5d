package respath

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
)

// Listed is a file system that lists each folder once, so that looking for a name
// in another letter case does not cost the whole folder each time. It is for one
// run over files that stay as they are, and is safe for concurrent use.
type Listed struct {
	fs.FS
	listings sync.Map // of func() *listing
}

type listing struct {
	entries []fs.DirEntry
	err     error
	// names holds each name under itself, and under its lower case if that is free.
	names func() map[string]string
}

func (l *Listed) list(dir string) *listing {
	stored, ok := l.listings.Load(dir)
	if !ok {
		stored, _ = l.listings.LoadOrStore(dir, sync.OnceValue(func() *listing {
			entries, err := fs.ReadDir(l.FS, dir)
			return &listing{entries, err, sync.OnceValue(func() map[string]string { return spellingsOf(entries) })}
		}))
	}
	once, _ := stored.(func() *listing)
	return once()
}

func spellingsOf(entries []fs.DirEntry) map[string]string {
	names := make(map[string]string, len(entries))
	for _, entry := range slices.Backward(entries) {
		names[strings.ToLower(entry.Name())] = entry.Name()
	}
	for _, entry := range entries {
		names[entry.Name()] = entry.Name()
	}
	return names
}

// ReadDir implements [fs.ReadDirFS]. Callers must not change the list.
func (l *Listed) ReadDir(dir string) ([]fs.DirEntry, error) {
	listed := l.list(dir)
	return listed.entries, listed.err
}

// Stat implements [fs.StatFS].
func (l *Listed) Stat(name string) (fs.FileInfo, error) { return fs.Stat(l.FS, name) }

// Spelling returns the entry of a folder that matches base in any letter case, preferring the exact one, or "".
func (l *Listed) Spelling(dir, base string) string {
	names := l.list(dir).names()
	if name, ok := names[base]; ok {
		return name
	}
	return names[strings.ToLower(base)]
}
