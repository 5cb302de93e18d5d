package check

import (
	"path"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/finding"
)

// lacksMark reports whether a script names a frame without the # that tells it from a file.
func (g *game) lacksMark(d doubt) bool {
	name := d.ref.Name
	return d.ref.NeedsMark && d.answer.IsFrame && d.answer.Spelling == name && !g.made[name] && len(g.index.Named(path.Base(name))) == 0
}

// addUnmarked makes notes of many, since a game that does it throughout has changed its framework to look among frames too.
func (g *game) addUnmarked(unmarked []doubt) {
	const many = 8
	severity := diag.Warning
	if len(unmarked) >= many {
		severity = diag.Note
	}
	for _, d := range unmarked {
		name := d.ref.Name
		g.add(finding.New(finding.MissingFile, d.ref.At.Pos(), name, "there is no file %q; for the frame of %s, write %q", name, d.answer.Files[0], "#"+name).
			AtMost(severity).Because("unmarked"))
	}
}
