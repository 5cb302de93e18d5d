package plist

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A textReader reads OpenStep, GNUstep and .strings.
type textReader struct {
	*builder
	p int
}

func (b *builder) readText(start int) error {
	b.format = OpenStepFormat
	r := textReader{b, start}
	if err := r.skipSpace(); err != nil {
		return err
	}
	if r.isBraceless() {
		b.format = StringsFormat
		if err := r.open(KindDict, start); err != nil {
			return err
		}
		return r.entries(endOfText)
	}
	if err := r.value(); err != nil {
		return err
	}
	if err := r.skipSpace(); err != nil || r.p == len(r.src) {
		return err
	}
	return r.unexpected("the end of the file")
}

// isBraceless reports whether the file is empty, or has more after a first string.
func (r *textReader) isBraceless() bool {
	c := r.peek()
	return c == endOfText || startsString(c) && skipTextSpace(r.src, textTokenEnd(r.src, r.p)) < len(r.src)
}

const endOfText = -1

func (r *textReader) peek() int {
	if r.p == len(r.src) {
		return endOfText
	}
	return int(r.src[r.p])
}

func (r *textReader) skipSpace() error {
	if r.p = skipTextSpace(r.src, r.p); strings.HasPrefix(r.src[r.p:], "/*") {
		return r.errorf(r.p, "unterminated", "this comment never ends")
	}
	return nil
}

// take passes the byte c, with any space around it, if it comes next.
func (r *textReader) take(c byte) (bool, error) {
	if err := r.skipSpace(); err != nil || r.peek() != int(c) {
		return false, err
	}
	r.p++
	return true, r.skipSpace()
}

func (r *textReader) unexpected(wanted string) error {
	if r.p == len(r.src) {
		return r.truncated()
	}
	char, size := utf8.DecodeRuneInString(r.src[r.p:])
	switch {
	case char == utf8.RuneError && size == 1 || char < ' ':
		return r.errorf(r.p, "syntax", "found the byte 0x%02X where %s should be: this may be no property list, or an encrypted one", r.src[r.p], wanted)
	case char == ':' && r.top.hasKey:
		return r.errorf(r.p, "syntax", "found ':' where %s should be: this looks like JSON", wanted)
	case char >= utf8.RuneSelf:
		return r.errorf(r.p, "syntax", "found %#U where %s should be", char, wanted)
	}
	return r.errorf(r.p, "syntax", "found %q where %s should be", char, wanted)
}

func (r *textReader) value() error {
	at := r.p
	var scalar node
	var err error
	switch c := r.peek(); c {
	case '{', '(':
		return r.container(c)
	case '<':
		scalar, err = r.bracketed(at)
	default:
		scalar, err = r.text(KindString, "a value")
	}
	if err != nil {
		return err
	}
	return r.add(scalar)
}

func (r *textReader) container(opener int) error {
	kind := KindDict
	if opener == '(' {
		kind = KindArray
	}
	if err := r.open(kind, r.p); err != nil {
		return err
	}
	r.p++
	err := r.skipSpace()
	if err == nil && kind == KindDict {
		err = r.entries('}')
	} else if err == nil {
		err = r.items()
	}
	r.p++
	return err
}

func (r *textReader) entries(closer int) error {
	for r.peek() != closer {
		if err := r.entry(); err != nil {
			return err
		}
	}
	return r.close(r.p)
}

func (r *textReader) entry() error {
	key, err := r.text(kindKey, "a key")
	if err != nil {
		return err
	}
	r.addKey(key)
	assigned, err := r.take('=')
	switch {
	case err != nil:
	case assigned:
		err = r.value()
	case r.peek() == ';':
		err = r.add(key.as(KindString))
	default:
		err = r.unexpected("'='")
	}
	if err != nil {
		return err
	}
	if ended, err := r.take(';'); ended || err != nil {
		return err
	}
	return r.unexpected("';'")
}

func (r *textReader) items() error {
	for r.peek() != ')' {
		if err := r.value(); err != nil {
			return err
		}
		more, err := r.take(',')
		if err != nil {
			return err
		}
		if !more && r.peek() != ')' {
			return r.unexpected("',' or ')'")
		}
	}
	return r.close(r.p)
}

// text reads a word or a quoted string.
func (r *textReader) text(kind Kind, wanted string) (node, error) {
	at := r.p
	if !startsString(r.peek()) {
		return node{}, r.unexpected(wanted)
	}
	if isWordByte(r.src[at]) {
		r.p = textTokenEnd(r.src, at)
		return r.sourceNode(kind, at, at, r.p), nil
	}
	end := closingQuote(r.src, at)
	if end == len(r.src) {
		return node{}, r.errorf(at, "unterminated", "this string never ends")
	}
	r.p = end + 1
	if err := r.checkUTF8(at, end); err != nil {
		return node{}, err
	}
	if !strings.Contains(r.src[at:end], `\`) {
		return r.sourceNode(kind, at, at+1, end), nil
	}
	return r.unescape(kind, at, end)
}

// bracketed reads data, or one of GNUstep's typed values.
func (r *textReader) bracketed(at int) (node, error) {
	body, _, closed := strings.Cut(r.src[at+1:], ">")
	if !closed {
		return node{}, r.truncated()
	}
	r.p += len(body) + 2
	if strings.HasPrefix(body, "*") || strings.HasPrefix(body, "[") {
		if r.format == OpenStepFormat {
			r.format = GNUStepFormat
		}
		return r.typed(at, body)
	}
	start := r.beginSide()
	for pairs := range strings.FieldsSeq(body) {
		var err error
		if r.side, err = hex.AppendDecode(r.side, asBytes(pairs)); err != nil {
			return node{}, r.errorf(at, "bad-hex", "data must be pairs of hexadecimal digits, which %q is not", clip(pairs))
		}
	}
	return r.endSide(KindData, at, start), nil
}

func (r *textReader) typed(at int, body string) (node, error) {
	if body[0] == '[' && strings.HasSuffix(body, "]") {
		return r.base64Node(at, body[1:len(body)-1])
	}
	tag := body[:min(2, len(body))]
	text := strings.Trim(body[len(tag):], `"`)
	switch {
	case tag == "*I":
		_, err := parseInteger(text)
		if errors.Is(err, strconv.ErrRange) {
			return node{}, r.integerRange(at)
		}
		if err == nil {
			return r.sideNode(KindInteger, at, text), nil
		}
	case tag == "*R" && isReal(text):
		return r.sideNode(KindReal, at, text), nil
	case tag == "*B" && (text == "Y" || text == "N"):
		return boolNode(at, text == "Y"), nil
	case tag == "*D":
		if seconds, ok := parseAnyDate(text); ok {
			return r.dateNode(at, seconds), nil
		}
		return node{}, r.badDate(at, text)
	}
	return node{}, r.errorf(at, "syntax", "<%s> is not a GNUstep value such as <*I5>, <*R1.5> or <*BY>", clip(body))
}
