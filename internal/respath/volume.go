package respath

import (
	"path"
	"strings"
)

// uncPrefix stands, in a name, for the two slashes of a Windows network path, which path.Clean would merge.
const uncPrefix = "UNC:/"

// Volume returns the drive, "C:", or the network share, "UNC:/server/share", with which a name starts, if any.
func Volume(name string) string {
	if rest, ok := strings.CutPrefix(name, uncPrefix); ok {
		parts := strings.SplitN(rest, "/", 3)
		return uncPrefix + strings.Join(parts[:min(len(parts), 2)], "/")
	}
	if top, _, _ := strings.Cut(name, "/"); len(top) == 2 && top[1] == ':' && top[0]|0x20 >= 'a' && top[0]|0x20 <= 'z' {
		return top
	}
	return ""
}

// IsAbs is path.IsAbs that knows drives and network shares too.
func IsAbs(name string) bool { return path.IsAbs(name) || Volume(name) != "" }

// FromWindows returns the clean name of a path that may have backslashes, a
// drive, a network share, or the prefix \\?\ of a long path.
func FromWindows(written string) string {
	name := Slashed(written)
	if rest, ok := strings.CutPrefix(name, "//?/"); ok {
		if len(rest) > 4 && strings.EqualFold(rest[:4], "UNC/") {
			name = "//" + rest[4:]
		} else if Volume(rest) != "" {
			name = rest
		}
	}
	if rest, ok := strings.CutPrefix(name, "//"); ok && !strings.HasPrefix(rest, "/") && !strings.HasPrefix(rest, "./") {
		name = uncPrefix + rest
	}
	if volume := Volume(name); volume != "" { // ".." cannot climb off it
		return volume + strings.TrimSuffix(path.Clean("/"+name[len(volume):]), "/")
	}
	return path.Clean(name)
}

// Shown returns a name as other programs know it, with a network share's two slashes.
func Shown(name string) string {
	if rest, ok := strings.CutPrefix(name, uncPrefix); ok {
		return "//" + rest
	}
	return name
}
