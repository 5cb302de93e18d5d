package cli

import (
	"cmp"
	"io"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/parallel"
)

// each runs job on every core for the inputs that are of a known kind, showing
// progress, and then reports what the jobs returned, in the inputs' order.
func (a *app) each(verb string, inputs []input, job func(i int, f *kinds.File) diag.List) {
	problems := make([]diag.List, len(inputs))
	done := a.term.counter(verb, len(inputs))
	parallel.Each(len(inputs), func(i int) {
		if f := inputs[i].file(); f != nil {
			problems[i] = job(i, f)
		}
		done()
	})
	a.reportOnce(problems)
}

// reportOnce reports each problem once, though a broken texture is met by itself and by each file that uses it.
func (a *app) reportOnce(problems []diag.List) {
	a.term.endProgress()
	for _, d := range distinct(slices.Concat(problems...)) {
		a.report(diag.List{d})
	}
}

// distinct drops the problems that repeat an earlier one.
func distinct(problems diag.List) diag.List {
	seen := map[string]bool{}
	return slices.DeleteFunc(problems, func(d diag.Diagnostic) bool {
		text := d.Error()
		repeats := seen[text]
		seen[text] = true
		return repeats
	})
}

// using loads f, calls use, and returns every problem met on the way.
func using(f *kinds.File, use func(kinds.Asset) error) diag.List {
	asset, err := f.Load()
	if err != nil {
		return diag.From(err)
	}
	if closer, ok := asset.(io.Closer); ok {
		defer closer.Close()
	}
	err = use(asset)
	problems := distinct(slices.Concat(asset.Problems(), diag.From(err)))
	for i := range problems {
		problems[i].File = cmp.Or(problems[i].File, f.Name)
	}
	return problems
}

// cannot returns the error for a command that a kind of file does not support.
func cannot(f *kinds.File, what string) error {
	return diag.Unsupportedf(f.Pos(), "wrong-kind", "%s files cannot be %s", f.Kind().Name, what)
}
