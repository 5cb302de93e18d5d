package atlas

import (
	"image"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/plist"
)

// cocosKeys are the keys that one of the four formats gives a frame.
type cocosKeys struct {
	format                                   Format
	rect, rotated, offset, source, colorRect string
}

func keysOf(number int) cocosKeys {
	return [...]cocosKeys{
		{format: Cocos0, rect: "width"},
		{Cocos1, "frame", "", "offset", "sourceSize", "sourceColorRect"},
		{Cocos2, "frame", "rotated", "offset", "sourceSize", "sourceColorRect"},
		{Cocos3, "textureRect", "textureRotated", "spriteOffset", "spriteSourceSize", "spriteColorRect"},
	}[number]
}

// FromPlist is [Parse] for a property list that is already parsed.
func FromPlist(doc *plist.Document, opts *Options) (*Sheet, error) {
	b := newBuilder(doc.Name(), opts.withDefaults())
	root := doc.Root()
	frames, metadata := root.Get("frames"), root.Get("metadata")
	if root.Get("format").Text() == "APPL" {
		return nil, diag.Unsupportedf(root.Get("format").Pos(), "unsupported-sheet", "this is an Xcode .atlasc sheet, which is not read")
	}
	if frames.Kind() != plist.KindDict {
		return nil, notASheet(doc.Name(), `it has no dictionary of "frames"`)
	}
	number := metadata.Get("format").Int()
	if number < 0 || number > 3 {
		return nil, diag.Unsupportedf(metadata.Get("format").Pos(), "unsupported-sheet", "format %d is none of cocos's, which are 0 to 3", number)
	}
	if err := b.roomFor(frames.Len(), frames); err != nil {
		return nil, err
	}
	r := cocosReader{builder: b, keys: keysOf(number)}
	b.sheet.Format, b.sheet.Stamp = r.keys.format, metadata.Get("smartupdate").Text()
	b.sheet.Pages = []Page{cocosPage(root)}
	b.sheet.Frames = make([]Frame, 0, frames.Len())
	b.sheet.Warnings = append(b.sheet.Warnings, doc.Warnings()...)
	for name, entry := range frames.Entries() {
		if f, ok := r.frame(name, entry); ok {
			if err := b.add(f); err != nil {
				return nil, err
			}
		}
	}
	r.checkAliases()
	return b.sheet, nil
}

func cocosPage(root plist.Value) Page {
	metadata := root.Get("metadata")
	name, target := metadata.Get("textureFileName"), metadata.Get("target")
	page := Page{
		Image:       name.Text(),
		PixelFormat: metadata.Get("pixelFormat").Text(),
		Premultiplied: metadata.Get("premultiplyAlpha").Bool() || metadata.Get("premultipliedAlpha").Bool() ||
			target.Get("premultipliedAlpha").Bool(),
		origin: name,
	}
	if size, err := geom.ParseVec(metadata.Get("size").Text()); err == nil {
		page.Size = image.Pt(round(size.X), round(size.Y))
	} else {
		page.Size = image.Pt(root.Get("texture").Get("width").Int(), root.Get("texture").Get("height").Int())
	}
	if actual := metadata.Get("realTextureFileName").Text(); actual != "" {
		page.otherNames = append(page.otherNames, actual)
	}
	if stem := target.Get("textureFileName").Text(); stem != "" {
		page.otherNames = append(page.otherNames, stem+target.Get("textureFileExtension").Text())
	}
	return page
}

type cocosReader struct {
	*builder
	keys            cocosKeys
	warnedOfAliases bool
}

func (r *cocosReader) frame(name string, entry plist.Value) (Frame, bool) {
	f := Frame{Name: name, origin: keyOrigin{entry}}
	if !r.hasItsKeys(&f, entry) {
		return f, false
	}
	rect, offset, source := r.geometry(entry)
	size := geom.V(float64(round(rect.W)), float64(round(rect.H)))
	source = geom.V(float64(round(source.X)), float64(round(source.Y)))
	if source.X <= 0 || source.Y <= 0 {
		source = size.Add(geom.V(math.Abs(offset.X), math.Abs(offset.Y)).Scale(2))
		r.warn(f.origin, "no-source-size", "frame %q has no source size; taking it to be %gx%g", name, source.X, source.Y)
	}
	trim := source.Sub(size).Scale(0.5).Add(geom.V(offset.X, -offset.Y))
	if !r.place(&f, placement{rect, trim, source}) {
		return f, false
	}
	if r.keys.rotated != "" && entry.Get(r.keys.rotated).Bool() {
		f.Rotation = Clockwise
	}
	if r.keys.colorRect != "" {
		r.useColorRect(&f, entry.Get(r.keys.colorRect), offset)
	}
	if r.keys.format == Cocos3 {
		r.readExtras(&f, entry)
	}
	return f, true
}

// hasItsKeys warns of keys that belong to another format than the declared
// one, and reports whether the engine would find a rectangle at all.
func (r *cocosReader) hasItsKeys(f *Frame, entry plist.Value) bool {
	number, _ := r.keys.format.CocosNumber()
	if entry.Get(r.keys.rect).Exists() {
		if number < 2 && entry.Get("rotated").Bool() {
			r.warn(entry.Get("rotated"), "format-mismatch", "frame %q is rotated, which the engine ignores in format %d", f.Name, number)
		}
		return true
	}
	for _, other := range []int{3, 2, 0} {
		if entry.Get(keysOf(other).rect).Exists() {
			r.warn(f.origin, "format-mismatch", "frame %q is left out: it has the keys of format %d, but the sheet is format %d", f.Name, other, number)
			return false
		}
	}
	r.warn(f.origin, "bad-frame", "frame %q is left out: it has no %q", f.Name, r.keys.rect)
	return false
}

