package kinds

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/texture"
)

func (a *effectAsset) Convert(out string, opts ConvertOptions) ([]safefile.File, diag.List, error) {
	if opts.storesTexture() {
		return nil, nil, diag.Errorf(a.file.Pos(), "wrong-kind", "--opt, --dither-type, --jpg-quality and --content-protection are for textures, not effects")
	}
	def, format := *a.def, EffectFormat(opts.To, out)
	if opts.Mirror {
		def.Mirror()
	}
	if err := a.carryTexture(&def, out, format); err != nil {
		return nil, nil, err
	}
	data, lost, err := def.Encode(format)
	return []safefile.File{{Path: out, Data: data}}, lost, err
}

// EffectFormat returns the format that to names or, if that is empty, the one that out's extension suggests.
func EffectFormat(to, out string) particle.Format {
	return particle.Format(strings.ToLower(cmp.Or(to, strings.TrimPrefix(filepath.Ext(out), "."), "plist")))
}

// carryTexture embeds the texture where the converted file would not find it, or could not load it.
func (a *effectAsset) carryTexture(def *particle.Def, out string, format particle.Format) error {
	t := a.describeTexture()
	switch {
	case t.Uses == "embedded" && t.Image.Container == texture.TIFF && format != def.Format():
		data, err := def.Embedded()
		if err != nil {
			return err
		}
		return def.EmbedFile(data)
	case t.Uses == "file" && filepath.Dir(out) != filepath.Dir(filepath.FromSlash(t.File)):
		data, err := a.file.File(t.File).Bytes()
		if inside, _ := def.Embedded(); err != nil || bytes.Equal(inside, data) {
			return err
		}
		return def.EmbedFile(data)
	}
	return nil
}

// EmbeddedImage returns an effect's embedded image as a file of the given
// format, and untouched if it already is one.
func EmbeddedImage(def *particle.Def, format *texture.EncodeOptions) ([]byte, error) {
	if err := def.LoadTexture(nil); err != nil {
		return nil, err
	}
	data, err := def.Embedded()
	if data == nil {
		return nil, cmp.Or[error](err, diag.Errorf(def.Pos("textureFileName"), "no-embedded-image", "the effect has no embedded image"))
	}
	img, err := texture.Decode(def.Pos("").File, data, nil)
	if err != nil || img.Container == format.Container && img.Wrapper == format.Wrapper {
		return data, err
	}
	format.TrueColor = true // cocos2d-x would not premultiply a PNG of grey and alpha
	return texture.Encode(img.Straight(), format)
}
