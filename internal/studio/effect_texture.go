package studio

import (
	"bytes"
	"cmp"
	"image"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/texture"
)

// effectTexture says where an effect's texture comes from. A missing one has no size.
type effectTexture struct {
	Name string `json:"name"`
	// File is empty for an embedded one.
	File   string `json:"file"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
	// ID changes when the texture may have.
	ID uint64 `json:"id"`
}

func describeEffectTexture(c *call, def *particle.Def) effectTexture {
	t := effectTexture{Name: def.TextureName, File: def.TextureFile}
	if def.Texture != nil {
		t.Width, t.Height, t.ID = def.Texture.Size().X, def.Texture.Size().Y, c.server.textures.of(def.Texture)
	}
	return t
}

func onEffectTexture(c *call, _ none) (any, error) {
	def, err := c.env.File(c.name).Effect()
	if err != nil || def.LoadTexture(c.env.FS) != nil || def.Texture == nil {
		return noPicture()
	}
	texels := &image.RGBA{Pix: def.Texture.Pix(), Stride: 4 * def.Texture.Size().X, Rect: image.Rectangle{Max: def.Texture.Size()}}
	if !def.Texture.Premultiplied() {
		return pngBlob((*image.NRGBA)(texels))
	}
	return pngBlob(texels)
}

type effectTextureArgs struct {
	// The image is Data, called Name; or else the folder's file Name; or else the one in use.
	Name string
	Data []byte
	// Embed puts it into the effect, and not beside it.
	Embed bool
}

func onEffectSetTexture(c *call, args effectTextureArgs) (any, error) {
	_, err := editEffect(c, func(def *particle.Def) error {
		name, data, err := args.image(c, def)
		if err != nil {
			return err
		}
		// Decoding it whole also refuses what the effect could not load.
		def.TextureName = name
		if err := def.EmbedFile(data); err != nil {
			return err
		}
		def.TextureName = nameBeside(c, name, data, args.Embed)
		if !args.Embed {
			def.TextureData = ""
			c.put(respath.Beside(c.name, def.TextureName), data)
		}
		return nil
	})
	return nil, err
}

func (a effectTextureArgs) image(c *call, def *particle.Def) (name string, data []byte, err error) {
	if a.Data != nil {
		return path.Base(respath.Slashed(a.Name)), a.Data, nil
	}
	if file := cmp.Or(a.Name, def.TextureFile); file != "" {
		data, err = c.read(file)
		return path.Base(file), data, err
	}
	if data, err = def.Embedded(); data == nil {
		return "", nil, cmp.Or[error](err, diag.Errorf(def.Pos(""), "missing-texture", "the effect has no texture"))
	}
	// Particle Designer embeds a TIFF under a PNG's name.
	name = cmp.Or(stem(path.Base(respath.Slashed("/"+def.TextureName))), stem(path.Base(c.name))) + ".png"
	img, err := texture.Decode(name, data, &texture.Options{Key: c.env.Key})
	if err == nil && (img.Container != texture.PNG || img.Wrapper != "") {
		data, err = texture.Encode(img.Straight(), &texture.EncodeOptions{PixelFormat: texture.RGBA8888})
	}
	return name, data, err
}

func stem(name string) string { return strings.Trim(strings.TrimSuffix(name, path.Ext(name)), "/") }

// nameBeside returns a name for an image beside the effect that harms no file
// there. An embedded image needs one that no file has, since the file would win.
func nameBeside(c *call, name string, data []byte, embedded bool) string {
	if !embedded {
		if there, err := c.read(respath.Beside(c.name, name)); err == nil && bytes.Equal(there, data) {
			return name
		}
	}
	if _, taken := respath.FindFold(c.env.FS, respath.Beside(c.name, name)); !taken {
		return name
	}
	return nameBeside(c, stem(name)+"-"+digest(data)[:4]+path.Ext(name), data, embedded)
}
