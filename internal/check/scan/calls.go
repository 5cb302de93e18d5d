package scan

import (
	"slices"
	"strings"
	"unicode"

	"github.com/copra-kit/copra/internal/check/facts"
)

// call is the function that a string is passed to: owner::name, at an argument counted from 0.
type call struct {
	owner, name string
	argument    int
}

func (c call) is(names ...string) bool { return slices.Contains(names, c.name) }

// says reports whether one of the words of the function's name, such as "save" in saveToFile, is among words.
func (c call) says(words ...string) bool {
	start := 0
	for i := 1; i <= len(c.name); i++ {
		if i < len(c.name) && c.name[i] != '_' && (!unicode.IsUpper(rune(c.name[i])) || !unicode.IsLower(rune(c.name[i-1]))) {
			continue
		}
		part := strings.TrimPrefix(c.name[start:i], "_")
		if slices.ContainsFunc(words, func(word string) bool { return strings.EqualFold(word, part) }) {
			return true
		}
		start = i
	}
	return false
}

// isWrapper reports whether a function, or a bare bracket, hands its string on unchanged.
func isWrapper(name string) bool {
	switch name {
	case "string", "String", "string_view", "_T", "TEXT", "(", "=", ",", "return":
		return true
	}
	return false
}

// appends reports whether the string is put at the end of another.
func (c call) appends() bool {
	return c.is("append", "concat", "WriteString") || c.argument > 0 && c.is("strcat", "strncat", "strcat_s")
}

// target returns what the engine takes the string for.
func (c call) target() facts.Target {
	switch {
	case c.argument == 1 && c.is("orxObject_AddFX", "orxObject_AddUniqueFX", "orxObject_AddSound", "orxObject_AddTimeLineTrack"):
		return facts.Section
	case c.argument > 0:
		return facts.FileOrFrame
	case c.is("addSearchPath", "addSearchResolutionsOrder"):
		return facts.Folder
	case c.is("orxObject_CreateFromConfig", "orxViewport_CreateFromConfig", "orxSpawner_CreateFromConfig", "orxSound_CreateFromConfig"):
		return facts.Section
	case c.is("createWithSpriteFrameName", "initWithSpriteFrameName", "spriteWithSpriteFrameName", "spriteFrameByName", "getSpriteFrameByName"),
		c.is("getSpriteFrame", "findFrame") && c.ownedByCache(), c.owner == "display" && c.name == "newSpriteFrame":
		return facts.OnlyFrame
	case c.name == "create" && (c.owner == "Sprite" || c.owner == "CCSprite"):
		return facts.OnlyFile
	}
	return facts.FileOrFrame
}

// marksFrames reports whether the function takes a file, or a frame with # before its name.
func (c call) marksFrames() bool {
	return c.argument == 0 && (c.owner == "display" && c.is("newSprite", "newScale9Sprite") || c.owner == "cc" && c.name == "Sprite")
}

func (c call) ownedByCache() bool {
	return c.owner == ")" || strings.Contains(strings.ToLower(c.owner), "cache")
}

func (c call) loadsSheet() bool {
	return c.argument == 0 && c.is("addSpriteFramesWithFile", "addSpriteFrames", "loadSpriteFrames")
}

// filesOfCreate says how many of the first arguments of a class's create function name files.
var filesOfCreate = map[string]int{
	"Sprite": 1, "Scale9Sprite": 1, "SpriteBatchNode": 1, "TMXTiledMap": 1, "FastTMXTiledMap": 1, "ParticleSystemQuad": 1, "Sprite3D": 1,
	"MenuItemImage": 3,
}

// takesAsset reports whether the function's name says that it is given art or sound.
func (c call) takesAsset() bool {
	return c.argument == 0 && c.says("sprite", "texture", "textures", "image", "sound", "music", "effect")
}

