package resolve

import (
	"io/fs"
	"path"
	"strings"
	"sync"

	"github.com/copra-kit/copra/internal/respath"
)

// Tree is a file system that lists each folder once, and that below its root
// minds letter case as Android does, whatever the machine.
type Tree struct {
	fs.FS
	root     string
	listings sync.Map // of func() *listing
}

type listing struct {
	entries []fs.DirEntry
	err     error
	// names holds each name under itself, and under its lower case if that is free.
	names map[string]string
}

// NewTree returns the Tree for a game's folder.
func NewTree(fsys fs.FS, root string) *Tree { return &Tree{FS: fsys, root: root} }

func (t *Tree) list(dir string) *listing {
	stored, ok := t.listings.Load(dir)
	if !ok {
		stored, _ = t.listings.LoadOrStore(dir, sync.OnceValue(func() *listing {
			l := &listing{}
			l.entries, l.err = fs.ReadDir(t.FS, dir)
			l.names = make(map[string]string, len(l.entries))
			for _, entry := range l.entries {
				l.names[strings.ToLower(entry.Name())] = entry.Name()
			}
			for _, entry := range l.entries {
				l.names[entry.Name()] = entry.Name()
			}
			return l
		}))
	}
	once, _ := stored.(func() *listing)
	return once()
}

// ReadDir implements [fs.ReadDirFS]. Callers must not change the list.
func (t *Tree) ReadDir(dir string) ([]fs.DirEntry, error) {
	l := t.list(dir)
	return l.entries, l.err
}

// Stat implements [fs.StatFS].
func (t *Tree) Stat(name string) (fs.FileInfo, error) {
	if below, ok := t.Below(name); ok {
		if spelled, _ := t.Spell(t.root, below); spelled != below {
			return nil, &fs.PathError{Op: "stat", Path: name, Err: fs.ErrNotExist}
		}
	}
	return fs.Stat(t.FS, name)
}

// Below returns the part of a name that follows the root, if the root holds it.
func (t *Tree) Below(name string) (string, bool) {
	if t.root == "." {
		top, _, _ := strings.Cut(name, "/")
		return name, top != ".." && top != "" && !strings.HasSuffix(top, ":")
	}
	return strings.CutPrefix(name, strings.TrimSuffix(t.root, "/")+"/")
}

// Spell returns ref, a name written in dir, with the letter case that is on disk.
func (t *Tree) Spell(dir, ref string) (spelled string, found bool) {
	parts := strings.Split(respath.Slashed(ref), "/")
	for i, part := range parts {
		if part != "" && part != "." && part != ".." {
			names := t.list(dir).names
			if parts[i], found = names[part]; !found {
				if parts[i], found = names[strings.ToLower(part)]; !found {
					return "", false
				}
			}
		}
		dir = path.Join(dir, parts[i])
	}
	return strings.Join(parts, "/"), true
}
