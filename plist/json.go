package plist

import (
	"encoding/json"
	"errors"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// A jsonReader reads plain or typed JSON that encoding/json has found well formed.
// It walks the text itself to keep order, exact numbers and places.
type jsonReader struct {
	*builder
	p int
}

// readTextOrJSON reads JSON if the options allow it and the text is that. Both
// syntaxes accept `{}` and a quoted string.
func (b *builder) readTextOrJSON(start int) error {
	if b.opts.JSON != JSONFormat && b.opts.JSON != TypedJSONFormat {
		return b.readText(start)
	}
	if json.Valid(asBytes(b.src[start:])) {
		return b.readJSON(start)
	}
	err := b.readText(start)
	if err == nil || !looksLikeJSON(b.src[start:]) {
		return err
	}
	b.top, b.outer = frame{}, nil
	if fault, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(asBytes(b.src[start:]), new(json.RawMessage))); ok {
		return b.errorf(start+max(int(fault.Offset)-1, 0), "syntax", "not valid JSON: %w", fault)
	}
	return err
}

func looksLikeJSON(s string) bool {
	s = s[skipTextSpace(s, 0):]
	if members, isObject := strings.CutPrefix(s, "{"); isObject {
		p := skipTextSpace(members, 0)
		return strings.HasPrefix(members[p:], `"`) &&
			strings.HasPrefix(members[skipXMLSpace(members, textTokenEnd(members, p)):], ":")
	}
	return strings.HasPrefix(s, "[")
}

func (b *builder) readJSON(start int) error {
	b.format = b.opts.JSON
	if err := b.checkUTF8(start, len(b.src)); err != nil {
		return err
	}
	r := jsonReader{b, skipXMLSpace(b.src, start)}
	if b.format == TypedJSONFormat {
		return r.typed()
	}
	return r.plain()
}

// next passes one token and the separators after it.
func (r *jsonReader) next() (token string) {
	at := r.p
	switch c := r.src[at]; {
	case c == '"':
		r.p = closingQuote(r.src, at) + 1
	case strings.IndexByte("{}[]", c) >= 0:
		r.p++
	default:
		for r.p < len(r.src) && strings.IndexByte(xmlSpace+",]}", r.src[r.p]) < 0 {
			r.p++
		}
	}
	token = r.src[at:r.p]
	for r.p < len(r.src) && (isXMLSpace(r.src[r.p]) || r.src[r.p] == ',' || r.src[r.p] == ':') {
		r.p++
	}
	return token
}

// word returns the next token, which must be no container, unquoted if it is a string.
func (r *jsonReader) word() (string, error) {
	at := r.p
	token := r.next()
	switch {
	case strings.ContainsAny(token[:1], "{}[]"):
		return "", r.errorf(at, "syntax", "found %q where a string should be", token)
	case token == "null":
		return "", r.errorf(at, "unsupported-type", "a property list cannot hold null")
	case token[0] != '"':
		return token, nil
	case !strings.Contains(token, `\`):
		return token[1 : len(token)-1], nil
	case hasLoneSurrogate(token):
		return "", r.errorf(at, "bad-surrogate", "the string holds half of a surrogate pair")
	}
	var text string
	err := json.Unmarshal(asBytes(token), &text)
	return text, err
}

// hasLoneSurrogate finds the escapes that encoding/json would quietly replace.
func hasLoneSurrogate(token string) bool {
	unitAt := func(i int) (unit rune) {
		if strings.HasPrefix(token[i:], `\u`) {
			unit, _ = leadingNumber(token[i+2:], 16, 4)
		}
		return unit
	}
	for i := 0; i < len(token); i++ {
		if token[i] != '\\' {
			continue
		}
		if unit := unitAt(i); utf16.IsSurrogate(unit) {
			if i += len(`\u0000`); utf16.DecodeRune(unit, unitAt(i)) == utf8.RuneError {
				return true
			}
		}
		i++
	}
	return false
}

func (r *jsonReader) scalar(kind Kind) error {
	at := r.p
	text, err := r.word()
	if err != nil {
		return err
	}
	scalar, err := r.scalarFromText(kind, at, text)
	if err != nil {
		return err
	}
	return r.add(scalar)
}

func (r *jsonReader) expect(token string) error {
	if at := r.p; r.next() != token {
		return r.errorf(at, "syntax", "%q should be here", token)
	}
	return nil
}

// container reads the brackets, and each member between them by the given function.
func (r *jsonReader) container(kind Kind, opener string, member func() error) error {
	at := r.p
	err := r.expect(opener)
	if err == nil {
		err = r.open(kind, at)
	}
	for err == nil && r.src[r.p] != '}' && r.src[r.p] != ']' {
		err = member()
	}
	if err != nil {
		return err
	}
	r.next()
	return r.close(at)
}

func (r *jsonReader) entry(value func() error) error {
	at := r.p
	key, err := r.word()
	if err != nil {
		return err
	}
	r.addKey(r.sideNode(kindKey, at, key))
	return value()
}

func (r *jsonReader) plain() error {
	switch c := r.src[r.p]; c {
	case '{':
		if kind := r.taggedObject(); kind != KindMissing {
			return r.tagged(kind, r.plainDict)
		}
		return r.plainDict()
	case '[':
		return r.container(KindArray, "[", r.plain)
	case '"', 'n':
		return r.scalar(KindString)
	case 't', 'f':
		return r.scalar(KindBool)
	}
	if ahead := *r; strings.ContainsAny(ahead.next(), ".eE") {
		return r.scalar(KindReal)
	}
	return r.scalar(KindInteger)
}

func (r *jsonReader) plainDict() error {
	return r.container(KindDict, "{", func() error { return r.entry(r.plain) })
}

// taggedObject returns the kind of an object such as {"$date": ...}, without passing it.
func (r *jsonReader) taggedObject() Kind {
	ahead := *r
	ahead.next()
	kind := taggedKind(strings.Trim(ahead.next(), `"`))
	for depth := 0; kind != KindMissing; {
		switch ahead.next() {
		case "{", "[":
			depth++
		case "}", "]":
			depth--
		}
		if depth == 0 && ahead.next() != "}" {
			return KindMissing
		} else if depth == 0 {
			break
		}
	}
	return kind
}

// tagged reads an object of one key, which named the kind.
func (r *jsonReader) tagged(kind Kind, dict func() error) (err error) {
	r.next()
	r.next()
	switch kind {
	case KindDict:
		err = dict()
	case KindArray:
		err = r.container(KindArray, "[", r.typed)
	default:
		err = r.scalar(kind)
	}
	if err != nil {
		return err
	}
	return r.expect("}")
}

func (r *jsonReader) typed() error {
	if ahead := *r; ahead.next() == "{" {
		if kind := kindNamed(strings.Trim(ahead.next(), `"`)); kind != KindMissing {
			return r.tagged(kind, func() error { return r.container(KindDict, "[", r.typedPair) })
		}
	}
	return r.errorf(r.p, "syntax", `a typed value such as {"string": "x"} should be here`)
}

func (r *jsonReader) typedPair() error {
	err := r.expect("[")
	if err == nil {
		err = r.entry(r.typed)
	}
	if err == nil {
		err = r.expect("]")
	}
	return err
}
