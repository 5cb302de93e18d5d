package orx

import (
	"slices"
	"strings"

	"github.com/copra-kit/copra/internal/scenekeys"
)

type role = scenekeys.Role

// The roles that package scene does not read.
const (
	body         role = "Body"
	bodyPart     role = "BodyPart"
	joint        role = "Joint"
	animationSet role = "AnimationSet"
	sound        role = "Sound"
	shader       role = "Shader"
	track        role = "TimeLineTrack"
)

// engineKeys adds to the keys of package scenekeys: other roles, the sections
// that the engine knows by name, and the spellings of older versions.
var engineKeys = map[role]string{
	scenekeys.Object:   "ParentCameraList",
	scenekeys.Graphic:  "TextureCorner Crop",
	scenekeys.Font:     "TextureCorner",
	scenekeys.FX:       "DelayList",
	scenekeys.Spawner:  "CleanOnDelete WaveNumber ObjectSpeed",
	scenekeys.Viewport: "ShaderList Texture RelativePosition RelativeSize BackgroundClear",
	scenekeys.Clock:    "ModifierType ModifierValue",

	body: "AllowMoving AllowSleep AngularDamping CustomGravity Dynamic FixedRotation HighSpeed Inertia LinearDamping Mass PartList",
	bodyPart: "BottomRight Center CheckMask Density Friction Loop NextVertex PreviousVertex Radius Restitution SelfFlags Solid " +
		"TopLeft Type VertexList",
	joint: "ChildAnchor ChildGroundAnchor ChildJoint ChildLength Collide Damping Frequency JointRatio Length LengthRatio MaxChildLength " +
		"MaxForce MaxMotorForce MaxMotorTorque MaxParentLength MaxRotation MaxTorque MaxTranslation MinRotation MinTranslation " +
		"MotorSpeed ParentAnchor ParentGroundAnchor ParentJoint ParentLength Rotation TranslationAxis Type",
	animationSet: "AnimationList LinkList Digits Direction FrameGrid FrameSize Frequency KeepInCache KeyDuration Pivot Prefix StartAnim " +
		"StartAnimList Texture TextureOrigin TextureSize",
	sound:  "Attenuation Bus DistanceList FilterList GainList KeepInCache Locale Loop Mix Music Panning Pitch RefDistance RollOff Sound Volume",
	shader: "Code CodeList KeepInCache ParamList UseCustomParam",
	track:  "Immediate KeepInCache Loop",

	"[Display]": "AllowResize Cursor DebugOutput Decoration DepthBuffer FullScreen IconList Monitor RefreshRate ScreenDepth ScreenHeight " +
		"ScreenPosition ScreenWidth ShaderExtensionList ShaderVersion Smoothing Title VSync",
	"[Physics]":     "AllowSleep CollisionFlagList DimensionRatio Gravity Interpolate IterationsPerStep ShowDebug StepFrequency",
	"[Config]":      "DefaultParent",
	"[Resource]":    "Config Effect Font Plugin Sound Texture WatchList",
	"[Render]":      "ShowFPS ShowProfiler MinFrequency ProfilerOrientation",
	"[Input]":       "SetList CombineList DefaultMultiplier DefaultThreshold JoyIDList",
	"[Locale]":      "Language LanguageList",
	"[Mouse]":       "Grab ShowCursor",
	"[Screenshot]":  "BaseName Digits Directory Extension",
	"[SoundSystem]": "Channels DimensionRatio Listeners MuteInBackground",
}

// links are the keys whose items name sections, with the role that gives those.
var links = map[string]role{
	"ChildList": scenekeys.Object, "Object": scenekeys.Object, "Graphic": scenekeys.Graphic, "Spawner": scenekeys.Spawner,
	"FXList": scenekeys.FX, "FXRecursiveList": scenekeys.FX, "SlotList": scenekeys.FXSlot, "Text": scenekeys.Text, "Font": scenekeys.Font,
	"Camera": scenekeys.Camera, "Body": body, "PartList": bodyPart, "ChildJointList": joint, "AnimationSet": animationSet,
	"SoundList": sound, "ShaderList": shader, "Shader": shader, "TrackList": track,
}

// telltales are the keys that give a role to a section that only code names.
// A game's own keys seldom have these names.
var telltales = map[string]role{
	"ChildList": scenekeys.Object, "FXList": scenekeys.Object, "Graphic": scenekeys.Object, "Spawner": scenekeys.Object,
	"AnimationSet": scenekeys.Object, "SoundList": scenekeys.Object, "TrackList": scenekeys.Object, "ParentCamera": scenekeys.Object,
	"SlotList": scenekeys.FX, "WaveSize": scenekeys.Spawner, "WaveDelay": scenekeys.Spawner, "PartList": body,
	"FrustumWidth": scenekeys.Camera, "FrustumHeight": scenekeys.Camera, "Camera": scenekeys.Viewport,
	"Texture": scenekeys.Graphic, "TextureSize": scenekeys.Graphic, "Music": sound, "Sound": sound, "Curve": scenekeys.FXSlot, "EndValue": scenekeys.FXSlot, "StartValue": scenekeys.FXSlot,
}

// vocabulary is the keys of each role, and of all together.
type vocabulary struct {
	byRole map[role][]string
	all    map[string]bool
}

func newVocabulary() vocabulary {
	v := vocabulary{map[role][]string{}, map[string]bool{}}
	for _, r := range scenekeys.Roles() {
		for _, key := range scenekeys.Keys(r) {
			// Nearness to one of Copra's own keys says nothing about an Orx game.
			if v.all[key.Name] = true; !key.Own {
				v.byRole[r] = append(v.byRole[r], key.Name)
			}
		}
	}
	for r, keys := range engineKeys {
		for key := range strings.FieldsSeq(keys) {
			v.byRole[r], v.all[key] = append(v.byRole[r], key), true
		}
	}
	return v
}

func (v vocabulary) reads(roles []role, key string) bool {
	return slices.ContainsFunc(roles, func(r role) bool { return slices.Contains(v.byRole[r], key) })
}
