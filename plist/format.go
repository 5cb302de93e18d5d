package plist

import (
	"fmt"
	"slices"
)

// Format is a syntax in which a property list is written.
type Format int

// The formats.
const (
	// AutomaticFormat is whatever the content says when reading, and XML when writing.
	AutomaticFormat Format = iota
	XMLFormat
	BinaryFormat
	// OpenStepFormat is the text format, in which every scalar is a string or data.
	OpenStepFormat
	// GNUStepFormat is OpenStep with typed numbers, booleans and dates.
	GNUStepFormat
	// StringsFormat is an OpenStep dictionary without its braces: a .strings file.
	StringsFormat
	// JSONFormat is plain JSON, with forms such as {"$date": ...} for what JSON lacks.
	JSONFormat
	// TypedJSONFormat names the type of every value, so that nothing changes in JavaScript.
	TypedJSONFormat

	// InvalidFormat is what [Unmarshal] reports for input that does not parse.
	InvalidFormat = AutomaticFormat
)

var formatNames = [...]string{"automatic", "xml", "binary", "openstep", "gnustep", "strings", "json", "typed-json"}

// String returns the name that the command line uses, such as "xml" or "typed-json".
func (f Format) String() string {
	if f < 0 || int(f) >= len(formatNames) {
		return fmt.Sprintf("format(%d)", int(f))
	}
	return formatNames[f]
}

// Kind is the type of a [Value].
type Kind uint8

// The kinds. KindMissing is that of the zero Value.
const (
	KindMissing Kind = iota
	KindDict
	KindArray
	KindString
	KindInteger
	KindReal
	KindBool
	KindDate
	KindData
	KindUID
	kindKey
)

var kindNames = [...]string{"missing", "dict", "array", "string", "integer", "real", "bool", "date", "data", "uid", "key"}

// String returns "dict", "array", "string", "integer", "real", "bool", "date",
// "data", "uid" or "missing".
func (k Kind) String() string {
	if int(k) >= len(kindNames) {
		return fmt.Sprintf("kind(%d)", uint8(k))
	}
	return kindNames[k]
}

func (k Kind) isContainer() bool { return k == KindDict || k == KindArray }

// withArticle returns "an array", "a dict" and so on, for messages.
func (k Kind) withArticle() string {
	switch k {
	case KindArray, KindInteger:
		return "an " + k.String()
	case KindData, KindMissing:
		return k.String()
	}
	return "a " + k.String()
}

// UID is the index of an object in a keyed archive. It holds at most 2^32-1.
type UID uint64

// uidKey is the only key of the dictionary that stands for a UID outside binary files.
const uidKey = "CF$UID"

func kindNamed(name string) Kind {
	return Kind(max(slices.Index(kindNames[:kindKey], name), 0))
}
