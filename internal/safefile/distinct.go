package safefile

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/outname"
)

// checkDistinct refuses two names that are one file on Windows and macOS, where
// the second would replace the first, unless they are already two files here.
func checkDistinct(d disk, files []File) error {
	seen := map[string]string{}
	for _, f := range files {
		key := outname.Fold(filepath.Clean(f.Path))
		if other, clash := seen[key]; clash && other != f.Path && !areTwoFiles(d, other, f.Path) {
			return diag.Errorf(diag.Pos{File: f.Path}, "unsafe-output", "not written: this and %s are one file where letter case is ignored", other)
		}
		seen[key] = f.Path
	}
	return nil
}

func areTwoFiles(d disk, a, b string) bool {
	first, firstErr := d.Stat(a)
	second, secondErr := d.Stat(b)
	return firstErr == nil && secondErr == nil && !os.SameFile(first, second)
}

// spelledOnDisk returns the path of an existing file with its name's own letter
// case. Where case is ignored, a rename onto "HERO.plist" would respell
// hero.plist, and the game would no longer find it on Android.
func spelledOnDisk(d disk, path string) string {
	dir, base := filepath.Split(path)
	other := strings.ToUpper(base)
	if other == base {
		other = strings.ToLower(base)
	}
	if _, err := d.Stat(dir + other); err != nil {
		return path // case matters here, so the listing can be spared
	}
	folder, err := d.OpenFile(dir+".", os.O_RDONLY, 0)
	if err != nil {
		return path
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, base) }); i >= 0 && !slices.Contains(names, base) {
		return dir + names[i]
	}
	return path
}
