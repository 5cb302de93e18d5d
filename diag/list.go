package diag

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
)

// List is several diagnostics. It is an error, so that a loader can report
// every problem in one run.
type List []Diagnostic

// Error returns the first error and says how many more there are.
func (l List) Error() string {
	if len(l) == 0 {
		return "no problems"
	}
	first := max(0, slices.IndexFunc(l, isError))
	if len(l) == 1 {
		return l[first].Error()
	}
	return fmt.Sprintf("%s (and %d more)", l[first].Error(), len(l)-1)
}

// Unwrap lets [errors.Is] and [errors.As] see each error in the list.
func (l List) Unwrap() []error {
	var errs []error
	for i := range l {
		if isError(l[i]) {
			errs = append(errs, &l[i])
		}
	}
	return errs
}

// Err returns l if it holds an error, and nil if it holds only warnings and notes.
func (l List) Err() error {
	if slices.ContainsFunc(l, isError) {
		return l
	}
	return nil
}

// Sort orders the list by file and place, keeping the order of equals.
func (l List) Sort() {
	slices.SortStableFunc(l, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Col, b.Col), cmp.Compare(a.Offset, b.Offset))
	})
}

func isError(d Diagnostic) bool { return d.Severity == Error }

// From returns the diagnostics in err, or nil if err is nil. An error of any
// other type becomes one diagnostic.
func From(err error) List {
	for inner := err; inner != nil; inner = errors.Unwrap(inner) {
		switch e := inner.(type) { //nolint:errorlint // this loop is the unwrapping
		case *Diagnostic:
			return List{*e}
		case List:
			return slices.Clone(e)
		case interface{ Unwrap() []error }:
			var all List
			for _, part := range e.Unwrap() {
				all = append(all, From(part)...)
			}
			return all
		}
	}
	if err == nil {
		return nil
	}
	if e, ok := err.(*fs.PathError); ok { //nolint:errorlint // a wrapper's own words must survive
		code := "io"
		if errors.Is(e, fs.ErrNotExist) {
			code = "missing-file"
		}
		return List{{Code: code, Pos: Pos{File: e.Path}, Message: e.Err.Error(), Err: err}}
	}
	return List{{Message: err.Error(), Err: err}}
}
