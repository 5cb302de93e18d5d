package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestOutwaitsAProgramThatHasTheFileOpen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		heldFor := func(d time.Duration, cause error) func() error {
			until := time.Now().Add(d)
			return func() error {
				if time.Now().Before(until) {
					return &os.LinkError{Op: "rename", Err: cause}
				}
				return nil
			}
		}
		must(t, outwait(heldFor(300*time.Millisecond, errorSharingViolation)))
		if err := outwait(heldFor(3*time.Second, errorAccessDenied)); !errors.Is(err, errInUse) {
			t.Errorf("a file that stays open gave %v", err)
		}
		if err := outwait(heldFor(time.Millisecond, fs.ErrNotExist)); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("another fault gave %v", err)
		}
	})
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	t.Chdir(t.TempDir())
	if WriteAll(File{"hero", []byte("a")}, File{"HERO", []byte("b")}) == nil {
		t.Error("wrote two files that are one on Windows")
	}
	holdsOnly(t, nil)

	must(t, os.WriteFile("hero", nil, 0o666))
	if _, err := os.Stat("HERO"); err == nil {
		return // this disk ignores case
	}
	must(t, os.WriteFile("HERO", nil, 0o666))
	must(t, WriteAll(File{"hero", []byte("a")}, File{"HERO", []byte("b")}))
	holdsOnly(t, map[string]string{"hero": "a", "HERO": "b"})
}

func TestSweepClosesAndRemovesWhatIsUnfinished(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("mine", 0o777))
	err := Stream(filepath.Join("mine", "new", "deep", "file"), func(w io.Writer) error {
		sweep()
		_, err := w.Write(make([]byte, 1<<16))
		return err
	})
	if !errors.Is(err, os.ErrClosed) {
		t.Errorf("the file was still open: %v", err)
	}
	t.Chdir("mine")
	holdsOnly(t, nil)
}

func TestAFaultOfTheSourceIsNotOneOfWriting(t *testing.T) {
	unreadable := &fs.PathError{Op: "open", Path: "land.png", Err: fs.ErrPermission}
	err := Stream(filepath.Join(t.TempDir(), "pack"), func(io.Writer) error { return unreadable })
	if err == nil || err.Error() != unreadable.Error() {
		t.Errorf("got %v", err)
	}
}

// caseBlind finds its lower-case files under any spelling, as Windows and macOS do.
type caseBlind struct{ anywhere }

func (caseBlind) Stat(name string) (fs.FileInfo, error) { return os.Stat(strings.ToLower(name)) }

func TestKeepsTheLetterCaseOnDisk(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("hero.plist", []byte("old"), 0o666))
	must(t, writeAll(caseBlind{}, []File{{"Hero.plist", []byte("new")}}))
	holdsOnly(t, map[string]string{"hero.plist": "new"})
}
