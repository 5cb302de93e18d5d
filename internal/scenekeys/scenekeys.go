// Package scenekeys lists the keys of each role that a config section can play,
// for tools that follow references or look for misspelt keys.
package scenekeys

import (
	"slices"
	"strings"
)

// Role is what a section is because something names it as one.
type Role string

// The roles that package scene reads.
const (
	Object   Role = "Object"
	Graphic  Role = "Graphic"
	Text     Role = "Text"
	Font     Role = "Font"
	FX       Role = "FX"
	FXSlot   Role = "FXSlot"
	Spawner  Role = "Spawner"
	Camera   Role = "Camera"
	Viewport Role = "Viewport"
	Clock    Role = "Clock"
)

// Roles returns every role.
func Roles() []Role {
	return []Role{Object, Graphic, Text, Font, FX, FXSlot, Spawner, Camera, Viewport, Clock}
}

// Key is one key of a role.
type Key struct {
	Name string
	// Sections is the role of the sections that its items name, if they do.
	Sections Role
	// Files is the key of [Resource] that lists the folders of the files that its
	// items name, if they do. The config's own folder comes last. Font may name either.
	Files string
	// Own marks a key that Copra adds to Orx's, and Unread one of Orx's that is left to the game.
	Own, Unread bool
}

const (
	paint  = "Pivot Color RGB HSL HSV Alpha Flip BlendMode Smoothing Repeat "
	frames = "Sheet Frame AnimationFile Animation KeyDuration "
)

// spellings has, for each role, Orx's keys that are read, Copra's own, and Orx's that are not read.
var spellings = map[Role][3]string{
	Object: {
		paint + "Position Scale Rotation Size Speed AngularVelocity UseRelativeSpeed LifeTime Age Graphic Group ChildList Spawner " +
			"FXList FXRecursiveList FXFrequency AnimationFrequency Clock ParentCamera UseParentSpace IgnoreFromParent AutoScroll DepthScale",
		frames + "Effect EffectFollows BoxSize BoxOffset BoxSolid YSort",
		"AnimationSet Body ChildJointList SoundList Shader ShaderList TrackList TriggerList OnPrepare OnCreate OnDelete Origin SphericalPosition",
	},
	Graphic: {paint + "Texture TextureOrigin TextureSize Text Locale", frames, "KeepInCache Orientation Stasis"},
	Text:    {"String Font Locale", "Align", ""},
	Font: {
		"Texture TextureOrigin TextureSize Typeface CharacterList CharacterSize CharacterHeight CharacterWidthList CharacterSpacing", "",
		"CharacterPadding KeepInCache SDF Shader",
	},
	FX:     {"SlotList Loop Stagger DoNotCache", "", "KeepInCache"},
	FXSlot: {"Type Curve StartTime EndTime StartValue EndValue Absolute Stagger Period Phase Amplification Acceleration Pow UseRotation UseScale", "", ""},
	Spawner: {
		"Object TotalObject ActiveObject WaveSize WaveDelay Immediate Interpolate AutoReset ObjectSpeed UseRelativeSpeed Position Rotation Scale " +
			"IgnoreFromParent UseRotation UseScale UseColor UseAlpha UseSelfAsParent CleanOnDelete", "", "OnSpawn",
	},
	Camera: {"Position Rotation Zoom FrustumWidth FrustumHeight FrustumNear FrustumFar GroupList", "", "GroupValue IgnoreFromParent ParentCamera"},
	Viewport: {
		"Camera Position Size UseRelativeSize RelativePosition RelativeSize FixedRatio BackgroundColor BackgroundAlpha", "",
		"AutoResize BlendMode KeepInCache NoDebug Shader TextureList",
	},
	Clock: {"Frequency ModifierList", "", ""},
}

var (
	sections = map[string]Role{
		"Graphic": Graphic, "ChildList": Object, "Object": Object, "Spawner": Spawner, "FXList": FX, "SlotList": FXSlot,
		"Clock": Clock, "ParentCamera": Camera, "Camera": Camera, "Text": Text, "Font": Font,
	}
	files = map[string]string{
		"Texture": "Texture", "Sheet": "Texture", "AnimationFile": "Texture", "Effect": "Effect", "Font": "Font", "Typeface": "Font",
	}
)

// Keys returns a role's keys in alphabetical order.
func Keys(role Role) []Key {
	var keys []Key
	for i, names := range spellings[role] {
		for name := range strings.FieldsSeq(names) {
			keys = append(keys, Key{Name: name, Sections: sections[name], Files: files[name], Own: i == 1, Unread: i == 2})
		}
	}
	slices.SortFunc(keys, func(a, b Key) int { return strings.Compare(a.Name, b.Name) })
	return keys
}
