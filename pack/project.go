// Package pack makes sprite sheets from images, and changes sprites in sheets
// that exist.
//
//	result, err := pack.Build(ctx, os.DirFS("."), &pack.Project{
//		Inputs: []string{"art/hero"},
//		Data:   "Resources/hero.plist",
//	})
//	for _, file := range result.Files {
//		// save file.Data as file.Name
//	}
//
// Nothing here writes to disk. The same inputs give the same bytes on every
// machine, and a sheet that is packed again keeps its sprites where they are.
package pack

import (
	"image"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/texture"
)

// Project says what to pack and how. Only Data and some input are required.
//
// Where a field's comment says "inherited", its zero value means whatever the
// sheet at Data already has, and the stated default if there is no such sheet.
type Project struct {
	// Inputs are image files, and folders to search for them.
	Inputs []string `json:"inputs,omitempty"`
	// Ignore lists wildcards (* and ?) for files and folders to leave out.
	Ignore []string `json:"ignore,omitempty"`
	// PrependFolder starts each name with that of its input folder, and TrimNames drops its extension.
	PrependFolder bool `json:"prependFolder,omitempty"`
	TrimNames     bool `json:"trimNames,omitempty"`
	// Rename lists "regexp=text" rules, applied to each name last and in order.
	Rename []string `json:"rename,omitempty"`
	// IndexFrames writes "run_01" to a .atlas file as the region "run" with index 1.
	IndexFrames bool `json:"indexFrames,omitempty"`
	// Animate lists "run_01", "run_02" and so on in a JSON file as the animation "run", which Pixi reads.
	Animate bool `json:"animate,omitempty"`

	// Data names the data file. {v} stands for a variant's name, and {n} or {n1}
	// for a sheet's number, counted from 0 or 1. Empty means beside Texture.
	Data string `json:"data,omitempty"`
	// Format is inherited, or else follows from Data's extension.
	Format atlas.Format `json:"format,omitempty"`
	// Texture names the image, with the same placeholders. It is inherited, or else lies beside Data.
	Texture string `json:"texture,omitempty"`
	// TexturePath is the folder that the data file names the texture in. Empty means where it really is.
	TexturePath string `json:"texturePath,omitempty"`
	// TextureFormat is png, png8, jpg, bmp, tga, tiff, or pvr2 or pvr3 with gz, ccz or
	// nothing after it. It follows from Texture's extension, is inherited, or else is png.
	TextureFormat string `json:"textureFormat,omitempty"`
	// PixelFormat is inherited, or else RGBA8888.
	PixelFormat texture.PixelFormat `json:"pixelFormat,omitempty"`
	// Dither hides the steps of a 16-bit format or a palette. Zero means none.
	Dither texture.Dither `json:"dither,omitempty"`
	// Alpha is inherited if that is Premultiply, or else Clear.
	Alpha AlphaHandling `json:"alpha,omitempty"`
	// Background is the 0xRRGGBB colour behind sprites in a format without alpha.
	Background int `json:"background,omitempty"`
	// PNGLevel 1 uses a palette when that loses nothing, and 2 to 7 also compress harder.
	PNGLevel int `json:"pngLevel,omitempty"`
	// JPEGQuality is 1 to 100. Zero means 80.
	JPEGQuality int `json:"jpegQuality,omitempty"`
	// DPI is written into a PNG. Zero writes nothing.
	DPI int `json:"dpi,omitempty"`
	// Filter and Repeat are for a .atlas file: see [atlas.Page]. They are inherited.
	Filter string `json:"filter,omitempty"`
	Repeat string `json:"repeat,omitempty"`
	// Protect encrypts a .pvr.ccz texture with Key. It is inherited.
	Protect bool `json:"protect,omitempty"`
	// Key is 32 hex digits. It is never saved in a project file.
	Key string `json:"-"`
	// Encoding names that of an existing data file which does not declare its
	// own, such as "gbk". The file keeps it. It is never saved in a project file.
	Encoding string `json:"-"`

	// Scale multiplies every sprite's size. Zero means 1.
	Scale float64 `json:"scale,omitempty"`
	// Nearest scales without smoothing, for pixel art.
	Nearest bool `json:"nearest,omitempty"`
	// Variants each make a set of sheets at their own scale.
	Variants []Variant `json:"variants,omitempty"`
	// IdenticalLayout gives all variants one layout.
	IdenticalLayout bool `json:"identicalLayout,omitempty"`
	// AutoSD adds, to output named "x-hd", a variant "x" at half the size.
	AutoSD bool `json:"autoSD,omitempty"`
	// MainSuffix is the part of the output names that variants' names replace, when there is no {v}.
	MainSuffix *string `json:"mainSuffix,omitempty"`

	// Trim is inherited sprite by sprite, or else is Trim.
	Trim TrimMode `json:"trim,omitempty"`
	// TrimThreshold is the least alpha that counts as visible. Zero means 1.
	TrimThreshold int `json:"trimThreshold,omitempty"`
	// TrimMargin is how many clear pixels trimming leaves on each side.
	TrimMargin int `json:"trimMargin,omitempty"`
	// InnerPadding adds clear pixels on each side, inside the frame.
	InnerPadding int `json:"innerPadding,omitempty"`
	// DivisorX and DivisorY make each sprite's size and trimmed box multiples of them.
	DivisorX int `json:"divisorX,omitempty"`
	DivisorY int `json:"divisorY,omitempty"`
	// Anchor is for sprites without their own: fractions of the source
	// size, y down. It is inherited, or else none is written.
	Anchor *geom.Vec `json:"-"`
	// KeepDuplicates stores equal sprites apart, where they would share a rectangle.
	KeepDuplicates bool `json:"keepDuplicates,omitempty"`

	// ShapePadding is the least gap between two extruded sprites. It is inherited, or else 2.
	ShapePadding *int `json:"shapePadding,omitempty"`
	// BorderPadding is the least gap to the sheet's edge. It is inherited, or else 0.
	BorderPadding *int `json:"borderPadding,omitempty"`
	// Extrude repeats each sprite's border outward. It is inherited, or else 0.
	Extrude *int `json:"extrude,omitempty"`
	// Rotate lets sprites be turned, if the format can say so. It is inherited, or else true.
	Rotate *bool `json:"rotate,omitempty"`
	// MaxWidth and MaxHeight are 2048, or what the sheet already has if that is more.
	MaxWidth  int `json:"maxWidth,omitempty"`
	MaxHeight int `json:"maxHeight,omitempty"`
	// Width and Height, if not zero, fix a side.
	Width  int `json:"width,omitempty"`
	Height int `json:"height,omitempty"`
	// Sizes is inherited if that is PowerOfTwo, or else AnySize.
	Sizes  SizeRule `json:"sizes,omitempty"`
	Square bool     `json:"square,omitempty"`
	// AlignWords adds the WordAligned rule to whichever Sizes has.
	AlignWords bool `json:"alignWords,omitempty"`
	// Multipack makes further sheets for what does not fit the first.
	Multipack bool `json:"multipack,omitempty"`
	// Algorithm zero means MaxRects.
	Algorithm Algorithm `json:"algorithm,omitempty"`
	// SortBy orders the Basic and Grid algorithms: name, width, height, area or
	// perimeter. Empty means height for Basic and name for Grid.
	SortBy     string `json:"sortBy,omitempty"`
	Descending bool   `json:"descending,omitempty"`
	// Mode is the effort spent on layout and compression. Zero means Good.
	Mode Mode `json:"mode,omitempty"`

	// Sprites holds images in memory, and settings for single files among the inputs.
	Sprites []Sprite `json:"-"`

	// Repack lays everything out afresh. Force only does the work even if nothing has changed.
	Repack bool `json:"-"`
	Force  bool `json:"-"`
	Limits `json:"-"`

	// Warnings tell of the keys that [LoadProject] passed over.
	Warnings diag.List `json:"-"`

	carried carried
}

