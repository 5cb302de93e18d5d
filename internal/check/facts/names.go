package facts

import (
	"path"
	"strings"
)

// Family is a group of file extensions.
type Family uint8

// The families.
const (
	NoAsset Family = iota
	Picture
	Sound
	Content // fonts, maps, scenes, models, shaders and films
	Data    // formats that games also write
)

var families = func() map[string]Family {
	table := map[string]Family{}
	for family, extensions := range map[Family]string{
		Picture: "png jpg jpeg webp pvr ccz pkm ktx astc dds tga tif tiff bmp gif qoi",
		Sound:   "mp3 ogg wav caf m4a aac aif aifc aiff mid wma flac opus",
		Content: "plist fnt ttf otf ttc tmx tsx csb ccbi ccb exportjson atlas skel pex c3b c3t obj material fsh vsh frag vert glsl kage mp4 webm",
		Data:    "json xml txt csv ini dat bin db sqlite yaml yml toml",
	} {
		for ext := range strings.FieldsSeq(extensions) {
			table["."+ext] = family
		}
	}
	return table
}()

// FamilyOf tells from its extension what a name stands for.
func FamilyOf(name string) Family {
	ext := strings.ToLower(path.Ext(name))
	if ext == ".gz" && strings.HasSuffix(strings.ToLower(name), ".pvr.gz") {
		return Picture
	}
	return families[ext]
}

// Stem returns a name without its extension, which may be a double one such as .pvr.ccz.
func Stem(name string) string {
	stem := strings.TrimSuffix(name, path.Ext(name))
	if strings.EqualFold(path.Ext(stem), ".pvr") {
		return stem[:len(stem)-len(".pvr")]
	}
	return stem
}

// deviceSuffixes are what engines put before the extension to find a device's own art.
var deviceSuffixes = []string{"-hd", "-ipad", "-ipadhd", "-widehd", "-iphone5", "-iphone5hd", "-568h", "@2x", "@3x", "-1x", "-2x", "-4x"}

// DeviceSuffix returns the "-hd" of "hero-hd.png", or "".
func DeviceSuffix(name string) string {
	stem := Stem(name)
	for _, suffix := range deviceSuffixes {
		if strings.HasSuffix(stem, suffix) {
			return suffix
		}
	}
	return ""
}

// WithoutDeviceSuffix returns the name by which code asks for a file.
func WithoutDeviceSuffix(name string) string {
	suffix := DeviceSuffix(name)
	if suffix == "" {
		return name
	}
	end := len(Stem(name))
	return name[:end-len(suffix)] + name[end:]
}
