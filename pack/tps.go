package pack

import (
	"cmp"
	"image"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/xmltree"
)

// tpsReader turns a TexturePacker project into flags.
type tpsReader struct {
	doc      *xmltree.Document
	project  *Project
	problems diag.List

	writePivots, animations bool
	pivot                   *geom.Vec
	mainSuffix              *string
	filter                  string
}

func parseTPS(name string, data []byte) (*Project, error) {
	doc, err := xmltree.Parse(name, data, nil)
	if err != nil {
		return nil, err
	}
	settings := doc.Root.Child("struct")
	if doc.Root.Name != "data" || settings.Value("type") != "Settings" {
		return nil, diag.Errorf(doc.Pos(doc.Root.Span.Start), "bad-project", `this is not a TexturePacker project: it has no <data><struct type="Settings">`)
	}
	r := &tpsReader{doc: doc, project: &Project{}, pivot: new(geom.V(0.5, 0.5))}
	r.readStruct("", settings)
	r.finish(settings)
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	r.project.Warnings = r.problems
	return r.project, nil
}

// tpsEntries yields keys and values. Several keys in a row share the next value.
func tpsEntries(parent *xmltree.Element) iter.Seq2[string, *xmltree.Element] {
	return func(yield func(string, *xmltree.Element) bool) {
		var keys []string
		for _, e := range parent.Children {
			if e.Name == "key" {
				keys = append(keys, e.Text)
				continue
			}
			for _, key := range keys {
				if !yield(key, e) {
					return
				}
			}
			keys = nil
		}
	}
}

// tpsField returns the value under a key, or an empty element.
func tpsField(parent *xmltree.Element, name string) *xmltree.Element {
	for key, e := range tpsEntries(parent) {
		if key == name {
			return e
		}
	}
	return &xmltree.Element{Span: parent.Span}
}

func (r *tpsReader) check(e *xmltree.Element, key string, err error) {
	for _, d := range diag.From(err) {
		d.Pos, d.Key, d.Message = r.doc.Pos(e.Span.Start), key, key+": "+d.Message
		r.problems = append(r.problems, d)
	}
}

func (r *tpsReader) readStruct(prefix string, parent *xmltree.Element) {
	for name, e := range tpsEntries(parent) {
		key := prefix + name
		flag, hasValue := tpsValues[key]
		switches, isSwitch := tpsSwitches[key]
		switch {
		case hasValue:
			if text := strings.TrimSpace(e.Text); text != "" && text != "-1" {
				r.check(e, key, r.project.Set(flag, text))
			}
		case isSwitch:
			if flag := switches[map[bool]int{true: 1}[e.Name == "true"]]; flag != "" {
				r.check(e, key, r.project.Set(flag, ""))
			}
		case r.readSpecial(key, e), slices.Contains(tpsWithoutEffect, key):
		case slices.Contains(tpsGroups, key):
			r.readStruct(key+"/", e)
		default:
			r.problems = append(r.problems, diag.Warningf(r.doc.Pos(e.Span.Start), "unknown-key", "the setting %s is not known, and has no effect", key))
		}
	}
}

// readSpecial reads the keys that no flag spells, and reports whether this is one.
func (r *tpsReader) readSpecial(key string, e *xmltree.Element) bool {
	p := r.project
	var err error
	switch key {
	case "fileList":
		p.Inputs = append(p.Inputs, tpsTexts(e)...)
	case "fileLists":
		for _, list := range tpsEntries(e) {
			p.Inputs = append(p.Inputs, tpsTexts(tpsField(list, "files"))...)
		}
	case "dataFileNames":
		r.readDataFiles(e)
	case "mainExtension":
		r.mainSuffix = new(suffixOf(e.Text))
	case "libGdx":
		filtering := tpsField(e, "filtering")
		r.filter = cmp.Or(tpsField(filtering, "x").Text, "Linear") + "," + cmp.Or(tpsField(filtering, "y").Text, "Linear")
	case "globalSpriteSettings/pivotPoint": // of version 3, where it is a name
		return e.Text == "Center"
	case "ignoreFileList":
		p.Ignore = tpsTexts(e)
	case "replaceList":
		p.Rename = tpsTexts(e)
		_, err = parseRenames(p.Rename)
	case "multiPackMode":
		if p.Multipack = e.Text != "MultiPackOff"; e.Text == "MultiPackManual" {
			err = unsupported("sheets that are filled by hand are not supported; pack each folder with its own command")
		}
	case "backgroundColor":
		argb, _ := strconv.ParseUint(strings.TrimSpace(e.Text), 10, 32)
		p.Background = int(argb & 0xffffff)
	case "autodetectAnimations":
		r.animations = e.Name == "true"
	case "autoSDSettings":
		r.readVariants(e)
	case "globalSpriteSettings/writePivotPoints":
		r.writePivots = e.Name == "true"
	case "globalSpriteSettings/defaultPivotPoint":
		r.pivot, err = parsePoint(e.Text)
	case "individualSpriteSettings":
		for file, settings := range tpsEntries(e) {
			r.readSprite(file, settings)
		}
	default:
		return false
	}
	r.check(e, key, err)
	return true
}

