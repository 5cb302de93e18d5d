package geom

import (
	"fmt"
	"math"
	"strings"

	"github.com/copra-kit/copra/internal/cnum"
)

// String writes v as cocos does: "{x,y}".
func (v Vec) String() string { return "{" + cnum.Format(v.X) + "," + cnum.Format(v.Y) + "}" }

// String writes r as cocos does: "{{x,y},{w,h}}".
func (r Rect) String() string { return "{" + r.Min().String() + "," + r.Size().String() + "}" }

// ParseVec reads "{x,y}" as cocos2d-x does, ignoring text outside the braces.
// Where the engine silently reads something other than what is written,
// ParseVec returns the engine's value and also an error.
func ParseVec(s string) (Vec, error) {
	v, _, clean := parsePair(s)
	if !clean {
		return v, fmt.Errorf("%q is not a pair of numbers such as {12,34}", s)
	}
	return v, nil
}

// ParseRect reads "{{x,y},{w,h}}" under the rules of [ParseVec].
func ParseRect(s string) (Rect, error) {
	_, inside, _ := strings.Cut(s, "{")
	split := strings.IndexByte(inside, '}') + 1
	_, second, _ := strings.Cut(inside[split:], ",")
	var r Rect
	if origin, originShaped, originClean := parsePair(inside[:split]); originShaped && strings.Count(second, "}") >= 2 {
		if size, sizeShaped, sizeClean := parsePair(second); sizeShaped {
			r = Rect{origin.X, origin.Y, size.X, size.Y}
			if originClean && sizeClean {
				return r, nil
			}
		}
	}
	return r, fmt.Errorf("%q is not a rectangle such as {{0,0},{12,34}}", s)
}

// parsePair reports whether s has the shape of a pair, and whether its parts are wholly numbers.
func parsePair(s string) (v Vec, shaped, clean bool) {
	open, end := strings.IndexByte(s, '{'), strings.IndexByte(s, '}')
	if open < 0 || end < open {
		return Vec{}, false, false
	}
	x, y, _ := strings.Cut(s[open+1:end], ",")
	if x == "" || y == "" || strings.Contains(x, "{") || strings.ContainsAny(y, ",{") {
		return Vec{}, false, false
	}
	var xClean, yClean bool
	v.X, xClean = parseNumber(x)
	v.Y, yClean = parseNumber(y)
	return v, true, xClean && yClean
}

func parseNumber(s string) (value float64, clean bool) {
	value, n := cnum.Float(s)
	clean = n > 0 && strings.TrimSpace(s[n:]) == ""
	// The engine cuts the text after seven decimals, which can take an exponent with it.
	if dot := strings.IndexByte(s[:n], '.'); dot >= 0 && n > dot+8 {
		value, _ = cnum.Float(s[:dot+8])
	}
	if math.IsInf(value, 0) {
		return 0, false
	}
	if value == 0 {
		return 0, clean // never negative zero
	}
	return value, clean
}
