package respath

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// windowsDisk answers as Windows does: a server cannot be opened, and a folder has a short name too.
type windowsDisk struct{ files fstest.MapFS }

func (d windowsDisk) Open(name string) (fs.File, error) {
	if name == "UNC:" || name == "UNC:/nas" {
		return nil, fs.ErrInvalid
	}
	return d.files.Open(strings.Replace(name, "ARTIST~1", "Artist Name", 1))
}

func TestFindFoldOnWindows(t *testing.T) {
	disk := windowsDisk{fstest.MapFS{"C:/Artist Name/Hero.png": {}, "UNC:/nas/art/Hero.png": {}}}
	for name, want := range map[string]string{
		"C:/artist name/hero.png": "C:/Artist Name/Hero.png",
		"C:/ARTIST~1/hero.png":    "C:/ARTIST~1/Hero.png",
		"UNC:/nas/art/hero.png":   "UNC:/nas/art/Hero.png",
		"UNC:/nas/art/other.png":  "",
	} {
		if got, found := FindFold(disk, name); got != want || found != (want != "") {
			t.Errorf("%s: got %q, %v", name, got, found)
		}
	}
}

func TestIsAbs(t *testing.T) {
	for name, want := range map[string]bool{"/a": true, "C:/a": true, "c:": true, "UNC:/nas/art/a": true, "a/C:/b": false, "ab:/c": false, "1:/a": false, "": false} {
		if IsAbs(name) != want {
			t.Errorf("IsAbs(%q) is not %v", name, want)
		}
	}
}

func TestMatches(t *testing.T) {
	files := fstest.MapFS{"a/[1].png": {}, "a/B.PNG": {}, "a/._B.png": {}, "b/c.png": {}, "b/odd?": {}, "b/odds": {}}
	for pattern, want := range map[string][]string{
		"a/*.png": {"a/B.PNG", "a/[1].png"}, "*/?.png": {"a/B.PNG", "b/c.png"}, "a/[1]*": {"a/[1].png"},
		"b/odd?": nil, "b/c.png": nil, "none/*": nil,
	} {
		if got := Matches(files, pattern); !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", pattern, got, want)
		}
	}
}
