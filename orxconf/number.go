package orxconf

import (
	"math"
	"math/bits"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/internal/cnum"
)

// A scanner reads the value that text starts with, and returns how many bytes
// it took: 0 when there is none.
type scanner[T any] func(text string) (T, int)

// bounds is "low", "low ~ high" or "low ~step~ high".
type bounds[T any] struct {
	low, high, step T
	random, stepped bool
}

// parseRange falls back to the first value when the rest does not parse.
func parseRange[T any](text string, ranged bool, scan scanner[T]) (r bounds[T], ok bool) {
	low, n := scan(text)
	if r.low = low; n == 0 || !ranged {
		return r, n > 0
	}
	_, text, _ = strings.Cut(text[n:], "~")
	high, n := scan(text)
	if n == 0 {
		return r, true
	}
	if _, text, r.stepped = strings.Cut(text[n:], "~"); r.stepped {
		r.step = high
		high, n = scan(text)
	}
	r.high, r.random = high, n > 0
	return r, true
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

func isDigit(c byte) bool { return c-'0' <= 9 }

func skipSpace(s string, i int) int {
	for i < len(s) && isSpace(s[i]) {
		i++
	}
	return i
}

func skipSign(s string, i int) (next int, negative bool) {
	if i < len(s) && (s[i] == '-' || s[i] == '+') {
		return i + 1, s[i] == '-'
	}
	return i, false
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func digitValue(c byte) uint64 {
	switch {
	case isDigit(c):
		return uint64(c - '0')
	case c|0x20 >= 'a' && c|0x20 <= 'f':
		return uint64(c|0x20-'a') + 10
	}
	return 16
}

func skipBase(s string, i int) (next int, base uint64) {
	switch {
	case i+1 >= len(s):
	case s[i] == '#':
		return i + 1, 16
	case s[i] != '0':
	case s[i+1]|0x20 == 'x':
		return i + 2, 16
	case s[i+1]|0x20 == 'b':
		return i + 2, 2
	case isDigit(s[i+1]):
		return i + 1, 8
	}
	return i, 10
}

// scanMagnitude reads an integer's digits, stopping at the largest uint64.
func scanMagnitude(s string) (magnitude uint64, negative bool, n int) {
	i, base := skipBase(s, skipSpace(s, 0))
	i, negative = skipSign(s, i)
	for ; i < len(s); i++ {
		digit := digitValue(s[i])
		if digit >= base {
			break
		}
		high, low := bits.Mul64(magnitude, base)
		if magnitude, n = low+digit, i+1; high != 0 || magnitude < low {
			magnitude = math.MaxUint64
		}
	}
	return magnitude, negative, n
}

func scanInt64(s string) (int64, int) {
	magnitude, negative, n := scanMagnitude(s)
	if negative {
		return -int64(min(magnitude, 1<<63)), n
	}
	return int64(min(magnitude, math.MaxInt64)), n
}

func scanUint64(s string) (uint64, int) {
	magnitude, negative, n := scanMagnitude(s)
	if negative && magnitude != math.MaxUint64 {
		return -magnitude, n
	}
	return magnitude, n
}

func scanInt32(s string) (int64, int) {
	v, n := scanInt64(s)
	return int64(int32(v)), n
}

func scanUint32(s string) (uint32, int) {
	v, n := scanUint64(s)
	return uint32(v), n
}

// scanFloat is C's strtod. Up to 15 digits and their power of ten are both exact
// in a float64, so one division rounds the everyday number correctly.
func scanFloat(s string) (float64, int) {
	start, negative := skipSign(s, skipSpace(s, 0))
	var whole uint64
	i, digits, scale := start, 0, 1.0
	for ; i < len(s) && isDigit(s[i]); i++ {
		whole, digits = whole*10+uint64(s[i]-'0'), digits+1
	}
	if i < len(s) && s[i] == '.' {
		for i++; i < len(s) && isDigit(s[i]); i++ {
			whole, digits, scale = whole*10+uint64(s[i]-'0'), digits+1, scale*10
		}
	}
	value := float64(int64(whole)) / scale
	if digits == 0 || digits > 15 || i < len(s) && (s[i]|0x20 == 'e' || s[i]|0x20 == 'x') {
		var n int
		if value, n = scanUnusualFloat(s[start:]); n == 0 {
			return 0, 0
		}
		i = start + n
	}
	if negative {
		value = -value
	}
	return value, i
}

// scanUnusualFloat reads an unsigned float of any form.
func scanUnusualFloat(s string) (float64, int) {
	switch {
	case hasPrefixFold(s, "infinity"):
		return math.Inf(1), len("infinity")
	case hasPrefixFold(s, "inf"):
		return math.Inf(1), len("inf")
	case hasPrefixFold(s, "nan"):
		return math.NaN(), len("nan")
	case hasPrefixFold(s, "0x"):
		return scanHexFloat(s)
	case s == "" || !isDigit(s[0]) && s[0] != '.':
		return 0, 0
	}
	return cnum.Float(s)
}

func scanHexFloat(s string) (float64, int) {
	value, exponent, i, point, found := 0.0, 0, 2, false, false
	for ; i < len(s) && (digitValue(s[i]) < 16 || s[i] == '.' && !point); i++ {
		if s[i] == '.' {
			point = true
			continue
		}
		if value, found = value*16+float64(digitValue(s[i])), true; point {
			exponent -= 4
		}
	}
	if !found {
		return 0, 1 // just the 0
	}
	if i+1 < len(s) && s[i]|0x20 == 'p' && !isSpace(s[i+1]) {
		if power, n := cnum.Int(s[i+1:]); n > 0 {
			exponent, i = exponent+int(min(max(power, -1<<20), 1<<20)), i+1+n
		}
	}
	return math.Ldexp(value, exponent), i
}

func parseBool(s string) (value, ok bool) {
	s = s[skipSpace(s, 0):]
	if hasPrefixFold(s, "true") || hasPrefixFold(s, "false") {
		return s[0]|0x20 == 't', true
	}
	number, n := cnum.Int(s)
	return number != 0, n > 0
}

func scanVector(s string) (Vector, int) {
	i := skipSpace(s, 0)
	if i == len(s) || s[i] != '(' && s[i] != '{' {
		return Vector{}, 0
	}
	closer := byte(')')
	if s[i] == '{' {
		closer = '}'
	}
	var parts [3]float64
	for count := range parts {
		value, n := scanFloat(s[i+1:])
		if i = skipSpace(s, i+1+n); n == 0 || i == len(s) {
			break
		}
		parts[count] = value
		if s[i] == closer && count > 0 {
			return Vector{parts[0], parts[1], parts[2]}, i + 1
		}
		if s[i] != ',' {
			break
		}
	}
	return Vector{}, 0
}

// formatG prints a float32 as C's %g does.
func formatG(f float64) string {
	switch f = float64(float32(f)); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	}
	return strconv.FormatFloat(f, 'g', 6, 64)
}
