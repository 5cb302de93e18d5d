package kinds

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/respath"
)

// SheetsFor opens the sheets that hold the frames of file, which was read from f. It reads no pixels.
func (f *File) SheetsFor(file *anim.File) (frames *atlas.Set, problems diag.List) {
	return (&animationAsset{source: f, file: file}).gatherSheets((*File).Sheet)
}

// gatherSheets opens the sheets that hold the file's frames: those that the user
// names, or else those that the file names and whichever others it takes.
func (a *animationAsset) gatherSheets(open func(*File) (*atlas.Sheet, error)) (frames *atlas.Set, problems diag.List) {
	frames = new(atlas.Set)
	add := func(name string) {
		sheet, err := open(a.source.File(name))
		if problems = append(problems, diag.From(err)...); err == nil {
			frames.Add(sheet)
		}
	}
	for _, name := range a.source.Sheets {
		add(name)
	}
	if len(a.source.Sheets) > 0 {
		return frames, problems
	}
	dirs := slices.Concat([]string{path.Dir(a.source.Name)}, a.source.SearchPaths, []string{cmp.Or(a.source.Root, ".")})
	for _, ref := range a.file.Sheets {
		at := slices.IndexFunc(dirs, func(dir string) bool { return respath.IsFile(a.source.FS, respath.Join(dir, ref.Name)) })
		if at < 0 {
			problems = append(problems, *diag.Errorf(ref.Pos, "missing-sheet", "cannot find the sheet %q", ref.Name))
			continue
		}
		add(respath.Join(dirs[at], ref.Name))
	}
	for _, dir := range a.foldersToSearch(frames) {
		for _, name := range sheetIndexOf(a.source.Env, dir).cover(a.unresolved(frames), a.source.Name) {
			add(name)
		}
	}
	return frames, problems
}

// foldersToSearch returns the root and the search paths. Without a root it is the
// file's folder or, as games often keep anim/ beside sheets/, the one above if that has no sheet.
func (a *animationAsset) foldersToSearch(frames *atlas.Set) []string {
	if len(a.unresolved(frames)) == 0 {
		return nil
	}
	root := a.source.Root
	if root == "" {
		root = path.Dir(a.source.Name)
		if above := path.Dir(root); above != "/" && path.Base(root) != ".." && len(sheetIndexOf(a.source.Env, root)) == 0 {
			root = above
		}
	}
	return append([]string{root}, a.source.SearchPaths...)
}

func (a *animationAsset) unresolved(frames *atlas.Set) map[string]bool {
	names := map[string]bool{}
	for _, clip := range a.file.Clips {
		for _, key := range clip.Keys() {
			if frames.Frame(key.Name) == nil {
				names[key.Name] = true
			}
		}
	}
	return names
}

// sheetIndex maps each frame name under a folder to the sheets that have it.
type sheetIndex map[string][]string

func sheetIndexOf(env *Env, dir string) sheetIndex {
	type key struct{ sheetsUnder string }
	return Shared(env, key{dir}, func() sheetIndex {
		files, _ := Walk(env.FS, dir)
		names := make([][]string, len(files))
		parallel.Each(len(files), func(i int) { names[i] = frameNamesIn(env.File(files[i])) })
		index := sheetIndex{}
		for i, file := range files {
			for _, name := range names[i] {
				index[name] = append(index[name], file)
			}
		}
		return index
	})
}

func frameNamesIn(f *File) (names []string) {
	if !sniffSheet(f) {
		return nil
	}
	sheet, err := f.parseSheet()
	if err != nil {
		return nil
	}
	for _, frame := range sheet.Frames {
		for _, name := range append([]string{frame.Name}, frame.Aliases...) {
			names = append(names, strings.Clone(name)) // or it would keep the whole file in memory
		}
	}
	return names
}

// cover returns sheets that have the names between them, taking each time the one
// with most of those left. Of twins such as hd/ and sd/, the one nearest the animation file wins.
func (index sheetIndex) cover(names map[string]bool, near string) (chosen []string) {
	offers := map[string][]string{}
	for name := range names {
		for _, sheet := range index[name] {
			offers[sheet] = append(offers[sheet], name)
		}
	}
	// A sheet's offer only shrinks, so it is counted again only when its turn comes.
	byCount, most := map[int][]string{}, 0
	for sheet, offer := range offers {
		byCount[len(offer)], most = append(byCount[len(offer)], sheet), max(most, len(offer))
	}
	taken := map[string]bool{}
	for count := most; count > 0; count-- {
		slices.SortFunc(byCount[count], func(a, b string) int {
			return cmp.Or(sharedPrefix(b, near)-sharedPrefix(a, near), strings.Compare(a, b))
		})
		for _, sheet := range byCount[count] {
			offers[sheet] = slices.DeleteFunc(offers[sheet], func(name string) bool { return taken[name] })
			if left := len(offers[sheet]); left < count {
				byCount[left] = append(byCount[left], sheet)
				continue
			}
			for _, name := range offers[sheet] {
				taken[name] = true
			}
			chosen = append(chosen, sheet)
		}
	}
	return chosen
}

func sharedPrefix(a, b string) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}
