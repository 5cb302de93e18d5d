package atlas

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/xmltree"
)

// xmlOrigin is an offset in an XML file.
type xmlOrigin struct {
	doc    *xmltree.Document
	offset int
}

func (o xmlOrigin) Pos() diag.Pos { return o.doc.Pos(o.offset) }

func (b *builder) readStarling(data []byte) error {
	doc, err := xmltree.Parse(b.sheet.Name, data, &xmltree.Options{Encoding: b.opts.Encoding, Item: "SubTexture", MaxItems: b.opts.MaxFrames})
	if errors.Is(err, xmltree.ErrTooManyItems) {
		return b.tooManyFrames(diag.From(err)[0].Pos)
	}
	if err != nil {
		return err
	}
	root := doc.Root
	if root.Child("SubTexture") == nil && root.Child("sprite") != nil {
		return diag.Unsupportedf(doc.Pos(root.Span.Start), "unsupported-sheet", "this is TexturePacker's generic XML, which is not read; export it as Starling")
	}
	b.sheet.Format = Starling
	b.sheet.Pages = []Page{{
		Image:  root.Value("imagePath"),
		Size:   image.Pt(round(b.number(doc, root, "width")), round(b.number(doc, root, "height"))),
		origin: xmlOrigin{doc, root.Span.Start},

		isStraight: root.Value("premultipliedAlpha") == "false",
	}}
	for e := range root.All("SubTexture") {
		if f, ok := b.starlingFrame(doc, e); ok {
			if err := b.add(f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *builder) starlingFrame(doc *xmltree.Document, e *xmltree.Element) (Frame, bool) {
	number := func(name string) float64 { return b.number(doc, e, name) }
	f := Frame{Name: e.Value("name"), origin: xmlOrigin{doc, e.Span.Start}}
	if e.Attr("width") == nil || e.Attr("height") == nil {
		b.warn(f.origin, "bad-frame", "frame %q is left out: it has no width and height", f.Name)
		return f, false
	}
	p := placement{rect: geom.R(number("x"), number("y"), number("width"), number("height"))}
	if strings.EqualFold(e.Value("rotated"), "true") {
		f.Rotation, p.rect.W, p.rect.H = Clockwise, p.rect.H, p.rect.W
	}
	p.source = p.rect.Size()
	if source := geom.V(number("frameWidth"), number("frameHeight")); source.X > 0 && source.Y > 0 {
		p.source, p.trim = source, geom.V(-number("frameX"), -number("frameY"))
	}
	if (e.Attr("pivotX") != nil || e.Attr("pivotY") != nil) && p.source.X > 0 && p.source.Y > 0 {
		f.Anchor = &geom.Vec{X: tidy(number("pivotX") / p.source.X), Y: tidy(number("pivotY") / p.source.Y)}
	}
	return f, b.place(&f, p)
}

// number reads an attribute, which is 0 if it is absent.
func (b *builder) number(doc *xmltree.Document, e *xmltree.Element, name string) float64 {
	attr := e.Attr(name)
	if attr == nil {
		return 0
	}
	v, n := cnum.Float(attr.Value)
	if strings.TrimSpace(attr.Value[n:]) != "" {
		b.warn(xmlOrigin{doc, attr.Span.Start}, "bad-geometry", "%s is %q, which is not a number", name, attr.Value)
	}
	return v
}

func (s *Sheet) encodeStarling(frames []Frame) []byte {
	var b bytes.Buffer
	page := &s.Pages[0]
	b.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	fmt.Fprintf(&b, `<TextureAtlas imagePath="%s" width="%d" height="%d"`, xmltree.Escape(page.Image), page.Size.X, page.Size.Y)
	if page.invitesGuess() {
		b.WriteString(` premultipliedAlpha="false"`)
	}
	b.WriteString(">\n")
	for i := range frames {
		f := &frames[i]
		size := f.Footprint().Size()
		fmt.Fprintf(&b, `    <SubTexture name="%s" x="%d" y="%d" width="%d" height="%d"`, xmltree.Escape(f.Name), f.X, f.Y, size.X, size.Y)
		if f.Trimmed() {
			fmt.Fprintf(&b, ` frameX="%d" frameY="%d" frameWidth="%d" frameHeight="%d"`, -f.TrimX, -f.TrimY, f.SourceW, f.SourceH)
		}
		if f.Anchor != nil {
			fmt.Fprintf(&b, ` pivotX="%s" pivotY="%s"`,
				cnum.Format(tidy(f.Anchor.X*float64(f.SourceW))), cnum.Format(tidy(f.Anchor.Y*float64(f.SourceH))))
		}
		if f.Rotation != Upright {
			b.WriteString(` rotated="true"`)
		}
		b.WriteString("/>\n")
	}
	b.WriteString("</TextureAtlas>\n")
	return b.Bytes()
}