// Limits bound what is read. A zero field means its default.
type Limits struct {
	// MaxSprites is the most images in a project. Zero means 262,144.
	MaxSprites int
	// MaxPixels is the largest area of one image, before or after scaling, and of a sheet. Zero means 16384 × 16384.
	MaxPixels int
	// MaxTotalPixels is the most that all sprites hold together, once trimmed. Zero means 2³⁰, which take 4 GiB.
	MaxTotalPixels int64
	// MaxBytes is the largest image, project or data file, in bytes. Zero means 256 MiB.
	MaxBytes int64
}

// Sprite is an image to pack, or settings for a file that is among the inputs.
type Sprite struct {
	// Image is packed under Name. If it is nil, File says which input is meant.
	Image image.Image
	File  string
	// Name is the frame's name. For a file, empty means its path below the input folder.
	Name string
	// AliasOf makes this a second name of another sprite, for as long as their pixels are equal.
	AliasOf string
	// Anchor is a fraction of the source size, y down.
	Anchor *geom.Vec
	// NinePatch is in source pixels. Such a sprite is not trimmed.
	NinePatch *atlas.NinePatch
	// Scale multiplies the project's. Zero means 1.
	Scale float64
	// Indexed is [atlas.Frame.Indexed].
	Indexed bool
}

// Variant is one scale at which the sprites are packed.
type Variant struct {
	Scale float64 `json:"scale"`
	// Name replaces {v} in the output names. It may be empty or hold slashes.
	Name string `json:"name"`
	// Filter lists wildcards, separated by commas, for the sprites to include. Empty means all.
	Filter string `json:"filter,omitempty"`
	// AllowFraction lets an identical layout be rounded for this variant.
	AllowFraction bool `json:"allowFraction,omitempty"`
	// MaxWidth and MaxHeight, if not zero, replace the project's.
	MaxWidth  int `json:"maxWidth,omitempty"`
	MaxHeight int `json:"maxHeight,omitempty"`
}
