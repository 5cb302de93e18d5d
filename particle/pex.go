package particle

import (
	"fmt"
	"math"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/cnum"
	"github.com/copra-kit/copra/internal/xmltree"
)

const pexRoot = "particleEmitterConfig"

// pexPlace returns the element and attribute that hold a plist's key, spelled
// as Particle Designer and Starling both read them.
func pexPlace(key string) (element, attr string) {
	switch key {
	case keyTextureName:
		return "texture", "name"
	case keyTextureData:
		return "texture", "data"
	case keyLife:
		return "particleLifeSpan", "value"
	case "finishParticleSizeVariance":
		return "FinishParticleSizeVariance", "value"
	}
	for _, suffix := range []string{"x", "y", "Red", "Green", "Blue", "Alpha"} {
		if element, found := strings.CutSuffix(key, suffix); found {
			return element, strings.ToLower(suffix)
		}
	}
	return key, "value"
}

type pexKeys struct{ doc *xmltree.Document }

func openPex(o *origin) (pexKeys, error) {
	doc, err := xmltree.Parse(o.name, o.data, &xmltree.Options{Encoding: o.opts.Encoding})
	return pexKeys{doc}, err
}

// element ignores case, in which editors differ.
func (k pexKeys) element(name string) *xmltree.Element {
	for _, child := range k.doc.Root.Children {
		if strings.EqualFold(child.Name, name) {
			return child
		}
	}
	return nil
}

func (k pexKeys) attr(key string) *xmltree.Attr {
	element, attr := pexPlace(key)
	return k.element(element).Attr(attr)
}

func (k pexKeys) number(p *Property) (float64, bool) {
	text := k.text(p.Key)
	switch strings.ToLower(strings.TrimLeft(text, " +-")) {
	case "true":
		return 1, true
	case "nan":
		return math.NaN(), true
	case "inf", "infinity":
		return math.Inf(1), true
	}
	value, _ := cnum.Float(text)
	return value, k.attr(p.Key) != nil
}

func (k pexKeys) text(key string) string {
	if attr := k.attr(key); attr != nil {
		return attr.Value
	}
	return ""
}

func (k pexKeys) pos(key string) diag.Pos {
	if attr := k.attr(key); attr != nil {
		return k.doc.Pos(attr.Span.Start)
	}
	return diag.Pos{}
}

// splice changes the attributes that are there, and adds missing elements after the last one.
func (k pexKeys) splice(entries []entry) ([]byte, error) {
	var edits []xmltree.Edit
	var added []string
	attrs := map[string]string{}
	for _, e := range entries {
		name, attr := pexPlace(e.key)
		if element := k.element(name); element != nil {
			edits = append(edits, k.doc.SetAttr(element, attr, e.String()))
			continue
		}
		if attrs[name] == "" {
			added = append(added, name)
		}
		attrs[name] += fmt.Sprintf(` %s="%s"`, attr, xmltree.Escape(e.String()))
	}
	if len(added) > 0 {
		edits = append(edits, k.appendElements(added, attrs))
	}
	return k.doc.Splice(edits...)
}

func (k pexKeys) appendElements(names []string, attrs map[string]string) xmltree.Edit {
	root, indent := k.doc.Root, "\n    "
	if len(root.Children) > 0 {
		before := k.doc.Text[:root.Children[0].Span.Start]
		indent = before[len(strings.TrimRight(before, " \t\r\n")):]
	}
	var markup strings.Builder
	for _, name := range names {
		markup.WriteString(indent + "<" + name + attrs[name] + "/>")
	}
	if len(root.Children) == 0 {
		return k.doc.SetInner(root, strings.TrimSpace(k.doc.Text[root.Inner.Start:root.Inner.End])+markup.String()+"\n")
	}
	end := root.Children[len(root.Children)-1].Span.End
	return xmltree.Edit{Span: xmltree.Span{Start: end, End: end}, Markup: markup.String()}
}

func newPex(entries []entry) ([]byte, error) {
	keys, err := openPex(&origin{data: []byte(`<?xml version="1.0" encoding="UTF-8"?>` + "\n<" + pexRoot + "></" + pexRoot + ">\n")})
	if err != nil {
		return nil, err
	}
	return keys.splice(entries)
}
