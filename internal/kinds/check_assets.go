package kinds

import (
	"bytes"

	"github.com/cespare/xxhash/v2"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/finding"
	"github.com/copra-kit/copra/internal/check/scan"
	"github.com/copra-kit/copra/texture"
	"github.com/copra-kit/copra/tmx"
)

// CheckInto hands over the sheet, whose textures are other files' facts.
func (a *sheetAsset) CheckInto(into *facts.File) {
	into.Sheet = a.sheet
	into.Adopt(a.sheet.Warnings)
	for i := range into.Findings {
		if f := &into.Findings[i]; f.HasCode(finding.FormatMismatch) || f.HasCode(finding.BadFrame) {
			into.Made = append(into.Made, f.Subject) // a frame that was left out is not missing too
		}
	}
}

// CheckInto names the sheets and frames.
func (a *animationAsset) CheckInto(into *facts.File) {
	into.Adopt(a.file.Warnings)
	for _, sheet := range a.file.Sheets {
		into.Refs = append(into.Refs, facts.Ref{Name: sheet.Name, At: facts.At(sheet.Pos), Target: facts.OnlyFile, Weight: facts.Loaded})
	}
	doc, _ := a.source.Plist() // it has just been loaded from
	for _, clip := range a.file.Clips {
		at := doc.Root().Get("animations").Get(clip.Name).KeyPos()
		into.Animations = append(into.Animations, facts.Ref{Name: clip.Name, At: facts.At(at)})
		keys := clip.Keys()
		for i := range keys {
			if keys[i].Name != "" {
				into.Refs = append(into.Refs, facts.Ref{Name: keys[i].Name, At: &keys[i], Target: facts.OnlyFrame, Weight: facts.Loaded})
			}
		}
	}
}

// CheckInto decodes pixels only if a file stands in the place of an embedded image.
func (a *effectAsset) CheckInto(into *facts.File) {
	into.Adopt(a.def.Warnings)
	into.Adopt(a.def.Check(a.file.FS))
	into.Effect = &facts.Effect{
		Texture: fileBeside(a.def.TextureName, facts.At(a.def.Pos("textureFileName"))),
		Data:    a.def.TextureData, Unpack: a.def.Embedded,
	}
}

// CheckInto decodes only a PNG that seems cut short.
func (a *textureAsset) CheckInto(into *facts.File) {
	data, _ := a.file.Bytes() // it has just been loaded from
	into.Image = &facts.Image{Info: a.info, Size: int64(len(data)), Hash: xxhash.Sum64(data)}
	if a.info.Container == texture.PNG && a.info.Wrapper == "" && bytes.LastIndex(data, []byte("IEND")) < 0 {
		into.Add(finding.New(finding.BrokenFile, a.file.Pos(), "", "the PNG is cut short"))
	}
}

// CheckInto names the pages.
func (a *fontAsset) CheckInto(into *facts.File) {
	into.Adopt(a.font.Warnings)
	for _, page := range a.font.Pages {
		into.Refs = append(into.Refs, fileBeside(page.Image, facts.At(page.Pos)))
	}
}

// CheckInto names the tilesets, the images and whatever the properties hold.
func (a *tmxAsset) CheckInto(into *facts.File) {
	into.Adopt(a.m.Warnings)
	if a.isMap() {
		into.Adopt(a.m.CheckCocos())
	}
	for _, d := range a.m.Warnings {
		if d.Code == "wrong-case" {
			d.Code = finding.MissingFile.Name
			adoptNaming(into, diag.List{d})
		}
	}
	for _, img := range a.m.Images() {
		if img.Source != "" {
			into.Refs = append(into.Refs, fileBeside(img.Source, facts.At(img.Pos)))
		}
	}
	mention := func(properties tmx.Properties, at diag.Pos) {
		for _, p := range properties {
			scan.Value(into, p.Value, facts.At(at), facts.Mention)
		}
	}
	mention(a.m.Properties, a.m.Pos)
	for _, layer := range a.m.Leaves() {
		mention(layer.Properties, layer.Pos)
		for _, object := range layer.Objects {
			mention(object.Properties, object.Pos)
			mention(tmx.Properties{{Value: object.Name}, {Value: object.Class}}, object.Pos)
		}
	}
}

// CheckInto names the lands' images.
func (w *World) CheckInto(into *facts.File) {
	for _, found := range finding.Adopt(w.problems) {
		if !found.HasCode(finding.MissingFile) || w.Level.Lands == nil {
			into.Add(found)
		}
	}
	if w.Level.Lands == nil {
		return
	}
	for i, land := range w.Level.Lands.Items() {
		if land.Sprite != "" {
			into.Refs = append(into.Refs, fileBeside(land.Sprite, facts.At(w.Level.Lands.Pos(i, "sprite"))))
		}
	}
}

// CheckInto hands over the config. Its warnings count only if no other config includes it.
func (c *Config) CheckInto(into *facts.File) { into.Config = c.Config }
