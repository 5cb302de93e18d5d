package plist

import (
	"bytes"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/copra-kit/copra/diag"
)

const byteOrderMark = "\ufeff"

// A textEncoding is how a file stores its characters.
type textEncoding struct {
	name string
	// codec is nil for UTF-8. It treats a byte order mark as an ordinary character.
	codec encoding.Encoding
	// unit is 2 for UTF-16 and 4 for UTF-32.
	unit      int
	bigEndian bool
	// narrow, if set, writes the subset of codec that the file's name for it promises.
	narrow encoding.Encoding
}

func (e textEncoding) isLegacy() bool { return e.codec != nil && e.unit == 0 }

const encodingNames = "utf-8, utf-16, utf-32, gbk, gb18030, shift_jis, big5, euc-kr, iso-8859-1 or windows-1252"

func encodingNamed(name string) (textEncoding, bool) {
	switch strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "") {
	case "", "utf8", "ascii", "usascii":
		return textEncoding{name: "utf-8"}, true
	case "utf16", "utf16le", "unicode":
		return textEncoding{name: "utf-16le", codec: unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), unit: 2}, true
	case "utf16be":
		return textEncoding{name: "utf-16be", codec: unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM), unit: 2, bigEndian: true}, true
	case "utf32", "utf32le":
		return textEncoding{name: "utf-32le", codec: utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), unit: 4}, true
	case "utf32be":
		return textEncoding{name: "utf-32be", codec: utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM), unit: 4, bigEndian: true}, true
	case "gbk", "gb2312", "cp936":
		return textEncoding{name: "gb18030", codec: simplifiedchinese.GB18030, narrow: simplifiedchinese.GBK}, true
	case "gb18030":
		return textEncoding{name: "gb18030", codec: simplifiedchinese.GB18030}, true
	case "shiftjis", "sjis", "cp932", "windows31j":
		return textEncoding{name: "shift_jis", codec: japanese.ShiftJIS}, true
	case "big5", "cp950":
		return textEncoding{name: "big5", codec: traditionalchinese.Big5}, true
	case "euckr", "cp949":
		return textEncoding{name: "euc-kr", codec: korean.EUCKR}, true
	case "iso88591", "latin1":
		return textEncoding{name: "iso-8859-1", codec: charmap.ISO8859_1}, true
	case "windows1252", "cp1252":
		return textEncoding{name: "windows-1252", codec: charmap.Windows1252}, true
	}
	return textEncoding{}, false
}

// evidentEncoding returns the encoding that the first bytes prove, if any.
func evidentEncoding(raw string) string {
	switch {
	case strings.HasPrefix(raw, "\xff\xfe\x00\x00"):
		return "utf-32le"
	case strings.HasPrefix(raw, "\x00\x00\xfe\xff"):
		return "utf-32be"
	case strings.HasPrefix(raw, byteOrderMark):
		return "utf-8"
	case len(raw) < 2:
		return ""
	case raw[:2] == "\xff\xfe", raw[0] != 0 && raw[1] == 0:
		return "utf-16le"
	case raw[:2] == "\xfe\xff", raw[0] == 0 && raw[1] != 0:
		return "utf-16be"
	}
	return ""
}

// declaredEncoding returns the name in the XML declaration, and its offset.
func declaredEncoding(raw string) (name string, at int) {
	rest := strings.TrimLeft(raw, xmlSpace)
	for strings.HasPrefix(rest, "<!--") {
		_, rest, _ = strings.Cut(rest, "-->")
		rest = strings.TrimLeft(rest, xmlSpace)
	}
	declaration, _, closed := strings.Cut(rest, "?>")
	if !closed || !strings.HasPrefix(rest, "<?xml") {
		return "", 0
	}
	_, value, _ := strings.Cut(declaration, "encoding")
	value = strings.TrimLeft(value, xmlSpace+`="'`)
	at = len(raw) - len(rest) + len(declaration) - len(value)
	if end := strings.IndexAny(value, xmlSpace+`"'`); end >= 0 {
		value = value[:end]
	}
	return value, at
}

