// Package safefile is the one way Copra writes to disk. A failure or an
// interrupt leaves each file either as it was or complete.
package safefile

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// File is a path and the bytes it should hold.
type File struct {
	Path string
	Data []byte
}

// Write replaces or creates a file, and any missing folders above it. It keeps
// the old file's mode and letter case, and writes through a symbolic link.
func Write(path string, data []byte) error { return WriteAll(File{path, data}) }

// WriteAll is Write for files that must agree with each other, such as a sheet
// and its texture: all of them change, or none does.
func WriteAll(files ...File) error { return writeAll(anywhere{}, files) }

// WriteAllIn is WriteAll for paths inside root. No link leads it out, even one that changes meanwhile.
func WriteAllIn(root *os.Root, files ...File) error { return writeAll(root, files) }

func writeAll(d disk, files []File) error {
	if err := checkDistinct(d, files); err != nil {
		return err
	}
	var all []*staged
	defer func() {
		for _, s := range all {
			s.discard()
		}
	}()
	for _, f := range files {
		s, err := stage(d, f.Path, true, bytesOf(f.Data))
		if err != nil {
			return err
		}
		all = append(all, s)
	}
	return commit(all...)
}

// Stream is Write for content too large to hold in memory.
func Stream(path string, fill func(io.Writer) error) error { return writeOne(path, true, fill) }

// WriteDerived is Write for output that can be made again, such as thousands of
// unpacked sprites: it is as atomic, but does not wait for the disk.
func WriteDerived(path string, data []byte) error { return writeOne(path, false, bytesOf(data)) }

func writeOne(path string, durable bool, fill func(io.Writer) error) error {
	s, err := stage(anywhere{}, path, durable, fill)
	if err != nil {
		return err
	}
	defer s.discard()
	return commit(s)
}

func bytesOf(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// staged is complete content waiting beside the file that it will replace.
type staged struct {
	disk    disk
	path    string // as the caller spelled it
	target  string // after symbolic links
	temp    string // empty when target is a device or pipe, which is written directly
	backup  string
	linked  bool // backup is a second name of the old file
	existed bool
	durable bool
}

func stage(d disk, path string, durable bool, fill func(io.Writer) error) (*staged, error) {
	s := &staged{disk: d, path: path, target: path, durable: durable}
	info, err := d.Stat(path)
	s.existed = err == nil
	switch {
	case s.existed && info.IsDir():
		return nil, writeError(path, errors.New("it is a folder"))
	case s.existed && !info.Mode().IsRegular():
		return s, fillDevice(d, path, fill)
	case s.existed && info.Mode().Perm()&0o222 == 0:
		// Renaming would succeed, but someone locked this file on purpose.
		return nil, writeError(path, errors.New("it is read-only"))
	}
	if s.target, err = followLinks(d, path); err != nil {
		return nil, writeError(path, err)
	}
	if s.existed && durable {
		s.target = spelledOnDisk(d, s.target)
	}
	file, err := s.createTemp()
	if err != nil {
		return nil, writeError(path, err)
	}
	if s.existed {
		_ = file.Chmod(info.Mode().Perm()) // FAT and some network drives have no modes
	}
	if err := fillAndClose(path, file, durable, fill); err != nil {
		s.discard()
		return nil, err
	}
	return s, nil
}

func (s *staged) createTemp() (*os.File, error) {
	dir := folderOf(s.target)
	s.temp = tempName(dir)
	const flags = os.O_WRONLY | os.O_CREATE | os.O_EXCL
	exiting.RLock()
	defer exiting.RUnlock()
	file, err := s.disk.OpenFile(s.temp, flags, 0o666)
	if errors.Is(err, fs.ErrNotExist) {
		if err = makeFolders(s.disk, dir); err == nil {
			file, err = s.disk.OpenFile(s.temp, flags, 0o666)
		}
	}
	if err == nil {
		track(s.disk, s.temp, file)
	}
	return file, err
}

func tempName(dir string) string { return dir + ".copra-" + rand.Text()[:12] + ".tmp" }

func fillDevice(d disk, path string, fill func(io.Writer) error) error {
	file, err := d.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return writeError(path, err)
	}
	return fillAndClose(path, file, false, fill)
}

// fillAndClose returns fill's own error as it is, and the file's as a failure to write path.
func fillAndClose(path string, file *os.File, durable bool, fill func(io.Writer) error) error {
	defer file.Close()
	buffered := bufio.NewWriter(file)
	if err := fill(buffered); err != nil {
		_, fileErr := buffered.Write(nil) // the writer keeps its first error
		return cmp.Or(writeError(path, fileErr), err)
	}
	err := buffered.Flush()
	if err == nil && durable {
		err = file.Sync()
	}
	return writeError(path, cmp.Or(err, file.Close()))
}

// followLinks returns the file that path leads to, which need not exist yet.
func followLinks(d disk, path string) (string, error) {
	for range 40 {
		link, err := d.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // not a link, so this is the file
		}
		if !filepath.IsAbs(link) {
			link = folderOf(path) + link
		}
		path = link
	}
	return "", errors.New("too many symbolic links")
}

// folderOf ends in a separator, unless it is empty. It is not cleaned, since
// ".." after a linked folder leads elsewhere than its spelling suggests.
func folderOf(path string) string {
	dir, _ := filepath.Split(path)
	return dir
}

func (s *staged) discard() {
	// A write that Shutdown cut short ends here, and is never reported as a fault.
	exiting.RLock()
	defer exiting.RUnlock()
	for _, name := range []string{s.temp, s.backup} {
		if name != "" {
			_ = s.disk.Remove(name)
			untrack(name)
		}
	}
	s.temp, s.backup = "", ""
}
