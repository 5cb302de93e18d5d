package world

import (
	"bytes"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
)

// Matches reports whether p is an undamaged bake of src as it is now. It checks
// every checksum, so it reads the whole file.
func (p *Pack) Matches(src *Source) bool {
	info, err := src.info()
	return err == nil && bytes.Equal(appendInfo(nil, info), appendInfo(nil, p.Info())) && p.intact()
}

// BakeCached returns the pack of src kept in the file at path. If the file is
// missing, stale or damaged it is replaced, atomically, by a new bake that
// reuses what it can of the old one. A file that is plainly something else is
// refused, unless its name ends in .pack. Close the pack when done.
func BakeCached(ctx context.Context, path string, src *Source, opts *BakeOptions) (*Pack, BakeStats, error) {
	var settings BakeOptions
	if opts != nil {
		settings = *opts
	}
	limits := &PackOptions{MaxRecordBytes: settings.MaxRecordBytes}
	old, err := openPackFile(path, limits)
	if err != nil && isOtherFile(path) {
		return nil, BakeStats{}, diag.Errorf(diag.Pos{File: path}, "not-pack", "this file is not a world pack, so it is not replaced by one")
	}
	if err == nil {
		if old.Matches(src) {
			return old, BakeStats{PackStats: old.Stats(), Reused: old.Stats().Chunks}, nil
		}
		defer old.Close()
		settings.Previous = old
	}
	var stats BakeStats
	err = safefile.Stream(path, func(out io.Writer) (err error) {
		stats, err = Bake(ctx, out, src, &settings)
		if old != nil {
			old.Close() // Windows will not replace a file that is open
		}
		return err
	})
	if err != nil {
		return nil, stats, err
	}
	pack, err := openPackFile(path, limits)
	return pack, stats, err
}

// isOtherFile reports whether path holds something that a mistyped name must not
// destroy. Whatever is named *.pack is taken for a damaged pack.
func isOtherFile(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || strings.EqualFold(filepath.Ext(path), ".pack") {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false // writing will say why
	}
	defer file.Close()
	head := make([]byte, len(packMagic))
	n, _ := io.ReadFull(file, head)
	wrong := 0
	for i, c := range head[:n] {
		if c != packMagic[i] && c != 0 {
			wrong++
		}
	}
	return wrong > 2
}

func openPackFile(path string, opts *PackOptions) (*Pack, error) {
	// Opening a named pipe would wait for a writer for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, &os.PathError{Op: "open", Path: path, Err: os.ErrInvalid}
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return readAndOwn(path, file, file, opts)
}
