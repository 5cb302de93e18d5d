package scene_test

import (
	"math"
	"testing"

	"github.com/copra-kit/copra/scene"
)

// The values are those of the published formula of each curve.
func TestCurves(t *testing.T) {
	for _, c := range []struct {
		keys       string
		time, want float64
	}{
		{"", 0.25, 0.25},
		{"", 1, 1},
		{"Period = 0.2", 0.6, 1},
		{"Period = 0.2", 0.65, 0.25},
		{"Phase = 0.5", 0.25, 0.75},
		{"Pow = 2", 0.5, 0.25},
		{"Amplification = 0", 0.25, 0.1875},
		{"Acceleration = 2", 0.5, 0.75},
		{"StartTime = 0.5", 0.25, 0},
		{"StartTime = 0.5", 0.75, 0.5},
		{"Curve = smooth", 0.25, 0.15625},
		{"Curve = smoother", 0.25, 0.10352},
		{"Curve = sine", 0.5, 1},
		{"Curve = sine", 1, 0},
		{"Curve = triangle", 0.6, 0.8},
		{"Curve = square", 0.2, 0},
		{"Curve = square", 0.7, 1},
		{"Curve = square", 0.8, 0},
		{"Curve = easeOutCubic", 0.5, 0.875},
		{"Curve = EaseInOutSine", 0.25, 0.14645},
		{"Curve = easeInBack", 0.5, -0.08770},
		{"Curve = easeInOutBack", 0.25, -0.09968},
		{"Curve = easeOutElastic", 0.1, 1.25},
		{"Curve = easeInOutElastic", 0.4, -0.11746},
		{"Curve = easeOutBounce", 0.5, 0.765625},
		{"Curve = easeInExpo", 0.5, 0.03125},
		{"Curve = easeOutCirc", 0.5, 0.86603},
		{"Curve = bezier # (0.25, 0.1) # (0.25, 1)", 0.5, 0.8024},
	} {
		s := newStage(t, "[O]\nFXList = FX\n[FX]\nSlotList = @\nType = position\nEndTime = 1\nEndValue = (1, 0)\n"+c.keys, nil)
		o := s.create("O")
		s.run(c.time)
		near(t, c.keys, o.Position.X, c.want)
	}
}

func TestSlots(t *testing.T) {
	s := newStage(t, `
[O]
Position = (5, 5)
Scale = 2
Color = Red
Speed = (0, 1)
FXList = Many # Spin
FXRecursiveList = false # true
ChildList = Child
[Child]
[Many]
SlotList = Grow # Slide # Hue # In # Out # Quiet
[Slot]
EndTime = 1
[Grow@Slot]
Type = scale
StartValue = 0
EndValue = 3
[Slide@Slot]
Type = position
EndValue = (10, 0)
[Hue@Slot]
Type = hsv
EndValue = (0.5, 0, 0)
[In@Slot]
Type = alpha
Absolute = true
EndValue = 1
[Out@In]
Stagger = true
StartValue = 1
EndValue = 0.5
[Quiet@Slot]
Type = volume
[Spin@Slot]
SlotList = @
Loop = true
Type = rotation
EndValue = 30
[Then@Slide]
SlotList = @
Stagger = true # 0.5`, nil)
	o := s.create("O")
	near(t, "the alpha at first", o.Alpha, 0)
	s.run(0.5)
	stands(t, o, 10, 5.5, 0, 15, 3, 3)
	s.run(1)
	stands(t, o, 15, 6.5, 0, 45, 6, 6)
	near(t, "the child's own rotation", o.Child("Child").Rotation, math.Pi/4)
	near(t, "the alpha", o.Alpha, 0.75)
	near(t, "the hue", o.Color.B+o.Color.G-o.Color.R, 2)
	s.must(o.AddFX("Then"))
	s.must(o.AddFX("Then"))
	s.run(1.5)
	near(t, "x, half way through a staggered FX", o.Position.X, 20)
	equal(t, "Many is running", o.HasFX("Many"), false)
	o.RemoveFX("Spin")
	s.run(1)
	stands(t, o, 25, 9, 0, 90, 6, 6)
}

func TestRangesAreDrawnOnceUnlessTheFXSaysOtherwise(t *testing.T) {
	s := newStage(t, `
[Once]
FXList = @
SlotList = @
Type = rotation
EndValue = 1 ~ 99
[Each@Once]
DoNotCache = true`, &scene.Options{Seed: 3})
	equal(t, "a cached FX's draws agree", s.create("Once").Rotation == s.create("Once").Rotation, true)
	equal(t, "a fresh FX's draws agree", s.create("Each").Rotation == s.create("Each").Rotation, false)
}
