package check

import (
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/resolve"
	"github.com/copra-kit/copra/internal/respath"
)

// doubt is a reference that did not plainly resolve.
type doubt struct {
	ref    *facts.Ref
	from   *facts.File
	answer resolve.Answer
}

// evidence is what all references together say about each one.
type evidence struct {
	// through holds, for a folder that nothing is seen to search, the names that need it to be.
	through map[string]map[string]bool
	// found and missed count, for each file, its references that look like names.
	found, missed map[*facts.File]int
	// stems holds, for each source file, the stems of the names that it asks for and that exist.
	stems map[*facts.File]map[string]bool
	// families holds the families of which the game has a file.
	families map[facts.Family]bool
	// extensions holds the strings of code that are nothing but an extension.
	extensions map[string]bool
	variables
}

// A folder is taken to be searched if this many names lead into it.
const namesToInferFolder = 3

func (g *game) checkReferences() {
	e := evidence{
		through: map[string]map[string]bool{}, found: map[*facts.File]int{}, missed: map[*facts.File]int{},
		stems: map[*facts.File]map[string]bool{}, families: map[facts.Family]bool{}, extensions: map[string]bool{},
		variables: variablesOf(g.files),
	}
	for _, name := range g.names {
		e.families[facts.FamilyOf(name)] = true
	}
	var doubts, unmarked []doubt
	for _, from := range g.files {
		for i := range from.Refs {
			ref := &from.Refs[i]
			if ref.Target == facts.Section {
				continue
			}
			d := doubt{ref, from, g.index.Resolve(ref, from)}
			g.markUsed(d)
			e.record(d)
			if ref.Weight > facts.Mention && (d.answer.Outcome != resolve.Found || strings.Contains(ref.Name, `\`)) {
				doubts = append(doubts, d)
			} else if g.lacksMark(d) {
				unmarked = append(unmarked, d)
			}
		}
	}
	g.addUnmarked(unmarked)
	for _, d := range doubts {
		if found, ok := g.judge(d, &e); ok {
			g.add(found)
		}
	}
}

func (g *game) markUsed(d doubt) {
	if d.answer.Repeated && d.ref.Texture == "" {
		return
	}
	for _, name := range d.answer.Files {
		g.used[name] = true
		if d.ref.Texture != "" {
			g.given[name] = d.ref.Texture
		}
	}
}

func insert[K comparable](sets map[K]map[string]bool, key K, member string) {
	if sets[key] == nil {
		sets[key] = map[string]bool{}
	}
	sets[key][member] = true
}

func (e *evidence) record(d doubt) {
	const mostExtensions = 64 // each is tried on every missing name
	if d.from.IsCode && facts.Stem(d.ref.Name) == "" && (len(e.extensions) < mostExtensions || facts.FamilyOf(d.ref.Name) != facts.NoAsset) {
		e.extensions[d.ref.Name] = true
	}
	if name, ok := e.nameInFolder(d.ref); ok && d.answer.Outcome != resolve.Missing && hasPlatformTwins(name) {
		insert(e.stems, d.from, facts.Stem(name))
	}
	if d.ref.Weight < facts.Likely || d.ref.IsPattern() {
		return
	}
	if d.answer.Outcome == resolve.Missing {
		e.missed[d.from]++
		return
	}
	e.found[d.from]++
	if d.answer.Outcome == resolve.Elsewhere {
		insert(e.through, d.answer.Folder, d.ref.Name)
	}
	if d.from.IsCode && hasPlatformTwins(d.ref.Name) {
		insert(e.stems, d.from, facts.Stem(d.ref.Name))
	}
}

// hasPlatformTwins reports whether code often asks for such a file under another extension on each platform.
func hasPlatformTwins(name string) bool {
	ext := path.Ext(name)
	return facts.FamilyOf(name) == facts.Sound || ext == ".pvr" || ext == ".ccz" || ext == ".pkm"
}

func (g *game) judge(d doubt, e *evidence) (found finding.Finding, isFault bool) {
	ref := d.ref
	switch {
	case d.answer.Outcome == resolve.Found:
		return finding.New(finding.BackslashPath, ref.At.Pos(), ref.Shown(), "%q has backslashes, so only Windows finds it", ref.Shown()),
			d.from.IsCode && !d.answer.IsFrame && !ref.IsPattern() && ref.Weight >= facts.Likely
	case g.made[ref.Name]:
		return found, false
	case d.answer.Outcome == resolve.OtherCase:
		// A loose pattern fits many a name by chance.
		return wrongCase(ref, d.answer, d.from), !ref.IsPattern() || ref.Weight >= facts.Likely
	case ref.Weight < facts.Likely, e.stems[d.from][facts.Stem(ref.Name)], e.isWritten(ref):
		return found, false
	case ref.IsPattern():
		return g.judgePattern(d, e)
	case d.answer.Outcome == resolve.Elsewhere:
		found = finding.New(finding.MissingFile, ref.At.Pos(), ref.Name, "%q is in %s, which nothing is seen to search", ref.Name, d.answer.Folder)
		return found.AtMost(diag.Warning), ref.Weight == facts.Passed && len(e.through[d.answer.Folder]) < namesToInferFolder
	case d.answer.Outcome == resolve.OtherKind && ref.Target == facts.OnlyFrame && g.habits&facts.MakesFrames != 0, g.isSwapped(ref.Name, e):
		return found, false
	}
	found = g.missing(d).AtMost(e.severityOf(d))
	if g.hidesFrames && ref.Target != facts.OnlyFile && (ref.Target == facts.OnlyFrame || facts.FamilyOf(ref.Name) == facts.Picture) {
		found = found.AtMost(diag.Note)
	}
	if folder, ok := g.index.AbsentFolder(ref.Name); ok {
		found.Cause = folder + "/"
	} else if d.from.IsCode {
		found.Cause = ref.Name
	}
	return found, true
}

// judgePattern judges one that nothing fits. A whole name behind a folder's constant is as missing as any other.
func (g *game) judgePattern(d doubt, e *evidence) (found finding.Finding, isFault bool) {
	ref := *d.ref
	if name, ok := e.nameInFolder(&ref); ok {
		ref.Name = name
		return g.judge(doubt{&ref, d.from, d.answer}, e)
	}
	return finding.New(finding.UnmatchedPattern, ref.At.Pos(), ref.Shown(), "no file or frame fits %q", ref.Shown()), true
}

// isSwapped reports whether a file exists with an extension that code holds as
// a string of its own, and so probably puts in place of the written one.
func (g *game) isSwapped(name string, e *evidence) bool {
	for ext := range e.extensions {
		if facts.FamilyOf(ext) == facts.FamilyOf(name) && len(g.index.Named(facts.Stem(path.Base(name))+ext)) > 0 {
			return true
		}
	}
	return false
}

func (e *evidence) severityOf(d doubt) diag.Severity {
	const manyMissed = 8
	switch {
	case d.from.IsConfig && (!e.families[facts.FamilyOf(d.ref.Name)] || facts.FamilyOf(d.ref.Name) == facts.Data):
		return diag.Note // the art is kept out of sight, or it is an include, which the engine does without
	case d.ref.Weight == facts.Loaded:
		return diag.Error
	case !d.from.IsCode && e.missed[d.from] >= manyMissed && e.missed[d.from] > 2*e.found[d.from]:
		return diag.Note // a table of downloads, or of a tool's inputs
	}
	return diag.Warning
}

func (g *game) missing(d doubt) finding.Finding {
	ref, at := d.ref, d.ref.At.Pos()
	var found finding.Finding
	switch {
	case ref.Target == facts.OnlyFrame:
		found = finding.New(finding.MissingFrame, at, ref.Name, "no sheet has a frame %q", ref.Name)
	case ref.Target == facts.FileOrFrame && facts.FamilyOf(ref.Name) == facts.Picture:
		found = finding.New(finding.MissingFile, at, ref.Name, "there is no file or frame %q", ref.Name)
	default:
		found = finding.New(finding.MissingFile, at, ref.Name, "there is no file %q", ref.Name)
	}
	if d.answer.Outcome == resolve.OtherKind && d.answer.IsFrame {
		found.Message += "; it is a frame of " + d.answer.Files[0]
	} else if d.answer.Outcome == resolve.OtherKind {
		found.Message += "; it is a file of its own"
	} else if nearest := g.index.Nearest(ref.Name, ref.Target); nearest != "" {
		found.Message += `; did you mean "` + nearest + `"?`
	}
	return found
}

func wrongCase(ref *facts.Ref, answer resolve.Answer, from *facts.File) finding.Finding {
	at, name := ref.At.Pos(), ref.Shown()
	var found finding.Finding
	switch {
	case ref.IsPattern():
		return finding.New(finding.WrongCase, at, name, "%q fits only names in another letter case, such as %q", name, answer.Spelling).Because(name)
	case answer.IsFrame:
		found = finding.New(finding.WrongCase, at, name, "the frame %q is spelled %q in %s", name, answer.Spelling, answer.Files[0])
	default:
		found = finding.New(finding.WrongCase, at, name, "%q is spelled %q on disk, so Android, iOS and Linux will not find it", name, answer.Spelling)
	}
	if !from.IsCode && at.Line > 0 && strings.EqualFold(respath.Slashed(name), respath.Slashed(answer.Spelling)) {
		found.Spelling = answer.Spelling
	}
	return found.Because(name)
}
