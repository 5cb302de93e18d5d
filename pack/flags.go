package pack

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

// Flag is a setting under the name that TexturePacker's command line gives it.
type Flag struct {
	Name string
	// Value says what follows the flag, such as "N". It is empty for a switch.
	Value string
	// Help is empty for an old spelling, and for a flag that is only there to be refused by name.
	Help string

	set setter
}

// Flags returns every flag that [Project.Set] knows.
func Flags() []Flag {
	return slices.Concat(fileFlags(), spriteFlags(), layoutFlags(), oldFlags(), refusedFlags())
}

// Set applies one flag, named without its dashes. A switch ignores the value.
// Choices may be in any letter case, and a later flag overrides an earlier one.
func (p *Project) Set(flag, value string) error {
	all := Flags()
	at := slices.IndexFunc(all, func(f Flag) bool { return f.Name == flag })
	if at < 0 {
		return badSetting("there is no flag --%s", flag)
	}
	changed := *p
	if err := all[at].set(&changed, value); err != nil {
		return err
	}
	if err := all[at].check(value); err != nil {
		return err
	}
	*p = changed
	return nil
}

// check tries a flag on an empty project, so that only its own value can be
// at fault. What is merely unsupported may yet be overridden, so it waits for [Build].
func (f Flag) check(value string) error {
	var alone Project
	_ = f.set(&alone, value)
	if err := alone.checkValues(); err != nil && diag.From(err)[0].Code == "bad-setting" {
		return err
	}
	return nil
}

func fileFlags() []Flag {
	return []Flag{
		{"data", "FILE", "the data file; {v} is the variant, {n} or {n1} the sheet's number", pathTo(func(p *Project) *string { return &p.Data })},
		{"sheet", "FILE", "the texture (default: the sheet's own, or beside the data file)", pathTo(func(p *Project) *string { return &p.Texture })},
		{"format", "NAME", "cocos0 to cocos3, json-hash, json-array, phaser, phaser-multi, libgdx, libgdx-legacy, starling, or TexturePacker's name (default: by extension)", setFormat},
		{"texture-format", "NAME", "png, png8, jpg, bmp, tga, tiff, or pvr2 or pvr3 with gz or ccz (default: by extension)",
			word(func(p *Project) *string { return &p.TextureFormat }, "pvr=pvr2", "pvrgz=pvr2gz", "pvrccz=pvr2ccz", "jpeg=jpg")},
		{"texturepath", "DIR", "the folder that the data file names the texture in", pathTo(func(p *Project) *string { return &p.TexturePath })},
		{"opt", "FORMAT", "the pixel format: RGBA8888, BGRA8888, RGBA4444, RGBA5551, RGB888, RGB565, RGB555, ALPHA or ALPHA_INTENSITY", func(p *Project, v string) error {
			p.PixelFormat = parsePixelFormat(v)
			return nil
		}},
		{"dither-type", "NAME", "None, FloydSteinberg[Alpha], Atkinson[Alpha], or PngQuantLow, Medium or High for png8",
			word(func(p *Project) *texture.Dither { return &p.Dither }, "nearestneighbour=none", "nearestneighbor=none", "linear=none")},
		{"alpha-handling", "MODE", "Clear (default), Keep, Bleed or Premultiply, or TexturePacker's longer names", word(func(p *Project) *AlphaHandling { return &p.Alpha },
			"cleartransparentpixels=clear", "keeptransparentpixels=keep", "reduceborderartifacts=bleed", "premultiplyalpha=premultiply")},
		{"background-color", "RRGGBB", "the colour behind sprites in a format without alpha", setBackground},
		{"png-opt-level", "N", "1 uses a palette when that loses nothing; 2 to 7 also compress harder", integer(0, func(p *Project, n int) { p.PNGLevel = n })},
		{"jpg-quality", "N", "1 to 100 (default 80)", integer(1, func(p *Project, n int) { p.JPEGQuality = n })},
		{"dpi", "N", "the resolution to note in a PNG or JPEG", integer(1, func(p *Project, n int) { p.DPI = n })},
		{"content-protection", "HEX32", "encrypt the .pvr.ccz with this key", func(p *Project, v string) error {
			p.Protect, p.Key = v != "", v
			return nil
		}},
		{"repack", "", "lay everything out afresh, moving the sprites", does(func(p *Project) { p.Repack = true })},
		{"force-publish", "", "do the work even if nothing has changed", does(func(p *Project) { p.Force = true })},
	}
}

