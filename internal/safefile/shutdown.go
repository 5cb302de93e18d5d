package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
)

// Interrupts belong to the process, so this state does too.
var (
	exiting   sync.RWMutex // held for reading by each commit, and for good by Shutdown
	temporary sync.Map     // the files to remove on Shutdown: a tempFile under each name
	unfilled  sync.Map     // each folder that was made for a file which has not yet arrived
)

type tempFile struct {
	disk disk
	file *os.File // nil if it was never opened
}

func track(d disk, name string, file *os.File) { temporary.Store(name, tempFile{d, file}) }
func untrack(name string)                      { temporary.Delete(name) }

type folder struct {
	disk disk
	name string
}

func (f folder) parent() folder { return folder{f.disk, filepath.Dir(f.name)} }

func (f folder) isUnfilled() bool {
	_, ok := unfilled.Load(f)
	return ok
}

// Shutdown waits for commits under way, blocks later ones for ever, and removes
// every temporary file and each folder that was made in vain. Call it just before exiting.
func Shutdown() {
	exiting.Lock()
	sweep()
}

func sweep() {
	for name, value := range temporary.Range {
		temp := value.(tempFile)
		_ = temp.file.Close() // Windows will not remove a file that is open
		_ = temp.disk.Remove(name.(string))
	}
	for made := range unfilled.Range {
		// The slash spares a file that has taken the name, and a folder with anything in it is refused.
		for f := made.(folder); f.isUnfilled() && f.disk.Remove(f.name+"/") == nil; {
			f = f.parent()
		}
	}
}

// makeFolders makes dir, as [folderOf] gives it, and notes which folders are new.
func makeFolders(d disk, dir string) error {
	for f := (folder{d, filepath.Clean(dir)}); f != f.parent(); f = f.parent() {
		if _, err := d.Stat(f.name); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		unfilled.Store(f, nil)
	}
	return d.MkdirAll(dir+".", 0o777)
}

// filled notes that dir holds a finished file.
func filled(d disk, dir string) {
	for f := (folder{d, filepath.Clean(dir)}); f.isUnfilled(); f = f.parent() {
		unfilled.Delete(f)
	}
}

// Create is for a new file that another library makes in several steps, such as
// a database. An interrupt waits for build, which must not use this package,
// and a failure leaves no file.
func Create(path string, build func() error) error {
	exiting.RLock()
	defer exiting.RUnlock()
	if err := makeFolders(anywhere{}, folderOf(path)); err != nil {
		return writeError(path, err)
	}
	if err := build(); err != nil {
		_ = os.Remove(path)
		return err
	}
	filled(anywhere{}, folderOf(path))
	return nil
}
