package pack

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/internal/xmltree"
)

// gdxBlocks splits a .atlas file into pages and regions: a name line and the
// "key: values" lines below it. Blank lines go with the block that follows.
func gdxBlocks(data []byte) (blocks [][]string) {
	var blank []string
	for line := range strings.Lines(string(data)) {
		switch {
		case strings.TrimSpace(line) == "":
			blank = append(blank, line)
		case strings.Contains(line, ":") && len(blocks) > 0:
			blocks[len(blocks)-1] = append(blocks[len(blocks)-1], line)
		default:
			blocks, blank = append(blocks, []string{strings.Join(blank, "") + line}), nil
		}
	}
	return blocks
}

func gdxKey(line string) string {
	key, _, _ := strings.Cut(line, ":")
	return strings.TrimSpace(key)
}

// gdxID tells blocks apart: regions of one name differ in their index.
func gdxID(block []string) string {
	if at := slices.IndexFunc(block, func(line string) bool { return gdxKey(line) == "index" }); at > 0 {
		return gdxKey(block[0]) + ":" + block[at]
	}
	return gdxKey(block[0])
}

func spliceGDX(v versions) ([]byte, error) {
	file, was := gdxBlocks(v.file), gdxBlocks(v.was)
	if len(file) != len(was) {
		return nil, errCannotSplice
	}
	at := map[string]int{}
	for i, block := range was {
		at[gdxID(block)] = i
	}
	var lines []string
	for _, block := range gdxBlocks(v.want) {
		if i, ok := at[gdxID(block)]; ok {
			block = mergeGDXBlock(file[i], was[i], block)
		}
		lines = append(lines, block...)
	}
	lineEnd := "\n"
	if strings.Contains(string(v.file), "\r\n") {
		lineEnd = "\r\n"
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, "\r\n") + lineEnd
	}
	return []byte(strings.Join(lines, "")), nil
}

func mergeGDXBlock(file, was, want []string) []string {
	find := func(block []string, line string) int {
		return 1 + slices.IndexFunc(block[1:], func(other string) bool { return gdxKey(other) == gdxKey(line) })
	}
	out := slices.Concat(file[:1], slices.DeleteFunc(slices.Clone(file[1:]), func(line string) bool { return find(was, line) > 0 && find(want, line) == 0 }))
	// Old readers take fields by position, so a new line goes after the one that it follows in want.
	last := 0
	for _, line := range want[1:] {
		switch at := find(out, line); {
		case at > 0 && !slices.Contains(was, line):
			out[at], last = line, at
		case at > 0:
			last = at
		case !slices.Contains(was, line) && gdxKey(line) != "size": // the oldest files give no page size
			last++
			out = slices.Insert(out, last, line)
		}
	}
	return out
}

func spliceStarling(v versions) ([]byte, error) {
	doc, err := xmltree.Parse(v.name, v.file, &xmltree.Options{Encoding: v.encoding})
	if err != nil || len(doc.Root.Children) == 0 {
		return nil, errCannotSplice
	}
	was, errWas := xmltree.Parse(v.name, v.was, nil)
	want, errWant := xmltree.Parse(v.name, v.want, nil)
	if errWas != nil || errWant != nil {
		return nil, errCannotSplice
	}
	before, after := subTextures(was), subTextures(want)
	var edits []xmltree.Edit
	for _, attr := range want.Root.Attrs {
		if was.Root.Value(attr.Name) != attr.Value && (doc.Root.Attr(attr.Name) != nil || attr.Name == "imagePath") {
			edits = append(edits, doc.SetAttr(doc.Root, attr.Name, attr.Value))
		}
	}
	for e := range doc.Root.All("SubTexture") {
		if name := e.Value("name"); before[name] != after[name] {
			edits = append(edits, xmltree.Edit{Span: e.Span, Markup: after[name]})
		}
	}
	last := doc.Root.Children[len(doc.Root.Children)-1].Span
	above := doc.Text[:last.Start]
	indent := above[len(strings.TrimRight(above, " \t\r\n")):]
	added := xmltree.Edit{Span: xmltree.Span{Start: last.End, End: last.End}}
	for e := range want.Root.All("SubTexture") {
		if name := e.Value("name"); before[name] == "" {
			added.Markup += indent + after[name]
		}
	}
	return doc.Splice(append(edits, added)...)
}

// subTextures returns each frame's markup by its name.
func subTextures(doc *xmltree.Document) map[string]string {
	all := map[string]string{}
	for e := range doc.Root.All("SubTexture") {
		all[e.Value("name")] = doc.Text[e.Span.Start:e.Span.End]
	}
	return all
}
