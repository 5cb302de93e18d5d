package scene_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/scene"
)

func TestChildrenStandInTheirParents(t *testing.T) {
	s := newStage(t, `
[Parent]
Graphic = @
Texture = art.png
Pivot = bottom left
Position = (100, 50, 1)
Rotation = 90
Scale = (2, 3)
ChildList = Plain # Upright # Still # Loose # Corner # Half
[Plain]
Position = (10, 1, 0.5)
Rotation = 10
Scale = 2
[Upright@Plain]
IgnoreFromParent = rotation scale.y
[Still@Plain]
IgnoreFromParent = position.rotation | position.scale.x
[Loose@Plain]
IgnoreFromParent = all
[Corner]
Position = top right (1, 0)
[Half]
Graphic = Parent
UseParentSpace = true
Position = (0.5, 0)
Scale = (0.5, 0)
`, nil)
	parent := s.create("Parent")
	stands(t, parent.Child("Plain"), 97, 70, 1.5, 100, 4, 6)
	stands(t, parent.Child("Upright"), 97, 70, 1.5, 10, 4, 2)
	stands(t, parent.Child("Still"), 110, 53, 1.5, 100, 4, 6)
	stands(t, parent.Child("Loose"), 10, 1, 0.5, 10, 2, 2)
	stands(t, parent.Child("Corner"), 130, 92, 1, 90, 2, 3)
	stands(t, parent.Child("Half"), 100, 70, 1, 90, 1, 1.5)
}

func TestColoursSpeedAndVariety(t *testing.T) {
	const config = `
[HSV]
HSV = (0.5, 1, 0.5)
[HSL]
HSL = (0.75, 0.5, 0.5)
[Both@HSL]
Color = Tomato
[Arrow]
Rotation = 90
Scale = 2
Speed = (10, 0)
UseRelativeSpeed = true
AngularVelocity = 90
[Any]
Position = (0, 0) ~ (10, 10)
Sheet = sheet.json
Frame = run_1.png # run_2.png`
	s := newStage(t, config, nil)
	equal(t, "HSV", s.create("HSV").Color, scene.Color{G: 0.5, B: 0.5})
	equal(t, "HSL", s.create("HSL").Color, scene.Color{R: 0.5, G: 0.25, B: 0.75})
	equal(t, "Color before HSL", s.create("Both").Color, scene.Color{R: 1, G: 99.0 / 255, B: 71.0 / 255})
	arrow := s.create("Arrow")
	s.run(1)
	stands(t, arrow, 0, 20, 0, 180, 2, 2)

	crowd := func(seed uint64) (text string) {
		s := newStage(t, config, &scene.Options{Seed: seed})
		for range 20 {
			o := s.create("Any")
			text += fmt.Sprint(o.Position, o.Frame().Name)
		}
		return text
	}
	if one := crowd(1); one != crowd(1) || one == crowd(2) || !strings.Contains(one, "run_1") || !strings.Contains(one, "run_2") {
		t.Errorf("the seed alone should decide a varied crowd: %s", one)
	}
}

func TestEventsAndLifeTimes(t *testing.T) {
	s := newStage(t, `
[Party]
LifeTime = child
ChildList = Brief # Jumper # Spark
[Brief]
LifeTime = 0.1
[Jumper]
AnimationFile = moves.plist
Animation = jump
AnimationFrequency = 0.5
LifeTime = anim
[Spark]
Effect = fire.plist
LifeTime = effect
[Old]
Age = 2
Speed = (1, 0)
LifeTime = 3`, nil)
	log := s.log()
	s.create("Party")
	equal(t, "creating", log(), "created Brief; created Jumper; created Spark; created Party; ")
	s.run(0.1)
	equal(t, "at 0.1", log(), "deleted Brief; ")
	s.run(0.1)
	equal(t, "at 0.2", log(), "notified Jumper; ")
	s.run(0.2)
	equal(t, "at 0.4", log(), "ended Jumper; deleted Jumper; ")
	s.run(2)
	equal(t, "at last", log(), "deleted Spark; deleted Party; ")
	old := s.create("Old")
	near(t, "an aged object's x", old.Position.X, 2)
	s.run(1)
	equal(t, "objects", s.Len(), 0)
}

func TestHandlersMayChangeTheScene(t *testing.T) {
	s := newStage(t, "[A]\nChildList = B # B\n[B]\nLifeTime = 0.01\n[C]", nil)
	s.Events.Add(func(_ event.ID, e scene.Event) bool {
		if e.Object.Name() == "B" {
			e.Object.Parent().Delete()
			s.create("C")
			s.Step(1)
		}
		return true
	}).Only(scene.Deleted)
	a := s.create("A")
	s.run(0.02)
	equal(t, "objects", s.Len(), 2)
	equal(t, "Cs", len(s.all("C")), 2)
	_, err := a.CreateChild("C")
	equal(t, "a child of the deleted", diag.From(err)[0].Code, "deleted")
}

