package main

import (
	"fmt"
	"go/constant"
	"go/format"
	"go/types"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An outliner writes what a package exports as declarations without bodies.
type outliner struct {
	pkg     *types.Package
	imports map[string]bool
	text    strings.Builder
}

func outline(pkg *types.Package) ([]byte, error) {
	o := &outliner{pkg: pkg, imports: map[string]bool{}}
	for _, name := range pkg.Scope().Names() {
		if object := pkg.Scope().Lookup(name); object.Exported() {
			o.declare(object)
		}
	}
	header := "package " + pkg.Name() + "\n\n"
	for _, path := range slices.Sorted(maps.Keys(o.imports)) {
		header += fmt.Sprintf("import %q\n", path)
	}
	return format.Source([]byte(header + o.text.String()))
}

func (o *outliner) line(format string, args ...any) { fmt.Fprintf(&o.text, format+"\n", args...) }

func (o *outliner) spell(t types.Type) string {
	return types.TypeString(t, func(other *types.Package) string {
		if other == o.pkg {
			return ""
		}
		o.imports[other.Path()] = true
		return other.Name()
	})
}

// compilersName matches what the compiler calls the unnamed results of some functions.
var compilersName = regexp.MustCompile(`#\w+ `)

func (o *outliner) signature(t types.Type) string {
	return compilersName.ReplaceAllString(strings.TrimPrefix(o.spell(t), "func"), "")
}

func (o *outliner) declare(object types.Object) {
	switch object := object.(type) {
	case *types.Const:
		typ := o.spell(object.Type())
		if strings.HasPrefix(typ, "untyped ") {
			typ = ""
		}
		o.line("const %s %s = %s", object.Name(), typ, literal(object))
	case *types.Var:
		o.line("var %s %s", object.Name(), o.spell(object.Type()))
	case *types.Func:
		o.line("func %s%s", object.Name(), o.signature(object.Type()))
	case *types.TypeName:
		if alias, isAlias := object.Type().(*types.Alias); isAlias {
			o.line("type %s = %s", o.spell(alias), o.spell(alias.Rhs()))
		} else if named, isNamed := object.Type().(*types.Named); isNamed {
			o.named(named)
		}
	}
}

func literal(c *types.Const) string {
	switch value := c.Val(); {
	case c.Type() == types.Typ[types.UntypedRune]:
		code, _ := constant.Int64Val(value)
		return strconv.QuoteRune(rune(code))
	case value.Kind() == constant.Float:
		return constant.Num(value).ExactString() + ".0 / " + constant.Denom(value).ExactString()
	}
	return c.Val().ExactString()
}

func (o *outliner) named(t *types.Named) {
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		o.line("\ntype %s struct {", o.spell(t))
		o.fields(underlying)
		o.line("}")
	case *types.Interface:
		o.line("\ntype %s interface {", o.spell(t))
		o.requirements(underlying)
		o.line("}")
		return
	default:
		o.line("\ntype %s %s", o.spell(t), o.spell(underlying))
	}
	o.methods(t)
}

// fields stands a blank one for those that are not exported, so that the struct is comparable only if the real one is.
func (o *outliner) fields(s *types.Struct) {
	hidden := false
	for i := range s.NumFields() {
		field, name, tag := s.Field(i), s.Field(i).Name(), ""
		if field.Embedded() {
			name = ""
		}
		if s.Tag(i) != "" {
			tag = "`" + s.Tag(i) + "`"
		}
		if field.Exported() {
			o.line("%s %s %s", name, o.spell(field.Type()), tag)
		}
		hidden = hidden || !field.Exported()
	}
	if hidden && types.Comparable(s) {
		o.line("_ struct{}")
	} else if hidden {
		o.line("_ func()")
	}
}

// requirements names any unexported method, which keeps other packages from implementing the interface.
func (o *outliner) requirements(i *types.Interface) {
	for embedded := range i.EmbeddedTypes() {
		if !types.IsInterface(embedded) {
			o.line("%s", o.spell(embedded))
		}
	}
	for method := range i.Methods() {
		if method.Exported() {
			o.line("%s%s", method.Name(), o.signature(method.Type()))
		} else {
			o.line("%s()", method.Name())
		}
	}
}

// methods includes promoted ones, and the unexported ones by which the type implements one of the package's interfaces.
func (o *outliner) methods(t *types.Named) {
	receiver, onValue := t.Obj().Name(), types.NewMethodSet(t)
	if t.TypeParams().Len() > 0 {
		var names []string
		for param := range t.TypeParams().TypeParams() {
			names = append(names, param.Obj().Name())
		}
		receiver += "[" + strings.Join(names, ", ") + "]"
	}
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, star := selection.Obj(), "*"
		if onValue.Lookup(method.Pkg(), method.Name()) != nil {
			star = ""
		}
		if method.Exported() {
			o.line("func (%s%s) %s%s", star, receiver, method.Name(), o.signature(method.Type()))
		} else if o.seals(method) {
			o.line("func (%s%s) %s()", star, receiver, method.Name())
		}
	}
}

func (o *outliner) seals(method types.Object) bool {
	return slices.ContainsFunc(o.pkg.Scope().Names(), func(name string) bool {
		object := o.pkg.Scope().Lookup(name)
		return object.Exported() && types.IsInterface(object.Type()) && types.NewMethodSet(object.Type()).Lookup(method.Pkg(), method.Name()) != nil
	})
}
