package particle

import (
	"image"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// LoadTexture sets Texture and TextureFile by the engine's rule: the file beside
// the effect if it loads, and else the embedded image. Having neither is only a
// warning. With a nil fsys only the embedded image is tried.
func (d *Def) LoadTexture(fsys fs.FS) error {
	d.Texture, d.TextureFile = nil, ""
	d.Warnings = slices.DeleteFunc(slices.Clone(d.Warnings), func(w diag.Diagnostic) bool { return w.Key == keyTextureName })
	if name := d.FindTexture(fsys); name != "" {
		img, err := texture.Load(fsys, name, d.textureOptions())
		if err == nil {
			d.Texture, d.TextureFile = engineTexture(img), name
			d.warnOfPlace(name)
			return nil
		}
		problem := d.brokenImage(keyTextureName, "the texture "+name, err)
		if !d.embeds() {
			return problem
		}
		d.warn(keyTextureName, problem.Code, "%s; the embedded image is used", problem.Message)
	}
	img, err := d.embeddedImage()
	if img != nil {
		d.Texture = engineTexture(img)
	} else if err == nil && fsys != nil && d.TextureName != "" {
		d.warn(keyTextureName, "missing-texture", "there is no file %q and no embedded image; particles are drawn as dots", d.TextureName)
	}
	return err
}

// warnOfPlace warns if the engine would not find the texture's file.
func (d *Def) warnOfPlace(file string) {
	switch places := d.texturePlaces(); {
	case slices.Contains(places, file):
	case slices.ContainsFunc(places, func(place string) bool { return strings.EqualFold(place, file) }):
		w := respath.WrongCase(diag.Pos{}, d.TextureName, file)
		d.warn(keyTextureName, w.Code, "%s", w.Message)
	default:
		d.warn(keyTextureName, "texture-elsewhere", "the texture is %s, but the engine looks only for %s", file, places[0])
	}
}

func (d *Def) embeds() bool { return strings.TrimSpace(d.TextureData) != "" }

// texturePlaces returns where the engine looks. It drops the folders of the
// name, unless the effect itself was named without any.
func (d *Def) texturePlaces() []string {
	dir := path.Dir(d.Pos("").File)
	beside := respath.Join(dir, path.Base(d.TextureName))
	if dir == "." {
		return []string{respath.Join(dir, d.TextureName), beside}
	}
	return []string{beside}
}

// FindTexture returns the image file that LoadTexture would try, or "". If no
// image is embedded it also looks where the engine does not: under the name as
// written, in the search paths, and in another letter case.
func (d *Def) FindTexture(fsys fs.FS) string {
	if fsys == nil || d.TextureName == "" {
		return ""
	}
	places := d.texturePlaces()
	if !d.embeds() {
		file := d.Pos("").File
		places = append(places, respath.Beside(file, d.TextureName), respath.Beside(file, path.Base(respath.Slashed(d.TextureName))))
		for _, dir := range d.options().SearchPaths {
			places = append(places, respath.Join(dir, d.TextureName))
		}
	}
	if found, exact := respath.Find(fsys, places...); exact || !d.embeds() {
		return found
	}
	return ""
}

func (d *Def) textureOptions() *texture.Options {
	o := d.options()
	return &texture.Options{Key: o.Key, MaxPixels: o.MaxPixels, MaxBytes: o.MaxBytes}
}

// embeddedImage returns nil if there is none.
func (d *Def) embeddedImage() (*texture.Image, error) {
	file, err := d.Embedded()
	if file == nil {
		return nil, err
	}
	img, err := texture.Decode("", file, d.textureOptions())
	if err != nil {
		return nil, d.brokenImage(keyTextureData, "the embedded image", err)
	}
	return img, nil
}

// brokenImage moves an image's error to the key that brought the image in.
func (d *Def) brokenImage(key, what string, err error) *diag.Diagnostic {
	cause, code := diag.From(err)[0], "bad-texture"
	if cause.Code == "too-large" {
		code = cause.Code
	}
	problem := d.textureError(key, code, "%s does not load: %s", what, cause.Message)
	problem.Err = err
	return problem
}

// engineTexture returns the texels that cocos2d-x uploads. It premultiplies RGBA
// PNGs and TIFFs, in its own rounding, and leaves the rest as stored. It takes over img's pixels.
func engineTexture(img *texture.Image) *render.Texture {
	converts := img.Container == texture.TIFF || img.Container == texture.WebP && img.PixelFormat == texture.RGBA8888 ||
		img.Container == texture.PNG && img.PixelFormat == texture.RGBA8888 ||
		img.PixelFormat == texture.Indexed && !img.Stored().Opaque()
	if img.Info.Premultiplied || !converts {
		return render.NewTexture(img.Pixels)
	}
	return premultiplied(img.Stored())
}

func premultiplied(img *image.NRGBA) *render.Texture {
	for p := img.Pix; len(p) >= 4; p = p[4:] {
		scale := uint(p[3]) + 1
		p[0], p[1], p[2] = byte(uint(p[0])*scale>>8), byte(uint(p[1])*scale>>8), byte(uint(p[2])*scale>>8)
	}
	return render.NewTexture((*image.RGBA)(img))
}

// dot returns the presets' image: white, and fading from the middle to nothing at the rim.
func dot() *image.NRGBA {
	const side = 32
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	for i := range side * side {
		x, y := float64(i%side)-(side-1)/2.0, float64(i/side)-(side-1)/2.0
		inward := max(0, 1-math.Hypot(x, y)/(side/2))
		copy(img.Pix[4*i:], []byte{255, 255, 255, byte(255*inward*inward*(3-2*inward) + 0.5)})
	}
	return img
}

// dotTexture stands in for a missing texture. All emitters share it, and so a batch.
var dotTexture = sync.OnceValue(func() *render.Texture { return premultiplied(dot()) })

// Release tells back ends to free their copies of the texture.
func (d *Def) Release() {
	if d.Texture != nil {
		d.Texture.Release()
	}
}
