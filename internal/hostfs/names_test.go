package hostfs

import (
	"errors"
	"io/fs"
	"path"
	"syscall"
	"testing"
)

func TestWindowsPaths(t *testing.T) {
	abs := func(p string) (string, error) { return `D:\work\` + p[2:], nil }
	for _, c := range []struct{ typed, name, opened, folder string }{
		{`art\ui/hero.png`, "art/ui/hero.png", `art\ui\hero.png`, `art\ui`},
		{`.\My Game\`, "My Game", `My Game`, `.`},
		{`..\a.png`, "../a.png", `..\a.png`, `..`},
		{`\a.png`, "/a.png", `\a.png`, `\`},
		{`C:\a.png`, "C:/a.png", `C:\a.png`, `C:\`},
		{`c:/x/../../a.png`, "c:/a.png", `c:\a.png`, `c:\`},
		{`D:a.png`, "D:/work/a.png", `D:\work\a.png`, `D:\work`},
		{`\\?\C:\long\a.png`, "C:/long/a.png", `C:\long\a.png`, `C:\long`},
		{`\\nas\art\a.png`, "UNC:/nas/art/a.png", `\\nas\art\a.png`, `\\nas\art\`},
		{`\\nas\art\..\a.png`, "UNC:/nas/art/a.png", `\\nas\art\a.png`, `\\nas\art\`},
		{`\\?\UNC\nas\art\ui\a.png`, "UNC:/nas/art/ui/a.png", `\\nas\art\ui\a.png`, `\\nas\art\ui`},
		{`\\?\Volume{1}\ui\a.png`, "UNC:/?/Volume{1}/ui/a.png", `\\?\Volume{1}\ui\a.png`, `\\?\Volume{1}\ui`},
	} {
		name := windowsName(c.typed, abs)
		if opened, folder := windowsPath(name), windowsPath(path.Dir(name)); name != c.name || opened != c.opened || folder != c.folder {
			t.Errorf("%s is named %s, and opened as %s in %s", c.typed, name, opened, folder)
		}
	}
	for typed, want := range map[string]string{`C:\`: `C:\`, `D:`: `D:\work`, `\\nas\art`: `\\nas\art\`, ``: `.`} {
		if got := windowsPath(windowsName(typed, abs)); got != want {
			t.Errorf("the folder %s is opened as %s", typed, got)
		}
	}
}

func TestImpossibleNameIsMissingOnWindows(t *testing.T) {
	invalid := &fs.PathError{Op: "open", Path: "what?.png", Err: syscall.Errno(123)}
	if !errors.Is(asMissing("windows", invalid), fs.ErrNotExist) || errors.Is(asMissing("linux", invalid), fs.ErrNotExist) {
		t.Error("error 123 is a missing file on Windows, and there alone")
	}
}
