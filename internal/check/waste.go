package check

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/human"
)

func (g *game) checkWaste() {
	firsts := map[facts.Image]string{}
	var count int
	var total, most int64
	var largest string
	for _, file := range g.files {
		at := diag.Pos{File: file.Name}
		if g.isUnused(file) {
			g.add(finding.New(finding.UnusedArt, at, "", "nothing seems to name this file").Because("unused"))
		}
		if file.Image == nil {
			continue
		}
		if first, ok := firsts[*file.Image]; ok {
			g.add(finding.New(finding.DuplicateImage, at, "", "the same %s as %s", human.Bytes(file.Image.Size), first).Because("duplicate"))
		} else {
			firsts[*file.Image] = file.Name
		}
		memory := file.Image.Info.Memory()
		if count, total = count+1, total+memory; memory > most {
			most, largest = memory, file.Name
		}
	}
	if count > 0 {
		g.add(finding.New(finding.TextureMemory, diag.Pos{File: g.root}, "", "%s would take %s on the GPU; the largest, %s, takes %s",
			human.Count(count, "texture"), human.Bytes(total), largest, human.Bytes(most)))
	}
}

// systemArt matches the icons and launch images that the operating system asks for.
var systemArt = regexp.MustCompile(`(?i)^(icon|default|launchimage|itunesartwork|favicon)([-@~].*|\d*)\.`)

// isUnused errs towards used: a file is if any string could be a part of its name.
func (g *game) isUnused(file *facts.File) bool {
	if g.sources == 0 || file.Image == nil && file.Sheet == nil || g.used[file.Name] || g.index.GaveUp() {
		return false
	}
	base := facts.WithoutDeviceSuffix(path.Base(file.Name))
	if file.Sheet != nil && slices.ContainsFunc(file.Sheet.Frames, g.speaksOfFrame) {
		return false
	}
	alphaOf, isAlpha := strings.CutSuffix(file.Name, "@alpha")
	return !g.speaksOf(base) && !systemArt.MatchString(base) && (!isAlpha || !g.used[alphaOf])
}

// speaksOf reports whether a string is a name's stem, or that stem without its number.
func (g *game) speaksOf(name string) bool {
	stem := facts.Stem(name)
	unnumbered := strings.TrimRight(stem, "0123456789")
	return unnumbered == "" || g.index.Speaks(stem) || g.index.Speaks(unnumbered) || g.index.Speaks(strings.TrimRight(unnumbered, "_- "))
}

func (g *game) speaksOfFrame(frame atlas.Frame) bool { return g.speaksOf(path.Base(frame.Name)) }
