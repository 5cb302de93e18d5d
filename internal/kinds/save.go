package kinds

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/hostfs"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
)

var saveKind = &Kind{
	Name:  "save",
	Sniff: func(f *File) bool { return save.SniffExport(f.Head()) || IsLiveSave(f) },
	Load: func(f *File) (Asset, error) {
		stats, err := VerifySave(f)
		if err != nil {
			return nil, err
		}
		return &saveAsset{stats: stats, exported: !IsLiveSave(f)}, nil
	},
}

// IsLiveSave reports whether f is a save that a game opens, as opposed to an export.
func IsLiveSave(f *File) bool { return boltstore.Sniff(f.Head()) }

// OpenSave opens a save or an exported one, to read. Close it when done.
func OpenSave(f *File) (save.Store, error) {
	switch {
	case f.Err() != nil:
		return nil, f.Err()
	case IsLiveSave(f):
		return boltstore.Open(hostfs.Path(f.Name), &boltstore.Options{ReadOnly: true})
	case !save.SniffExport(f.Head()):
		return nil, diag.Errorf(f.Pos(), "not-save", "this is not a save or an exported save, or its first bytes are damaged")
	}
	data, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	store := save.NewMemory()
	return store, save.Import(store, f.Name, bytes.NewReader(data), nil)
}

// VerifySave checks every record of a save or an exported one.
func VerifySave(f *File) (world.SaveStats, error) {
	store, err := OpenSave(f)
	if err != nil {
		return world.SaveStats{}, err
	}
	defer store.Close()
	stats, err := world.VerifySave(store)
	problems := diag.From(err)
	for i := range problems {
		problems[i].File = f.Name
	}
	return stats, problems.Err()
}

// CopySave makes the save at path, on this system, hold the records of from,
// and returns how many they are. Only with force does it replace any.
func CopySave(path string, from save.Store, force bool) (records int, err error) {
	var export bytes.Buffer
	if err := save.Export(&export, from); err != nil {
		return 0, err
	}
	fill := func() (err error) {
		records, err = importSave(path, &export, force)
		return err
	}
	if _, err = os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		err = safefile.Create(path, fill)
	} else {
		err = fill() // in one transaction
	}
	return records, err
}

func importSave(path string, export io.Reader, force bool) (int, error) {
	to, err := boltstore.Open(path, &boltstore.Options{NoBackup: true})
	if err != nil {
		return 0, err
	}
	defer to.Close()
	if held, err := save.Verify(to); err != nil {
		return 0, err
	} else if held > 0 && !force {
		return 0, diag.Errorf(diag.Pos{File: path}, "exists", "this save already holds %s; --force replaces them", human.Count(held, "record"))
	}
	if err := save.Import(to, path, export, nil); err != nil {
		return 0, err
	}
	return save.Verify(to)
}

// DescribeSave says in one line what a save holds.
func DescribeSave(stats world.SaveStats) string {
	return fmt.Sprintf("%s; in %s, %s changed, %s added or changed, %s of the bake's gone or changed",
		human.Count(stats.Records, "record"), human.Count(stats.Chunks, "chunk"), human.Count(stats.Cells, "cell"),
		human.Count(stats.Entities, "entity"), human.Number(stats.Gone))
}

type saveAsset struct {
	stats    world.SaveStats
	exported bool
}

func (s *saveAsset) Summary() Summary {
	format := "bbolt"
	if s.exported {
		format = "export"
	}
	return Summary{Format: format, Count: s.stats.Records, Unit: "record"}
}

func (s *saveAsset) Problems() diag.List { return nil }

func (s *saveAsset) Show(w io.Writer, _ ShowOptions) error {
	_, err := fmt.Fprintf(w, "save (%s) of the bake %s\n%s\n", s.Summary().Format, s.stats.Bake, DescribeSave(s.stats))
	return err
}

func (s *saveAsset) JSON(ShowOptions) (any, error) { return s.stats, nil }
