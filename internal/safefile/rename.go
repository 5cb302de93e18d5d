package safefile

import (
	"errors"
	"runtime"
	"syscall"
	"time"
)

// What Windows answers when another program has either file open.
const errorAccessDenied, errorSharingViolation syscall.Errno = 5, 32

var errInUse = errors.New("another program has it open, or you may not change it")

func rename(d disk, from, to string) error {
	if runtime.GOOS == "windows" {
		return outwait(func() error { return d.Rename(from, to) })
	}
	return d.Rename(from, to)
}

// outwait tries for about two seconds. Virus scanners, the indexer and a game that
// reloads each open a file for a moment, and Windows will not replace an open file.
func outwait(replace func() error) error {
	for pause := time.Millisecond; ; pause *= 2 {
		err := replace()
		if !errors.Is(err, errorAccessDenied) && !errors.Is(err, errorSharingViolation) {
			return err
		}
		if pause > time.Second {
			return errInUse
		}
		time.Sleep(pause)
	}
}
