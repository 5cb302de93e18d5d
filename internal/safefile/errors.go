package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"github.com/copra-kit/copra/diag"
)

// writeFault marks the cause of a failure to write.
type writeFault struct{ error }

func (f writeFault) Unwrap() error { return f.error }

// Refused reports whether err is the system's refusal of a write, as on a full
// disk or in a locked folder, which the next file is likely to meet too.
func Refused(err error) bool {
	fault, _ := errors.AsType[writeFault](err)
	_, fromSystem := errors.AsType[syscall.Errno](fault.error)
	return fromSystem
}

// writeError speaks of the file that was asked for, never of a temporary one.
func writeError(path string, err error) error {
	if err == nil {
		return nil
	}
	cause := err
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		cause = pathErr.Err
	} else if linkErr, ok := errors.AsType[*os.LinkError](err); ok {
		cause = linkErr.Err
	}
	return &diag.Diagnostic{Code: "io", Pos: diag.Pos{File: path}, Message: "cannot write the file: " + cause.Error(), Err: writeFault{err}}
}
