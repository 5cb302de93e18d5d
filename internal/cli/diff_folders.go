package cli

import (
	"bytes"
	"cmp"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/parallel"
)

// fileChange is a change as diff prints it. File is set when folders are
// compared, and a change with no name is then of the whole file.
type fileChange struct {
	File string `json:"file,omitempty"`
	kinds.Change
}

// compareFolders returns how the game files of two folders differ, pairing them by their paths.
func (a *app) compareFolders(olderPath, newerPath string) ([]fileChange, error) {
	pairs := map[string][2]*input{}
	for side, path := range []string{olderPath, newerPath} {
		inputs, err := a.inputs([]string{path})
		if err != nil {
			return nil, err
		}
		for _, in := range inputs {
			name := kinds.Below(in.folder, in.name)
			pair := pairs[name]
			pair[side] = &in
			pairs[name] = pair
		}
	}
	files := slices.Sorted(maps.Keys(pairs))
	changes, problems := make([][]kinds.Change, len(files)), make([]diag.List, len(files))
	done := a.term.counter("comparing", len(files))
	parallel.Each(len(files), func(i int) {
		changes[i], problems[i] = comparePair(pairs[files[i]])
		done()
	})
	a.reportOnce(problems)
	var all []fileChange
	for i, file := range files {
		all = append(all, inFile(file, changes[i])...)
	}
	return all, nil
}

func inFile(file string, changes []kinds.Change) []fileChange {
	all := make([]fileChange, len(changes))
	for i, change := range changes {
		all[i] = fileChange{file, change}
	}
	return all
}

// comparePair compares by meaning what can be, and anything else by its bytes. A side is nil if it lacks the file.
func comparePair(pair [2]*input) ([]kinds.Change, diag.List) {
	var files [2]*kinds.File
	for side, in := range pair {
		if in != nil {
			files[side] = in.file()
		}
	}
	switch older, newer := files[0], files[1]; {
	case older == nil && newer == nil:
		return nil, nil
	case pair[0] == nil:
		return []kinds.Change{{Op: "added"}}, nil
	case pair[1] == nil:
		return []kinds.Change{{Op: "removed"}}, nil
	case older == nil || newer == nil:
		return []kinds.Change{{Op: "changed"}}, nil
	default:
		difference, problems := compare(older, newer, kinds.DiffOptions{})
		if difference != nil {
			return difference.Changes, problems
		}
		before, beforeErr := older.Bytes()
		after, afterErr := newer.Bytes()
		problems = slices.DeleteFunc(problems, func(d diag.Diagnostic) bool { return d.Code == "wrong-kind" })
		if cmp.Or(beforeErr, afterErr) == nil && !bytes.Equal(before, after) {
			return []kinds.Change{{Op: "changed"}}, problems
		}
		return nil, problems
	}
}
