package safefile

import (
	"os"
	"path/filepath"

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
