package fontgen

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/copra-kit/copra/internal/charset"
	"github.com/copra-kit/copra/plist"
)

// ASCII is the printable characters of ASCII.
const ASCII = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz{|}~"

// CharsIn returns the characters that a text or locale file uses. In JSON, a
// property list or a .strings file that includes those written as escapes.
func CharsIn(name string, data []byte, encodingName string) (string, error) {
	var chars strings.Builder
	if doc, err := plist.Parse(name, data, &plist.Options{Encoding: encodingName, Strict: true}); err == nil {
		// Plain words also parse, as a text plist of one string.
		if root := doc.Root(); root.Kind() == plist.KindDict && root.Len() > 0 {
			appendValues(&chars, root)
			return chars.String(), nil
		}
	}
	text, err := charset.Decode(name, data, encodingName)
	// A file of digits is valid JSON too.
	if err != nil || !strings.Contains(text, `"`) || !json.Valid([]byte(text)) {
		return text, err
	}
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			return chars.String(), nil
		}
		if err != nil {
			return text, nil //nolint:nilerr // a number too large for Go: the plain text will do
		}
		if s, ok := token.(string); ok {
			chars.WriteString(s)
		}
	}
}

func appendValues(chars *strings.Builder, v plist.Value) {
	switch v.Kind() {
	case plist.KindDict:
		for _, item := range v.Entries() {
			appendValues(chars, item)
		}
	case plist.KindArray:
		for _, item := range v.Items() {
			appendValues(chars, item)
		}
	default:
		chars.WriteString(v.Text())
	}
}
