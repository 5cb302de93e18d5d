// Package kinds is the one table of the kinds of file that Copra knows. The
// command line, the checker and the studio learn from it how to recognise,
// load, describe and draw each; a new format is one new row.
package kinds

import (
	"bytes"
	"slices"

	"github.com/copra-kit/copra/diag"
)

// Kind is one row of the table.
type Kind struct {
	// Name is what listings call it, such as "sheet". Scripts rely on it.
	Name string
	// Sniff tells from content whether f is of this kind. It is asked about
	// every file of a game, so it looks at f.Head before anything dearer.
	Sniff func(f *File) bool
	// Magic lists starts that settle the kind before any row's Sniff is asked.
	Magic []string
	Load  func(f *File) (Asset, error)
	// General marks a kind that is tried after the others, such as any plist.
	// It also claims the files that are too broken for them to recognise.
	General bool
	// Gallery says that rendering a folder includes files of this kind.
	Gallery bool
}

// table lists the kinds in the order in which they are asked, general ones last.
var table []*Kind

// The table is filled here, not where it is declared, because loading one kind may ask another file for its kind.
func init() {
	table = []*Kind{
		ConfigKind,
		animationKind,
		effectKind,
		fontKind,
		saveKind,
		sheetKind,
		textureKind,
		mapKind,
		tilesetKind,
		worldKind,
		plantListKind,
		plistKind,
	}
}

// Names returns the name of every kind.
func Names() []string {
	names := make([]string, len(table))
	for i, kind := range table {
		names[i] = kind.Name
	}
	return names
}

// Kind returns the file's kind, or nil if it is of none or cannot be read.
func (f *File) Kind() *Kind {
	if !f.sniffed {
		f.sniffed = true
		i := slices.IndexFunc(table, func(k *Kind) bool { return slices.ContainsFunc(k.Magic, f.startsWith) })
		if i < 0 {
			i = slices.IndexFunc(table, func(k *Kind) bool { return k.Sniff(f) })
		}
		if i >= 0 {
			f.kind = table[i]
		}
	}
	return f.kind
}

func (f *File) startsWith(magic string) bool { return bytes.HasPrefix(f.Head(), []byte(magic)) }

// Load loads the file as whatever kind it is.
func (f *File) Load() (Asset, error) {
	if kind := f.Kind(); kind != nil {
		return kind.Load(f)
	}
	if err := f.Err(); err != nil {
		return nil, err
	}
	if len(f.Head()) == 0 {
		return nil, diag.Errorf(f.Pos(), "empty", "the file is empty")
	}
	return nil, diag.Unsupportedf(f.Pos(), "unknown-kind", "this is not a kind of file that Copra reads")
}
