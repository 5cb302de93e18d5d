package kinds

import (
	"cmp"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/safefile"
	"github.com/copra-kit/copra/texture"
)

func (a *textureAsset) Convert(out string, opts ConvertOptions) ([]safefile.File, diag.List, error) {
	if opts.Mirror {
		return nil, nil, diag.Errorf(a.file.Pos(), "wrong-kind", "--mirror is for effects, not textures")
	}
	img, err := a.decode()
	if err != nil {
		return nil, nil, err
	}
	target, err := textureTarget(img, out, opts)
	if err != nil {
		return nil, nil, err
	}
	data, err := texture.Encode(img.Pixels, target)
	if err != nil {
		return nil, nil, err
	}
	written, err := texture.Decode(out, data, &texture.Options{Key: target.Key})
	if err != nil {
		return nil, nil, err
	}
	return []safefile.File{{Path: out, Data: data}}, textureLosses(out, img, written, target), nil
}

// textureTarget keeps what it can of a PVR that stays a PVR.
func textureTarget(img *texture.Image, out string, opts ConvertOptions) (*texture.EncodeOptions, error) {
	at, to := diag.Pos{File: out}, strings.ToLower(opts.To)
	name := out
	if to != "" {
		name = "." + strings.NewReplacer("pvr2ccz", "pvr.ccz", "pvr3ccz", "pvr.ccz", "pvr2gz", "pvr.gz", "pvr3gz", "pvr.gz",
			"pvr2", "pvr", "pvr3", "pvr", "png8", "png", "cgbi", "png").Replace(to)
	}
	target, ok := texture.EncodeOptionsFor(name)
	if !ok {
		return nil, diag.Errorf(at, "unknown-format", "cannot tell the type to write; give --to png, png8, jpg, tiff, bmp, tga, pvr2, pvr3, pvr2.ccz or pvr3.ccz")
	}
	if target.Container == texture.PVR2 && img.IsPVR() {
		target.Container, target.Premultiplied = img.Container, img.Info.Premultiplied
		if img.PixelFormat != texture.ETC1 {
			target.PixelFormat = img.PixelFormat
		}
	}
	switch {
	case to == "png8":
		target.PixelFormat = texture.Indexed
	case to == "cgbi", strings.HasPrefix(to, "pvr2"), strings.HasPrefix(to, "pvr3"):
		target.Container = texture.Container(to[:4])
	}
	target.PixelFormat, target.Dither = cmp.Or(opts.PixelFormat, target.PixelFormat), opts.Dither
	if target.Quality, target.Key = opts.Quality, opts.OutKey; opts.OutKey != "" {
		if target.Wrapper != texture.CCZ {
			return nil, diag.Errorf(at, "bad-option", "only a .ccz file can be protected with a key")
		}
		target.Wrapper = texture.CCZp
	}
	return target, nil
}

func textureLosses(out string, source, written *texture.Image, target *texture.EncodeOptions) (losses diag.List) {
	lose := func(format string, args ...any) {
		losses = append(losses, diag.Warningf(diag.Pos{File: out}, "lost", format, args...))
	}
	if source.Levels > 1 {
		lose("only the first of %d mipmap levels is kept", source.Levels)
	}
	if source.Wrapper == texture.CCZp && written.Wrapper != texture.CCZp {
		lose("the copy is not protected by a key")
	}
	written.SetPremultiplied(target.Premultiplied || written.Info.Premultiplied)
	if _, count, _ := markChangedPixels(source.Straight(), written.Straight()); count > 0 {
		lose("%s cannot hold the picture exactly: %d pixels changed", written.Info, count)
	}
	return losses
}
