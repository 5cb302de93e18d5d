package kinds

import (
	"slices"
	"sync"

	"github.com/copra-kit/copra/atlas"
)

// A sharedSheet is read once for all the animation files that use it. Nobody may change what it returns.
type sharedSheet struct {
	name string
	// opened has no pixels, and drawable is a copy of it with pixels and textures.
	opened, drawable func() (*atlas.Sheet, error)
}

func newSharedSheet(f *File) *sharedSheet {
	s := &sharedSheet{name: f.Name, opened: sync.OnceValues(f.Sheet)}
	env := f.Env
	s.drawable = sync.OnceValues(func() (*atlas.Sheet, error) {
		opened, err := s.opened()
		if err != nil {
			return nil, err
		}
		sheet := *opened
		sheet.Pages, sheet.Frames, sheet.Warnings = slices.Clone(sheet.Pages), slices.Clone(sheet.Frames), slices.Clone(sheet.Warnings)
		if err := sheet.LoadPixels(env.FS, env.SheetOptions()); err != nil {
			return nil, err
		}
		sheet.MakeTextures()
		return &sheet, nil
	})
	return s
}

// recentSheets keeps only a few, since each may hold a large texture, and files that share one lie together.
type recentSheets struct {
	mu     sync.Mutex
	sheets []*sharedSheet // the last used first
}

const mostRecentSheets = 4

func (r *recentSheets) get(f *File) *sharedSheet {
	r.mu.Lock()
	defer r.mu.Unlock()
	sheet := newSharedSheet(f)
	if i := slices.IndexFunc(r.sheets, func(s *sharedSheet) bool { return s.name == f.Name }); i >= 0 {
		sheet = r.sheets[i]
		r.sheets = slices.Delete(r.sheets, i, i+1)
	}
	r.sheets = slices.Insert(r.sheets[:min(len(r.sheets), mostRecentSheets-1)], 0, sheet)
	return sheet
}
