// Package fault words the errors that the stores on disk and in a browser share.
package fault

import (
	"fmt"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/world/save"
)

// Damaged returns an error that matches save.ErrDamaged.
func Damaged(name, format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{File: name}, "save-damaged", "%w: %s", save.ErrDamaged, fmt.Sprintf(format, args...))
}

// BadRecord reports a record that fails its CRC.
func BadRecord(name string, key []byte) error {
	return Damaged(name, "record %.80q fails its checksum", key)
}

// Locked returns an error that matches save.ErrLocked. holder says what may have the save open.
func Locked(name, holder string) error {
	return diag.Errorf(diag.Pos{File: name}, "save-locked", "%w in %s; close that first", save.ErrLocked, holder)
}

// Newer reports a save that a later Copra wrote. It is not damaged, so nothing may restore over it.
func Newer(name string) error {
	return diag.Unsupportedf(diag.Pos{File: name}, "unsupported-version", "the save has a later format than version 1, which this Copra reads")
}

// IO reports a failure of the disk or browser while doing something, such as "open".
func IO(name, doing string, err error) error {
	return diag.Errorf(diag.Pos{File: name}, "io", "cannot %s the save: %w", doing, err)
}