func spriteFlags() []Flag {
	return []Flag{
		{"ignore-files", "PATTERN", "leave out what matches this wildcard (repeatable)", adds(func(p *Project) *[]string { return &p.Ignore })},
		{"prepend-folder-name", "", "start each name with that of its input folder", does(func(p *Project) { p.PrependFolder = true })},
		{"trim-sprite-names", "", "drop the extension from each name", does(func(p *Project) { p.TrimNames = true })},
		{"replace", "REGEXP=TEXT", "change the names (repeatable)", adds(func(p *Project) *[]string { return &p.Rename })},
		{"index-frames", "", "in a .atlas, write run_01 as the region run with index 1", does(func(p *Project) { p.IndexFrames = true })},
		{"animate", "", "in JSON, list run_01, run_02... as the animation run", does(func(p *Project) { p.Animate = true })},
		{"trim-mode", "MODE", "None, Trim (default), Crop or CropKeepPos", word(func(p *Project) *TrimMode { return &p.Trim })},
		{"trim-threshold", "N", "the least alpha that counts as visible (default 1)", integer(1, func(p *Project, n int) { p.TrimThreshold = n })},
		{"trim-margin", "N", "clear pixels that trimming leaves on each side", integer(0, func(p *Project, n int) { p.TrimMargin = n })},
		{"inner-padding", "N", "clear pixels added on each side, inside the frame", integer(0, func(p *Project, n int) { p.InnerPadding = n })},
		{"common-divisor-x", "N", "make sprites' widths multiples of this", integer(1, func(p *Project, n int) { p.DivisorX = n })},
		{"common-divisor-y", "N", "make sprites' heights multiples of this", integer(1, func(p *Project, n int) { p.DivisorY = n })},
		{"default-pivot-point", "X,Y", "write this anchor: fractions of the source size, y down", func(p *Project, v string) (err error) {
			p.Anchor, err = parsePoint(v)
			return err
		}},
		{"disable-auto-alias", "", "store equal sprites apart", does(func(p *Project) { p.KeepDuplicates = true })},
		{"scale", "FACTOR", "scale every sprite", func(p *Project, v string) (err error) {
			p.Scale, err = parseScale(v)
			return err
		}},
		{"scale-mode", "MODE", "Smooth (default), or Fast for pixel art", setScaleMode},
		{"variant", "SCALE:NAME", "also [:FILTER[:allowfraction][:W:H]]; a set of sheets at this scale, with NAME for {v} (repeatable)", addVariant},
		{"force-identical-layout", "", "give all variants one layout", does(func(p *Project) { p.IdenticalLayout = true })},
	}
}

func layoutFlags() []Flag {
	return []Flag{
		{"padding", "N", "both of the next two", integer(0, func(p *Project, n int) { p.ShapePadding, p.BorderPadding = &n, &n })},
		{"shape-padding", "N", "the gap between sprites (default 2)", integer(0, func(p *Project, n int) { p.ShapePadding = &n })},
		{"border-padding", "N", "the gap to the sheet's edge (default 0)", integer(0, func(p *Project, n int) { p.BorderPadding = &n })},
		{"extrude", "N", "repeat each sprite's border outward", integer(0, func(p *Project, n int) { p.Extrude = &n })},
		{"enable-rotation", "", "let sprites be turned (default, if the format allows)", does(func(p *Project) { p.Rotate = new(true) })},
		{"disable-rotation", "", "keep every sprite upright", does(func(p *Project) { p.Rotate = new(false) })},
		{"max-size", "N", "the longest side of a sheet (default 2048)", integer(1, func(p *Project, n int) { p.MaxWidth, p.MaxHeight = n, n })},
		{"max-width", "N", "the greatest width", integer(1, func(p *Project, n int) { p.MaxWidth = n })},
		{"max-height", "N", "the greatest height", integer(1, func(p *Project, n int) { p.MaxHeight = n })},
		{"width", "N", "a fixed width", integer(1, func(p *Project, n int) { p.Width = n })},
		{"height", "N", "a fixed height", integer(1, func(p *Project, n int) { p.Height = n })},
		{"size-constraints", "RULE", "AnySize (default), POT, WordAligned or MultipleOf4", word(func(p *Project) *SizeRule { return &p.Sizes }, "npot=anysize")},
		{"force-squared", "", "make each sheet square", does(func(p *Project) { p.Square = true })},
		{"multipack", "", "make further sheets for what does not fit", does(func(p *Project) { p.Multipack = true })},
		{"algorithm", "NAME", "MaxRects (default), Basic (rows) or Grid", word(func(p *Project) *Algorithm { return &p.Algorithm })},
		{"basic-sort-by", "KEY", "for Basic and Grid: Name, Width, Height, Area or Perimeter",
			word(func(p *Project) *string { return &p.SortBy }, "best=", "circumference=perimeter")},
		{"basic-order", "ORDER", "Ascending (default) or Descending", setOrder},
		{"pack-mode", "MODE", "Fast, Good (default) or Best", word(func(p *Project) *Mode { return &p.Mode })},
	}
}

