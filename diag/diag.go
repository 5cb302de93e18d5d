// Package diag is the one shape in which Copra reports a problem: where it is,
// what it is, and a stable code for programs to test.
//
//	sheet, err := atlas.Load(fsys, "hero.plist", nil)
//	for _, d := range diag.From(err) {
//		fmt.Print(d.Detail()) // hero.plist:41:13: error: ... [code], the line, a caret
//	}
//
// Loaders return a [*Diagnostic] or a [List] as their error, and put warnings
// on the value they load. A sound file that Copra cannot read gives an error
// that matches [errors.ErrUnsupported]; a missing one matches [io/fs.ErrNotExist].
package diag

import (
	"fmt"
	"strings"
)

// Severity says how much a diagnostic matters. The zero value is Error.
type Severity uint8

// The severities, worst first.
const (
	Error Severity = iota
	Warning
	Note
)

var severityNames = [...]string{"error", "warning", "note"}

// String returns "error", "warning" or "note".
func (s Severity) String() string {
	if int(s) < len(severityNames) {
		return severityNames[s]
	}
	return fmt.Sprintf("severity(%d)", uint8(s))
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads a severity's name.
func (s *Severity) UnmarshalText(text []byte) error {
	for i, name := range severityNames {
		if name == string(text) {
			*s = Severity(i)
			return nil
		}
	}
	return fmt.Errorf("unknown severity %q: want error, warning or note", text)
}

// Diagnostic is one problem in one place.
type Diagnostic struct {
	Severity Severity `json:"severity"`
	// Code names the cause, such as "missing-frame". Codes are stable; messages are not.
	Code string `json:"code"`
	Pos
	Message string `json:"message"`
	// Key is the path to the value inside the file, such as "frames:hero.png:offset".
	Key string `json:"key,omitempty"`
	// Notes give advice or point at related places.
	Notes []Diagnostic `json:"notes,omitempty"`
	// Err is the underlying error, if any.
	Err error `json:"-"`
}

// Errorf returns an error at pos. An operand of %w becomes its underlying error.
func Errorf(pos Pos, code, format string, args ...any) *Diagnostic {
	err := fmt.Errorf(format, args...)
	d := &Diagnostic{Code: code, Pos: pos, Message: err.Error()}
	if strings.Contains(format, "%w") {
		d.Err = err
	}
	return d
}

// Warningf returns a warning at pos.
func Warningf(pos Pos, code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Warning, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Notef returns a note at pos, which may be zero for advice that has no place.
func Notef(pos Pos, code, format string, args ...any) Diagnostic {
	return Diagnostic{Severity: Note, Code: code, Pos: pos, Message: fmt.Sprintf(format, args...)}
}

// Error returns one line: "file:line:col: message [code]".
func (d *Diagnostic) Error() string { return d.headline("") }

// String returns one line with the severity: "file:line:col: warning: message [code]".
func (d Diagnostic) String() string { return d.headline(d.Severity.String() + ": ") }

// Unwrap returns the underlying error.
func (d *Diagnostic) Unwrap() error { return d.Err }

func (d *Diagnostic) headline(label string) string {
	var b strings.Builder
	if place := d.place(); place != "" {
		b.WriteString(place + ": ")
	}
	b.WriteString(label + d.Message)
	if d.Key != "" {
		b.WriteString(" (at " + d.Key + ")")
	}
	if d.Code != "" {
		b.WriteString(" [" + d.Code + "]")
	}
	return printable(b.String())
}
