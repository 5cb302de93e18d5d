// Package facts is what one file tells the checker. The kinds and the scanners
// fill it in, each file on its own; the checker then holds the files against each other.
package facts

import (
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/texture"
)

// File is the facts of one file.
type File struct {
	Name string
	// Findings are the faults that need no other file to be seen.
	Findings []finding.Finding
	Refs     []Ref
	// Words are its other strings, which may be folders, stems of names or config keys.
	Words []Ref
	// Made are the names of the files, frames and sections that code makes at run time.
	Made []string
	// Outputs are the variables that code joins to a writable folder or hands to what writes files.
	Outputs []string
	// Animations are the clips that it defines.
	Animations []Ref

	Sheet  *atlas.Sheet
	Image  *Image
	Effect *Effect
	Config *orxconf.Config
	// IsConfig is set even if the file did not load.
	IsConfig bool
	// StrayKey is the error of an .ini file that opens with a key, and so loads only as part of another.
	StrayKey *diag.Diagnostic
	IsCode   bool
	Habits   Habits
}

// Habits are what a source file is seen to do.
type Habits uint8

// The habits.
const (
	UsesCocos       Habits = 1 << iota
	UsesOther              // Orx, or anything in Go
	MakesFrames            // adds frames to the cache itself
	WritesFiles            // may make the data files that it names
	ChoosesTextures        // loads sheets that it does not name with textures of its choice
)

// Image is an image file, known from its header.
type Image struct {
	// Info is zero if the header could not be read.
	Info texture.Info
	// Size and Hash are of the file's bytes.
	Size int64
	Hash uint64
}

// Effect is a particle effect's texture.
type Effect struct {
	Texture Ref
	// Data is the embedded image as it is written, and Unpack gives its file.
	Data   string
	Unpack func() ([]byte, error)
}

// Adopt adds the diagnostics of a format package.
func (f *File) Adopt(list diag.List) { f.Findings = append(f.Findings, finding.Adopt(list)...) }

// Add adds a finding.
func (f *File) Add(found finding.Finding) { f.Findings = append(f.Findings, found) }

// Wildcard stands in a pattern for any text.
const Wildcard = "\x00"

// Ref is a place that names something.
type Ref struct {
	Name   string
	At     Place
	Target Target
	Weight Weight
	// Beside says that the engine looks only in the folder of the file that names it.
	Beside bool
	// NeedsMark says that the name goes to a function that takes it for a frame only after a #.
	NeedsMark bool
	// Texture is the one that code loads this sheet with, or a Wildcard if it is no literal.
	Texture string
	// Holder is the variable or macro that code sets to the string, and Prefix the one that it joins before it.
	Holder, Prefix string
	// Folders are more places to look in, which may lie outside the game's folder.
	Folders []string
}

// IsPattern reports whether part of the name is made at run time.
func (r *Ref) IsPattern() bool { return strings.Contains(r.Name, Wildcard) }

// Shown returns the name with * for each part that is made at run time.
func (r *Ref) Shown() string { return strings.ReplaceAll(r.Name, Wildcard, "*") }

// Target is what a name must be.
type Target uint8

// The targets.
const (
	FileOrFrame Target = iota
	OnlyFile
	OnlyFrame
	Section
	Folder
)

// Weight is how sure it is that a name must resolve.
type Weight uint8

// The weights, lightest first.
const (
	Mention  Weight = iota // counts as a use, and is never a fault
	Doubtful               // may be made at run time, so only its letter case can be wrong
	Likely                 // looks like an asset's name
	Passed                 // code passes it straight to the engine
	Loaded                 // the engine reads it from a data file
)

// Place is somewhere in a file. Its line is worked out only when it is asked for.
type Place interface{ Pos() diag.Pos }

// At is a Place that is already worked out.
type At diag.Pos

// Pos returns the place.
func (a At) Pos() diag.Pos { return diag.Pos(a) }
