package pack

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

// A setting comes from the project, else the sheet being packed onto, else the
// record that unpacking left among the inputs, else its default.

func isGDX(format atlas.Format) bool { return format.Ext() == ".atlas" }

// inheritTypes settles what kinds of file to write.
func (j *job) inheritTypes(record *Project) error {
	j.record = cmp.Or(record, &Project{})
	if err := j.inheritFormat(); err != nil {
		return err
	}
	if err := j.inheritTextureFormat(); err != nil {
		return err
	}
	if j.Multipack && !j.pagesShareFile() {
		for _, name := range []string{j.Data, cmp.Or(j.Texture, j.Data)} {
			if !isNumbered(name) {
				return badSetting("with multipack, %s needs {n} or {n1} in its name", name)
			}
		}
	}
	return nil
}

// pagesShareFile reports whether all pages go in one data file, as few formats allow.
func (j *job) pagesShareFile() bool { return j.Format.HoldsPages() && !isNumbered(j.Data) }

func (j *job) inheritFormat() error {
	usual, known := atlas.FormatFor(j.Data)
	if j.Format == "" && len(j.old.sheets) > 0 {
		if j.Format = j.old.sheets[0].Format; !slices.Contains(atlas.Formats(), j.Format) {
			return diag.Unsupportedf(diag.Pos{File: j.Data}, "unknown-format", "this is a sheet in the %s format, which cannot be written; choose another with --format", j.Format)
		}
	}
	// TexturePacker's "phaser" is the multi-atlas, and a game that loads one can load nothing else in its place.
	wasMulti := len(j.old.sheets) > 0 && j.old.sheets[0].Format == atlas.PhaserMulti
	if j.Format == atlas.Phaser && (wasMulti || j.Multipack && !isNumbered(j.Data)) {
		j.Format = atlas.PhaserMulti
	}
	if recorded := j.record.Format; recorded != "" && (!known || recorded.Ext() == usual.Ext()) {
		usual = recorded
	}
	if j.Format = cmp.Or(j.Format, usual); j.Format == "" {
		return badSetting("the format of %s cannot be told from its name; give --format", j.Data)
	}
	return nil
}

func (j *job) inheritTextureFormat() error {
	inherited, protected := j.record.TextureFormat, j.record.Protect
	switch old := j.old; {
	case old.infoErr == nil:
		inherited, protected = textureFormatOf(old.info), old.info.Wrapper == texture.CCZp
	case strings.Contains(diag.From(old.infoErr)[0].Code, "key"):
		// A missing or mistyped key must not end the protection, unless the flags describe a new texture.
		if j.TextureFormat == "" && j.Texture == "" {
			return old.infoErr
		}
	case j.TextureFormat == "" && !j.Repack && !errors.Is(old.infoErr, fs.ErrNotExist):
		return withAdvice(old.infoErr, "this is the texture of the sheet being packed onto; --repack overwrites it")
	case len(old.all.Pages) > 0:
		inherited = cmp.Or(inherited, j.textureFormatFor(old.all.Pages[0].Image))
	}
	byName := j.textureFormatFor(j.Texture)
	if j.TextureFormat == "" && j.Texture != "" && byName == "" {
		return badSetting("the texture format of %s cannot be told from its name; give --texture-format", j.Texture)
	}
	if j.TextureFormat != "" && byName != "" && textureFormats[byName].ext != textureFormats[j.TextureFormat].ext {
		j.warn("texture-extension", "%s is written as %s, which its name does not say", j.Texture, j.TextureFormat)
	}
	if byName == "" || textureFormats[byName].ext != "" && textureFormats[byName].ext == textureFormats[inherited].ext {
		byName = inherited
	}
	j.TextureFormat = cmp.Or(j.TextureFormat, byName, "png")
	j.Protect = j.Protect || protected && textureFormats[j.TextureFormat].wrapper == texture.CCZ
	return j.checkSupported()
}

// textureFormatFor returns the texture format that a file name suggests, or "".
func (j *job) textureFormatFor(name string) string {
	ext := strings.ReplaceAll(strings.ToLower(textureExtension(name)), ".", "")
	if wrapper, ok := strings.CutPrefix(ext, "pvr"); ok {
		if number, isCocos := j.Format.CocosNumber(); isCocos && number < 3 {
			return "pvr2" + wrapper // the engines of that time may not know version 3
		}
		return "pvr3" + wrapper
	}
	ext = cmp.Or(map[string]string{"jpeg": "jpg", "tif": "tiff"}[ext], ext)
	if _, ok := textureFormats[ext]; ok || slices.Contains(unwrittenContainers, ext) {
		return ext
	}
	return ""
}

// inheritFromPixels settles the rest, which takes decoding the old textures.
func (j *job) inheritFromPixels() error {
	// A texture that is lost or broken only tells less; it is about to be made again.
	_ = j.old.readPixels(j.fsys, *j.sheetOptions())
	from := j.record
	if len(j.old.sheets) > 0 {
		from = describe(j.old.all, j.old.traits, j.old.info)
		from.carried.Scale, from.carried.Animations = j.old.sheets[0].Scale, animationsOf(j.old.sheets...)
	}
	j.inheritStorage(from)
	j.inheritLayout(from)
	if _, isCocos := j.Format.CocosNumber(); isCocos && j.asked.Alpha == Premultiply && textureFormats[j.TextureFormat].container == texture.PNG {
		j.warn("premultiplied-png", "cocos premultiplies a PNG as it loads it, so this one will be too dark at its edges; use a .pvr.ccz")
	}
	return cmp.Or(j.checkValues(), j.checkTogether())
}

