// Package respath resolves the references that game files make to each other,
// and reads the files they name. fs.FS refuses ".." and backslashes; real files
// are full of both.
package respath

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
)

// ErrOutside is a file system's answer to a name beyond its root.
var ErrOutside = errors.New("the path leads out of the root folder")

// Join returns the name that ref has when it is written in a file in dir. The
// result starts with ".." if ref climbs out, which few file systems accept.
func Join(dir, ref string) string { return path.Join(cmp.Or(dir, "."), Slashed(ref)) }

// Beside returns the name that ref has when it is written in the named file.
func Beside(file, ref string) string { return Join(path.Dir(file), ref) }

// Slashed turns Windows separators into slashes.
func Slashed(ref string) string { return strings.ReplaceAll(ref, `\`, "/") }

// IsFile reports whether name exists and is not a folder.
func IsFile(fsys fs.FS, name string) bool {
	info, err := fs.Stat(fsys, name)
	return err == nil && !info.IsDir()
}

// Find returns the first of the names that is a file or, failing that, the first
// that is one in another letter case, as it is spelled on disk. It returns "" if there is none.
func Find(fsys fs.FS, names ...string) (file string, exact bool) {
	for _, name := range names {
		if IsFile(fsys, name) {
			return name, true
		}
	}
	for _, name := range names {
		if found, ok := FindFold(fsys, name); ok && IsFile(fsys, found) {
			return found, false
		}
	}
	return "", false
}

// WrongCase returns the warning for a reference that [Find] did not match exactly.
func WrongCase(at diag.Pos, ref, file string) diag.Diagnostic {
	parts := strings.Split(file, "/")
	written := strings.Count(path.Clean("/"+Slashed(ref)), "/")
	spelled := path.Join(parts[max(len(parts)-written, 0):]...)
	if strings.HasSuffix(path.Clean("/"+Slashed(ref)), "/"+spelled) {
		spelled = file // the fault is in a folder that ref does not name
	}
	return diag.Warningf(at, "wrong-case", "%q is spelled %q on disk, so Android, iOS and Linux will not find it", ref, spelled)
}

// FindFold returns the spelling on disk of a name that matches in any letter
// case, preferring the exact one. It lists folders, so its answer is the same
// on file systems that ignore case.
func FindFold(fsys fs.FS, name string) (string, bool) {
	dir, base := path.Dir(name), path.Base(name)
	if base == "." || base == ".." || base == "/" || name == Volume(name) {
		return name, true // the start of a path, which no listing holds
	}
	dir, found := FindFold(fsys, dir)
	if !found {
		return "", false
	}
	if match := Spelling(fsys, dir, base); match != "" {
		return path.Join(dir, match), true
	}
	// A folder above the game may allow entering but not listing, and no listing holds a short name such as RUNNER~1.
	if _, err := fs.Stat(fsys, path.Join(dir, base)); err == nil {
		return path.Join(dir, base), true
	}
	return "", false
}

// Spelling is [Listed.Spelling] for any file system. One that has that method is asked.
func Spelling(fsys fs.FS, dir, base string) string {
	if listed, ok := fsys.(interface{ Spelling(dir, base string) string }); ok {
		return listed.Spelling(dir, base)
	}
	return (&Listed{FS: fsys}).Spelling(dir, base)
}

// Read returns a file's bytes, or a diagnostic: "missing-file", "outside-root",
// "io", or "too-large" before more than limit bytes are held.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	at := diag.Pos{File: name}
	// Opening a named pipe would wait for a writer for ever.
	info, err := fs.Stat(fsys, name)
	switch {
	case errors.Is(err, ErrOutside), err != nil && strings.HasPrefix(name, "../") && !acceptsParent(fsys):
		return nil, &diag.Diagnostic{Code: "outside-root", Pos: at, Message: ErrOutside.Error(), Err: fs.ErrNotExist}
	case err != nil:
		return nil, readError(at, err)
	case info.IsDir():
		return nil, diag.Errorf(at, "io", "this is a folder, not a file")
	case !info.Mode().IsRegular():
		return nil, diag.Errorf(at, "io", "this is not a regular file")
	case info.Size() > limit:
		return nil, diag.Errorf(at, "too-large", "the file has %d bytes; the limit is %d", info.Size(), limit)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, readError(at, err)
	}
	defer file.Close()
	buffer := bytes.NewBuffer(make([]byte, 0, max(info.Size(), 0)+bytes.MinRead))
	if _, err := buffer.ReadFrom(io.LimitReader(file, max(limit, limit+1))); err != nil {
		return nil, readError(at, err)
	}
	if int64(buffer.Len()) > limit {
		return nil, diag.Errorf(at, "too-large", "the file has more than the limit of %d bytes", limit)
	}
	return buffer.Bytes(), nil
}

func acceptsParent(fsys fs.FS) bool {
	_, err := fs.Stat(fsys, "..")
	return err == nil
}

func readError(at diag.Pos, err error) error {
	if explained, ok := errors.AsType[*diag.Diagnostic](err); ok {
		return explained
	}
	if errors.Is(err, fs.ErrNotExist) {
		return &diag.Diagnostic{Code: "missing-file", Pos: at, Message: "no such file", Err: err}
	}
	cause := err
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		cause = pathErr.Err
	}
	return &diag.Diagnostic{Code: "io", Pos: at, Message: "cannot read the file: " + cause.Error(), Err: err}
}
