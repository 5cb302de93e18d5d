package plist

import (
	"errors"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"
)

// ParseScalar returns the value of the given kind that text spells. It reads
// what [Value.Text] writes, and also hexadecimal integers, "yes", "no", "1" and
// "0" for booleans, and a date without a time. It is for text that a person typed.
func ParseScalar(kind Kind, text string) (Value, error) {
	b := newBuilder("", nil)
	scalar, err := b.scalarFromText(kind, 0, text)
	if err != nil {
		return Value{}, err
	}
	b.nodes = []node{scalar}
	return Value{t: b.tree}, nil
}

func (b *builder) scalarFromText(kind Kind, at int, text string) (node, error) {
	switch kind {
	case KindString:
		if !utf8.ValidString(text) {
			return node{}, b.errorf(at, "invalid-utf8", "the text is not UTF-8")
		}
		return b.sideNode(kind, at, text), nil
	case KindInteger, KindUID:
		i, err := parseInteger(text)
		switch {
		case errors.Is(err, strconv.ErrRange):
			return node{}, b.integerRange(at)
		case err == nil && kind == KindInteger:
			return b.sideNode(kind, at, text), nil
		case err == nil && i.bits <= math.MaxUint32:
			return b.packedNode(kind, at, i.bits), nil
		}
	case KindReal:
		if isReal(text) {
			return b.sideNode(kind, at, text), nil
		}
	case KindBool:
		switch strings.ToLower(text) {
		case "true", "yes", "y", "1":
			return boolNode(at, true), nil
		case "false", "no", "n", "0":
			return boolNode(at, false), nil
		}
	case KindDate:
		for _, spelled := range []string{text, text + "T00:00:00Z"} {
			if seconds, ok := parseAnyDate(spelled); ok {
				return b.dateNode(at, seconds), nil
			}
		}
		return node{}, b.badDate(at, text)
	case KindData:
		return b.base64Node(at, text)
	}
	return node{}, b.errorf(at, "bad-"+kind.String(), "%q is not %s", clip(text), kind.withArticle())
}
