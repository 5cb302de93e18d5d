package atlas

import (
	"io/fs"
	"iter"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/suggest"
)

// Set gathers the frames of many sheets by name, as cocos's frame cache does:
// where two sheets have one name, the first loaded wins.
//
// The zero value is an empty set that sheets can be added to. Look-ups may run
// concurrently with each other, but not with Load, Add or Remove.
type Set struct {
	fsys   fs.FS
	opts   Options
	sheets []*Sheet
	byFile map[string]*Sheet
	frames map[string]member
	hints  suggest.Budget
}

type member struct {
	frame *Frame
	sheet *Sheet
	alias bool
}

// NewSet returns an empty set that loads sheets from fsys.
func NewSet(fsys fs.FS, opts *Options) *Set { return &Set{fsys: fsys, opts: *opts.withDefaults()} }

// Load adds the sheet in a file, which is looked for as named and then in the
// search paths. A file that is already in the set is not read again. Clashes
// with names already in the set are among the sheet's warnings.
//
// The sheet can be drawn but not cut: its Pixels are let go, to halve its memory.
func (s *Set) Load(name string) (*Sheet, error) {
	if s.fsys == nil {
		return nil, diag.Errorf(diag.Pos{File: name}, "missing-file", "the set has no file system: %w", fs.ErrNotExist)
	}
	name = s.resolve(name)
	if sheet := s.byFile[name]; sheet != nil {
		return sheet, nil
	}
	sheet, err := Load(s.fsys, name, &s.opts)
	if err != nil {
		return nil, err
	}
	for i := range sheet.Pages {
		sheet.Pages[i].Pixels = nil
	}
	sheet.Warnings = append(sheet.Warnings, s.Add(sheet)...)
	return sheet, nil
}

func (s *Set) resolve(name string) string {
	for _, dir := range append([]string{"."}, s.opts.SearchPaths...) {
		file := respath.Join(dir, name)
		if s.byFile[file] != nil || s.fsys != nil && respath.IsFile(s.fsys, file) {
			return file
		}
	}
	return respath.Join(".", name)
}

// Add puts a sheet in the set, and returns a "frame-clash" warning for each of
// its names that another sheet has too. A sheet with the Name of one that is
// already there takes its place, which is how a sheet is reloaded.
func (s *Set) Add(sheet *Sheet) (clashes []diag.Diagnostic) {
	if s.byFile == nil {
		s.byFile, s.frames = map[string]*Sheet{}, map[string]member{}
	}
	old := s.byFile[sheet.Name]
	s.byFile[sheet.Name] = sheet
	if old == nil || sheet.Name == "" {
		s.sheets = append(s.sheets, sheet)
		return s.index(sheet)
	}
	s.sheets[slices.Index(s.sheets, old)] = sheet
	return s.reindex(sheet)
}

// Remove takes a sheet out by the name of its file, releases its textures, and
// reports whether it was there. Frames that it hid come back. Sprites that still
// show its frames go on working.
func (s *Set) Remove(name string) bool {
	sheet := s.byFile[s.resolve(name)]
	if sheet == nil {
		return false
	}
	delete(s.byFile, sheet.Name)
	s.sheets = slices.DeleteFunc(s.sheets, func(other *Sheet) bool { return other == sheet })
	s.reindex(nil)
	sheet.Release()
	return true
}

// reindex builds the index afresh and returns the clashes of one sheet.
func (s *Set) reindex(of *Sheet) (clashes []diag.Diagnostic) {
	clear(s.frames)
	for _, sheet := range s.sheets {
		if found := s.index(sheet); sheet == of {
			clashes = found
		}
	}
	return clashes
}

func (s *Set) index(sheet *Sheet) (clashes []diag.Diagnostic) {
	claim := func(name string, m member) {
		holder, taken := s.frames[name]
		if !taken || holder.alias { // a frame beats an alias, and a later alias an earlier one
			s.frames[name] = m
		}
		if taken && holder.sheet != sheet {
			clash := diag.Warningf(sheet.posOr(m.frame.origin), "frame-clash", "another sheet has a frame %q too", name)
			clash.Notes = append(clash.Notes, diag.Notef(holder.sheet.posOr(holder.frame.origin), "frame-clash", "it was loaded from here first"))
			clashes = append(clashes, clash)
		}
	}
	for i := range sheet.Frames {
		f := &sheet.Frames[i]
		claim(f.Name, member{f, sheet, false})
		for _, alias := range f.Aliases {
			claim(alias, member{f, sheet, true})
		}
	}
	return clashes
}

// Frame returns the frame that has a name or alias, or nil.
func (s *Set) Frame(name string) *Frame { return s.frames[name].frame }

// SheetOf returns the sheet whose frame has a name or alias, or nil.
func (s *Set) SheetOf(name string) *Sheet { return s.frames[name].sheet }

// Sprite returns a new sprite that shows the named frame. If there is none, the
// error has the code "missing-frame" and suggests the nearest name.
func (s *Set) Sprite(name string) (*Sprite, error) {
	f := s.Frame(name)
	if f == nil {
		err := diag.Errorf(diag.Pos{}, "missing-frame", "no sheet has a frame %q", name)
		err.Notes = s.hints.Notes(name, s.Names())
		return nil, err
	}
	return NewSprite(f), nil
}

// Names returns every frame name and alias, in no particular order.
func (s *Set) Names() iter.Seq[string] { return maps.Keys(s.frames) }

// Sheets returns the sheets in the order that they were added.
func (s *Set) Sheets() []*Sheet { return slices.Clone(s.sheets) }
