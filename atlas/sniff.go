package atlas

import (
	"regexp"
	"strings"

	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/plist"
)

const sniffSize = 4096

var (
	jsonStart    = regexp.MustCompile(`^(//.*\s+|/\*(?s:.*?)\*/\s*)*\{\s*("(\\.|[^"\\])*"\s*:|\})`)
	jsonFrameKey = regexp.MustCompile(`"frame"\s*:\s*\{\s*"[xywh]"|"frames"\s*:\s*(\{\s*\}|\[\s*\])\s*,\s*"meta"`)
	gdxStart     = regexp.MustCompile(`^[^<{/"\[#;][^\r\n]*\.\w+[ \t]*(\r\n?|\n)([^\r\n:]+(\r\n?|\n))?[ \t]*` +
		`((size|bounds|xy)[ \t]*:[ \t]*\d+[ \t]*,|(format|filter|repeat|pma|rotate)[ \t]*:)`)
	// gdxPage is a whole page header, which is unmistakable whatever the image is called.
	gdxPage = regexp.MustCompile(`^[^\r\n]+[\r\n]+size: ?-?\d+, ?-?\d+[\r\n]+format: ?\w+[\r\n]+filter:`)
)

// Sniff reports whether a file is a JSON, .atlas or Starling sheet, even a broken
// one. Its first 4,096 bytes are enough, unless they are JSON that has not yet
// come to a frame. For property lists see [SniffPlist].
func Sniff(data []byte) bool {
	switch syntaxOf(data) {
	case JSONHash:
		text := ascii(data)
		return strings.Contains(text, `"frames"`) && jsonFrameKey.MatchString(text)
	case Cocos3:
		return false
	}
	return true
}

// SniffPlist reports whether a property list is meant as a sprite sheet, and is not
// some other data with a key called "frames".
func SniffPlist(doc *plist.Document) bool {
	root := doc.Root()
	if root.Get("format").Text() == "APPL" {
		return root.Get("images").Exists()
	}
	frames := root.Get("frames")
	if frames.Kind() != plist.KindDict {
		return false
	}
	for _, entry := range frames.Entries() {
		if entry.Get("frame").Kind() == plist.KindString || entry.Get("textureRect").Exists() || entry.Get("width").Exists() {
			return true
		}
	}
	return root.Get("metadata").Get("format").Exists() || root.Get("texture").Exists()
}

// syntaxOf returns a format that shares the file's syntax, going by its start alone.
func syntaxOf(data []byte) Format {
	text := strings.TrimSpace(ascii(data[:min(len(data), sniffSize)]))
	switch {
	case strings.Contains(text, "filter:") && gdxPage.MatchString(text):
		return GDX
	case strings.HasPrefix(text, "bplist"):
	case strings.HasPrefix(text, "<") && !strings.Contains(text, "<TextureAtlas"):
	case jsonStart.MatchString(text):
		return JSONHash
	case strings.Contains(text, "<TextureAtlas") && xmltree.RootName([]byte(text)) == "TextureAtlas":
		return Starling
	case gdxStart.MatchString(text):
		return GDX
	}
	return Cocos3
}

// ascii drops the byte order mark and zero bytes, after which UTF-16 shows its ASCII too.
func ascii(data []byte) string {
	text := strings.ReplaceAll(string(data), "\x00", "")
	for _, mark := range []string{"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"} {
		text = strings.TrimPrefix(text, mark)
	}
	return text
}
