package plist

import (
	"encoding/base64"
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/copra-kit/copra/internal/cnum"
)

// content reads an element's text and its close tag.
func (r *xmlReader) content(kind Kind, tag xmlToken) (node, error) {
	start := r.beginSide()
	for tag.kind == tokenOpen {
		tok := lexXML(r.src, r.p)
		r.p = tok.end
		if tok.kind == tokenClose {
			if tok.name != tag.name {
				return node{}, r.mismatch(tok, tag.name)
			}
			if asString(r.side[start+4:]) == r.src[tag.end:tok.at] {
				r.side = r.side[:start]
				return r.sourceNode(kind, tag.at, tag.end, tok.at), nil
			}
			break
		}
		if err := r.appendContent(tok, tag.name); err != nil {
			return node{}, err
		}
	}
	return r.endSide(kind, tag.at, start), nil
}

func (r *xmlReader) appendContent(tok xmlToken, element string) error {
	switch tok.kind {
	case tokenText:
		if tok.end == len(r.src) {
			return r.truncated()
		}
		if err := r.checkUTF8(tok.at, tok.end); err != nil {
			return err
		}
		return r.appendUnescaped(tok.at, tok.end)
	case tokenCDATA:
		r.side = append(r.side, r.src[tok.at+len(cdataOpen):tok.end-len(cdataClose)]...)
		return r.checkUTF8(tok.at, tok.end)
	case tokenComment:
		r.warnf(tok.at, "comment-in-text", "a %s stands inside <%s>", tok.name, element)
	case tokenOpen, tokenEmpty, tokenDoctype:
		return r.errorf(tok.at, "element-in-text", "<%s> cannot stand inside <%s>", clip(tok.name), element)
	}
	return r.tokenError(tok)
}

func (r *xmlReader) appendUnescaped(p, end int) error {
	for {
		plain, _, found := strings.Cut(r.src[p:end], "&")
		r.side = append(r.side, plain...)
		if p += len(plain); !found {
			return nil
		}
		char, size := entity(r.src[p:end])
		switch {
		case size == 0:
			r.warnf(p, "bad-entity", `this "&" starts no known entity and is kept as written; write it as &amp;`)
			char, size = '&', 1
		case utf16.IsSurrogate(char):
			low, lowSize := entity(r.src[p+size : end])
			if char = utf16.DecodeRune(char, low); char == utf8.RuneError {
				return r.errorf(p, "bad-surrogate", "%s is half of a surrogate pair", r.src[p:p+size])
			}
			size += lowSize
		}
		r.side = utf8.AppendRune(r.side, char)
		p += size
	}
}

// entity returns the character of the reference that s starts with, and its
// length, which is 0 if there is none.
func entity(s string) (char rune, size int) {
	const longest = 32
	name, _, closed := strings.Cut(s[:min(len(s), longest)], ";")
	if !closed {
		return 0, 0
	}
	for i, known := range [...]string{"&lt", "&gt", "&amp", "&quot", "&apos"} {
		if name == known {
			return rune(`<>&"'`[i]), len(name) + 1
		}
	}
	digits, numeric := strings.CutPrefix(name, "&#")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "x"); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(digits, base, 32)
	if !numeric || err != nil || code > utf8.MaxRune {
		return 0, 0
	}
	return rune(code), len(name) + 1
}

func (r *xmlReader) scalar(kind Kind, tag xmlToken) (node, error) {
	n, err := r.content(kind, tag)
	if err != nil || kind == KindString {
		return n, err
	}
	text := r.payload(n)
	switch kind {
	case KindBool:
		if strings.Trim(text, xmlSpace) != "" {
			r.warnf(tag.at, "stray-text", "the text %q inside <%s> is ignored", clip(text), tag.name)
		}
		return boolNode(tag.at, tag.name == "true"), nil
	case KindDate:
		return r.date(tag.at, text)
	case KindData:
		if tag.kind == tokenEmpty {
			r.warnf(tag.at, "empty-data", "Apple's reader refuses <data/>; write <data></data>")
		}
		return r.base64Node(tag.at, text)
	}
	return r.number(n, text)
}

// number returns n if its text is sound, and else the number that cocos reads there.
func (r *xmlReader) number(n node, text string) (node, error) {
	at, kind := int(n.at), n.kind()
	trimmed := strings.Trim(text, xmlSpace)
	used := trimmed
	if kind == KindInteger {
		if _, err := parseInteger(trimmed); errors.Is(err, strconv.ErrSyntax) {
			_, length := cnum.Int(trimmed)
			used = strings.TrimSpace(trimmed[:length])
		}
	} else if !isReal(trimmed) {
		_, length := cnum.Float(trimmed)
		used = strings.TrimSpace(trimmed[:length])
	}
	if used == "" {
		used = "0"
	}
	if _, err := parseInteger(used); kind == KindInteger && err != nil {
		return n, r.integerRange(at)
	}
	switch {
	case used == text:
		return n, nil
	case trimmed == "":
		r.warnf(at, "empty-number", "the %s is empty and is read as 0", kind)
	case used == trimmed:
		r.warnf(at, "padded-number", "the %s has white space around it", kind)
	default:
		r.warnf(at, "bad-"+kind.String(), "%q is not %s and is read as %s", clip(trimmed), kind.withArticle(), clip(used))
	}
	return r.sideNode(kind, at, used), nil
}

func (b *builder) integerRange(at int) error {
	return b.errorf(at, "integer-range", "the integer is outside -2^63 to 2^64-1")
}

func (r *xmlReader) date(at int, text string) (node, error) {
	trimmed := strings.Trim(text, xmlSpace)
	seconds, exact, ok := parseDate(trimmed)
	if !ok {
		return node{}, r.badDate(at, text)
	}
	if !exact || trimmed != text {
		r.warnf(at, "loose-date", "Apple's reader takes only dates of the form 2001-01-31T23:59:59Z")
	}
	return r.dateNode(at, seconds), nil
}

func (b *builder) badDate(at int, text string) error {
	return b.errorf(at, "bad-date", "%q is not a date such as 2001-01-31T23:59:59Z", clip(text))
}

func (t *tree) dateNode(at int, seconds float64) node {
	return t.packedNode(KindDate, at, math.Float64bits(seconds))
}

func (b *builder) base64Node(at int, text string) (node, error) {
	// The decoder skips line ends by itself.
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\t", ""), " ", "")
	start := b.beginSide()
	var err error
	if b.side, err = base64.StdEncoding.AppendDecode(b.side, asBytes(text)); err != nil {
		return node{}, b.errorf(at, "bad-base64", "the data is not base64: it has a foreign character or is cut short")
	}
	return b.endSide(KindData, at, start), nil
}
