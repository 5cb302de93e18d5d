// Package outname turns names out of game files into output paths that stay
// inside their folder, never collide, and can be created on every system.
package outname

import (
	"fmt"
	"path"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/copra-kit/copra/internal/respath"
)

// maxPart leaves room for a suffix within the 255 bytes that file systems allow.
const maxPart = 230

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)

// Clean returns name as a relative slash-separated path. Both slashes separate;
// empty, "." and ".." parts are dropped; what Windows forbids becomes "_".
func Clean(name string) string {
	var parts []string
	for part := range strings.SplitSeq(respath.Slashed(name), "/") {
		if part != "" && part != "." && part != ".." {
			parts = append(parts, cleanPart(part))
		}
	}
	if len(parts) == 0 {
		return "_"
	}
	return strings.Join(parts, "/")
}

func cleanPart(part string) string {
	part = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || r == unicode.ReplacementChar || strings.ContainsRune(`<>:"|?*`, r) {
			return '_'
		}
		return r
	}, part)
	if len(part) > maxPart {
		ext := path.Ext(part)
		if len(ext) > 10 {
			ext = ""
		}
		part = strings.ToValidUTF8(part[:maxPart-len(ext)], "") + ext
	}
	if strings.HasSuffix(part, ".") || strings.HasSuffix(part, " ") {
		part += "_"
	}
	if windowsDevice.MatchString(part) {
		part = "_" + part
	}
	return part
}

// Set hands out paths that differ even where letter case and Unicode form are
// ignored, as on Windows and macOS. The zero value is empty.
type Set struct {
	isFolder map[string]bool
	tried    map[string]int
}

// Claim returns a clean path for a new file: the one asked for or, with renamed
// true, one in which a part that was taken is numbered, as in "hero~2.png".
func (s *Set) Claim(clean string) (claimed string, renamed bool) {
	if s.isFolder == nil {
		s.isFolder, s.tried = map[string]bool{}, map[string]int{}
	}
	parts := strings.Split(clean, "/")
	for i, part := range parts {
		claimed = s.claimPart(claimed, part, i < len(parts)-1)
	}
	return claimed, claimed != clean
}

func (s *Set) claimPart(dir, part string, folder bool) string {
	name, ext := path.Join(dir, part), path.Ext(part)
	first := Fold(name)
	for n := 2; ; n++ {
		key := Fold(name)
		if isFolder, taken := s.isFolder[key]; !taken || folder && isFolder {
			s.isFolder[key] = folder
			return name
		}
		if !folder {
			// Resuming the count keeps thousands of equal names linear.
			n = max(n, s.tried[first]+1)
			s.tried[first] = n
		}
		name = path.Join(dir, fmt.Sprintf("%s~%d%s", strings.TrimSuffix(part, ext), n, ext))
	}
}

// Fold returns the same text for names that are one file on Windows or macOS.
func Fold(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }
