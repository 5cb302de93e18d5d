package tmx

import (
	"image/color"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/xmltree"
)

// reader reads one file. A bad value is reported and replaced by its default,
// so that one load finds every problem.
type reader struct {
	*loader
	name string
	doc  *xmltree.Document
}

// largest bounds every number, which keeps sums of them within 32 bits.
const largest = 1 << 29

func (r reader) pos(e *xmltree.Element) diag.Pos { return r.doc.Pos(e.Span.Start) }

func (r reader) attrPos(e *xmltree.Element, name string) diag.Pos {
	if a := e.Attr(name); a != nil {
		return r.doc.Pos(a.Span.Start)
	}
	return r.pos(e)
}

func (r reader) resolve(ref string) string { return respath.Beside(r.name, ref) }

// find returns the file that an attribute names, or "" if there is none.
func (r reader) find(e *xmltree.Element, attr string) string {
	ref := e.Value(attr)
	name, problems := locate(r.fsys, r.resolve(ref), ref, r.opts.SearchPaths, r.attrPos(e, attr))
	r.report(problems...)
	return name
}

func (r reader) badValue(e *xmltree.Element, name, want string) {
	r.errorf(r.attrPos(e, name), "bad-value", "%s is %q; it must be %s", name, e.Value(name), want)
}

func (r reader) require(e *xmltree.Element, names ...string) {
	for _, name := range names {
		if strings.TrimSpace(e.Value(name)) == "" {
			r.errorf(r.pos(e), "missing-field", "<%s> has no %s", e.Name, name)
		}
	}
}

func parseNumber(text string) (float64, bool) {
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && math.Abs(v) <= largest
}

func (r reader) number(e *xmltree.Element, name string, fallback float64) float64 {
	text := strings.TrimSpace(e.Value(name))
	if text == "" {
		return fallback
	}
	if v, ok := parseNumber(text); ok {
		return v
	}
	r.badValue(e, name, "a number of at most "+strconv.Itoa(largest))
	return fallback
}

func (r reader) vec(e *xmltree.Element, x, y string, fallback geom.Vec) geom.Vec {
	return geom.V(r.number(e, x, fallback.X), r.number(e, y, fallback.Y))
}

func (r reader) atLeast(e *xmltree.Element, name string, least, fallback int) int {
	v := r.number(e, name, float64(fallback))
	if v != math.Trunc(v) || v < float64(least) {
		r.badValue(e, name, "a whole number of at least "+strconv.Itoa(least))
		return fallback
	}
	return int(v)
}

func (r reader) count(e *xmltree.Element, name string, fallback int) int {
	return r.atLeast(e, name, 0, fallback)
}

func (r reader) positive(e *xmltree.Element, name string) int {
	r.require(e, name)
	return r.atLeast(e, name, 1, 1)
}

func (r reader) flag(e *xmltree.Element, name string, fallback bool) bool {
	switch strings.ToLower(strings.TrimSpace(e.Value(name))) {
	case "":
	case "1", "true":
		return true
	case "0", "false":
		return false
	default:
		r.badValue(e, name, "0 or 1")
	}
	return fallback
}

// choice returns one of the allowed words, the first of which is the default.
func (r reader) choice(e *xmltree.Element, name string, allowed ...string) string {
	word := strings.TrimSpace(e.Value(name))
	if slices.Contains(allowed, word) {
		return word
	}
	if word != "" {
		r.badValue(e, name, "one of "+strings.TrimPrefix(strings.Join(allowed, ", "), ", "))
	}
	return allowed[0]
}

func (r reader) color(e *xmltree.Element, name string, fallback color.NRGBA) color.NRGBA {
	if c, ok := parseColor(e.Value(name)); ok {
		return c
	}
	if e.Value(name) != "" {
		r.report(diag.Warningf(r.attrPos(e, name), "bad-color", "%s is %q, not a colour such as #ff8000; it is ignored", name, e.Value(name)))
	}
	return fallback
}

// parseGID also takes the negative numbers that writers with signed integers
// give a flipped tile.
func parseGID(text string) (GID, bool) {
	v, err := strconv.ParseInt(text, 10, 64)
	return GID(v), err == nil && v >= math.MinInt32 && v <= math.MaxUint32
}

func (r reader) gid(e *xmltree.Element) GID {
	text := strings.TrimSpace(e.Value("gid"))
	gid, ok := parseGID(text)
	if !ok && text != "" {
		r.badValue(e, "gid", "a tile number")
	}
	return gid
}

// text returns the first of the attributes that is present.
func text(e *xmltree.Element, fallback string, names ...string) string {
	for _, name := range names {
		if a := e.Attr(name); a != nil {
			return a.Value
		}
	}
	return fallback
}
