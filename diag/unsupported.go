package diag

import "errors"

// Unsupportedf returns an error for a sound file that Copra cannot read or
// write. It matches [errors.ErrUnsupported].
func Unsupportedf(pos Pos, code, format string, args ...any) *Diagnostic {
	d := Errorf(pos, code, format, args...)
	d.Err = errors.Join(errors.ErrUnsupported, d.Err)
	return d
}
