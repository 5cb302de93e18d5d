package scan

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/copra-kit/copra/internal/check/facts"
)

// isStock reports whether a name is of Cocos Studio's stock art, which it leaves
// in the states that a widget does not use.
func isStock(name string) bool { return strings.HasPrefix(name, "Default/") }

// sceneWeight weighs a name in a scene that the engine loads.
func sceneWeight(name string) facts.Weight {
	if isStock(name) || facts.FamilyOf(name) == facts.Data {
		return facts.Doubtful
	}
	return facts.Loaded
}

func isText(data []byte) bool {
	return utf8.Valid(data) && !bytes.ContainsFunc(data, unicode.IsControl)
}

// studioBinary reads the strings of a .csb. In Cocos Studio 2's FlatBuffers each
// has its length before it and a zero after. Version 1 has a pool of strings
// without lengths, in which the names of bones cannot be told from those of files.
func studioBinary(file *facts.File, data []byte) {
	defer doubtSheetImages(file)
	for start := 0; start < len(data); {
		n := bytes.IndexByte(data[start:], 0)
		if n < 0 {
			return
		}
		if text := data[start : start+n]; n > 2 && n <= maxName && isText(text) {
			weight := facts.Mention
			if start >= 4 && binary.LittleEndian.Uint32(data[start-4:]) == uint32(n) {
				weight = sceneWeight(string(text))
			}
			Value(file, string(text), facts.At{File: file.Name, Offset: start}, weight)
		}
		start += n + 1
	}
}

// doubtSheetImages lightens the image that a scene lists for each of its sheets.
// The engine goes by the sheet, whose texture may since have become a .pvr.ccz.
func doubtSheetImages(file *facts.File) {
	images := map[string]bool{}
	for i := range file.Refs {
		if stem, ok := strings.CutSuffix(file.Refs[i].Name, ".plist"); ok {
			images[stem+".png"] = true
		}
	}
	for i := range file.Refs {
		if images[file.Refs[i].Name] {
			file.Refs[i].Weight = facts.Mention
		}
	}
}

// builderBinary reads the strings of a CocosBuilder or SpriteBuilder .ccbi. They
// stand in one table near the start, each after a 16-bit length. What precedes
// the table differs by version, so the longest run of strings is taken for it.
func builderBinary(file *facts.File, data []byte) {
	if !bytes.HasPrefix(data, []byte("ibcc")) {
		return
	}
	const latestStart = 16
	var table [][2]int
	for start := len("ibcc"); start <= latestStart; start++ {
		if run := stringRun(data, start); len(run) > 0 && (table == nil || run[len(run)-1][1]-start > table[len(table)-1][1]-table[0][0]+2) {
			table = run
		}
	}
	for _, span := range table {
		name := string(data[span[0]:span[1]])
		if strings.HasSuffix(name, ".ccb") {
			name += "i" // a nested scene is named by its source
		}
		Value(file, name, facts.At{File: file.Name, Offset: span[0]}, sceneWeight(name))
	}
}

func stringRun(data []byte, at int) (spans [][2]int) {
	for at+2 <= len(data) {
		end := at + 2 + int(binary.BigEndian.Uint16(data[at:]))
		if end > len(data) || !utf8.Valid(data[at+2:end]) || bytes.IndexByte(data[at+2:end], 0) >= 0 {
			break
		}
		spans, at = append(spans, [2]int{at + 2, end}), end
	}
	return spans
}
