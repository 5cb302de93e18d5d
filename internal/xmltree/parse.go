package xmltree

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"regexp"
	"strings"

	"github.com/copra-kit/copra/diag"
)

const space = " \t\r\n"

// Parse reads a file. Its errors have the codes "xml-syntax", "unknown-encoding", "invalid-utf8",
// "too-deep" and "too-large".
func Parse(name string, data []byte, opts *Options) (*Document, error) {
	limits := *cmp.Or(opts, &Options{})
	limits.MaxDepth, limits.MaxElements = cmp.Or(limits.MaxDepth, 128), cmp.Or(limits.MaxElements, 1<<22)
	doc := &Document{name: name}
	if err := doc.decode(data, limits.Encoding); err != nil {
		return nil, err
	}
	if err := doc.checkCounts(limits); err != nil {
		return nil, err
	}
	err := (&parser{doc: doc, limits: limits, masked: doc.Text}).run()
	if err != nil && strings.Contains(err.Error(), "unescaped <") && !strings.Contains(doc.Text, lessThanMask) {
		doc.Root = nil
		masked := valueWithLessThan.ReplaceAllStringFunc(doc.Text, strings.NewReplacer("<", lessThanMask).Replace)
		err = (&parser{doc: doc, limits: limits, masked: masked, isMasked: true}).run()
	}
	if err != nil {
		return nil, err
	}
	return doc, nil
}

// Adobe Animate leaves a "<" in a frame's name as it is, and engines read that.
// encoding/xml does not, so it is shown lessThanMask in its place.
var valueWithLessThan = regexp.MustCompile(`\w="[^"<\r\n]*<[^"\r\n]*"[\s/>]`)

const lessThanMask = "\x7f"

func (p *parser) unmask(text string) string {
	if p.isMasked {
		return strings.ReplaceAll(text, lessThanMask, "<")
	}
	return text
}

// RootName returns the name of the root element, given the start of a file, or
// "" if that is not XML.
func RootName(head []byte) string {
	if enc := markedEncoding(head); enc != nil {
		head, _ = enc.NewDecoder().Bytes(head)
	}
	if name, settled := plainRootName(head); settled {
		return name
	}
	text := strings.ToValidUTF8(string(head), "?")
	decoder, _ := newDecoder(text)
	for {
		at := decoder.InputOffset()
		switch token, _ := decoder.RawToken(); token := token.(type) {
		case xml.StartElement:
			return fullName(token.Name)
		case xml.CharData:
			if len(bytes.Trim(token, space)) > 0 {
				return ""
			}
		case nil: // the head may end inside the root's own tag
			tag, isTag := strings.CutPrefix(text[bodyStart(text)+int(at):], "<")
			if end := strings.IndexAny(tag, space); isTag && end > 0 && !strings.ContainsAny(tag[:end], "!?<") {
				return tag[:end]
			}
			return ""
		}
	}
}

// plainRootName settles the usual cases without a decoder, since every file of a game is asked about several times.
func plainRootName(head []byte) (name string, settled bool) {
	for {
		tag, isTag := bytes.CutPrefix(bytes.TrimLeft(head, space+"\ufeff"), []byte("<"))
		if !isTag {
			return "", true
		}
		end := bytes.IndexAny(tag, "<>[")
		if end <= 0 || tag[end] != '>' {
			return "", false
		}
		if tag, head = tag[:end], tag[end+1:]; bytes.HasPrefix(tag, []byte("?xml")) || bytes.HasPrefix(tag, []byte("!DOCTYPE")) {
			continue
		}
		rest := bytes.TrimLeftFunc(tag, func(r rune) bool { return r|0x20 >= 'a' && r|0x20 <= 'z' })
		return string(tag[:len(tag)-len(rest)]), len(rest) < len(tag) && (len(rest) == 0 || rest[0] == ' ')
	}
}

// bodyStart returns the offset past the byte order mark and the declaration,
// which encoding/xml would hold to version 1.0 in UTF-8.
func bodyStart(text string) int {
	body := strings.TrimLeft(text, space+"\ufeff")
	if strings.HasPrefix(body, "<?xml") {
		if _, after, closed := strings.Cut(body, "?>"); closed {
			body = after
		}
	}
	return len(text) - len(body)
}

func newDecoder(text string) (decoder *xml.Decoder, base int) {
	base = bodyStart(text)
	decoder = xml.NewDecoder(strings.NewReader(strings.TrimRight(text[base:], "\x00\x1a")))
	decoder.Strict = false
	return decoder, base
}

type parser struct {
	doc      *Document
	limits   Options
	masked   string // the text as encoding/xml is shown it
	isMasked bool
	open     []*Element
	text     [][]byte // of each open element
	elements int
}

func (p *parser) errorf(offset int, code, format string, args ...any) error {
	return diag.Errorf(p.doc.Pos(offset), code, format, args...)
}

