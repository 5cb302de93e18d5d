package pack

import (
	"maps"
	"slices"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/texture"
)

// RecordName is the file in which a folder of unpacked sprites remembers its
// sheet. [Build] reads it from each input folder.
const RecordName = ".copra-pack.json"

// Record returns the file to save as [RecordName] beside a sheet's unpacked
// sprites, so that packing them gives the same names, aliases, anchors, format
// and texture type. The sheet has its pixels, info describes its first texture,
// and files maps each frame name and alias to its image's path below the folder.
func Record(sheet *atlas.Sheet, info texture.Info, files map[string]string) ([]byte, error) {
	p := describe(sheet, traitsOf(sheet), info)
	p.TextureFormat, p.Protect = textureFormatOf(info), info.Wrapper == texture.CCZp
	p.carried.Scale, p.carried.Animations = sheet.Scale, animationsOf(sheet)
	if p.Format = sheet.Format; p.Format == atlas.Aseprite {
		p.Format = atlas.JSONHash
	}
	byName := map[string]Sprite{}
	for _, f := range sheet.Frames {
		for _, alias := range f.Aliases {
			byName[alias] = Sprite{Name: alias, AliasOf: f.Name, Anchor: f.Anchor, NinePatch: f.NinePatch}
		}
	}
	for _, f := range sheet.Frames {
		byName[f.Name] = Sprite{Name: f.Name, Anchor: f.Anchor, NinePatch: f.NinePatch, Indexed: f.Indexed}
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		if s := byName[name]; files[name] != "" {
			s.File = files[name]
			p.Sprites = append(p.Sprites, s)
		}
	}
	return p.Encode(RecordName)
}