// decodeText chooses the encoding and sets src to the file as UTF-8.
func (b *builder) decodeText() error {
	b.setText(asString(b.raw))
	if err := b.chooseEncoding(); err != nil {
		return err
	}
	if b.encoding.codec == nil {
		return nil
	}
	if b.encoding.unit > 0 {
		return b.decodeWide()
	}
	text, err := b.encoding.codec.NewDecoder().Bytes(b.raw)
	if err != nil {
		return b.errorf(0, "invalid-utf8", "the file is not valid %s: %w", b.encoding.name, err)
	}
	// Decoders put U+FFFD for bad bytes. Made invalid again, at the same length,
	// they are refused in a key or value and pass in a comment.
	b.setText(asString(bytes.ReplaceAll(text, []byte("\ufffd"), []byte("\xff\xff\xff"))))
	return b.checkDecodedSize()
}

func (b *builder) setText(text string) { b.src, b.source = text, diag.NewSource(b.name, text) }

func (b *builder) checkDecodedSize() error {
	if int64(len(b.src)) > sizeCeiling {
		return b.errorf(0, "too-large", "the text has more than %d bytes as UTF-8", sizeCeiling)
	}
	return nil
}

func (b *builder) chooseEncoding() error {
	var known bool
	if b.encoding, known = encodingNamed(b.opts.Encoding); !known {
		return diag.Unsupportedf(diag.Pos{File: b.name}, "unknown-encoding",
			"unknown encoding %q: use %s", b.opts.Encoding, encodingNames)
	}
	if evident := evidentEncoding(b.src); evident != "" {
		b.encoding, _ = encodingNamed(evident)
		return nil
	}
	if b.opts.Encoding != "" {
		return nil
	}
	name, at := declaredEncoding(b.src)
	declared, known := encodingNamed(name)
	switch {
	case !known:
		return diag.Unsupportedf(b.pos(at), "unknown-encoding",
			"unknown encoding %q: name the real one (%s)", clip(name), encodingNames)
	case declared.unit > 0, declared.isLegacy() && !isASCII(b.src) && utf8.ValidString(b.src):
		b.warnf(at, "encoding-mismatch", "the file declares %s but is UTF-8", name)
	default:
		b.encoding = declared
	}
	return nil
}

// decodeWide converts UTF-16 or UTF-32, refusing what a library would replace.
func (b *builder) decodeWide() error {
	text := make([]byte, 0, len(b.raw)/b.encoding.unit+16)
	for rest := b.src; rest != ""; {
		r, size := b.encoding.wideRune(rest)
		if size == 0 || !utf8.ValidRune(r) {
			b.setText(asString(text))
			if size == 0 {
				return b.errorf(b.lastInk(), "truncated", "the file ends in the middle of a %s character", b.encoding.name)
			}
			return b.errorf(len(text), "bad-surrogate", "U+%04X is not a character in %s", uint32(r), b.encoding.name)
		}
		text, rest = utf8.AppendRune(text, r), rest[size:]
	}
	b.setText(asString(text))
	return b.checkDecodedSize()
}

// wideRune returns the first code point of UTF-16 or UTF-32 text, which may be
// a lone surrogate, and a size of 0 if s is too short.
func (e textEncoding) wideRune(s string) (r rune, size int) {
	if len(s) < e.unit {
		return 0, 0
	}
	r = e.codeUnit(s)
	if e.unit == 2 && utf16.IsSurrogate(r) && len(s) >= 4 {
		if joined := utf16.DecodeRune(r, e.codeUnit(s[2:])); joined != utf8.RuneError {
			return joined, 4
		}
	}
	return r, e.unit
}

func (e textEncoding) codeUnit(s string) (r rune) {
	if e.bigEndian {
		return rune(bigEndian(s[:e.unit]))
	}
	for i := range e.unit {
		r |= rune(s[i]) << (8 * i)
	}
	return r
}

// checkUTF8 refuses src[from:to] unless it is valid.
func (b *builder) checkUTF8(from, to int) error {
	if utf8.ValidString(b.src[from:to]) {
		return nil
	}
	for {
		r, size := utf8.DecodeRuneInString(b.src[from:to])
		if r == utf8.RuneError && size == 1 {
			break
		}
		from += size
	}
	return b.errorf(from, "invalid-utf8",
		"the text is not valid %s: name the file's real encoding, such as gbk or shift_jis", b.encoding.name)
}

func isASCII(s string) bool {
	var all uint64
	if len(s) < 8 {
		for i := range len(s) {
			all |= uint64(s[i])
		}
		return all < utf8.RuneSelf
	}
	for p := 0; p < len(s)-8; p += 8 {
		all |= word(s, p)
	}
	return (all|word(s, len(s)-8))&highBits == 0
}
