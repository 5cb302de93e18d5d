package finding

import (
	"slices"

	"github.com/copra-kit/copra/diag"
)

// Code is one kind of finding. Names are stable: baselines and scripts hold them.
type Code struct {
	Name string
	// Severity is the worst that a finding of this code can be.
	Severity      diag.Severity
	Summary, Cure string
}

var codes []*Code

func define(name string, severity diag.Severity, summary, cure string) *Code {
	code := &Code{name, severity, summary, cure}
	codes = append(codes, code)
	return code
}

// Codes returns every code, in the order of the manual.
func Codes() []*Code { return slices.Clone(codes) }

// Lookup returns the code of that name, or nil.
func Lookup(name string) *Code {
	if i := slices.IndexFunc(codes, func(c *Code) bool { return c.Name == name }); i >= 0 {
		return codes[i]
	}
	return nil
}

// Names that lead nowhere.
var (
	MissingFile = define("missing-file", diag.Error,
		"A name matches no file.",
		"Correct the name or add the file. If the game adds a folder that the checker cannot see, pass `--search-path`.")
	MissingFrame = define("missing-frame", diag.Error,
		"No sheet has a frame of this name.",
		"Correct the name, or pack the sprite.")
	WrongCase = define("wrong-case", diag.Error,
		"A name matches only in another letter case. Files then load on Windows and macOS but not on Android, iOS or Linux; frames load nowhere.",
		"Use the spelling in the message. `--fix` does so in text data files.")
	BackslashPath = define("backslash-path", diag.Warning,
		"A path in code has backslashes, which only Windows takes for separators.",
		"Write `/`.")
	UnmatchedPattern = define("unmatched-pattern", diag.Note,
		"No file or frame fits a format string or a joined name.",
		"Correct the pattern, or remove the dead code.")
	TextureElsewhere = define("texture-elsewhere", diag.Note,
		"A sheet's or effect's texture is not where the file says, but one that fits is elsewhere.",
		"Nothing, if the game passes the texture itself. Otherwise move it beside the file or correct `textureFileName`.")
)

// Files that do not load.
var (
	Unreadable = define("unreadable", diag.Error,
		"The system refuses to read a file or list a folder.",
		"Mend its permissions, or the link.")
	BrokenFile = define("broken-file", diag.Error,
		"A file does not load.",
		"Mend what the message names, or export the file again.")
	NotChecked = define("not-checked", diag.Note,
		"A file is encrypted, too large or in a form that Copra does not read.",
		"For a protected texture pass `--key`. Otherwise nothing.")
)

// Sheets, animations and fonts.
var (
	OutsideTexture = define("outside-texture", diag.Error,
		"A frame or glyph reaches outside its texture.",
		"The data file and the image come from different exports: export both again.")
	OverlappingFrames = define("overlapping-frames", diag.Warning,
		"Two frames share some pixels but not their whole rectangle.",
		"Pack the sheet again.")
	FormatMismatch = define("format-mismatch", diag.Error,
		"A sheet or animation has the keys of another format than the one it declares, so the engine reads zeros.",
		"Correct `format`, or export the file again.")
	BadFrame = define("bad-frame", diag.Warning,
		"A frame has malformed geometry, a broken mesh, a repeated name or no `aliases` array.",
		"Mend the value, or pack the sheet again.")
	ZeroOffset = define("zero-offset", diag.Warning,
		"A frame was trimmed off centre but its offset is zero, so the game draws it centred.",
		"`--fix` works the offset out from the colour rectangle. Positions tuned to the centred sprite will then move.")
	FrameClash = define("frame-clash", diag.Warning,
		"Two cocos sheets have a frame of one name with different pixels, and the one loaded first wins.",
		"Rename one frame, or unload one sheet before loading the other.")
	BadAnimation = define("bad-animation", diag.Warning,
		"An animation has no frames or takes no time, or the file's `properties` are incomplete.",
		"Add what the message names.")
	BadFont = define("bad-font", diag.Warning,
		"A bitmap font has something that cocos does not read, such as a second page.",
		"Export it again as text with one page.")
)

