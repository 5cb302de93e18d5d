package pack

// tpsValues gives the flag for each key that holds a value.
var tpsValues = map[string]string{
	"dataFormat":              "format",
	"dataFileName":            "data",
	"textureFileName":         "sheet",
	"textureSubPath":          "texturepath",
	"textureFormat":           "texture-format",
	"outputFormat":            "opt",
	"ditherType":              "dither-type",
	"alphaHandling":           "alpha-handling",
	"pngOptimizationLevel":    "png-opt-level",
	"jpgQuality":              "jpg-quality",
	"dpi":                     "dpi",
	"contentProtection/key":   "content-protection",
	"shapePadding":            "shape-padding",
	"borderPadding":           "border-padding",
	"maxTextureSize/width":    "max-width",
	"maxTextureSize/height":   "max-height",
	"fixedTextureSize/width":  "width",
	"fixedTextureSize/height": "height",
	"commonDivisorX":          "common-divisor-x",
	"commonDivisorY":          "common-divisor-y",

	"algorithmSettings/algorithm":       "algorithm",
	"algorithmSettings/freeSizeMode":    "pack-mode",
	"algorithmSettings/sizeConstraints": "size-constraints",
	"algorithmSettings/basic/sortBy":    "basic-sort-by",
	"algorithmSettings/basic/order":     "basic-order",

	"globalSpriteSettings/scale":         "scale",
	"globalSpriteSettings/scaleMode":     "scale-mode",
	"globalSpriteSettings/extrude":       "extrude",
	"globalSpriteSettings/innerPadding":  "inner-padding",
	"globalSpriteSettings/trimMode":      "trim-mode",
	"globalSpriteSettings/trimThreshold": "trim-threshold",
	"globalSpriteSettings/trimMargin":    "trim-margin",
}

// tpsSwitches gives the flags that a key means when it is false, and when it is true.
var tpsSwitches = map[string][2]string{
	"allowRotation":                      {"disable-rotation", "enable-rotation"},
	"autoAliasEnabled":                   {"disable-auto-alias", ""},
	"cleanTransparentPixels":             {"disable-clean-transparency", ""},
	"premultiplyAlpha":                   {"", "premultiply-alpha"},
	"reduceBorderArtifacts":              {"", "reduce-border-artifacts"},
	"multiPack":                          {"", "multipack"},
	"forceIdenticalLayout":               {"", "force-identical-layout"},
	"trimSpriteNames":                    {"", "trim-sprite-names"},
	"prependSmartFolderName":             {"", "prepend-folder-name"},
	"algorithmSettings/forceSquared":     {"", "force-squared"},
	"algorithmSettings/forceWordAligned": {"", "force-word-aligned"},
	"shapeDebug":                         {"", "shape-debug"},
	"flipPVR":                            {"", "flip-pvr"},
	"packNormalMaps":                     {"", "pack-normalmaps"},
	"globalSpriteSettings/heuristicMask": {"", "heuristic-mask"},
}

// tpsGroups hold further keys.
var tpsGroups = []string{
	"contentProtection", "maxTextureSize", "fixedTextureSize",
	"algorithmSettings", "algorithmSettings/basic", "globalSpriteSettings",
}

// tpsWithoutEffect are in every project, and matter only to the editor or to a feature that is refused when it is on.
var tpsWithoutEffect = []string{
	"fileFormatVersion", "texturePackerVersion", "fileName", "variation", "verbose", "quiet", "ignoredWarnings", "exporterProperties",
	"pvrCompressionQuality", "pvrQualityLevel", "astcQualityLevel", "basisUniversalQualityLevel", "etc1CompressionQuality",
	"etc2CompressionQuality", "etc1QualityLevel", "etc2QualityLevel", "dxtCompressionMode", "webpQualityLevel",
	"atfCompressData", "atfFormats", "mipMapMinSize", "jxrColorFormat", "jxrTrimFlexBits", "jxrCompressionLevel",
	"autodetectNormalMaps", "normalMapFilter", "normalMapSuffix", "normalMapSheetFileName", "andEngine",
	"algorithmSettings/maxRects", "algorithmSettings/polygon", "globalSpriteSettings/tracerTolerance",
}
