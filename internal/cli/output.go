package cli

import (
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
)

// standardStream stands for standard input or output in place of a path.
const standardStream = "-"

// report prints diagnostics on standard error; an error among them makes the
// exit code 1. It is safe for concurrent use.
func (a *app) report(list diag.List) {
	for i := range list {
		a.term.print(&list[i])
	}
	if list.Err() != nil {
		a.term.mu.Lock()
		defer a.term.mu.Unlock()
		a.failed = true
	}
}

// reportErr reports err, if there is one, and lets the command go on.
func (a *app) reportErr(err error) { a.report(diag.From(err)) }

// printJSON writes v to standard output, indented.
func (a *app) printJSON(v any) error {
	encoder := json.NewEncoder(a.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(v)
}

// write saves data at path, or prints it if path is "-".
func (a *app) write(path string, data []byte) error {
	if path == standardStream {
		_, err := a.stdout.Write(data)
		return err
	}
	return safefile.Write(path, data)
}

// checkedWriter remembers the first failure, so that commands can print without checking each line.
type checkedWriter struct {
	w   io.Writer
	err error
}

func (c *checkedWriter) Write(p []byte) (n int, err error) {
	if c.err == nil {
		n, c.err = c.w.Write(p)
	}
	return n, c.err
}

func (c *checkedWriter) explain() error {
	cause := c.err
	if pathErr, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathErr.Err
	}
	return diag.Errorf(diag.Pos{}, "io", "cannot write to standard output: %w", cause)
}

// checkOutputFolder refuses a file at once, in place of an error for each thing to be written in it.
func checkOutputFolder(path string) error {
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		return diag.Errorf(diag.Pos{File: path}, "io", "this is a file, where -o must name a folder")
	}
	return nil
}
