// Package cnum reads numbers as C's atof and atoi do, which is how the engines
// read them: the longest prefix that is a number, and 0 when there is none.
package cnum

import (
	"math"
	"strconv"
)

// Float returns the decimal number that s starts with after white space, and
// how many bytes of s it took, which is 0 when there is no number.
func Float(s string) (value float64, n int) {
	start, digits := skipSpaceAndSign(s)
	end := skipDigits(s, digits)
	count := end - digits
	if end < len(s) && s[end] == '.' {
		fraction := end + 1
		end = skipDigits(s, fraction)
		count += end - fraction
	}
	if count == 0 {
		return 0, 0
	}
	if end < len(s) && s[end]|0x20 == 'e' {
		exponent := end + 1
		if exponent < len(s) && (s[exponent] == '+' || s[exponent] == '-') {
			exponent++
		}
		if after := skipDigits(s, exponent); after > exponent {
			end = after
		}
	}
	// The only possible error is overflow, where infinity is also C's answer.
	value, _ = strconv.ParseFloat(s[start:end], 64)
	return value, end
}

// Int is Float for decimal integers. Out of range it gives the nearest int64.
func Int(s string) (value int64, n int) {
	start, digits := skipSpaceAndSign(s)
	end := skipDigits(s, digits)
	if end == digits {
		return 0, 0
	}
	value, _ = strconv.ParseInt(s[start:end], 10, 64)
	return value, end
}

// Format writes the shortest decimal that reads back as v, with no exponent
// and no negative zero, both of which some cocos versions misread.
func Format(v float64) string {
	if v == 0 {
		v = math.Abs(v)
	}
	return strconv.FormatFloat(v, 'f', -1, 64)
}

func skipSpaceAndSign(s string) (sign, digits int) {
	for sign < len(s) && (s[sign] == ' ' || s[sign] >= '\t' && s[sign] <= '\r') {
		sign++
	}
	if sign < len(s) && (s[sign] == '+' || s[sign] == '-') {
		return sign, sign + 1
	}
	return sign, sign
}

func skipDigits(s string, i int) int {
	for i < len(s) && s[i] >= '0' && s[i] <= '9' {
		i++
	}
	return i
}
