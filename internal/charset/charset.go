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
	in, mark, err := encodingOf(name, data, encodingName)
	if err != nil {
		return "", err
	}
	decoded, err := in.NewDecoder().Bytes(data[len(mark):])
	if err != nil {
		return "", diag.Errorf(diag.Pos{File: name}, "invalid-utf8", "cannot decode the text: %w", err)
	}
	text := string(decoded)
	if at := FirstInvalid(text); at >= 0 {
		return "", diag.Errorf(diag.NewSource(name, text).Pos(at), "invalid-utf8",
			"the text is not UTF-8; name its encoding (--encoding), such as gbk or shift_jis")
	}
	return text, nil
}

// encodingOf returns a file's encoding, and the byte order mark that it starts with.
func encodingOf(name string, data []byte, encodingName string) (in encoding.Encoding, mark string, err error) {
	little, big := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch start := string(data[:min(len(data), 4)]); {
	case start == "\xff\xfe\x00\x00", start == "\x00\x00\xfe\xff":
		return nil, "", diag.Unsupportedf(diag.Pos{File: name}, "unsupported-encoding", "the file is UTF-32; save it as UTF-8")
	case strings.HasPrefix(start, "\xff\xfe"):
		return little, start[:2], nil
	case strings.HasPrefix(start, "\xfe\xff"):
		return big, start[:2], nil
	case strings.HasPrefix(start, "\ufeff"):
		return encoding.Nop, "\ufeff", nil
	case encodingName != "":
		in, err = Named(diag.Pos{File: name}, encodingName)
		return in, "", err
	case len(data) >= 2 && data[0] != 0 && data[1] == 0:
		return little, "", nil
	case len(data) >= 2 && data[0] == 0 && data[1] != 0:
		return big, "", nil
	}
	return encoding.Nop, "", nil
}

// EncodeLike returns text in the encoding in which [Decode] reads old, and with its byte order mark.
func EncodeLike(old []byte, encodingName, text string) ([]byte, error) {
	in, mark, err := encodingOf("", old, encodingName)
	if err != nil {
		return nil, err
	}
	encoded, err := in.NewEncoder().String(text)
	return []byte(mark + encoded), err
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