func oldFlags() []Flag {
	dither := func(name string, d texture.Dither) Flag {
		return Flag{name, "", "", does(func(p *Project) { p.Dither = d })}
	}
	trim := func(name string, m TrimMode) Flag { return Flag{name, "", "", does(func(p *Project) { p.Trim = m })} }
	return []Flag{
		dither("dither-none-nn", texture.NoDither), dither("dither-none-linear", texture.NoDither), dither("dither", texture.FloydSteinberg),
		dither("dither-fs", texture.FloydSteinberg), dither("dither-fs-alpha", texture.FloydSteinbergAlpha),
		dither("dither-atkinson", texture.Atkinson), dither("dither-atkinson-alpha", texture.AtkinsonAlpha),
		trim("trim", Trim), trim("no-trim", NoTrim), trim("crop", Crop),
		{"opt4444", "", "", does(func(p *Project) { p.PixelFormat = texture.RGBA4444 })},
		{"opt565", "", "", does(func(p *Project) { p.PixelFormat = texture.RGB565 })},
		{"premultiply-alpha", "", "", does(func(p *Project) { p.Alpha = Premultiply })},
		{"reduce-border-artifacts", "", "", does(func(p *Project) { p.preferAlpha(Bleed) })},
		{"disable-clean-transparency", "", "", does(func(p *Project) { p.preferAlpha(KeepTransparent) })},
		{"allow-free-size", "", "", does(func(p *Project) { p.Sizes = AnySize })},
		{"force-word-aligned", "", "", does(func(p *Project) { p.AlignWords = true })},
		{"auto-sd", "", "", does(func(p *Project) { p.AutoSD = true })},
		{"main-extension", "SUFFIX", "", func(p *Project, v string) error {
			p.MainSuffix = new(suffixOf(v))
			return nil
		}},
		{"autosd-variant", "SCALE:SUFFIX", "", addOldVariant},
		// The search tries every heuristic, and unchanged work is always skipped.
		{"maxrects-heuristics", "NAME", "", does(func(*Project) {})},
		{"smart-update", "", "", does(func(*Project) {})},
	}
}

// refusedFlags get a plainer answer than "unknown flag".
func refusedFlags() (flags []Flag) {
	refuse := func(value, why string, names ...string) {
		for _, name := range names {
			flags = append(flags, Flag{name, value, "", func(*Project, string) error { return unsupported("%s", why) }})
		}
	}
	refuse("N", "Polygon packing is not supported", "tracer-tolerance")
	refuse("N", "GPU codecs and WebP cannot be written", "pvr-quality", "etc1-quality", "etc2-quality", "astc-quality", "basisu-quality", "dxt-mode", "webp-quality")
	refuse("FILE", "source code for sprite names is not written", "class-file", "classfile-file", "header-file", "source-file", "spriteids-file")
	refuse("", "this feature of TexturePacker is not supported", "shape-debug", "heuristic-mask", "flip-pvr", "flip-vertical", "pack-normalmaps")
	return flags
}

func setFormat(p *Project, name string) (err error) {
	if p.Format, err = atlas.ParseFormat(name); err != nil {
		return unsupported("%v", err)
	}
	// What these exporters of TexturePacker do without being asked.
	name = strings.ToLower(name)
	p.Animate = p.Animate || strings.HasPrefix(name, "pixijs")
	p.TrimNames = p.TrimNames || name == "sparrow"
	return nil
}

// preferAlpha is for the old switches, which could be given together: premultiplying outranks the others.
func (p *Project) preferAlpha(a AlphaHandling) {
	if p.Alpha != Premultiply && p.Alpha != Bleed {
		p.Alpha = a
	}
}
