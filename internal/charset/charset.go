// Package charset turns the bytes of a text file into UTF-8. Property lists
// have their own decoder, which must also write each encoding back.
package charset

import (
	"bytes"
	"cmp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/copra-kit/copra/diag"
)

// codePages are Windows's names, which property lists accept and the web's index lacks.
var codePages = map[string]string{"cp932": "shift_jis", "cp936": "gbk", "cp949": "euc-kr", "cp950": "big5"}

// Named returns the encoding that has a name, such as "gbk". Its error is "unknown-encoding".
func Named(at diag.Pos, name string) (encoding.Encoding, error) {
	named, err := htmlindex.Get(cmp.Or(codePages[strings.ToLower(name)], name))
	if err != nil {
		return nil, diag.Unsupportedf(at, "unknown-encoding", "%q is not a known text encoding", name)
	}
	return named, nil
}

// Unmarked returns data without its byte order mark, and as UTF-8 if that was
// UTF-16's. Other bytes stay as they are, and may share memory with data.
func Unmarked(data []byte) []byte {
	if bytes.HasPrefix(data, []byte("\xff\xfe")) || bytes.HasPrefix(data, []byte("\xfe\xff")) {
		data, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data) // it replaces what it cannot read
	}
	return bytes.TrimPrefix(data, []byte("\ufeff"))
}

// Decode returns a file as valid UTF-8 without its byte order mark, which
// outranks the named encoding. With neither, the file is UTF-8 or UTF-16.
func Decode(name string, data []byte, encodingName string) (string, error) {
	file := diag.Pos{File: name}
	fallback := encoding.Nop
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe\x00\x00")), bytes.HasPrefix(data, []byte("\x00\x00\xfe\xff")):
		return "", diag.Unsupportedf(file, "unsupported-encoding", "the file is UTF-32; save it as UTF-8")
	case encodingName != "":
		var err error
		if fallback, err = Named(file, encodingName); err != nil {
			return "", err
		}
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		fallback = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		fallback = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(fallback.NewDecoder()), data)
	if err != nil {
		return "", diag.Errorf(file, "invalid-utf8", "cannot decode the text: %w", err)
	}
	text := string(decoded)
	if at := FirstInvalid(text); at >= 0 {
		return "", diag.Errorf(diag.NewSource(name, text).Pos(at), "invalid-utf8",
			"the text is not UTF-8; name its encoding (--encoding), such as gbk or shift_jis")
	}
	return text, nil
}

// FirstInvalid returns the offset of the first byte that is not UTF-8, or -1.
func FirstInvalid(text string) int {
	if !utf8.ValidString(text) {
		for at, r := range text {
			if r == utf8.RuneError && !strings.HasPrefix(text[at:], "\ufffd") {
				return at
			}
		}
	}
	return -1
}
