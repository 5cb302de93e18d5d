package xmltree

import (
	"bytes"
	"regexp"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/charset"
)

var declaredEncoding = regexp.MustCompile(`^\s*<\?xml[^>]*\sencoding\s*=\s*["']([^"']+)["']`)

// markedEncoding recognises UTF-16 by its byte order mark or its first "<".
// The mark stays in the text, so that saving restores it.
func markedEncoding(data []byte) encoding.Encoding {
	switch string(data[:min(len(data), 2)]) {
	case "\xff\xfe", "<\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case "\xfe\xff", "\x00<":
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	return nil
}

// decode sets the document's text and encoding.
func (d *Document) decode(data []byte, label string) (err error) {
	if match := declaredEncoding.FindSubmatch(data[:min(len(data), 256)]); match != nil && label == "" {
		label = string(match[1])
	}
	// A file that says UTF-16 in single bytes was saved again as UTF-8.
	isUTF8 := label == "" || strings.HasPrefix(strings.ToLower(label), "utf") || bytes.HasPrefix(data, []byte("\ufeff"))
	if d.encoding = markedEncoding(data); d.encoding == nil && !isUTF8 {
		if d.encoding, err = charset.Named(diag.Pos{File: d.name, Line: 1}, label); err != nil {
			return err
		}
	}
	if d.encoding != nil {
		if data, err = d.encoding.NewDecoder().Bytes(data); err != nil {
			return diag.Errorf(diag.Pos{File: d.name}, "invalid-utf8", "cannot decode the text: %w", err)
		}
	}
	d.Text = string(data)
	d.source = diag.NewSource(d.name, d.Text)
	at := charset.FirstInvalid(d.Text)
	if at < 0 {
		return nil
	}
	return diag.Errorf(d.Pos(at), "invalid-utf8", "the text is not UTF-8; declare its encoding in the first line, or name it (such as gbk) when loading")
}
