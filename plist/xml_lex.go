package plist

import "strings"

type tokenKind uint8

const (
	tokenText    tokenKind = iota
	tokenOpen              // <a>
	tokenClose             // </a>
	tokenEmpty             // <a/>
	tokenComment           // or a processing instruction
	tokenCDATA
	tokenDoctype
	// The rest are faults.
	tokenCut
	tokenUnterminated
	tokenSubset
	tokenBad
)

// An xmlToken is src[at:end].
type xmlToken struct {
	kind    tokenKind
	at, end int
	name    string
}

func (t xmlToken) opensValue() bool {
	return (t.kind == tokenOpen || t.kind == tokenEmpty) && elementKind(t.name) != KindMissing
}

func isXMLSpace(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func skipXMLSpace(src string, p int) int {
	for p < len(src) && isXMLSpace(src[p]) {
		p++
	}
	return p
}

const (
	cdataOpen  = "<![CDATA["
	cdataClose = "]]>"
)

// lexXML returns the token that starts at p.
func lexXML(src string, p int) xmlToken {
	rest := src[p:]
	switch {
	case rest == "":
		return xmlToken{kind: tokenCut, at: p, end: p}
	case rest[0] != '<':
		text, _, _ := strings.Cut(rest, "<")
		return xmlToken{kind: tokenText, at: p, end: p + len(text)}
	case strings.HasPrefix(rest, "<!--"):
		return lexDelimited(src, p, tokenComment, "<!--", "-->", "comment")
	case strings.HasPrefix(rest, "<?"):
		return lexDelimited(src, p, tokenComment, "<?", "?>", "processing instruction")
	case strings.HasPrefix(rest, cdataOpen):
		return lexDelimited(src, p, tokenCDATA, cdataOpen, cdataClose, "CDATA section")
	case len(rest) >= 9 && strings.EqualFold(rest[:9], "<!DOCTYPE"):
		return lexDoctype(src, p)
	case strings.HasPrefix(rest, "<!") && !strings.Contains(rest, ">"):
		return xmlToken{kind: tokenCut, at: p, end: len(src)}
	}
	return lexTag(src, p)
}

func lexDelimited(src string, p int, kind tokenKind, opener, closer, name string) xmlToken {
	length := strings.Index(src[p+len(opener):], closer)
	if length < 0 {
		return xmlToken{tokenUnterminated, p, len(src), name}
	}
	return xmlToken{kind, p, p + len(opener) + length + len(closer), name}
}

// skipQuoted returns the offset of the first of the stop bytes that is outside
// quotes, or len(src).
func skipQuoted(src string, p int, stop1, stop2 byte) int {
	for ; p < len(src) && src[p] != stop1 && src[p] != stop2; p++ {
		if c := src[p]; c == '"' || c == '\'' {
			length := strings.IndexByte(src[p+1:], c)
			if length < 0 {
				return len(src)
			}
			p += length + 1
		}
	}
	return p
}

func lexDoctype(src string, at int) xmlToken {
	p := skipQuoted(src, at, '>', '[')
	if p < len(src) && src[p] == '[' {
		if p = skipXMLSpace(src, p+1); p < len(src) && src[p] != ']' {
			return xmlToken{kind: tokenSubset, at: at, end: p}
		}
		p = skipQuoted(src, p, '>', '>')
	}
	if p == len(src) {
		return xmlToken{kind: tokenCut, at: at, end: p}
	}
	return xmlToken{kind: tokenDoctype, at: at, end: p + 1}
}

func startsName(c byte) bool { return isLetter(c) || c == '_' || c == ':' || c >= 0x80 }

func lexTag(src string, at int) xmlToken {
	tok := xmlToken{kind: tokenOpen, at: at}
	p := at + 1
	if p < len(src) && src[p] == '/' {
		tok.kind = tokenClose
		p++
	}
	nameAt := p
	for p < len(src) && (startsName(src[p]) || p > nameAt && (isDigit(src[p]) || src[p] == '-' || src[p] == '.')) {
		p++
	}
	tok.name = src[nameAt:p]
	if after := skipXMLSpace(src, p); tok.kind == tokenClose && after < len(src) && src[after] != '>' {
		// A close tag has no attributes. Under this name it matches no open one.
		tok.name, tok.end = tok.name+"...", after
		return tok
	}
	if tok.name != "" {
		p = skipQuoted(src, p, '>', '<')
	}
	tok.end = min(p+1, len(src))
	switch {
	case p == len(src):
		tok.kind = tokenCut
	case tok.name == "" || src[p] == '<':
		tok.kind = tokenBad
	case tok.kind == tokenOpen && src[p-1] == '/':
		tok.kind = tokenEmpty
	}
	return tok
}

// lastXMLToken returns the tag that ends the element which tag starts, or the
// first fault on the way there.
func lastXMLToken(src string, tag xmlToken) xmlToken {
	for depth := 0; ; tag = lexXML(src, tag.end) {
		switch tag.kind {
		case tokenOpen:
			depth++
		case tokenClose:
			depth--
		}
		if depth == 0 || tag.kind >= tokenCut {
			return tag
		}
	}
}
