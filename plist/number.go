package plist

import (
	"math"
	"strconv"
	"strings"
)

// An integer is a number from -2^63 to 2^64-1. A negative one is in two's complement.
type integer struct {
	bits     uint64
	negative bool
}

func (i integer) append(b []byte) []byte {
	if i.negative {
		return strconv.AppendInt(b, int64(i.bits), 10)
	}
	return strconv.AppendUint(b, i.bits, 10)
}

func (i integer) float() float64 {
	if i.negative {
		return float64(int64(i.bits))
	}
	return float64(i.bits)
}

func cutSign(s string) (rest string, negative bool) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[1:], s[0] == '-'
	}
	return s, false
}

// parseInteger reads a signed decimal or hexadecimal integer. Its error matches
// [strconv.ErrRange] or [strconv.ErrSyntax].
func parseInteger(s string) (integer, error) {
	digits, negative := cutSign(s)
	base := 10
	if len(digits) > 2 && digits[0] == '0' && digits[1]|0x20 == 'x' {
		digits, base = digits[2:], 16
	}
	size, err := strconv.ParseUint(digits, base, 64)
	switch {
	case err != nil:
		return integer{}, err
	case !negative || size == 0:
		return integer{bits: size}, nil
	case size > 1<<63:
		return integer{}, strconv.ErrRange
	}
	return integer{-size, true}, nil
}

func isDigit(c byte) bool { return c-'0' <= 9 }

func skipDigits(s string) string {
	for s != "" && isDigit(s[0]) {
		s = s[1:]
	}
	return s
}

// isShortInteger reports whether s is a decimal integer too short to be out of range.
func isShortInteger(s string) bool {
	s, _ = cutSign(s)
	return s != "" && len(s) <= 18 && skipDigits(s) == ""
}

// isReal checks the shape itself, since strconv also takes hex floats and underscores.
func isReal(s string) bool {
	s, _ = cutSign(s)
	rest := skipDigits(s)
	digits := len(s) - len(rest)
	if fraction, ok := strings.CutPrefix(rest, "."); ok {
		rest = skipDigits(fraction)
		digits += len(fraction) - len(rest)
	}
	if digits == 0 {
		return strings.EqualFold(s, "nan") || strings.EqualFold(s, "inf") || strings.EqualFold(s, "infinity")
	}
	if rest == "" {
		return true
	}
	exponent, _ := cutSign(rest[1:])
	return rest[0]|0x20 == 'e' && exponent != "" && skipDigits(exponent) == ""
}

// parseReal converts text that passed isReal.
func parseReal(s string) float64 {
	f, err := strconv.ParseFloat(s, 64)
	if err != nil && !math.IsInf(f, 0) {
		return math.NaN() // a signed "nan"
	}
	return f
}

// appendReal writes the shortest text that reads back as f, with an exponent
// only where JSON would use one.
func appendReal(b []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return append(b, "nan"...)
	case math.IsInf(f, 1):
		return append(b, "inf"...)
	case math.IsInf(f, -1):
		return append(b, "-inf"...)
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return strconv.AppendFloat(b, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(b, f, 'f', -1, 64)
}

func isFinite(f float64) bool { return !math.IsNaN(f) && !math.IsInf(f, 0) }

func appendPlainReal(b []byte, f float64) []byte { return strconv.AppendFloat(b, f, 'f', -1, 64) }
