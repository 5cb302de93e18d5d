package limits

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/klauspost/compress/gzip"
)

func files(namesAndTexts ...string) fstest.MapFS {
	fsys := fstest.MapFS{}
	for i := 0; i < len(namesAndTexts); i += 2 {
		fsys[namesAndTexts[i]] = &fstest.MapFile{Data: []byte(namesAndTexts[i+1])}
	}
	return fsys
}

// hollow is a file system in which one file claims a size and cannot be opened.
// So a reader that refuses it for its size has read none of it.
type hollow struct {
	rest fs.FS
	name string
	size int64
}

type hollowInfo struct {
	fs.FileInfo
	size int64
}

func (i hollowInfo) Size() int64 { return i.size }

func (h hollow) Open(name string) (fs.File, error) {
	if name == h.name {
		return nil, errors.New("it was opened")
	}
	return h.rest.Open(name)
}

func (h hollow) Stat(name string) (fs.FileInfo, error) {
	info, err := fs.Stat(h.rest, name)
	if name == h.name {
		info = hollowInfo{info, h.size}
	}
	return info, err
}

// grown gives the file "f" n bytes: by padding it with spaces, or past a MiB by claiming them.
func grown(fsys fstest.MapFS, n int) fs.FS {
	if n > mib {
		return hollow{fsys, "f", int64(n)}
	}
	fsys["f"].Data = append(fsys["f"].Data, strings.Repeat(" ", n-len(fsys["f"].Data))...)
	return fsys
}

// fileSize probes a limit on the size of the file "f", which holds text. The others lie beside it.
func fileSize(name, text string, load func(fsys fs.FS, limit int64) error, others ...string) probe {
	return probe{row: name, small: 8000, feed: func(_ *testing.T, n, limit int) func() error {
		fsys := grown(files(append([]string{"f", text}, others...)...), n)
		return func() error { return load(fsys, int64(limit)) }
	}}
}

// reading feeds the bytes that build makes to read.
func reading(build func(n int) string, read func(data []byte, limit int) error) feeder {
	return func(_ *testing.T, n, limit int) func() error {
		data := []byte(build(n))
		return func() error { return read(data, limit) }
	}
}

// calling feeds the size itself.
func calling(work func(n, limit int) error) feeder {
	return func(_ *testing.T, n, limit int) func() error {
		return func() error { return work(n, limit) }
	}
}

// repeated builds n items between a start and an end.
func repeated(start, item, end string) func(int) string {
	return func(n int) string { return start + strings.Repeat(item, n) + end }
}

// sparse writes a real file of n bytes, all but the start of which take no room.
func sparse(t *testing.T, dir, name, start string, n int) string {
	path := filepath.Join(dir, name)
	check(t, os.WriteFile(path, []byte(start), 0o666))
	check(t, os.Truncate(path, int64(max(n, len(start)))))
	return path
}

const pvrHeaderSize = 52

// picture is a PVR of one row of n pixels, a byte each. Past a MiB it holds only the first.
func picture(n int) string {
	data := make([]byte, pvrHeaderSize+min(n, mib))
	copy(data, "PVR\x03\x00\x00\x00\x00a\x00\x00\x00\x08")
	for offset, value := range map[int]int{24: 1, 28: n, 32: 1, 36: 1, 40: 1, 44: 1} {
		binary.LittleEndian.PutUint32(data[offset:], uint32(value))
	}
	return string(data)
}

// bomb is a gzip file that unpacks to n bytes: start, and then zeros. Its checksum is wrong past a few MiB.
func bomb(start string, n int) []byte {
	var out bytes.Buffer
	w, zeros := gzip.NewWriter(&out), make([]byte, mib)
	_, _ = w.Write([]byte(start)) // a buffer takes everything
	n -= len(start)
	_, _ = w.Write(zeros[:n%mib])
	for i := range n / mib {
		before := out.Len()
		_, _ = w.Write(zeros)
		if _ = w.Flush(); i == 2 { // amid zeros, one MiB's blocks stand for any other's
			out.Write(bytes.Repeat(out.Bytes()[before:], n/mib-3))
			break
		}
	}
	_ = w.Close()
	return out.Bytes()
}