func (j *job) inheritStorage(from *Project) {
	j.carried = from.carried
	j.Filter, j.Repeat = cmp.Or(j.Filter, from.Filter), cmp.Or(j.Repeat, from.Repeat)
	was := j.record.TextureFormat
	if j.old.infoErr == nil {
		was = textureFormatOf(j.old.info)
	}
	// What suits a PVR would spoil a PNG, so a change of container starts from the defaults.
	sameKind := strings.HasPrefix(was, "pvr") == strings.HasPrefix(j.TextureFormat, "pvr")
	if j.PixelFormat != "" || !sameKind {
		j.carried.PixelFormat = ""
	} else {
		j.PixelFormat = from.PixelFormat
	}
	if j.PixelFormat = cmp.Or(j.PixelFormat, texture.RGBA8888); j.TextureFormat == "jpg" && !isOpaque(j.PixelFormat) {
		j.PixelFormat = texture.RGB888
	}
	if sameKind {
		j.Alpha = cmp.Or(j.Alpha, from.Alpha)
	}
}

func (j *job) inheritLayout(from *Project) {
	j.Algorithm = cmp.Or(j.Algorithm, MaxRects)
	j.MaxWidth = cmp.Or(j.MaxWidth, max(defaultMaxSide, from.MaxWidth, j.Width))
	j.MaxHeight = cmp.Or(j.MaxHeight, max(defaultMaxSide, from.MaxHeight, j.Height))
	j.Multipack = j.Multipack || from.Multipack && (j.pagesShareFile() || isNumbered(j.Data))
	// Phaser's sheets look like any JSON, and it draws turned frames wrongly; for other formats a repack may turn them.
	mayTurn := valueOr(from.Rotate, true) || (j.Repack || from == j.record) && j.Format.Ext() != ".json"
	mayTurn = mayTurn && (j.Format != atlas.PhaserMulti || j.old.traits.turns)
	if j.Repack {
		from = j.record
	}
	if j.Format.Rotation() == atlas.Upright && valueOr(j.Rotate, false) {
		j.warn("no-rotation", "the %s format cannot have rotated frames, so none is", j.Format)
	}
	j.Rotate = new(valueOr(j.Rotate, mayTurn) && j.Format.Rotation() != atlas.Upright && j.Algorithm == MaxRects)
	if isPowerOfTwo(j.MaxWidth) && isPowerOfTwo(j.MaxHeight) && j.Width+j.Height == 0 {
		j.Sizes = cmp.Or(j.Sizes, from.Sizes)
	}
	j.Trim = cmp.Or(j.Trim, from.Trim, Trim)
	j.Extrude = cmp.Or(j.Extrude, from.Extrude, new(0))
	if j.IdenticalLayout { // its gaps were widened for the smaller variants
		from = &Project{}
	}
	j.ShapePadding = cmp.Or(j.ShapePadding, from.ShapePadding, new(defaultPadding))
	j.BorderPadding = cmp.Or(j.BorderPadding, from.BorderPadding, new(0))
}

// describe returns the settings that would make a sheet like this one.
func describe(sheet *atlas.Sheet, t traits, info texture.Info) *Project {
	shape, border := t.paddings(t.extrude)
	p := &Project{ShapePadding: &shape, BorderPadding: &border, Extrude: &t.extrude, Multipack: len(sheet.Pages) > 1}
	if !t.turns {
		p.Rotate = new(false)
	}
	if t.untrimmed {
		p.Trim = NoTrim
	}
	if t.powerOfTwo {
		p.Sizes = PowerOfTwo
	}
	if side := max(t.largest.X, t.largest.Y); side > defaultMaxSide {
		// Such a game runs where textures may be the next power of two.
		p.MaxWidth = min(nextPowerOfTwo(side), longestSide)
		p.MaxHeight = p.MaxWidth
	}
	if len(sheet.Pages) == 0 {
		return p
	}
	page := sheet.Pages[0]
	p.Filter, p.Repeat = page.Filter, page.Repeat
	if !slices.ContainsFunc(sheet.Pages, func(p atlas.Page) bool { return p.Pixels != nil && !p.Premultiplied }) && page.Premultiplied {
		p.Alpha = Premultiply
	}
	p.PixelFormat, p.carried.PixelFormat = storedFormat(page, info), page.PixelFormat
	return p
}

// storedFormat returns the pixel format that a page's pixels really have. A PNG
// holds a 16-bit format only if it says so and every pixel agrees.
func storedFormat(page atlas.Page, info texture.Info) texture.PixelFormat {
	if info.IsPVR() || info.Container == texture.PKM {
		return info.PixelFormat
	}
	declared := parsePixelFormat(page.PixelFormat)
	if declared == texture.RGBA8888 || !slices.Contains(pixelFormats, declared) {
		return ""
	}
	if img := samples(page.Pixels); img != nil {
		reduced := cropped(img, img.Rect)
		if texture.Reduce(reduced, declared, texture.NoDither); !samePixels(reduced, img) {
			return ""
		}
	}
	return declared
}
