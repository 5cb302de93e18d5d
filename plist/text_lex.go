package plist

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

func isWordByte(c byte) bool {
	return isLetter(c) || c >= '-' && c <= ':' || c == '_' || c == '$'
}

func startsString(c int) bool { return c == '"' || c == '\'' || c > 0 && isWordByte(byte(c)) }

// skipTextSpace passes white space and comments. It stops at a comment that never ends.
func skipTextSpace(src string, p int) int {
	for p < len(src) {
		switch rest := src[p:]; {
		case rest[0] == ' ' || rest[0] >= '\t' && rest[0] <= '\r':
			p++
		case strings.HasPrefix(rest, "\u2028"), strings.HasPrefix(rest, "\u2029"):
			p += len("\u2028")
		case strings.HasPrefix(rest, "//"):
			p += lineCommentLength(rest)
		case strings.HasPrefix(rest, "/*"):
			length := strings.Index(rest[2:], "*/")
			if length < 0 {
				return p
			}
			p += length + 4
		default:
			return p
		}
	}
	return p
}

// closingQuote returns the offset of the quote that matches the one at p, or len(src).
func closingQuote(src string, p int) int {
	quote := src[p]
	for p++; p < len(src) && src[p] != quote; p++ {
		if src[p] == '\\' {
			p++
		}
	}
	return min(p, len(src))
}

// textTokenEnd returns the end of the string, data or punctuation at p.
func textTokenEnd(src string, p int) int {
	switch c := src[p]; {
	case c == '"' || c == '\'':
		return min(closingQuote(src, p)+1, len(src))
	case c == '<':
		return p + strings.IndexByte(src[p:], '>') + 1
	case !isWordByte(c):
		return p + 1
	}
	for p < len(src) && isWordByte(src[p]) {
		p++
	}
	return p
}

// textValueEnd returns the end of the well-formed value at p.
func textValueEnd(src string, p int) int {
	for depth := 0; ; p = skipTextSpace(src, p) {
		switch src[p] {
		case '{', '(':
			depth++
		case '}', ')':
			depth--
		}
		if p = textTokenEnd(src, p); depth == 0 {
			return p
		}
	}
}

// unescape reads the quoted string between the quotes at the offsets at and end.
func (r *textReader) unescape(kind Kind, at, end int) (node, error) {
	start := r.beginSide()
	for p := at + 1; ; {
		plain, _, found := strings.Cut(r.src[p:end], `\`)
		r.side = append(r.side, plain...)
		if p += len(plain); !found {
			return r.endSide(kind, at, start), nil
		}
		char, size := textEscape(r.src[p:end])
		if utf16.IsSurrogate(char) {
			low, lowSize := textEscape(r.src[p+size : end])
			if char = utf16.DecodeRune(char, low); char == utf8.RuneError {
				return node{}, r.errorf(p, "bad-surrogate", "%s is half of a surrogate pair", r.src[p:p+size])
			}
			size += lowSize
		}
		r.side = utf8.AppendRune(r.side, char)
		p += size
	}
}

// textEscape returns the character of the escape that s starts with, and its length.
func textEscape(s string) (char rune, size int) {
	if len(s) < 2 || s[0] != '\\' {
		return 0, 0
	}
	if i := strings.IndexByte("abfnrtv", s[1]); i >= 0 {
		return rune("\a\b\f\n\r\t\v"[i]), 2
	}
	if s[1] == 'U' {
		code, digits := leadingNumber(s[2:], 16, 4)
		return code, 2 + digits
	}
	if code, digits := leadingNumber(s[1:], 8, 3); digits > 0 {
		return nextStepRune(byte(code)), 1 + digits
	}
	char, size = utf8.DecodeRuneInString(s[1:])
	return char, 1 + size
}

func leadingNumber(s string, base, most int) (code rune, digits int) {
	for ; digits < min(most, len(s)); digits++ {
		digit, err := strconv.ParseUint(s[digits:digits+1], base, 8)
		if err != nil {
			break
		}
		code = code*rune(base) + rune(digit)
	}
	return code, digits
}

// nextStepHigh is the upper half of the NeXTSTEP character set, which octal escapes use.
const nextStepHigh = "\u00a0ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏ" + "ÐÑÒÓÔÕÖÙÚÛÜÝÞµ×÷" +
	"©¡¢£⁄¥ƒ§¤’“«‹›ﬁﬂ" + "®–†‡·¦¶•‚„”»…‰¬¿" +
	"¹ˋ´ˆ˜¯˘˙¨²˚¸³˝˛ˇ" + "—±¼½¾àáâãäåçèéêë" +
	"ìÆíªîïðñŁØŒºòóôõ" + "öæùúûıüýłøœßþÿ\ufffd\ufffd"

func nextStepRune(c byte) rune {
	if c < utf8.RuneSelf {
		return rune(c)
	}
	return []rune(nextStepHigh)[c-utf8.RuneSelf]
}

func lineCommentLength(s string) int {
	if length := strings.IndexAny(s, "\r\n\u2028\u2029"); length >= 0 {
		return length
	}
	return len(s)
}
