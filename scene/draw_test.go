package scene_test

import (
	"cmp"
	"image/color"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

const pictures = `
[Art]
Graphic = @
Texture = art.png
[Square]
Graphic = @
Texture = pixel
Scale = 10
`

func TestGraphics(t *testing.T) {
	for keys, want := range map[string][]any{
		"":                                       {55, 55, red, 65, 55, green, 45, 55, black},
		"Pivot = center":                         {45, 47, red, 55, 53, green, 55, 57, black},
		"Pivot = (20, 10)":                       {35, 45, red, 45, 45, green},
		"Flip = x":                               {45, 55, red, 35, 55, green},
		"Rotation = 90":                          {45, 55, red, 45, 65, green},
		"TextureOrigin = (10, 0)":                {55, 55, green, 65, 55, black},
		"TextureSize = (10, 10)":                 {55, 55, red, 65, 55, black},
		"Repeat = (2, 1)":                        {52, 55, red, 57, 55, green, 62, 55, red, 67, 55, green},
		"Color = Yellow\nAlpha = 0.2":            {55, 55, color.RGBA{51, 0, 0, 255}},
		"Graphic = Dim\nScale = 10":              {55, 55, color.RGBA{0, 0, 51, 255}},
		"Graphic = Dim\nColor = Red\nScale = 10": {55, 55, red},
		"Graphic = Dim\nAlpha = 1\nScale = 10":   {55, 55, white},
		"Graphic = Turned":                       {45, 55, red},
		"Graphic = Turned\nFlip = both":          {55, 45, red},
		"ChildList = Plus":                       {55, 55, color.RGBA{255, 0, 255, 255}},
		"Graphic =\nSheet = sheet.json\nFrame = run_2.png\nSize = (30, 5)": {75, 52, green, 75, 57, black},
	} {
		t.Run(keys, func(t *testing.T) {
			s := newStage(t, pictures+"[Dim@Square]\nColor = Blue\nAlpha = 0.2\n"+
				"[Turned@Art]\nFlip = x\n[Plus@Square]\nColor = Blue\nBlendMode = add\n[O@Art]\nPosition = (50, 50)\n"+keys, nil)
			s.create("O")
			shows(t, s.list(), want...)
		})
	}
}

func TestDepthOrder(t *testing.T) {
	s := newStage(t, pictures+"[Tree@Square]\nYSort = true", nil)
	var trees []*scene.Object
	for range 40 {
		trees = append(trees, s.create("Tree"))
	}
	rapid.Check(t, func(t *rapid.T) {
		for i, o := range trees {
			o.Position = geom.V(float64(i), float64(rapid.IntRange(-300, 300).Draw(t, "y"))/4)
			o.Z = float64(rapid.IntRange(-1, 1).Draw(t, "z"))
		}
		want := slices.SortedStableFunc(slices.Values(trees), func(a, b *scene.Object) int {
			return cmp.Or(cmp.Compare(b.Z, a.Z), cmp.Compare(a.Position.Y, b.Position.Y))
		})
		vertices := s.list().Vertices
		for i, o := range want {
			if got := float64(vertices[4*i].X); got != o.Position.X {
				t.Fatalf("tree %v is drawn where %v should be", got, o.Position.X)
			}
		}
	})
}

func TestChildrenSortWithTheirParent(t *testing.T) {
	s := newStage(t, pictures+`
[Front@Square]
YSort = true
Position = (5, 5)
Color = Blue
[Back@Square]
YSort = true
ChildList = Hat
[Hat@Square]
Position = (0, 0.6, -1)
Scale = 1
Color = Red`, nil)
	s.create("Front")
	back := s.create("Back")
	shows(t, s.list(), 2, 2, white, 2, 8, red, 7, 8, blue)
	back.Hidden = true
	shows(t, s.list(), 2, 2, black, 2, 8, black)
}

func TestCamerasAndViewports(t *testing.T) {
	s := newStage(t, pictures+`
[Camera]
FrustumWidth = 100
FrustumHeight = 100
FrustumFar = 4
Position = (1000, 0, -2)
Zoom = 2
GroupList = default # top
[Ground@Square]
Position = (1000, 0)
Scale = 500
Color = Lime
[Badge@Square]
ParentCamera = Camera
Group = top
Position = (-0.5, -0.5, 0.9)
Scale = 0.6
Color = Red
[Beyond@Ground]
Position = (900, -100, 3)
[Unlisted@Ground]
Group = other
Color = White
[Distant@Square]
Position = (1020, -20, 1)
AutoScroll = x
DepthScale = true
[Inset]
Camera = Camera
Size = (0.5, 0.8)
UseRelativeSize = true
Position = bottom left
BackgroundColor = Blue`, nil)
	for _, name := range []string{"Badge", "Ground", "Beyond", "Unlisted", "Distant"} {
		s.create(name)
	}
	camera, err := s.Camera("Camera")
	s.must(err)
	var list render.List
	camera.Draw(&list)
	shows(t, &list, 2, 2, red, 55, 55, red, 65, 65, green, 20, 80, black, 72, 12, white, 82, 12, black)

	inset, err := s.Viewport("Inset")
	s.must(err)
	equal(t, "the viewport", inset.Rect(geom.V(100, 100)), geom.R(0, 35, 50, 50))
	list.Reset()
	inset.Draw(&list, geom.V(100, 100))
	shows(t, &list, 2, 37, red, 49, 84, green, 10, 80, blue, 50, 84, black, 49, 85, black, 2, 34, black)
}

func TestViewportShapes(t *testing.T) {
	for keys, want := range map[string]geom.Rect{
		"":                                  geom.R(0, 0, 200, 100),
		"FixedRatio = 0.5":                  geom.R(75, 0, 50, 100),
		"FixedRatio = 4":                    geom.R(0, 25, 200, 50),
		"Camera = Camera\nFixedRatio = 0":   geom.R(50, 0, 100, 100),
		"Camera = Camera\nFixedRatio = 1.5": geom.R(50, 0, 100, 100),
		"RelativeSize = (0.5, 0.2)\nRelativePosition = bottom right":                              geom.R(100, 80, 100, 20),
		"RelativeSize = (0.5, 0.2)\nRelativePosition = right\nSize = (10, 20)\nPosition = (1, 2)": geom.R(1, 2, 10, 20),
	} {
		s := newStage(t, "[Camera]\nFrustumWidth = 10\nFrustumHeight = 10\n[View]\n"+keys, nil)
		view, err := s.Viewport("View")
		s.must(err)
		equal(t, keys, view.Rect(geom.V(200, 100)), want)
	}
}

func TestWhatACameraSees(t *testing.T) {
	for _, c := range []struct {
		camera, object string
		want           color.RGBA
	}{
		{"", "ParentCamera = Camera\nUseParentSpace = false", white},
		{"", "Position = -1\nAutoScroll = both\nDepthScale = true", white},
		{"", "Position = 1", white},
		{"", "Position = 1.01", black},
		{"FrustumNear = -1", "Position = -1.01", black},
		{"FrustumNear = 0.5", "Position = -0.5", white},
		{"FrustumNear = 0.5", "Position = -0.51", black},
		{"Zoom = -1", "", white},
	} {
		t.Run(c.camera+c.object, func(t *testing.T) {
			s := newStage(t, pictures+"[Camera]\nFrustumWidth = 100\nFrustumHeight = 100\nFrustumFar = 2\nPosition = -1\n"+
				c.camera+"\n[O@Square]\n"+c.object, nil)
			s.create("O")
			camera, err := s.Camera("Camera")
			s.must(err)
			var list render.List
			camera.Draw(&list)
			shows(t, &list, 55, 55, c.want, 45, 45, black)
		})
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	s := newStage(t, pictures+`
[Runner]
Sheet = sheet.json
Animation = run_%d.png
Position = (0, 0) ~ (4000, 4000)
Speed = (-9, -9) ~ (9, 9)
FXList = Wobble
YSort = true
[Wobble]
SlotList = @
Loop = true
Type = scale
Curve = sine
EndTime = 0.1
EndValue = 2
[Rich@Runner]
Position = (40, 40)
BoxSize = 8
Effect = fire.plist
ChildList = Name # Art
[Name]
Graphic = @
Text = @
String = Hello
[View]
Camera = @
FrustumWidth = 90
FrustumHeight = 90`, nil)
	for range 10_000 {
		s.create("Runner")
	}
	s.create("Rich")
	s.create("Rich")
	view, err := s.Viewport("View")
	s.must(err)
	var list render.List
	frame := func() {
		s.Step(0.1)
		list.Reset()
		s.Draw(&list, render.Camera{})
		view.Draw(&list, geom.V(200, 200))
	}
	for range 10 {
		frame()
	}
	equal(t, "allocations a frame", testing.AllocsPerRun(5, frame), 0)
	if len(list.Vertices) < 40_000 {
		t.Errorf("only %d vertices were drawn", len(list.Vertices))
	}
}