// geometry returns the rectangle with its upright size, the offset with y up, and the source size.
func (r *cocosReader) geometry(entry plist.Value) (rect geom.Rect, offset, source geom.Vec) {
	if r.keys.format == Cocos0 {
		number := func(key string) float64 { return entry.Get(key).Float() }
		whole := func(key string) float64 { return math.Abs(float64(entry.Get(key).Int())) } // Flash Zwoptex writes negatives
		return geom.R(number("x"), number("y"), number("width"), number("height")),
			geom.V(number("offsetX"), number("offsetY")), geom.V(whole("originalWidth"), whole("originalHeight"))
	}
	rect = readGeometry(r.builder, entry.Get(r.keys.rect), geom.ParseRect)
	if r.keys.format == Cocos3 {
		// Packers disagree on whether textureRect's size is upright, and no engine reads it.
		spriteSize := entry.Get("spriteSize")
		if !spriteSize.Exists() {
			r.warn(keyOrigin{entry}, "bad-geometry", `frame %q has no "spriteSize", so the engine draws nothing`, entry.Key())
		}
		size := readGeometry(r.builder, spriteSize, geom.ParseVec)
		rect.W, rect.H = size.X, size.Y
	}
	return rect, readGeometry(r.builder, entry.Get(r.keys.offset), geom.ParseVec), readGeometry(r.builder, entry.Get(r.keys.source), geom.ParseVec)
}

// readGeometry gives what the engine reads from a string, and warns if that is not what it says.
func readGeometry[T any](b *builder, v plist.Value, parse func(string) (T, error)) (value T) {
	if !v.Exists() {
		return value
	}
	value, err := parse(v.Text())
	if err != nil {
		b.warn(v, "bad-geometry", "%v; the engine reads it as %v", err, value)
	}
	return value
}

// useColorRect settles which way a half pixel rounds. No engine reads the colour
// rectangle and some packers fill it in wrongly, so it is trusted no further.
func (r *cocosReader) useColorRect(f *Frame, v plist.Value, offset geom.Vec) {
	if !v.Exists() || f.W == 0 {
		return
	}
	color, err := geom.ParseRect(v.Text())
	if err != nil || round(color.W) != f.W || round(color.H) != f.H {
		return
	}
	exact := f.trimOrigin()
	if away := color.Min().Sub(exact); math.Abs(away.X) <= 0.5 && math.Abs(away.Y) <= 0.5 {
		f.TrimX, f.TrimY = int(math.Floor(color.X)), int(math.Floor(color.Y))
		f.Shift = exact.Sub(geom.V(float64(f.TrimX), float64(f.TrimY)))
	} else if offset == (geom.Vec{}) && f.Trimmed() {
		r.warn(v, "zero-offset", "frame %q was trimmed at %v but has no offset, so the game draws it centred", f.Name, color.Min())
	}
}

func (r *cocosReader) readExtras(f *Frame, entry plist.Value) {
	aliases := entry.Get("aliases")
	if aliases.Kind() != plist.KindArray && !r.warnedOfAliases {
		r.warnedOfAliases = true
		r.warn(f.origin, "no-aliases", `frame %q has no "aliases" array, without which cocos2d-x crashes on format 3`, f.Name)
	}
	for _, alias := range aliases.Items() {
		f.Aliases = append(f.Aliases, alias.Text())
	}
	if v := entry.Get("anchor"); v.Exists() {
		anchor := readGeometry(r.builder, v, geom.ParseVec)
		f.Anchor = &geom.Vec{X: anchor.X, Y: tidy(1 - anchor.Y)}
	}
	if v := entry.Get("vertices"); v.Exists() {
		r.setMesh(f, &Mesh{
			Vertices:  points(v.Text()),
			UV:        points(entry.Get("verticesUV").Text()),
			Triangles: integers(entry.Get("triangles").Text()),
		})
	}
}

func (r *cocosReader) checkAliases() {
	owner := map[string]string{}
	for i := range r.sheet.Frames {
		f := &r.sheet.Frames[i]
		for _, alias := range f.Aliases {
			if earlier, taken := owner[alias]; taken && earlier != f.Name {
				r.warn(f.origin, "duplicate-alias", "%q is an alias of both %q and %q; the later wins", alias, earlier, f.Name)
			}
			owner[alias] = f.Name
		}
	}
}

// integers reads up to the first thing that is not one, as the engine does.
func integers(text string) (list []int) {
	for {
		v, n := cnum.Int(text)
		if n == 0 {
			return list
		}
		list, text = append(list, int(min(max(v, math.MinInt32), math.MaxInt32))), text[n:]
	}
}

func points(text string) (list []image.Point) {
	for n := integers(text); len(n) >= 2; n = n[2:] {
		list = append(list, image.Pt(n[0], n[1]))
	}
	return list
}

// keyOrigin is the place of a dictionary entry's key.
type keyOrigin struct{ entry plist.Value }

func (o keyOrigin) Pos() diag.Pos { return o.entry.KeyPos() }
