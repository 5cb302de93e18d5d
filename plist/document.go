package plist

import (
	"bytes"
	"io/fs"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
)

// Document is a property list together with the exact bytes it was read from.
// Many goroutines may read one, as long as none edits it.
type Document struct {
	t    *tree
	opts Options
	// undo and redo hold the changes that step back and forward, latest last.
	undo, redo [][]splice
}

// Load reads the named file.
func Load(fsys fs.FS, name string, opts *Options) (*Document, error) {
	data, err := respath.Read(fsys, name, opts.withDefaults().MaxBytes)
	if err != nil {
		return nil, err
	}
	return Parse(name, data, opts)
}

// Parse reads a property list, telling its format and encoding by content. The
// name is for diagnostics. The document keeps data, which the caller must not
// change afterwards.
func Parse(name string, data []byte, opts *Options) (*Document, error) {
	b := newBuilder(name, opts)
	if err := b.read(data); err != nil {
		return nil, err
	}
	return &Document{t: b.tree, opts: b.opts}, nil
}

// Root returns the outermost value.
func (d *Document) Root() Value { return Value{t: d.t} }

// Name returns the name that the document was loaded under.
func (d *Document) Name() string { return d.t.name }

// Format returns the syntax of the file.
func (d *Document) Format() Format { return d.t.format }

// Encoding returns the encoding that the text was read in, such as "utf-8",
// "utf-16le" or "gb18030". A binary file has none.
func (d *Document) Encoding() string { return d.t.encoding.name }

// Warnings returns the faults that reading went past, in file order.
func (d *Document) Warnings() diag.List { return d.t.warnings }

// Bytes returns a copy of the file, with any edits. Without edits it is the
// input, byte for byte.
func (d *Document) Bytes() []byte { return bytes.Clone(d.t.raw) }

func newBuilder(name string, opts *Options) *builder {
	return &builder{tree: &tree{name: name}, opts: opts.withDefaults(), outer: make([]frame, 0, 8)}
}

func (b *builder) read(data []byte) error {
	if int64(len(data)) > b.opts.MaxBytes {
		return b.errorf(0, "too-large", "the file has %d bytes; the limit is %d", len(data), b.opts.MaxBytes)
	}
	b.raw = data
	if err := b.readAnyFormat(); err != nil {
		return err
	}
	return b.finish()
}

func (b *builder) readAnyFormat() error {
	if bytes.HasPrefix(b.raw, []byte(binaryMagic)) {
		return b.readBinary()
	}
	if err := b.decodeText(); err != nil {
		return err
	}
	start := len(b.src) - len(strings.TrimPrefix(b.src, byteOrderMark))
	switch {
	case len(b.raw) == 0:
		return b.errorf(0, "empty", "the file is empty")
	case isXML(b.src[start:]):
		return b.readXML(start)
	}
	return b.readTextOrJSON(start)
}

// isXML tells a tag from the text format's data, which also opens with "<".
func isXML(s string) bool {
	s, ok := strings.CutPrefix(strings.TrimLeft(s, xmlSpace), "<")
	if !ok || s == "" {
		return ok
	}
	afterHex := strings.TrimLeft(s, "0123456789abcdefABCDEF"+xmlSpace)
	return (s[0] == '?' || s[0] == '!' || isLetter(s[0])) && !strings.HasPrefix(afterHex, ">")
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }
