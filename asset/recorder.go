package asset

import (
	"hash/crc32"
	"io"
	"io/fs"
	"maps"
	"strings"
	"sync"
)

// A look is one way in which a loader consulted one name.
type look struct {
	name string
	how  lookKind
}

type lookKind uint8

const (
	opened  lookKind = iota // its content matters
	checked                 // only whether it is there, and its size
	listed                  // the names in a folder
)

// A stamp is what a look saw. It is taken before the loader reads, so a file
// that changes during a load is loaded again.
type stamp struct {
	exists, folder bool
	mode           fs.FileMode
	size, modified int64
	sum            uint32
}

// A recorder is a file system that remembers what was asked of it. It goes on
// recording for a value that keeps it and reads later.
type recorder struct {
	fsys           fs.FS
	compareContent bool

	mu   sync.Mutex
	seen map[look]stamp
}

func (s *Store) newRecorder() *recorder {
	return &recorder{fsys: s.fsys, compareContent: s.compareContent, seen: map[look]stamp{}}
}

func (r *recorder) Open(name string) (fs.File, error) {
	if r.note(look{name, opened}).folder {
		r.note(look{name, listed})
	}
	return r.fsys.Open(name)
}

// Stat watches that the file is there and its size, by which a loader may refuse it.
func (r *recorder) Stat(name string) (fs.FileInfo, error) {
	r.note(look{name, checked})
	return fs.Stat(r.fsys, name)
}

func (r *recorder) ReadDir(name string) ([]fs.DirEntry, error) {
	r.note(look{name, listed})
	return fs.ReadDir(r.fsys, name)
}

// note returns what the first such look saw.
func (r *recorder) note(l look) stamp {
	r.mu.Lock()
	defer r.mu.Unlock()
	seen, ok := r.seen[l]
	if !ok {
		seen = r.stamp(l)
		r.seen[l] = seen
	}
	return seen
}

func (r *recorder) stamp(l look) stamp {
	info, err := fs.Stat(r.fsys, l.name)
	switch {
	case err != nil:
		return stamp{}
	case info.IsDir() && l.how == listed:
		return stamp{exists: true, folder: true, sum: r.sumNames(l.name)}
	case info.IsDir():
		return stamp{exists: true, folder: true}
	}
	seen := stamp{exists: true, mode: info.Mode(), size: info.Size()}
	if l.how == opened && r.compareContent && info.Mode().IsRegular() {
		seen.sum = r.sumContent(l.name)
	} else if l.how == opened {
		seen.modified = info.ModTime().UnixNano()
	}
	return seen
}

// sumNames leaves out hidden and backup files, which editors make and remove all the time.
func (r *recorder) sumNames(folder string) (sum uint32) {
	entries, _ := fs.ReadDir(r.fsys, folder) // an unreadable folder counts as empty
	for _, entry := range entries {
		if name := entry.Name(); !strings.HasPrefix(name, ".") && !strings.HasSuffix(name, "~") {
			sum = crc32.Update(sum, crc32.IEEETable, []byte(name+"/"))
		}
	}
	return sum
}

func (r *recorder) sumContent(name string) uint32 {
	file, err := r.fsys.Open(name)
	if err != nil {
		return 0
	}
	defer file.Close()
	sum := crc32.NewIEEE()
	_, _ = io.Copy(sum, file) // a short read gives another sum, and the loader meets the error
	return sum.Sum32()
}

func (r *recorder) copySeen() map[look]stamp {
	r.mu.Lock()
	defer r.mu.Unlock()
	return maps.Clone(r.seen)
}

// differs reports whether any look would now see something else.
func (r *recorder) differs(now *recorder) bool {
	for l, then := range r.copySeen() {
		if now.note(l) != then {
			return true
		}
	}
	return false
}