func TestClocks(t *testing.T) {
	s := newStage(t, "[Mover]\nSpeed = (100, 0)\n[Menu@Mover]\nClock = Quick\n[Quick]\nModifierList = multiply 2", nil)
	mover, menu := s.create("Mover"), s.create("Menu")
	s.Clock.Modifiers.Multiply = 0.25
	s.run(1)
	s.Clock.SetPaused(true)
	s.run(1)
	near(t, "slowed, then paused", mover.Position.X, 25)
	quick, err := s.NamedClock("Quick")
	s.must(err)
	quick.SetPaused(true)
	s.run(1)
	near(t, "on its own clock", menu.Position.X, 400)
}

func TestAnimationsAndFrames(t *testing.T) {
	s := newStage(t, "[Runner]\nSheet = sheet.json\nAnimationFile = moves.plist\nAnimation = run_%d.png\nKeyDuration = 0.2\n[Bare]", nil)
	o := s.create("Runner")
	s.run(0.21)
	s.must(o.Play("run_%d.png")) // already playing, so it carries on
	shows(t, s.list(), 5, 5, green)
	s.must(o.Play("jump"))
	shows(t, s.list(), 5, 5, red)
	s.must(o.SetFrame("run_2.png"))
	s.run(1)
	equal(t, "the animation", o.Animation(), "")
	shows(t, s.list(), 5, 5, green)
	equal(t, "a wrong animation", diag.From(o.Play("jumb"))[0].Code, "missing-animation")
	equal(t, "a wrong frame", diag.From(o.SetFrame("run"))[0].Code, "missing-frame")
	equal(t, "no sheet", diag.From(s.create("Bare").Play("jump"))[0].Code, "missing-frame")
}

func TestTextFollowsTheLanguage(t *testing.T) {
	s := newStage(t, `
[Locale]
LanguageList = En # Zh
[En]
Hello = Hello
Face = default
[Zh]
Hello = 好你好
Face = Grid
[Grid]
Texture = art.png
CharacterList = 你好
CharacterSize = (10, 10)
[Sign]
Graphic = @
Text = @
String = $Hello
Font = $Face
[Lost@Sign]
String = $Helo`, nil)
	sign, price := s.create("Sign"), s.create("Sign")
	price.SetText("$$5")
	price.Hidden = true
	equal(t, "the text", sign.Text(), "Hello")
	equal(t, "its size", sign.Size(), geom.V(35, 13))
	s.must(s.Locale.Select(locale.Default, "Zh"))
	equal(t, "the texts", sign.Text()+price.Text(), "好你好$5")
	shows(t, s.list(), 5, 5, green, 15, 5, red, 25, 5, green, 35, 5, black)
	equal(t, "a missing string", s.create("Lost").Text(), "")
	equal(t, "its warning", s.TakeProblems()[0].Code, "missing-string")
}

func TestSpawners(t *testing.T) {
	s := newStage(t, `
[Gun]
Position = (100, 0)
Rotation = 90
Scale = 2
Color = Red
Spawner = Barrel # Barrel
[Barrel]
Object = Shot
Position = (5, 0)
WaveSize = 2
WaveDelay = 0.1
ActiveObject = 3
TotalObject = 5
ObjectSpeed = (10, 0)
UseRelativeSpeed = spawner
UseScale = false
UseColor = true
CleanOnDelete = true
[Shot]
Position = (1, 0)
[Ring]
Spawner = @
Object = Shot
Position = (7, 0)
UseSelfAsParent = true
[Hose]
Spawner = @
Object = Drop
WaveSize = 1
WaveDelay = 0.25
Immediate = true
Interpolate = true
[Drop]
Speed = (4, 0)
`, nil)
	gun := s.create("Gun")
	s.run(0.09)
	equal(t, "shots before the delay", len(s.all("Shot")), 0)
	s.run(0.01)
	shot := s.all("Shot")[1]
	stands(t, shot, 100, 12, 0, 90, 1, 1)
	nearVec(t, "its speed", shot.Speed, 0, 20)
	equal(t, "its colour", shot.Color, scene.Color{R: 1})
	s.run(1)
	equal(t, "active shots", len(s.all("Shot")), 3)
	for _, o := range s.all("Shot") {
		o.Delete()
	}
	s.run(1)
	equal(t, "the rest of the total", len(s.all("Shot")), 2)
	gun.Delete()
	equal(t, "objects once cleaned", s.Len(), 0)

	ring := s.create("Ring")
	equal(t, "spawned on demand", ring.Spawn(1), 1)
	ring.Rotation = math.Pi
	stands(t, ring.Child("Shot"), 6, 0, 0, 180, 1, 1)

	s.create("Hose")
	s.Step(0.9)
	equal(t, "interpolated waves", len(s.all("Drop")), 4)
	for i, drop := range s.all("Drop") {
		near(t, "a drop's x", drop.Position.X, 3.6-float64(i))
	}
}
