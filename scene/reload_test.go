package scene_test

import (
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

const live = `
[Thing]
Graphic = @
Texture = art.png
Rotation = 0
Position = (0, 0) ~ (1, 1)
ChildList = Fire # Runner
[Fire]
Effect = fire.plist
Position = (90, 90)
[Runner]
AnimationFile = moves.plist
Animation = run_%d.png
KeyDuration = 1
Position = (0, 50)
FXList = Drift
[Drift]
SlotList = @
Loop = true
Type = position
Curve = triangle
EndTime = 10
EndValue = (5, 0)
[Extra]
`

func (s *stage) save(name, text string) {
	s.Helper()
	s.write(name, text)
	changed, err := s.Poll()
	if err != nil || len(changed) == 0 {
		s.Fatalf("saving %s changed %v: %v", name, changed, err)
	}
}

// saveBroken checks that a fault is told once, and returns its code.
func (s *stage) saveBroken(name, text string) string {
	s.Helper()
	s.write(name, text)
	_, err := s.Poll()
	if _, again := s.Poll(); err == nil || again != nil {
		s.Fatalf("a broken %s gave %v, and then %v", name, err, again)
	}
	s.run(0.01)
	return diag.From(err)[0].Code
}

func TestAnEditChangesOnlyWhatItNames(t *testing.T) {
	s := newStage(t, live, nil)
	thing := s.create("Thing")
	place, runner := thing.Position, thing.Child("Runner")
	thing.Rotation, thing.Data = 2, "mine"
	s.run(1.5)
	log := s.log()
	s.save("game.ini", strings.NewReplacer("Rotation = 0", "Rotation = 0\nAlpha = 0.5", "Fire # Runner", "Runner # Extra", "(5, 0)", "(0, 5)").Replace(live))
	equal(t, "the events", log(), "deleted Fire; created Extra; reloaded; ")
	equal(t, "the edited alpha", thing.Alpha, 0.5)
	if thing.Position != place || thing.Rotation != 2 || thing.Data != "mine" || thing.Child("Runner") != runner {
		t.Errorf("the object lost its state: %+v", thing.Pose)
	}
	equal(t, "the frame that was reached", runner.Frame().Name, "run_2.png")
	s.run(1)
	nearVec(t, "the place under the edited FX", runner.Position, 0, 51)
	equal(t, "a new object's alpha", s.create("Thing").Alpha, 0.5)
}

func TestAKeyEditedUnderAnFXKeepsItsNewValue(t *testing.T) {
	s := newStage(t, live, nil)
	runner := s.create("Runner")
	s.run(5)
	s.save("game.ini", live+"[Runner]\nPosition = (20, 0)")
	nearVec(t, "at the curve's top", runner.Position, 25, 0)
	s.run(5)
	nearVec(t, "at its foot", runner.Position, 20, 0)
}

func TestArtAndEffectsReload(t *testing.T) {
	s := newStage(t, live, nil)
	fire := s.create("Thing").Child("Fire").Emitter()
	s.run(0.5)
	shows(t, s.list(), 5, 5, red, 5, 55, red)
	s.save("art.png", stripes(10, blue, white))
	shows(t, s.list(), 5, 5, blue, 5, 55, blue)
	s.save("fire.plist", effect(500))
	if s.run(0.2); fire.Len() < 90 {
		t.Errorf("the edited effect has %d particles", fire.Len())
	}
}

func TestABrokenSaveStopsNothing(t *testing.T) {
	s := newStage(t, live, nil)
	thing := s.create("Thing")
	s.saveBroken("art.png", "\x89PNG\r\n\x1a\nhalf")
	s.saveBroken("fire.plist", "{maxParticles = ")
	s.saveBroken("game.ini", "[Thing@Thing]")
	equal(t, "an emptied file", s.saveBroken("game.ini", ""), "missing-section")
	equal(t, "a bad value", s.saveBroken("game.ini", live+"[Thing]\nScale = big"), "bad-value")
	shows(t, s.list(), 5, 5, red, 5, 55, red)
	equal(t, "the effect's size", thing.Child("Fire").Emitter().Def().MaxParticles, 10)
	equal(t, "a new object's scale", s.create("Thing").Scale, geom.V(1, 1))

	// Art reloads even while the config is refused.
	s.save("art.png", stripes(10, blue, white))
	shows(t, s.list(), 5, 5, blue)

	// A config that names a file before it exists is taken once it does.
	equal(t, "a file to come", s.saveBroken("game.ini", live+"[Thing]\nTexture = new.png"), "missing-file")
	s.write("new.png", stripes(10, green))
	_, err := s.Poll()
	s.must(err)
	shows(t, s.list(), 5, 5, green)
}

func TestCamerasFollowEdits(t *testing.T) {
	const config = "[View]\nCamera = @\nFrustumWidth = 10\nFrustumHeight = 10\n"
	s := newStage(t, config, nil)
	view, err := s.Viewport("View")
	s.must(err)
	view.Camera().Center.X = 7
	s.save("game.ini", config+"Zoom = 3\nSize = (20, 20)")
	equal(t, "the zoom", view.Camera().Zoom, 3)
	equal(t, "the game's own x", view.Camera().Center.X, 7)
	equal(t, "the viewport", view.Rect(geom.V(99, 99)), geom.R(0, 0, 20, 20))
}

func TestClocksFollowTheirSections(t *testing.T) {
	const mover = "[Mover]\nSpeed = (100, 0)\nClock = Named\n"
	s := newStage(t, mover+"[Named]\nFrequency = 1\n[Held]\nFrequency = 1", nil)
	o := s.create("Mover")
	held, err := s.NamedClock("Held")
	s.must(err)
	s.save("game.ini", mover+"[Named]\nFrequency = 10\n[Held]\nFrequency = 4\nModifierList = multiply 2")
	s.run(0.35)
	near(t, "the way after three ticks", o.Position.X, 30)
	near(t, "the time of a clock that no object names", held.Time(), 0.5)
	equal(t, "the fault", s.saveBroken("game.ini", mover+"[Named]\n[Held]\nFrequency = fast"), "bad-value")
}
