package atlas

import (
	"fmt"
	"path"
	"strings"
)

// Format is a kind of data file.
type Format string

// The formats. All are read, and all but Aseprite are written.
const (
	Cocos0    Format = "cocos0"
	Cocos1    Format = "cocos1"
	Cocos2    Format = "cocos2"
	Cocos3    Format = "cocos3"
	JSONHash  Format = "json-hash" // TexturePacker's, as Pixi reads it
	JSONArray Format = "json-array"
	// Phaser is JSONHash without rotation, which Phaser draws sideways. It is read as JSONHash.
	Phaser Format = "phaser"
	// PhaserArray is the same for JSONArray, and is read as that.
	PhaserArray Format = "phaser-array"
	// PhaserMulti is Phaser 3's multi-atlas: all pages in one file. It can hold rotated frames, but is not given new ones unasked.
	PhaserMulti Format = "phaser-multi"
	// GDX is the .atlas file of libGDX 1.9.13 and Spine 4, and GDXLegacy that of older versions.
	GDX       Format = "libgdx"
	GDXLegacy Format = "libgdx-legacy"
	Starling  Format = "starling"
	Aseprite  Format = "aseprite"
)

// Formats returns the formats that [Sheet.Encode] writes.
func Formats() []Format {
	return []Format{Cocos0, Cocos1, Cocos2, Cocos3, JSONHash, JSONArray, Phaser, PhaserArray, PhaserMulti, GDX, GDXLegacy, Starling}
}

// ParseFormat returns the writable format that has a name, in any letter case.
// It knows TexturePacker's names too.
func ParseFormat(name string) (Format, error) {
	lower := strings.ToLower(name)
	switch lower {
	case "cocos", "cocos2d", "cocos2d-x", "cocos2d-v3", "axmol", "plist":
		return Cocos3, nil
	case "cocos2d-v2":
		return Cocos2, nil
	case "cocos2d-original", "cocos2d-0.99.4":
		return Cocos0, nil
	case "json", "pixi", "pixijs", "pixijs4", "unity":
		return JSONHash, nil
	case "phaser-json-hash":
		return Phaser, nil
	case "phaser-json-array":
		return PhaserArray, nil
	case "phaser3":
		return PhaserMulti, nil
	case "spine": // Spine 4 reads this too, and the runtimes inside cocos2d-x read nothing else
		return GDXLegacy, nil
	case "atlas", "gdx":
		return GDX, nil
	case "sparrow", "xml":
		return Starling, nil
	}
	var names []string
	for _, f := range Formats() {
		if string(f) == lower {
			return f, nil
		}
		names = append(names, string(f))
	}
	return "", fmt.Errorf("%q is not a sheet format that can be written; choose from %s", name, strings.Join(names, ", "))
}

// FormatFor returns the usual format for a file name's extension.
func FormatFor(name string) (Format, bool) {
	for _, f := range []Format{Cocos3, JSONHash, GDX, Starling} {
		if strings.EqualFold(path.Ext(name), f.Ext()) {
			return f, true
		}
	}
	return "", false
}

// Ext returns the format's file name extension, with its dot.
func (f Format) Ext() string {
	switch f {
	case Cocos0, Cocos1, Cocos2, Cocos3:
		return ".plist"
	case GDX, GDXLegacy:
		return ".atlas"
	case Starling:
		return ".xml"
	}
	return ".json"
}

// Rotation returns the way that a packer may turn a frame for this format.
// Upright means that it must not.
func (f Format) Rotation() Rotation {
	switch f {
	case Cocos2, Cocos3, JSONHash, JSONArray, PhaserMulti, Starling:
		return Clockwise
	case GDX, GDXLegacy:
		return CounterClockwise
	}
	return Upright
}

// HoldsPages reports whether one data file can describe several textures.
func (f Format) HoldsPages() bool { return f == PhaserMulti || f.isGDX() }

// CocosNumber returns the metadata.format of a cocos format, and false for any other.
func (f Format) CocosNumber() (int, bool) {
	if f.Ext() != ".plist" {
		return 0, false
	}
	return int(f[len(f)-1] - '0'), true
}
