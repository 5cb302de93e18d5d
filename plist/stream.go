package plist

import (
	"io"

	"github.com/copra-kit/copra/internal/respath"
)

// Encoder writes property lists to a stream.
type Encoder struct {
	w    io.Writer
	opts EncodeOptions
}

// NewEncoder returns an encoder of XML.
func NewEncoder(w io.Writer) *Encoder { return NewEncoderForFormat(w, XMLFormat) }

// NewBinaryEncoder returns an encoder of the binary format.
func NewBinaryEncoder(w io.Writer) *Encoder { return NewEncoderForFormat(w, BinaryFormat) }

// NewEncoderForFormat returns an encoder of the given format.
func NewEncoderForFormat(w io.Writer, format Format) *Encoder {
	return &Encoder{w, EncodeOptions{Format: format}}
}

// Indent sets the indentation, as in [MarshalIndent].
func (e *Encoder) Indent(indent string) { e.opts.Indent, e.opts.Compact = indent, indent == "" }

// Encode writes v as [Marshal] does. If v cannot be written, nothing is.
func (e *Encoder) Encode(v any) error {
	data, _, err := Encode(v, &e.opts)
	if err == nil {
		_, err = e.w.Write(data)
	}
	return err
}

// Decoder reads a property list from a stream.
type Decoder struct {
	// Options adjust reading. Set them before Decode.
	Options Options
	// Format is the format of what Decode read.
	Format Format
	r      io.Reader
}

// NewDecoder returns a decoder that reads r to its end.
func NewDecoder(r io.Reader) *Decoder { return &Decoder{r: r} }

// Decode reads the property list into what v points to, as [Value.Decode] does.
func (d *Decoder) Decode(v any) error {
	limit := d.Options.withDefaults().MaxBytes
	if err := respath.CheckSize("plist", d.r, limit); err != nil {
		return err
	}
	data, err := io.ReadAll(io.LimitReader(d.r, limit+1))
	if err != nil {
		return err
	}
	doc, err := Parse("plist", data, &d.Options)
	if err != nil {
		return err
	}
	d.Format = doc.Format()
	return doc.Root().Decode(v)
}