// Particle effects.
var (
	EmbeddedTIFF = define("embedded-tiff", diag.Warning,
		"An effect embeds a TIFF, which cocos2d-x 4 and Axmol 2 cannot load.",
		"`--fix` embeds the same pixels as PNG.")
	HiddenTexture = define("hidden-texture", diag.Warning,
		"A file beside an effect has the name of its embedded image and other pixels. The engine draws the file.",
		"Change `textureFileName`, or remove whichever image is stale.")
	EmbeddedClash = define("embedded-clash", diag.Warning,
		"Effects in one folder embed different images under one name. Engines that cache by that name draw the first for all.",
		"Give each image its own `textureFileName`.")
	IgnoredEmissionRate = define("ignored-emission-rate", diag.Warning,
		"cocos2d-x ignores `emissionRate` and emits `maxParticles / particleLifespan` a second.",
		"Change those two to give the rate, or call `setEmissionRate`.")
	BadEffect = define("bad-effect", diag.Warning,
		"An effect has a blend factor that the engine does not know, or cannot move.",
		"Set the value that the message names.")
	NoTexture = define("no-texture", diag.Note,
		"An effect has neither an embedded image nor a texture file.",
		"Nothing, if the game sets the texture. Otherwise use `copra particle embed`.")
)

// Property lists, maps and worlds.
var (
	FailsOnIOS = define("fails-on-ios", diag.Warning,
		"cocos's own reader, which Android uses, accepts this property list. Apple's refuses it.",
		"Mend what the message names.")
	FailsOnAndroid = define("fails-on-android", diag.Warning,
		"Apple's reader accepts this property list. cocos's own loads nothing or reads another value.",
		"Save it as UTF-8 XML (`copra plist convert --to xml`), and write the value as a plain string.")
	DuplicateKey = define("duplicate-key", diag.Warning,
		"A property list repeats a key, so the first value is lost.",
		"Remove or rename one.")
	UnsupportedMap = define("unsupported-map", diag.Warning,
		"A Tiled map uses a feature that cocos does not load.",
		"Save the map without it, as the message says.")
	BadMap = define("bad-map", diag.Warning,
		"A map or world has a tile of no tileset, or a name or number that is passed over.",
		"Mend what the message names.")
)

// Orx config.
var (
	UndefinedSection = define("undefined-section", diag.Error,
		"A child, FX, slot or other part names a section that no config file has.",
		"Correct the name, or include the file that has the section.")
	MisspelledKey = define("misspelled-key", diag.Warning,
		"A key is nearly one that the engine reads from a section of this role, and nothing else reads it.",
		"Use the spelling in the message.")
	SwallowedLine = define("swallowed-line", diag.Warning,
		"The engine loses a line because of the one above it, most often a list that ends in `#`.",
		"Remove the trailing `#`, or mend the line above.")
	ConfigSyntax = define("config-syntax", diag.Warning,
		"The engine skips a line, or reads it otherwise than it looks.",
		"Mend what the message names.")
	ConfigCycle = define("config-cycle", diag.Error,
		"Parents, references, includes, commands or children form a cycle, which crashes the engine.",
		"Break the cycle at one of the places listed.")
)

// Waste.
var (
	SparseSheet = define("sparse-sheet", diag.Note,
		"Frames cover less than half of a texture.",
		"Pack it again with `copra pack`, or merge it with another.")
	DuplicateImage = define("duplicate-image", diag.Note,
		"Two image files have the same bytes.",
		"Keep one.")
	UnusedArt = define("unused-art", diag.Note,
		"Nothing in the code or the data seems to name an image or a sheet. Reported only with `--src`.",
		"Make sure with `copra find`, then remove it.")
	TextureMemory = define("texture-memory", diag.Note,
		"What all textures would take on the GPU at once.",
		"Nothing. `copra ls` gives the figure for each file.")
)
