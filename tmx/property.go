package tmx

import (
	"cmp"
	"image/color"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/xmltree"
)

// Properties are the custom properties of a map or one of its parts, in the file's order.
type Properties []Property

// Property is one custom property. The zero value stands for a missing one,
// and reads as empty, 0 or false.
type Property struct {
	Pos  diag.Pos
	Name string
	// Type is "string", "int", "float", "bool", "color", "file", "object",
	// "class" or "list", and Custom the name of the user's own class or enum.
	Type, Custom string
	// Value is the text as written. File is the name that a file property resolves to.
	Value, File string
	// Members are a class's members or a list's items.
	Members Properties
}

// Get returns the property of that name.
func (ps Properties) Get(name string) Property {
	if i := ps.index(name); i >= 0 {
		return ps[i]
	}
	return Property{}
}

func (ps Properties) index(name string) int {
	return slices.IndexFunc(ps, func(p Property) bool { return p.Name == name })
}

// Exists reports whether the property was in the file.
func (p Property) Exists() bool { return p.Type != "" }

// Float returns the number that the value starts with.
func (p Property) Float() float64 {
	v, _ := cnum.Float(p.Value)
	return v
}

// Int returns the integer that the value starts with, which for an object
// property is the object's id.
func (p Property) Int() int {
	v, _ := cnum.Int(p.Value)
	return int(v)
}

// Bool reports whether the value is "true" or a number other than 0.
func (p Property) Bool() bool { return strings.EqualFold(p.Value, "true") || p.Float() != 0 }

// Color returns the value as a colour, or clear if it is none.
func (p Property) Color() color.NRGBA {
	c, _ := parseColor(p.Value)
	return c
}

// parseColor reads RRGGBB or AARRGGBB, with or without "#".
func parseColor(text string) (color.NRGBA, bool) {
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 6 {
		digits = "ff" + digits
	}
	v, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || len(digits) != 8 {
		return color.NRGBA{}, false
	}
	return color.NRGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), uint8(v >> 24)}, true
}

// overriding returns base with own laid over it.
func overriding(base, own Properties) Properties {
	if len(own) == 0 {
		return slices.Clip(base)
	}
	all := slices.Clone(base)
	for _, p := range own {
		if i := base.index(p.Name); i >= 0 {
			all[i] = p
		} else {
			all = append(all, p)
		}
	}
	return all
}

func (r reader) properties(owner *xmltree.Element) (all Properties) {
	for group := range owner.All("properties") {
		for e := range group.All("property") {
			all = append(all, r.property(e))
		}
	}
	return all
}

func (r reader) property(e *xmltree.Element) Property {
	p := Property{
		Pos: r.pos(e), Name: e.Value("name"), Type: cmp.Or(e.Value("type"), "string"), Custom: e.Value("propertytype"),
		Value: e.Text, Members: r.properties(e),
	}
	if value := e.Attr("value"); value != nil {
		p.Value = value.Value
	}
	if p.Type == "file" && p.Value != "" {
		p.File = r.resolve(p.Value)
	}
	for item := range e.All("item") {
		p.Members = append(p.Members, r.property(item))
	}
	return p
}
