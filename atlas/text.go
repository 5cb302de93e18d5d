package atlas

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/copra-kit/copra/diag"
)

// decodeText returns a file as UTF-8 without its byte order mark, which outranks the named encoding.
func decodeText(name string, data []byte, encodingName string) (string, error) {
	file := diag.Pos{File: name}
	fallback := encoding.Nop
	switch {
	case encodingName != "":
		var err error
		if fallback, err = htmlindex.Get(encodingName); err != nil {
			return "", diag.Unsupportedf(file, "encoding", "%q is not a known text encoding", encodingName)
		}
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	if bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")) || bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")) {
		return "", diag.Unsupportedf(file, "encoding", "the file is UTF-32; save it as UTF-8")
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	if err != nil {
		return "", diag.Errorf(file, "encoding", "cannot decode the text: %w", err)
	}
	text := string(decoded)
	for at, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\uFFFD") {
			return "", diag.Errorf(diag.NewSource(name, text).Pos(at), "encoding",
				"the text is not UTF-8; name its encoding (--encoding), such as gbk or shift_jis")
		}
	}
	return text, nil
}
