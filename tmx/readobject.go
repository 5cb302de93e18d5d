package tmx

import (
	"math"
	"slices"
	"strings"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/xmltree"
)

// template is an object to start from. Its GID counts within set.
type template struct {
	object *Object
	set    *Tileset
}

// inheritedTile is an object whose tile is its template's.
type inheritedTile struct {
	object *Object
	*template
}

func (r reader) object(e *xmltree.Element) *Object {
	o := &Object{Shape: Rectangle, Visible: true}
	if t := r.template(e); t != nil {
		*o = *t.object
		if o.GID = 0; e.Attr("gid") == nil && t.set != nil && t.object.GID.Bare() >= t.set.FirstGID {
			r.inherited = append(r.inherited, inheritedTile{o, t})
		}
	}
	o.Pos, o.ID = r.pos(e), r.count(e, "id", 0)
	o.Name, o.Class = text(e, o.Name, "name"), text(e, o.Class, "type", "class")
	o.Position, o.Size = r.vec(e, "x", "y", o.Position), r.vec(e, "width", "height", o.Size)
	if e.Attr("rotation") != nil {
		o.Rotation = r.number(e, "rotation", 0) * math.Pi / 180
	}
	o.Visible = r.flag(e, "visible", o.Visible)
	if own := r.properties(e); len(own) == 0 || r.mayCopy(e, len(o.Properties)) {
		o.Properties = overriding(o.Properties, own)
	}
	for _, child := range e.Children {
		r.shape(o, child)
	}
	if o.GID = r.gid(e); o.GID != 0 {
		o.Shape = TileShape
	}
	return o
}

// mayCopy counts the properties that objects copy from templates, which two small files can multiply.
func (r reader) mayCopy(object *xmltree.Element, properties int) bool {
	if r.copied += properties; r.copied > r.opts.MaxElements {
		r.errorf(r.pos(object), "too-large", "objects copy more than the limit of %d properties from templates", r.opts.MaxElements)
		return false
	}
	return true
}

func (r reader) shape(o *Object, e *xmltree.Element) {
	switch shape := Shape(e.Name); shape {
	case Ellipse, Capsule, Point:
		o.Shape = shape
	case Polygon, Polyline:
		o.Shape, o.Points = shape, r.points(e)
	case Text:
		o.Shape, o.Text, o.TextStyle = shape, e.Text, map[string]string{}
		for _, a := range e.Attrs {
			o.TextStyle[a.Name] = a.Value
		}
	}
}

func (r reader) points(e *xmltree.Element) (points []geom.Vec) {
	for pair := range strings.FieldsSeq(e.Value("points")) {
		first, second, _ := strings.Cut(pair, ",")
		x, okX := parseNumber(first)
		y, okY := parseNumber(second)
		if !okX || !okY {
			r.errorf(r.attrPos(e, "points"), "bad-value", "%.40q is not a point such as 10,-2.5", pair)
			return nil
		}
		points = append(points, geom.V(x, y))
	}
	return points
}

// template returns an object's template, reading each once, or nil.
func (r reader) template(instance *xmltree.Element) *template {
	ref := instance.Value("template")
	if ref == "" {
		return nil
	}
	key := r.resolve(ref)
	if _, known := r.templates[key]; !known {
		r.templates[key] = nil // ends a template that leads back to itself
		if file := r.find(instance, "template"); file != "" {
			r.templates[key] = r.readTemplate(file)
		}
	}
	return r.templates[key]
}

func (l *loader) readTemplate(file string) *template {
	r, ok := l.open(file, "template")
	if !ok {
		return nil
	}
	e := r.doc.Root.Child("object")
	if e == nil {
		r.errorf(r.pos(r.doc.Root), "missing-field", "the template has no <object>")
		return nil
	}
	t := &template{object: r.object(e)}
	t.object.Template = file
	if ref := r.doc.Root.Child("tileset"); ref != nil {
		t.set = r.tilesetAt(ref)
	}
	return t
}

// renumberInherited gives tiles from templates their numbers in the map, to
// which it adds the tilesets that the map does not name itself.
func (l *loader) renumberInherited() {
	for _, use := range l.inherited {
		at := slices.IndexFunc(l.m.Tilesets, func(set *Tileset) bool { return set.Pos == use.set.Pos })
		if at < 0 {
			set := *use.set
			set.FirstGID, at = l.freeGID(), len(l.m.Tilesets)
			l.m.Tilesets = append(l.m.Tilesets, &set)
		}
		use.object.GID = use.template.object.GID - use.set.FirstGID + l.m.Tilesets[at].FirstGID
		l.highest = max(l.highest, use.object.GID.Bare())
	}
}

// freeGID returns a number past every tile of the map.
func (l *loader) freeGID() GID {
	const unknownCount = 1 << 20
	free := l.highest + 1
	for _, set := range l.m.Tilesets {
		count := max(set.Count, 1)
		if set.Count == 0 && set.Image != nil {
			count = unknownCount
		}
		for id := range set.Tiles {
			count = max(count, id+1)
		}
		free = max(free, set.FirstGID+GID(count))
	}
	return free
}
