package respath

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Matches expands * and ? as a shell would, since Windows' shells leave that to
// the program. It returns nothing for a name that exists as it is written.
func Matches(fsys fs.FS, pattern string) []string {
	if !strings.ContainsAny(pattern, "*?") {
		return nil
	}
	if _, err := fs.Stat(fsys, pattern); err == nil {
		return nil
	}
	dir, base := path.Dir(pattern), strings.ToLower(strings.NewReplacer("[", "[[]", `\`, `\\`).Replace(path.Base(pattern)))
	dirs := Matches(fsys, dir)
	if len(dirs) == 0 {
		dirs = []string{dir}
	}
	var matches []string
	for _, dir := range dirs {
		entries, _ := fs.ReadDir(fsys, dir) // what cannot be listed holds no match
		for _, entry := range entries {
			// As on Windows, *.png finds HERO.PNG.
			if ok, _ := path.Match(base, strings.ToLower(entry.Name())); ok && entry.Name()[0] != '.' {
				matches = append(matches, path.Join(dir, entry.Name()))
			}
		}
	}
	return slices.DeleteFunc(matches, func(name string) bool { return name == pattern })
}
