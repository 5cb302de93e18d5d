package kinds

import (
	"io/fs"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/picture"
)

// Walk returns the names of the files under dir in order, and the folders that
// it could not list. It passes over hidden files (macOS's "._" twins among
// them), tools' folders and previews, and follows links to files but not to folders,
// which could form a loop.
func Walk(fsys fs.FS, dir string) (names []string, problems diag.List) {
	entries, err := fs.ReadDir(fsys, dir)
	problems = diag.From(err)
	for _, entry := range entries {
		base := entry.Name()
		name := path.Join(dir, base)
		switch {
		case strings.HasPrefix(base, ".") || base == "__MACOSX" || base == "node_modules" || picture.IsPreview(base):
		case entry.IsDir():
			below, belowProblems := Walk(fsys, name)
			names, problems = append(names, below...), append(problems, belowProblems...)
		case entry.Type().IsRegular():
			names = append(names, name)
		case entry.Type()&fs.ModeSymlink != 0:
			if info, err := fs.Stat(fsys, name); err == nil && info.Mode().IsRegular() {
				names = append(names, name)
			}
		}
	}
	return names, problems
}

// Below returns the part of name that follows dir, a folder that holds it.
func Below(dir, name string) string {
	if dir == "." {
		return name
	}
	return strings.TrimPrefix(strings.TrimPrefix(name, dir), "/")
}
