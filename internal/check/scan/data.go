package scan

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/plist"
)

// IsData reports whether [Data] reads a file of this name.
func IsData(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".json", ".exportjson", ".xml", ".csb", ".ccbi", ".csd", ".csv", ".txt", ".material", ".html":
		return !slices.Contains(toolFiles, strings.ToLower(path.Base(name)))
	}
	return false
}

// toolFiles belong to build tools, and name files that are no assets.
var toolFiles = []string{
	"package.json", "package-lock.json", "tsconfig.json", "contents.json", "manifest.json", "compile_commands.json",
	"build-cfg.json", "androidmanifest.xml", "build.xml", "cmakelists.txt", "copra-baseline.json",
}

// Data records the names in a data file of no known kind. One that does not
// parse gives what it can: many games encrypt theirs, or have their own dialect.
func Data(file *facts.File, data []byte, encoding string) {
	switch ext := strings.ToLower(path.Ext(file.Name)); ext {
	case ".csb":
		studioBinary(file, data)
	case ".ccbi":
		builderBinary(file, data)
	case ".xml", ".csd":
		doc, err := xmltree.Parse(file.Name, data, &xmltree.Options{Encoding: encoding})
		if err != nil {
			looseText(file, data, encoding)
		} else if ext == ".csd" { // an editor's source, which the game never loads
			element(file, doc, doc.Root, facts.Mention)
		} else {
			element(file, doc, doc.Root, facts.Likely)
		}
	case ".json", ".exportjson":
		if text, ok := decode(data, encoding); ok {
			jsonStrings(file, text)
		}
	default:
		looseText(file, data, encoding)
	}
}

// Plist records the names in a game's own property list.
func Plist(file *facts.File, doc *plist.Document) {
	weight := facts.Likely
	if doc.Root().Get("fileType").Text() == "CocosBuilder" || doc.Root().Get("filenames").Exists() {
		weight = facts.Mention // an editor's source, or a table of names to look up in place of others
	}
	for name := range doc.Root().Get("filenames").Keys() {
		file.Made = append(file.Made, name)
	}
	for v := range doc.Root().All() {
		if v.HasKey() {
			Value(file, v.Key(), v, facts.Mention)
		}
		if v.Kind() == plist.KindString {
			Value(file, v.Text(), v, weight)
		}
	}
}

type xmlPlace struct {
	doc    *xmltree.Document
	offset int
}

func (p xmlPlace) Pos() diag.Pos { return p.doc.Pos(p.offset) }

func element(file *facts.File, doc *xmltree.Document, e *xmltree.Element, weight facts.Weight) {
	for _, attr := range e.Attrs {
		Value(file, attr.Value, xmlPlace{doc, attr.Span.Start}, weight)
	}
	if e.Text != "" {
		inner := doc.Text[e.Inner.Start:e.Inner.End]
		Value(file, e.Text, xmlPlace{doc, e.Inner.End - len(strings.TrimLeft(inner, " \t\r\n"))}, weight)
	}
	for _, child := range e.Children {
		element(file, doc, child, weight)
	}
}

// looseText takes each word of a table or a text as a mention.
func looseText(file *facts.File, data []byte, encoding string) {
	text, _ := decode(data, encoding)
	source := diag.NewSource(file.Name, text)
	for start := 0; start < len(text); {
		n := strings.IndexAny(text[start:], " \t\r\n,;|\"'=<>()")
		if n < 0 {
			n = len(text) - start
		}
		if n > 1 && (text[start] > '9' || facts.FamilyOf(text[start:start+n]) != facts.NoAsset) {
			Value(file, text[start:start+n], place{source, start}, facts.Mention)
		}
		start += n + 1
	}
}

// studioKeys are the keys of Cocos Studio's JSON whose values the engine loads.
// The rest name widgets and bones, or files on the artist's machine.
var studioKeys = []string{"path", "plistFile", "Path", "Plist", "config_file_path"}

func containsAny(text string, signs ...string) bool {
	return slices.ContainsFunc(signs, func(sign string) bool { return strings.Contains(text, sign) })
}

func jsonStrings(file *facts.File, text string) {
	isStudio := containsAny(text, `"widgetTree"`, `"armature_data"`, `"gameobjects"`, `"ObjectData"`)
	isSkeleton := containsAny(text, `"bones"`, `"armature"`) // its attachments are often named after the artist's files
	source := diag.NewSource(file.Name, text)
	tokens, key := lex(text, javaScript), ""
	for i, t := range tokens {
		if t.kind != stringToken {
			continue
		}
		value := text[t.start:t.end]
		if strings.Contains(value, `\`) && json.Unmarshal([]byte(`"`+value+`"`), &value) != nil {
			continue
		}
		weight := facts.Likely
		switch {
		case i+1 < len(tokens) && text[tokens[i+1].start] == ':' && tokens[i+1].kind == punctuation:
			if key = value; facts.FamilyOf(key) == facts.NoAsset {
				continue
			}
			weight = facts.Mention
		case isStudio && slices.Contains(studioKeys, key):
			weight = sceneWeight(value)
		case isStudio, isSkeleton:
			weight = facts.Mention
		}
		Value(file, value, place{source, t.start}, weight)
	}
}
