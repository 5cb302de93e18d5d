package pack

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/texture"
)

const (
	defaultMaxSide = 2048
	defaultPadding = 2
	longestSide    = 32768
	widestGap      = 1024
	largestScale   = 1024
)

func (l Limits) withDefaults() Limits {
	return Limits{cmp.Or(l.MaxSprites, 1<<18), cmp.Or(l.MaxPixels, 16384*16384), cmp.Or(l.MaxTotalPixels, 1<<30), cmp.Or(l.MaxBytes, 256<<20)}
}

func badSetting(format string, args ...any) *diag.Diagnostic {
	return diag.Errorf(diag.Pos{}, "bad-setting", format, args...)
}

// unsupported is for a setting that TexturePacker has and Copra does not.
func unsupported(format string, args ...any) *diag.Diagnostic {
	return diag.Unsupportedf(diag.Pos{}, "unsupported-setting", format, args...)
}

func oneOf[T ~string](what string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	return badSetting("%q is not %s; choose from %s", value, what, strings.Join(names, ", "))
}

func upTo(what string, n, most int) error {
	if n < 0 || n > most {
		return badSetting("%s is %d; it must be from 0 to %d", what, n, most)
	}
	return nil
}

func checkScale(scale float64) error {
	if scale < 0 || scale > largestScale || math.IsNaN(scale) {
		return badSetting("a scale of %v is not between 0 and %d", scale, largestScale)
	}
	return nil
}

// checkValues tests each setting on its own.
func (p *Project) checkValues() error {
	errs := []error{
		p.checkSupported(),
		oneOf("a sheet format", p.Format, atlas.Formats()...),
		oneOf("a texture format", p.TextureFormat, slices.Sorted(maps.Keys(textureFormats))...),
		oneOf("a pixel format", p.PixelFormat, pixelFormats...),
		oneOf("a dither", p.Dither, texture.NoDither, texture.FloydSteinberg, texture.FloydSteinbergAlpha, texture.Atkinson, texture.AtkinsonAlpha, texture.PaletteLow, texture.PaletteMedium, texture.PaletteHigh),
		oneOf("a way to handle alpha", p.Alpha, ClearTransparent, KeepTransparent, Bleed, Premultiply),
		oneOf("a trim mode", p.Trim, NoTrim, Trim, Crop, CropKeepPos),
		oneOf("a size rule", p.Sizes, AnySize, PowerOfTwo, WordAligned, MultipleOf4),
		oneOf("an algorithm", p.Algorithm, MaxRects, Basic, Grid),
		oneOf("a sort key", p.SortBy, slices.Sorted(maps.Keys(sortKeys))...),
		oneOf("a pack mode", p.Mode, Fast, Good, Best),
		upTo("the PNG level", p.PNGLevel, 7), upTo("the JPEG quality", p.JPEGQuality, 100), upTo("the DPI", p.DPI, 0xffff),
		upTo("the background", p.Background, 0xffffff), upTo("the trim threshold", p.TrimThreshold, 255),
		checkScale(p.Scale),
	}
	for _, n := range []int{p.TrimMargin, p.InnerPadding, p.DivisorX, p.DivisorY, valueOr(p.ShapePadding, 0), valueOr(p.BorderPadding, 0), valueOr(p.Extrude, 0)} {
		errs = append(errs, upTo("a padding, margin, extrusion or divisor", n, widestGap))
	}
	sides := []int{p.MaxWidth, p.MaxHeight, p.Width, p.Height}
	for _, v := range p.Variants {
		errs, sides = append(errs, checkScale(cmp.Or(v.Scale, math.NaN()))), append(sides, v.MaxWidth, v.MaxHeight)
	}
	for _, n := range sides {
		errs = append(errs, upTo("a sheet's side", n, longestSide))
	}
	for _, s := range p.Sprites {
		errs = append(errs, checkScale(s.Scale))
	}
	_, err := parseRenames(p.Rename)
	if p.Key != "" && texture.ValidateKey(p.Key) != nil {
		err = badSetting("%v", texture.ValidateKey(p.Key))
	}
	return cmp.Or(append(errs, err)...)
}

var (
	gpuCodecs           = []string{"pvrtc", "etc", "dxt", "astc", "basis", "atc", "bc"}
	unwrittenContainers = []string{"pkm", "ktx", "ktx2", "zktx", "astc", "basis", "dds", "atf", "crn", "webp", "ppm"}
)

func (p *Project) checkSupported() error {
	pixels := strings.ToLower(string(p.PixelFormat))
	switch {
	case p.Trim == "polygon" || p.Algorithm == "polygon":
		return unsupported("Polygon packing is not supported; use --trim-mode Trim and --algorithm MaxRects")
	case slices.ContainsFunc(gpuCodecs, func(codec string) bool { return strings.HasPrefix(pixels, codec) }):
		return unsupported("the GPU codec %s cannot be written; --opt RGBA4444 is the nearest", p.PixelFormat)
	case slices.Contains(unwrittenContainers, p.TextureFormat):
		return unsupported("%s textures cannot be written; choose another --texture-format", p.TextureFormat)
	}
	return nil
}

// checkTogether tests the settings against each other, once the defaults are in.
func (p *Project) checkTogether() error {
	var problem error
	kind := textureFormats[p.TextureFormat]
	switch {
	case p.Protect && kind.wrapper != texture.CCZ:
		problem = fmt.Errorf("content protection needs a .pvr.ccz texture, not %s", p.TextureFormat)
	case p.Protect && p.Key == "":
		return diag.Errorf(diag.Pos{File: p.Data}, "key-needed", "the texture is to be protected; give the game's key with --key or COPRA_KEY")
	case p.Square && p.Width != 0 && p.Height != 0 && p.Width != p.Height:
		problem = errors.New("a square sheet cannot have the fixed width and height given")
	case p.Width > p.MaxWidth || p.Height > p.MaxHeight || p.Square && max(p.Width, p.Height) > min(p.MaxWidth, p.MaxHeight):
		problem = errors.New("the fixed size is above the max size")
	case p.Width%p.widthStep() != 0 || p.Sizes == MultipleOf4 && p.Height%4 != 0,
		p.Sizes == PowerOfTwo && (!isPowerOfTwo(p.Width) || !isPowerOfTwo(p.Height)):
		problem = fmt.Errorf("the fixed size breaks the size rule %s", p.Sizes)
	default:
		return nil
	}
	return badSetting("%v", problem)
}
