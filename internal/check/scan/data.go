package scan

import (
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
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
	"build-cfg.json", "androidmanifest.xml", "build.xml", "cmakelists.txt",
}

// Data records the names in a data file of no known kind. One that does not parse
// gives what it can, and is at most a warning: games encrypt theirs, or have their own dialect.
func Data(file *facts.File, data []byte, encoding string) {
	switch strings.ToLower(path.Ext(file.Name)) {
	case ".csb":
		studioBinary(file, data)
	case ".ccbi":
		builderBinary(file, data)
	case ".xml":
		xmlStrings(file, data, encoding, facts.Likely)
	case ".csd": // an editor's source, which the game never loads
		xmlStrings(file, data, encoding, facts.Mention)
	case ".json", ".exportjson":
		if text, ok := decode(data, encoding); ok && !isBaseline(text) {
			jsonStrings(file, text)
			jsonSyntax(file, text)
		}
	default:
		looseText(file, data, encoding)
	}
}

// isBaseline knows the checker's own list of accepted findings, under whatever name it is saved.
func isBaseline(text string) bool {
	return strings.Contains(text[:min(len(text), 64)], `"copraBaseline"`)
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

func xmlStrings(file *facts.File, data []byte, encoding string, weight facts.Weight) {
	opts := &xmltree.Options{Encoding: encoding}
	doc, err := xmltree.Parse(file.Name, data, opts)
	if err == nil {
		element(file, doc, doc.Root, weight)
		return
	}
	looseText(file, data, encoding)
	cause := diag.From(err)[0]
	if cause.Code != "xml-syntax" || xmltree.RootName(data) == "" {
		return
	}
	// The engines' parsers do not mind what follows a whole root element.
	if _, err := xmltree.Parse(file.Name, data[:min(cause.Offset, len(data))], opts); err != nil {
		file.Add(finding.New(finding.BrokenFile, cause.Pos, "", "%s", cause.Message).AtMost(diag.Warning))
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

// jsonSyntax reports what no reader forgives: a file cut short, a lost comma or a
// merge marker. Comments, trailing commas and bare keys are some games' dialect.
func jsonSyntax(file *facts.File, text string) {
	body := strings.TrimLeft(text, "\ufeff \t\r\n")
	if !strings.HasPrefix(body, "{") && !strings.HasPrefix(body, "[") {
		return
	}
	var value json.RawMessage
	err := json.NewDecoder(strings.NewReader(body)).Decode(&value)
	at := len(strings.TrimRight(text, " \t\r\n"))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if at = len(text) - len(body) + max(int(syntax.Offset)-1, 0); !strings.ContainsRune(`"{[<`, rune(text[at])) {
			return
		}
	}
	if err != nil {
		file.Add(finding.New(finding.BrokenFile, diag.NewSource(file.Name, text).Pos(at), "", "the JSON does not parse: %v", err).AtMost(diag.Warning))
	}
}