// readDataFiles takes the sheet's file, which each exporter lists under a key of its own.
func (r *tpsReader) readDataFiles(files *xmltree.Element) {
	for kind, file := range tpsEntries(files) {
		name := tpsField(file, "name")
		switch {
		case name.Text == "":
		case slices.Contains([]string{"data", "json", "xml", "plist", "atlas"}, kind):
			r.check(name, "dataFileNames", r.project.Set("data", name.Text))
		default:
			r.problems = append(r.problems, diag.Warningf(r.doc.Pos(name.Span.Start), "unknown-key", "the %s file %s is not written", kind, name.Text))
		}
	}
}

func tpsTexts(array *xmltree.Element) (texts []string) {
	for _, e := range array.Children {
		texts = append(texts, e.Text)
	}
	return texts
}

func (r *tpsReader) readVariants(array *xmltree.Element) {
	for e := range array.All("struct") {
		side := func(name string) int {
			n, _ := strconv.Atoi(strings.TrimSpace(tpsField(tpsField(e, "maxTextureSize"), name).Text))
			return max(n, 0)
		}
		scale, err := parseScale(tpsField(e, "scale").Text)
		r.check(e, "autoSDSettings", err)
		r.project.Variants = append(r.project.Variants, Variant{
			Scale: scale, Name: suffixOf(tpsField(e, "extension").Text), Filter: tpsField(e, "spriteFilter").Text,
			AllowFraction: tpsField(e, "acceptFractionalValues").Name == "true", MaxWidth: side("width"), MaxHeight: side("height"),
		})
	}
}

func (r *tpsReader) readSprite(file string, settings *xmltree.Element) {
	s := Sprite{File: file}
	var err error
	if e := tpsField(settings, "pivotPoint"); e.Text != "" {
		s.Anchor, err = parsePoint(e.Text)
		r.check(e, "pivotPoint", err)
	}
	if e := tpsField(settings, "spriteScale"); e.Text != "" {
		s.Scale, err = parseScale(e.Text)
		r.check(e, "spriteScale", err)
	}
	if tpsField(settings, "scale9Enabled").Name == "true" {
		s.NinePatch = &atlas.NinePatch{Center: r.readRect(settings, "scale9Borders"), Content: r.readRect(settings, "scale9Paddings")}
		if s.NinePatch.Content == s.NinePatch.Center {
			s.NinePatch.Content = image.Rectangle{}
		}
	}
	r.project.Sprites = append(r.project.Sprites, s)
}

func (r *tpsReader) readRect(settings *xmltree.Element, key string) image.Rectangle {
	e := tpsField(settings, key)
	n, err := parseNumbers(cmp.Or(e.Text, "0,0,0,0"), 4)
	if r.check(e, key, err); err != nil {
		return image.Rectangle{}
	}
	return rectOf([4]int{round(n[0]), round(n[1]), round(n[2]), round(n[3])})
}

// finish settles the keys that depend on each other.
func (r *tpsReader) finish(settings *xmltree.Element) {
	p := r.project
	r.settleFormat(settings)
	if r.writePivots {
		p.Anchor = r.pivot
	} else {
		for i := range p.Sprites {
			p.Sprites[i].Anchor = nil
		}
	}
	if len(p.Variants) == 1 && p.Variants[0] == (Variant{Scale: 1}) {
		p.Variants = nil // every project has this one
	}
	if len(p.Variants) > 0 {
		p.MainSuffix = r.mainSuffix
	}
	if p.Format.Rotation() == atlas.Upright && p.Format != "" {
		p.Rotate = nil
	}
}

// settleFormat does what the exporter that the project names did in its version.
func (r *tpsReader) settleFormat(settings *xmltree.Element) {
	p := r.project
	before4 := tpsField(settings, "fileFormatVersion").Text == "1" || strings.HasPrefix(tpsField(settings, "texturePackerVersion").Text, "3.")
	switch exporter := tpsField(settings, "dataFormat").Text; {
	case exporter == "cocos2d" && before4:
		p.Format = atlas.Cocos2
	case exporter == "phaser" && tpsField(tpsField(settings, "dataFileNames"), "json").Name != "":
		p.Format = atlas.PhaserMulti
	case exporter == "libgdx" || exporter == "spine":
		// Spine finds a region by its whole name, so it has no use for indexes.
		p.Filter, p.IndexFrames = r.filter, r.animations && exporter == "libgdx"
	}
	p.Animate = p.Animate && r.animations
}