// loads reports whether the function is one of an engine's that open the file as it is named.
func (c call) loads() bool {
	if c.is("create") {
		return c.argument < filesOfCreate[strings.TrimPrefix(c.owner, "CC")]
	}
	if c.owner == "display" {
		return c.loadsSheet() || c.argument == 0 && c.is("newSprite", "newScale9Sprite", "loadImage")
	}
	if c.is("playEffect", "preloadEffect", "playMusic", "playBackgroundMusic", "preloadBackgroundMusic") {
		return c.owner == ")" || c.owner == "audioEngine" || c.owner == "AudioEngine" // and not a game's own, which may add a folder
	}
	return c.loadsSheet() || c.argument == 1 && c.is("createWithTTF") || c.owner == "cc" && c.is("Sprite", "TMXTiledMap", "ParticleSystem") ||
		c.is("addImage", "addImageAsync", "addAnimationsWithFile", "play2d", "createWithBMFont", "createNode", "createTimeline",
			"addArmatureFileInfo", "readNodeGraphFromFile", "widgetFromJsonFile", "NewImageFromFile")
}

// makes reports whether the function brings what the string names into being.
func (c call) makes() bool {
	return c.argument == 1 && c.is("addSpriteFrame", "addImage", "addUIImage") ||
		c.is("orxConfig_PushSection", "orxConfig_SelectSection", "orxConfig_SetParent", "orxTexture_LinkBitmap") ||
		c.owner == "os" && c.is("Create", "OpenFile") ||
		c.says("save", "write", "capture", "screenshot", "download", "ofstream", "export") && !c.says("create", "load", "button")
}

// probes reports whether the code is ready for the file not to be there.
func (c call) probes() bool {
	return c.says("exist", "exists", "fopen") || c.owner == "io" || c.is("stat", "Stat", "createWithSystemFont")
}

// isIdle reports whether the function only prints, compares or labels with the string.
func (c call) isIdle() bool {
	return c.owner == "console" || c.owner == "log" || c.owner == "flag" || c.owner == "errors" ||
		c.is("setName", "getChildByName", "setString", "setText", "Errorf", "require", "import", "sub", "gsub", "match", "split", "indexOf") ||
		c.says("log", "cclog", "axlog", "nslog", "cclogerror", "cclogwarn", "ccloginfo", "print", "println", "printf", "fprintf",
			"assert", "ccassert", "error", "remove", "unload", "delete", "compare", "strcmp", "strstr", "find", "rfind", "replace",
			"suffix", "ends", "contains", "url") && c.target() == facts.FileOrFrame
}

func isWritablePath(word string) bool {
	return strings.Contains(word, "ritablePath") || strings.Contains(word, "riteablePath")
}

// opensOutput reports whether what follows a word on its line names a file that the game writes.
func opensOutput(word string) bool {
	switch word {
	case "sqlite3_open", "sqlite3_open_v2", "ofstream", "writeToFile", "writeStringToFile", "writeDataToFile", "writeValueMapToFile",
		"WriteFile", "SaveFile", "saveToFile", "orxConfig_Save":
		return true
	}
	return isWritablePath(word)
}

// habitOf returns what a word of code shows of its file.
func habitOf(word string) facts.Habits {
	switch word {
	case "cocos2d", "USING_NS_CC", "USING_NS_AX", "cc", "ax":
		return facts.UsesCocos
	case "orxSTATUS", "orx_Execute", "orxOBJECT", "orxFASTCALL":
		return facts.UsesOther
	case "addSpriteFrame":
		return facts.MakesFrames
	case "getWritablePath", "getWriteablePath", "writablePath", "fopen", "ofstream", "io", "writeToFile", "writeStringToFile", "writeDataToFile",
		"writeValueMapToFile", "Create", "WriteFile", "writeFile", "sqlite3_open", "orxConfig_Save", "SaveFile", "saveToFile", "sqlite3_open_v2":
		return facts.WritesFiles
	}
	return 0
}

// asksForFrames reports whether a later argument, from a token on, tells a widget that its names are frames.
func (r *codeReader) asksForFrames(i int) bool {
	const reach = 32
	for end := i + reach; i < end; i++ {
		switch r.at(i) {
		case "PLIST", "plistType":
			return r.at(i-2) == "TextureResType" // and not a game's own constant
		case "PLIST_TEXTURE", "UI_TEX_TYPE_PLIST":
			return true
		case "(", ")", "{", "}", "?", "and", ";":
			return false
		}
	}
	return false
}
