package kinds

import (
	"errors"
	"io"
	"io/fs"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

const (
	headSize = 4096
	// A file up to smallFile is read whole at once, which costs less than opening it twice.
	smallFile   = 64 << 10
	maxFileSize = 1 << 30
)

// Env is the settings that all files of one run are loaded with. Every path in
// it is a name in FS. It is safe for concurrent use.
type Env struct {
	FS fs.FS
	// Root is the folder to look through for what a file needs but does not
	// name, such as an animation's sheets. Empty means the file's own folder.
	Root        string
	SearchPaths []string
	// Encoding names the encoding of text files that do not declare theirs.
	Encoding string
	// Texture replaces the texture that a sheet names.
	Texture string
	// Key is the 32 hex digits that unlock a protected texture.
	Key string
	// ConfigKey is the text that a game encrypts its config with. Empty means Orx's own.
	ConfigKey string
	// Premultiplied overrides what a sheet's texture seems to be. Nil means detect.
	Premultiplied *bool
	// Sheets hold the frames of animations that name no sheet.
	Sheets []string

	shared sync.Map
	recent recentSheets
}

// withEncoding returns the same settings with another encoding, and none of the shared work.
func (e *Env) withEncoding(name string) *Env {
	return &Env{
		FS: e.FS, Root: e.Root, SearchPaths: e.SearchPaths, Encoding: name, Texture: e.Texture,
		Key: e.Key, ConfigKey: e.ConfigKey, Premultiplied: e.Premultiplied, Sheets: e.Sheets,
	}
}

// Shared returns what compute gives, calling it once for each Env and key. It
// is for work that many files need, such as finding the sheets under Root.
func Shared[T any](env *Env, key any, compute func() T) T {
	stored, _ := env.shared.LoadOrStore(key, sync.OnceValue(compute))
	once, _ := stored.(func() T)
	return once()
}

// File is one file, read only as far as someone asks. It is not safe for concurrent use.
type File struct {
	*Env
	// Name is the file's name in FS.
	Name string

	head, data []byte
	size       int64
	err        error
	opened     bool
	kind       *Kind
	sniffed    bool
	memo       map[string]any
}

// File returns the named file without reading it.
func (e *Env) File(name string) *File { return &File{Env: e, Name: name} }

// Pos returns the place that stands for the whole file.
func (f *File) Pos() diag.Pos { return diag.Pos{File: f.Name} }

// Head returns the file's first 4,096 bytes, or none if it cannot be read.
func (f *File) Head() []byte {
	if !f.opened {
		f.opened = true
		if !f.readHead() {
			// Reading it whole gives the diagnostic that names the cause.
			data, _ := f.Bytes()
			f.head = data[:min(len(data), headSize)]
		}
	}
	return f.head
}

func (f *File) readHead() bool {
	info, err := fs.Stat(unwatched(f.FS), f.Name)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := f.FS.Open(f.Name)
	if err != nil {
		return false
	}
	defer file.Close()
	size := int64(headSize)
	if info.Size() <= smallFile {
		size = max(size, info.Size()+1) // one more, to meet the end
	}
	head := make([]byte, size)
	n, err := io.ReadFull(file, head)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		f.data, err = head[:n:n], nil
	}
	n = min(n, headSize)
	f.head, f.size = head[:n:n], info.Size()
	return err == nil
}

// Bytes returns the whole file, reading it once. Do not change the bytes.
func (f *File) Bytes() ([]byte, error) {
	if f.data == nil && f.err == nil {
		f.data, f.err = respath.Read(f.FS, f.Name, maxFileSize)
	}
	return f.data, f.err
}

// Size returns the file's length in bytes.
func (f *File) Size() int64 {
	f.Head()
	return f.size
}

// Err returns why the file cannot be read, or nil.
func (f *File) Err() error {
	f.Head()
	return f.err
}

// memoize returns what compute gives, calling it once for each file and key, so
// that several kinds can sniff and load from one parse.
func memoize[T any](f *File, key string, compute func() (T, error)) (T, error) {
	once, ok := f.memo[key].(func() (T, error))
	if !ok {
		once = sync.OnceValues(compute)
		if f.memo == nil {
			f.memo = map[string]any{}
		}
		f.memo[key] = once
	}
	return once()
}
