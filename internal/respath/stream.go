package respath

import (
	"io"
	"io/fs"

	"github.com/copra-kit/copra/diag"
)

// CheckSize refuses a stream that is a file with more than limit bytes left. Of
// any other stream it knows nothing, and the caller must count as it reads.
func CheckSize(name string, r io.Reader, limit int64) error {
	file, ok := r.(interface {
		io.Seeker
		Stat() (fs.FileInfo, error)
	})
	if !ok {
		return nil
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		if at, err := file.Seek(0, io.SeekCurrent); err == nil && info.Size()-at > limit {
			return diag.Errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", info.Size()-at, limit)
		}
	}
	return nil
}
