package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/image/colornames"

	"github.com/copra-kit/copra/atlas"
)

const (
	plistFormats   = "xml binary openstep gnustep strings json typed-json"
	textureFormats = "png png8 jpg bmp tga tiff pvr2 pvr2gz pvr2ccz pvr3 pvr3gz pvr3ccz"
)

// flagChoices are the values to offer for a flag, under its name or, where that is not enough, its command's too.
var flagChoices = map[string]string{
	"algorithm":        "MaxRects Basic Grid",
	"alpha-handling":   "Clear Keep Bleed Premultiply",
	"basic-order":      "Ascending Descending",
	"basic-sort-by":    "Name Width Height Area Perimeter",
	"dither-type":      "None FloydSteinberg FloydSteinbergAlpha Atkinson AtkinsonAlpha PngQuantLow PngQuantMedium PngQuantHigh",
	"encoding":         "utf-8 utf-16 gbk gb18030 big5 shift_jis euc-kr iso-8859-1 windows-1252",
	"opt":              "RGBA8888 BGRA8888 RGBA4444 RGBA5551 RGB888 RGB565 RGB555 ALPHA ALPHA_INTENSITY",
	"pack-mode":        "Fast Good Best",
	"scale-mode":       "Smooth Fast",
	"size-constraints": "AnySize POT WordAligned MultipleOf4",
	"texture-format":   textureFormats,
	"trim-mode":        "None Trim Crop CropKeepPos",

	"copra check --format":     "text json sarif github",
	"copra config get --type":  "string int uint int64 uint64 float bool vector color",
	"copra convert --to":       sheetFormats() + " plist pex " + textureFormats,
	"copra pack --format":      sheetFormats(),
	"copra plist convert --to": plistFormats,
	"copra plist get --to":     plistFormats,
	"copra plist set --type":   "string integer real bool date data uid dict array",
}

func sheetFormats() string {
	var names []string
	for _, format := range atlas.Formats() {
		names = append(names, string(format))
	}
	return strings.Join(names, " ")
}

// choicesOf returns the values to offer for a flag, or nil if it is not one of a few words.
func choicesOf(cmd *cobra.Command, flag *pflag.Flag) []string {
	switch word, _ := pflag.UnquoteUsage(flag); {
	case strings.Contains(word, "|"):
		return strings.Split(word, "|")
	case word == "COLOR":
		return append(slices.Clip(colornames.Names), "transparent")
	}
	for _, key := range []string{cmd.CommandPath() + " --" + flag.Name, flag.Name} {
		if choices, ok := flagChoices[key]; ok {
			return strings.Fields(choices)
		}
	}
	return nil
}
