package resolve

import (
	"io/fs"
	"path"
	"strings"

	"github.com/copra-kit/copra/internal/respath"
)

// Tree is a file system that lists each folder once, and that below its root
// minds letter case as Android does, whatever the machine.
type Tree struct {
	*respath.Listed
	root string
}

// NewTree returns the Tree for a game's folder.
func NewTree(fsys fs.FS, root string) *Tree { return &Tree{&respath.Listed{FS: fsys}, root} }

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
			if parts[i] = t.Spelling(dir, part); parts[i] == "" {
				return "", false
			}
		}
		dir = path.Join(dir, parts[i])
	}
	return strings.Join(parts, "/"), true
}