func (p *parser) run() error {
	decoder, base := newDecoder(p.masked)
	for {
		start := base + int(decoder.InputOffset())
		token, err := decoder.RawToken()
		span := Span{start, base + int(decoder.InputOffset())}
		if err != nil {
			return p.finish(span, err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			err = p.start(token, span)
		case xml.EndElement:
			err = p.end(fullName(token.Name), span)
		case xml.CharData:
			err = p.characters(token, span)
		}
		if err != nil {
			return err
		}
	}
}

func (p *parser) finish(span Span, err error) error {
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return p.errorf(max(span.Start, span.End-1), "xml-syntax", "%s",
			strings.Replace(syntax.Msg, "unexpected EOF", "the file is cut short", 1))
	}
	switch {
	case !errors.Is(err, io.EOF):
		return p.errorf(span.Start, "xml-syntax", "%v", err)
	case len(p.open) > 0:
		last := p.open[len(p.open)-1]
		return p.errorf(span.End, "xml-syntax", "the file is cut short: <%s> of line %d is never closed", last.Name, p.doc.Pos(last.Span.Start).Line)
	case p.doc.Root == nil:
		return p.errorf(0, "xml-syntax", "the file holds no XML element")
	}
	return nil
}

func (p *parser) start(token xml.StartElement, span Span) error {
	if len(p.open) >= p.limits.MaxDepth {
		return p.errorf(span.Start, "too-deep", "elements nest deeper than the limit of %d", p.limits.MaxDepth)
	}
	if p.elements++; p.elements > p.limits.MaxElements { // a DOCTYPE can hide tags from checkCounts
		return p.doc.tooManyElements(span.Start, p.limits.MaxElements)
	}
	e := &Element{Name: fullName(token.Name), Span: span, Inner: Span{span.End, span.End}, Attrs: make([]Attr, len(token.Attr))}
	tag := p.doc.Text[:span.End]
	e.AttrEnd = span.Start + 1 + len(e.Name)
	for i, attr := range token.Attr {
		name := fullName(attr.Name)
		e.Attrs[i] = Attr{Name: name, Value: p.unmask(attr.Value)}
		e.Attrs[i].Span, e.AttrEnd = valueSpan(tag, skipSpace(tag, e.AttrEnd)+len(name))
	}
	switch {
	case len(p.open) > 0:
		parent := p.open[len(p.open)-1]
		parent.Children = append(parent.Children, e)
	case p.doc.Root == nil:
		p.doc.Root = e
	default:
		return p.errorf(span.Start, "xml-syntax", "<%s> follows the root element <%s>; a file has only one", e.Name, p.doc.Root.Name)
	}
	p.open, p.text = append(p.open, e), append(p.text, nil)
	return nil
}

func skipSpace(tag string, at int) int {
	return len(tag) - len(strings.TrimLeft(tag[min(at, len(tag)):], space))
}

// valueSpan finds the value of the attribute whose name ends at nameEnd, in a
// tag that encoding/xml has accepted, and where the attribute ends.
func valueSpan(tag string, nameEnd int) (value Span, end int) {
	at := skipSpace(tag, nameEnd)
	if !strings.HasPrefix(tag[at:], "=") {
		return Span{nameEnd, nameEnd}, nameEnd
	}
	at = skipSpace(tag, at+1)
	if quote := tag[at]; quote == '"' || quote == '\'' {
		end = at + 1 + strings.IndexByte(tag[at+1:], quote)
		return Span{at + 1, end}, end + 1
	}
	end = len(tag) - len(strings.TrimLeftFunc(tag[at:], isBare))
	return Span{at, end}, end
}

// isBare reports whether encoding/xml takes r into an unquoted value.
func isBare(r rune) bool {
	return r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '_' || r == ':' || r == '-'
}

func (p *parser) end(name string, span Span) error {
	last := len(p.open) - 1
	if last < 0 {
		return p.errorf(span.Start, "xml-syntax", "</%s> closes nothing", name)
	}
	e := p.open[last]
	if e.Name != name {
		return p.errorf(span.Start, "xml-syntax", "</%s> stands where <%s> of line %d should be closed", name, e.Name, p.doc.Pos(e.Span.Start).Line)
	}
	e.Inner.End, e.Span.End = span.Start, span.End
	if len(e.Children) == 0 || len(bytes.Trim(p.text[last], space)) > 0 {
		e.Text = p.unmask(string(p.text[last]))
	}
	p.open, p.text = p.open[:last], p.text[:last]
	return nil
}

func (p *parser) characters(data []byte, span Span) error {
	if last := len(p.open) - 1; last >= 0 {
		p.text[last] = append(p.text[last], data...)
	} else if len(bytes.Trim(data, space)) > 0 {
		return p.errorf(skipSpace(p.doc.Text, span.Start), "xml-syntax", "text stands outside the root element")
	}
	return nil
}

func fullName(name xml.Name) string {
	if name.Space != "" {
		return name.Space + ":" + name.Local
	}
	return name.Local
}
