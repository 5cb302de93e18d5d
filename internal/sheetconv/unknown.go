package sheetconv

import (
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/plist"
)

// packersKeys are the keys that a conversion carries over or works out afresh.
const packersKeys = `frames metadata texture
	format size textureFileName realTextureFileName pixelFormat smartupdate premultiplyAlpha premultipliedAlpha version name target
	x y width height offsetX offsetY originalWidth originalHeight frame offset rotated sourceColorRect sourceSize
	textureRect textureRotated spriteSize spriteOffset spriteSourceSize spriteColorRect spriteTrimmed
	aliases anchor vertices verticesUV triangles`

// UnknownKeys warns once of each key that a game has added to a cocos sheet for its own use.
func UnknownKeys(doc *plist.Document) (lost diag.List) {
	known := map[string]bool{}
	for key := range strings.FieldsSeq(packersKeys) {
		known[key] = true
	}
	check := func(dict plist.Value) {
		for key, value := range dict.Entries() {
			if !known[key] {
				known[key] = true
				lost = append(lost, diag.Warningf(value.KeyPos(), "lost", "the key %q is none of cocos's, and is not carried over", key))
			}
		}
	}
	check(doc.Root())
	check(doc.Root().Get("metadata"))
	for _, frame := range doc.Root().Get("frames").Entries() {
		check(frame)
	}
	return lost
}
