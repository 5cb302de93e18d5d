package particle

import (
	"bytes"
	"io/fs"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

// Check returns what will surprise the effect's author in cocos2d-x 4 and Axmol,
// each at its place in the file. It needs no loaded texture, and decodes pixels
// only when there is both a file in fsys and an embedded image.
func (d *Def) Check(fsys fs.FS) diag.List {
	found := d.checkTexture(fsys)
	if derived := (&Def{MaxParticles: d.MaxParticles, Life: d.Life}).Rate(); d.Dialect == Cocos2dx &&
		d.EmissionRate != 0 && math.Abs(d.EmissionRate-derived) > 0.01*math.Abs(d.EmissionRate) {
		found = append(found, d.warning(keyRate, "ignored-emission-rate",
			"cocos2d-x ignores emissionRate %.4g and emits %.4g a second, which is maxParticles / particleLifespan", d.EmissionRate, derived))
	}
	if d.origin != nil && d.Dialect == Cocos2dx {
		if key, uses := d.origin.usesCreatorFactors(); uses {
			found = append(found, d.warning(key, "creator-blend", "%s has one of Creator 3's numbers, which cocos2d-x does not know", key))
		}
	}
	if d.YFlip == 0 && d.Mode == GravityMode && d.Dialect == Cocos2dx && (d.Speed != Range{} || d.Gravity.Len() > 0) {
		found = append(found, d.warning(keyYFlip, "frozen-particles", "yCoordFlipped is 0, so in cocos2d-x the particles never move; make it 1"))
	}
	found.Sort()
	return found
}

func (d *Def) checkTexture(fsys fs.FS) diag.List {
	if !d.embeds() {
		return nil
	}
	var neighbour *texture.Image
	name := d.FindTexture(fsys)
	if name != "" {
		neighbour, _ = texture.Load(fsys, name, d.textureOptions()) // the engine passes over a broken one
	}
	if neighbour != nil {
		embedded, _ := d.embeddedImage() // unused, so no matter if broken
		if embedded == nil || embedded.Width == neighbour.Width && bytes.Equal(embedded.Premultiplied().Pix, neighbour.Premultiplied().Pix) {
			return nil
		}
		return diag.List{d.warning(keyTextureName, "hidden-texture", "the engine draws %s, which differs from the embedded image", name)}
	}
	file, err := d.Embedded()
	if err != nil {
		return diag.From(err)
	}
	info, err := texture.DecodeInfo("", file, d.textureOptions())
	if err != nil {
		return diag.List{*d.brokenImage(keyTextureData, "the embedded image", err)}
	}
	if info.Container == texture.TIFF && d.Format() == Plist && d.Dialect == Cocos2dx {
		return diag.List{d.warning(keyTextureData, "embedded-tiff", "the embedded image is a TIFF, which cocos2d-x 4 and Axmol 2 cannot load")}
	}
	return nil
}
