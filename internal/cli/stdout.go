package cli

import (
	"errors"
	"io"
	"io/fs"
	"runtime"
	"syscall"

	"github.com/copra-kit/copra/diag"
)

// errStdout is what printing returns once standard output has failed. The cause is reported once, at the end.
var errStdout = errors.New("standard output has failed")

// checkedWriter remembers the first failure, so that commands can print without checking each line.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.w.Write(p)
	}
	if c.err != nil {
		return n, errStdout
	}
	return n, nil
}

// closed reports whether the reader has gone, as head does when it has seen enough.
func (c *checkedWriter) closed() bool {
	const errorBrokenPipe, errorNoData syscall.Errno = 109, 232 // Windows' own
	return errors.Is(c.err, syscall.EPIPE) ||
		runtime.GOOS == "windows" && (errors.Is(c.err, errorBrokenPipe) || errors.Is(c.err, errorNoData))
}

// problem returns the failure to report, if there is one. A closed pipe is none.
func (c *checkedWriter) problem() error {
	if c.err == nil || c.closed() {
		return nil
	}
	cause := c.err
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err
	}
	return diag.Errorf(diag.Pos{}, "io", "cannot write to standard output: %w", cause)
}
