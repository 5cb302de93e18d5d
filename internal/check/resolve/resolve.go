package resolve

import (
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/respath"
)

// Outcome is how well a name resolves.
type Outcome uint8

// The outcomes, worst first.
const (
	Missing   Outcome = iota
	OtherKind         // a frame where a file is wanted, or the reverse
	Elsewhere         // in a folder that nothing is seen to search
	OtherCase
	Found
)

// Answer is what a name stands for.
type Answer struct {
	Outcome Outcome
	// Files are the files that it names, or the sheets that have the frame.
	Files   []string
	IsFrame bool
	// Spelling is the name in the right case, and Folder where it is if Elsewhere.
	Spelling, Folder string
	// Repeated says that the question was asked before, with the same Files.
	Repeated bool
}

type question struct {
	name   string
	target facts.Target
}

// Resolve answers for a reference that stands in a file.
func (x *Index) Resolve(ref *facts.Ref, from *facts.File) Answer {
	if ref.Target == facts.Folder {
		return x.folder(ref.Name)
	}
	if ref.Beside {
		return x.probe(ref.Name, append([]string{path.Dir(ref.At.Pos().File)}, x.searchPaths...))
	}
	var near Answer
	if !from.IsCode && ref.Target != facts.OnlyFrame && !ref.IsPattern() {
		if near = x.probe(ref.Name, append(slices.Clip(ref.Folders), path.Dir(from.Name))); near.Outcome == Found {
			return near
		}
	}
	answer := x.ask(question{ref.Name, ref.Target})
	if answer.Outcome != Found && ref.Target != facts.OnlyFrame && !ref.IsPattern() && near.Outcome == Missing {
		// What the listing of the game's folder does not hold: links, and files beside or above it.
		dir := path.Dir(from.Name)
		near = x.probe(ref.Name, slices.Concat(x.searchPaths, []string{x.tree.root, dir, path.Join(dir, ".."), path.Join(x.tree.root, "..")}))
	}
	if near.Outcome > answer.Outcome {
		return near
	}
	return answer
}

// probe looks for a name in each of some folders.
func (x *Index) probe(name string, dirs []string) (best Answer) {
	for _, dir := range dirs {
		spelled, ok := x.tree.Spell(dir, name)
		switch {
		case !ok:
		case spelled == respath.Slashed(name):
			return Answer{Outcome: Found, Files: []string{respath.Join(dir, spelled)}}
		case best.Outcome == Missing:
			best = Answer{Outcome: OtherCase, Files: []string{respath.Join(dir, spelled)}, Spelling: spelled}
		}
	}
	if best.Outcome == Missing {
		for _, e := range x.files[strings.ToLower(x.below(respath.Join(dirs[0], name)))] {
			if e.folder == "" && strings.HasSuffix(e.name, path.Base(name)) { // a device's own twin
				return Answer{Outcome: Found, Files: []string{e.file}}
			}
		}
	}
	return best
}

func (x *Index) below(name string) string {
	below, _ := x.tree.Below(name)
	return below
}

func (x *Index) folder(name string) Answer {
	written := strings.Trim(path.Clean(respath.Slashed(name)), "/")
	spelled, ok := x.folders[strings.ToLower(written)]
	if !ok || spelled == written || x.probe(written, []string{x.tree.root}).Outcome == Found {
		return Answer{Outcome: Found} // a search path that leads nowhere does no harm
	}
	return Answer{Outcome: OtherCase, Spelling: strings.Replace(name, written, spelled, 1)}
}

// AbsentFolder returns the folder that a name is in, if the game has no such folder.
func (x *Index) AbsentFolder(name string) (string, bool) {
	spellings := x.spellings(name)
	dir := path.Dir(spellings[len(spellings)-1])
	return dir, dir != "." && x.folders[strings.ToLower(dir)] == ""
}

func (x *Index) ask(q question) Answer {
	answer, ok := x.known[q]
	if answer.Repeated = ok; !ok {
		answer = x.work(q)
		x.known[q] = answer
	}
	return answer
}

func (x *Index) work(q question) Answer {
	if strings.Contains(q.name, facts.Wildcard) {
		return x.pattern(q.name)
	}
	file, frame := x.file(q.name), answerOf(Found, x.frames[q.name])
	if frame.Outcome == Missing && (file.Outcome != Found || q.target == facts.OnlyFrame) {
		frame = x.frameInOtherCase(q.name)
	}
	wanted, other := file, frame
	if q.target == facts.OnlyFrame || q.target == facts.FileOrFrame && (frame.Outcome == Found && file.Outcome != Found || file.Outcome == Missing) {
		wanted, other = frame, file
	}
	switch {
	case q.target == facts.FileOrFrame && other.Outcome == Found:
		wanted.Files = slices.Concat(wanted.Files, other.Files)
	case wanted.Outcome == Missing && other.Outcome == Found:
		other.Outcome = OtherKind
		return other
	case wanted.Outcome == Missing && q.target == facts.FileOrFrame:
		return x.afterPrefix(q.name)
	}
	return wanted
}

func answerOf(outcome Outcome, entries []entry) (answer Answer) {
	for _, e := range entries {
		answer.Outcome, answer.IsFrame, answer.Files = outcome, e.isFrame, append(answer.Files, e.file)
	}
	if len(entries) > 0 {
		answer.Spelling, answer.Folder = entries[0].name, entries[0].folder
	}
	return answer
}

// spellings returns a name as it is and, if it starts with the game's folder or
// climbs to it, as it is from there.
func (x *Index) spellings(name string) []string {
	name = path.Clean(respath.Slashed(name))
	all := []string{name}
	for first, rest, ok := strings.Cut(name, "/"); ok; first, rest, ok = strings.Cut(rest, "/") {
		if first != ".." && first != facts.Wildcard && !slices.Contains(strings.Split(x.tree.root, "/"), first) &&
			(x.folders[strings.ToLower(first)] != "" || !slices.Contains(usualRoots, strings.ToLower(first))) {
			break
		}
		all = append(all, rest)
	}
	return all
}

func (x *Index) file(name string) (best Answer) {
	slashed := respath.Slashed(name)
	for _, spelling := range x.spellings(name) {
		var groups [Found + 1][]entry
		for _, e := range x.files[strings.ToLower(spelling)] {
			switch exact, searched := e.name == spelling, x.isSearched(e.folder); {
			case exact && searched:
				groups[Found] = append(groups[Found], e)
			case searched:
				groups[OtherCase] = append(groups[OtherCase], e)
			case exact:
				groups[Elsewhere] = append(groups[Elsewhere], e)
			default:
				groups[Missing] = append(groups[Missing], e)
			}
		}
		if len(groups[Elsewhere]) == 0 {
			groups[OtherCase] = append(groups[OtherCase], groups[Missing]...) // wrong wherever it is sought
		}
		for outcome := Found; outcome > best.Outcome; outcome-- {
			if len(groups[outcome]) > 0 {
				best = answerOf(outcome, slices.Concat(groups[outcome], groups[Elsewhere]))
				if head, ok := strings.CutSuffix(slashed, spelling); ok {
					best.Spelling = head + best.Spelling
				}
			}
		}
	}
	return best
}
