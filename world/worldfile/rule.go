package worldfile

import (
	"fmt"
	"strings"

	"github.com/copra-kit/copra/internal/intmath"
)

// Rule says how a land's picture becomes cells.
type Rule string

// The rules. They agree on lands that are aligned to cells and not stretched.
const (
	// Exact gives each cell what the picture shows at its centre.
	Exact Rule = "exact"
	// Legacy is the usual hand-written loop, for games whose maps were tuned to
	// it: a land snaps to a cell toward the origin, loses its partial last row
	// and column, and is cropped, not stretched, to its declared size.
	Legacy Rule = "legacy"
)

// ParseRule returns the rule of a name, in any letter case.
func ParseRule(name string) (Rule, error) {
	if rule := Rule(strings.ToLower(name)); rule == Exact || rule == Legacy {
		return rule, nil
	}
	return "", fmt.Errorf("the rule is exact or legacy, not %q", name)
}

// axis is a land's extent along x or along y, in the file's y-up cells.
type axis struct {
	rule        Rule
	first, n    int64 // the cells that it samples
	cell, start int64
	size        int64 // in the world, in pixels
	texels      int64
}

func newAxis(rule Rule, cell, start, size, texels int64) axis {
	a := axis{rule: rule, cell: cell, start: start, size: size, texels: texels}
	if rule == Legacy {
		a.first, a.n = start/cell, min(size/cell, intmath.CeilDiv(texels-cell/2, cell))
	} else {
		a.first = intmath.CeilDiv(start-cell/2, cell)
		a.n = intmath.CeilDiv(start+size-cell/2, cell) - a.first
	}
	a.n = max(a.n, 0)
	return a
}

// texel returns the column, or the row from the bottom, that a cell samples.
func (a axis) texel(cell int64) int {
	if a.rule == Legacy {
		return int((cell-a.first)*a.cell + a.cell/2)
	}
	return int((2*(cell*a.cell+a.cell/2-a.start) + 1) * a.texels / (2 * a.size))
}
