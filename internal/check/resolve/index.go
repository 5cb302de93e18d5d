// Package resolve finds the files and frames that a name stands for, as an engine would.
//
// An engine tries each search path and, within it, each resolution folder. Code
// sets those in too many ways to follow, and games add folders of their own
// before they ask. So any folder whose name the game spells out in a string is
// taken to be searched.
package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/internal/check/facts"
)

// entry is one name by which a file or a frame can be asked for.
type entry struct {
	// name is as it must be written, and key its lower case.
	name, key string
	// file is the file, or the frame's sheet.
	file string
	// folder is what a search path must add to name. It is empty for a frame.
	folder  string
	isFrame bool
}

// Index holds a game's names. It is not safe for concurrent use.
type Index struct {
	tree        *Tree
	searchPaths []string
	// spoken holds the parts of every path that the game's strings spell out, in lower case.
	spoken map[string]bool
	// prefixes are the strings that code puts before a name.
	prefixes map[string]bool
	files    map[string][]entry // by key
	frames   map[string][]entry // by name
	folders  map[string]string  // each ending of a folder's path, by its lower case
	all      []entry            // in the order of the files, which is nearly sorted
	known    map[question]Answer
	sorted   *sortedNames
}

// usualRoots are searched by the engines' project templates, in code that may not be in sight.
var usualRoots = []string{"res", "resources", "resource", "assets", "content"}

// NewIndex indexes the files below the tree's root, and the frames and words of everything that was read.
func NewIndex(tree *Tree, names []string, files []*facts.File, searchPaths []string) *Index {
	frames := 0
	for _, file := range files {
		if file.Sheet != nil {
			frames += len(file.Sheet.Frames)
		}
	}
	const endingsPerFile = 3
	x := &Index{
		all:  make([]entry, 0, frames+endingsPerFile*len(names)),
		tree: tree, searchPaths: searchPaths, spoken: map[string]bool{}, prefixes: map[string]bool{}, folders: map[string]string{},
		files: make(map[string][]entry, 2*len(names)), frames: make(map[string][]entry, frames), known: map[question]Answer{},
	}
	for _, word := range slices.Concat(usualRoots, searchPaths) {
		x.addWord(word)
	}
	for _, file := range files {
		for i := range file.Words {
			x.addWord(file.Words[i].Name)
		}
		x.addFrames(file)
	}
	for _, name := range names {
		x.addFile(name)
	}
	return x
}

func (x *Index) addWord(word string) {
	word = strings.ToLower(word)
	if prefix, ok := strings.CutSuffix(word, facts.Wildcard); ok {
		x.prefixes[path.Base(prefix)] = true
	}
	for part := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '/' || r == '\\' || r == 0 }) {
		x.spoken[part] = true
	}
}

// Speaks reports whether a string of the game is this word, in any case, or a path with it as a part.
func (x *Index) Speaks(word string) bool { return x.spoken[strings.ToLower(word)] }

func (x *Index) add(table map[string][]entry, key string, e entry) {
	x.all = append(x.all, e)
	if n := len(x.all); table[key] == nil {
		table[key] = x.all[n-1 : n : n] // most names have one entry, which then needs no memory of its own
	} else {
		table[key] = append(table[key], e)
	}
}

func (x *Index) addFrames(file *facts.File) {
	if file.Sheet == nil {
		return
	}
	add := func(name string) {
		x.add(x.frames, name, entry{name: name, key: strings.ToLower(name), file: file.Name, isFrame: true})
	}
	for i := range file.Sheet.Frames {
		add(file.Sheet.Frames[i].Name)
		for _, alias := range file.Sheet.Frames[i].Aliases {
			add(alias)
		}
	}
}

func (x *Index) addFile(file string) {
	name, ok := x.tree.Below(file)
	if !ok {
		return
	}
	x.addEndings(file, name)
	if plain := facts.WithoutDeviceSuffix(name); plain != name {
		x.addEndings(file, plain)
	}
	dir, base := path.Dir(name), path.Base(name)
	if above := path.Dir(dir); above != "." && x.isSearched(path.Base(dir)) {
		x.addEndings(file, above+"/"+base) // a resolution folder comes last
	}
	for rest, more := dir, true; more && x.folders[strings.ToLower(rest)] != rest; _, rest, more = strings.Cut(rest, "/") {
		x.folders[strings.ToLower(rest)] = rest
	}
}

func (x *Index) addEndings(file, name string) {
	for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
		key := strings.ToLower(rest)
		x.add(x.files, key, entry{name: rest, key: key, file: file, folder: strings.TrimSuffix(name[:len(name)-len(rest)], "/")})
	}
}

// isSearched reports whether the game may add a folder to a name.
func (x *Index) isSearched(folder string) bool {
	for part := range strings.SplitSeq(strings.ToLower(folder), "/") {
		if part != "" && !x.spoken[part] && !isResolutionFolder(part) {
			return false
		}
	}
	return true
}

// isResolutionFolder knows the folders that no string need spell: SpriteBuilder's,
// which its engine adds, and those such as 640x960, which code makes from numbers.
func isResolutionFolder(name string) bool {
	return strings.HasPrefix(name, "resources-") || strings.HasPrefix(name, "published-") ||
		name != "x" && strings.Trim(name, "0123456789.") == "x"
}

// Named returns the first few files that have a base name, in any folder and letter case.
func (x *Index) Named(base string) (files []string) {
	const most = 16
	entries := x.files[strings.ToLower(base)]
	for _, e := range entries[:min(len(entries), most)] {
		files = append(files, e.file)
	}
	return files
}

// IsShared reports whether more than one frame has a name.
func (x *Index) IsShared(frame string) bool { return len(x.frames[frame]) > 1 }
