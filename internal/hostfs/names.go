package hostfs

import (
	"path/filepath"
	"runtime"
	"strings"

	"github.com/copra-kit/copra/internal/respath"
)

// Name returns the name that a path of this system has in an [FS].
func Name(osPath string) string {
	if runtime.GOOS == "windows" {
		return windowsName(osPath, filepath.Abs)
	}
	return filepath.Clean(osPath)
}

// Path undoes [Name].
func Path(name string) string {
	if runtime.GOOS == "windows" {
		return windowsPath(name)
	}
	return name
}

// windowsName gives each of Windows' ways to write a path a form that package path can work on.
func windowsName(osPath string, abs func(string) (string, error)) string {
	name := respath.FromWindows(osPath)
	// "C:art" is below the drive's working folder, which only the system knows.
	if drive := len(osPath) >= 2 && osPath[1] == ':'; drive && strings.IndexAny(osPath, `/\`) != 2 {
		if full, err := abs(osPath); err == nil {
			return respath.FromWindows(full)
		}
	}
	return name
}

func windowsPath(name string) string {
	if name != "" && name == respath.Volume(name) {
		name += "/" // path.Dir leaves "C:" of "C:/art", and Windows would take that for the working folder
	}
	return strings.ReplaceAll(respath.Shown(name), "/", `\`)
}
