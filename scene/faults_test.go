package scene_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

func TestFaultsPointAtTheirLine(t *testing.T) {
	for _, c := range []struct {
		keys, code string
		line       int
		hint       string
	}{
		{"ChildList = Shadow # Shadwo\n[Shadow]", "missing-section", 2, "Shadow"},
		{"Graphic = O # Arts\n[Art]", "missing-section", 2, "Art"},
		{"Spawner = @\nObject = Drops\n[Drop]", "missing-section", 3, "Drop"},
		{"FXList = @\nSlotList = Fad\n[Fade]", "missing-section", 3, "Fade"},
		{"ParentCamera = Cam\n[Cams]", "missing-section", 2, "Cams"},
		{"Graphic = @\nText = @\nFont = Smal\n[Small]", "missing-section", 4, "Small"},
		{"Sheet = sheet.json\nFrame = run_1.png #\n  rum_2.png", "missing-frame", 4, "run_2.png"},
		{"AnimationFile = moves.plist\nAnimation = jumps", "missing-animation", 3, "jump"},
		{"Graphic = @\nTexture = Art.png", "missing-file", 3, "art.png"},
		{"Sheet = sheets.json\nFrame = run_1.png", "missing-file", 2, "sheet.json"},
		{"Effect = fier.plist", "missing-file", 2, "fire.plist"},
		{"ChildList = O", "child-cycle", 2, ""},
		{"ChildList = A\n[A]\nChildList = B\n[B]\nChildList = A", "child-cycle", 6, "A has the child B"},
		{"BlendMode = ad", "bad-value", 2, "add"},
		{"Pivot = centre", "bad-value", 2, "center"},
		{"Position = top (1", "bad-value", 2, ""},
		{"LifeTime = anin", "bad-value", 2, "anim"},
		{"Scale = 1 # nan", "bad-value", 2, ""},
		{"Repeat = (1000, 1000)", "bad-value", 2, ""},
		{"BoxSize = 0", "bad-value", 2, ""},
		{"FXList = @\nSlotList = @\nType = alpha\nCurve = sin", "bad-value", 5, "sine"},
		{"FXList = @\nSlotList = @", "missing-key", 1, ""},
	} {
		s := newStage(t, "[O]\n"+c.keys, nil)
		for range 2 { // a failure is not remembered as a success
			_, err := s.Create("O")
			faults := diag.From(err)
			if len(faults) != 1 || s.Len() != 0 {
				t.Errorf("%q gave %v and %d objects", c.keys, err, s.Len())
			} else if d := faults[0]; d.Code != c.code || d.File != "data/game.ini" || d.Line != c.line || !strings.Contains(append(d.Notes, diag.Diagnostic{})[0].Message, c.hint) {
				t.Errorf("%q gave %s", c.keys, d.Detail())
			}
		}
	}
}

func TestLimits(t *testing.T) {
	var doubling strings.Builder
	for i := range 50 {
		fmt.Fprintf(&doubling, "[L%d]\nChildList = L%d # L%[2]d\n", i, i+1)
	}
	config := doubling.String() + "[L50]\n[Cell]\nSpawner = @\nObject = @\nWaveSize = 2\nAge = 1\n[Vine@Cell]\nWaveSize = 1\nTotalObject = 1\nUseSelfAsParent = true"
	code := func(err error) string { return append(diag.From(err), diag.Diagnostic{})[0].Code }
	equal(t, "2^50 children", code(newStage(t, config, nil).Validate("L0")), "too-many-objects")

	s := newStage(t, config, &scene.Options{MaxDepth: 3, MaxObjects: 100})
	equal(t, "three levels", code(s.Validate("L48")), "")
	equal(t, "four levels", code(s.Validate("L47")), "too-deep")
	vine := s.create("Vine")
	s.run(1)
	equal(t, "a spawner of its own children", code(s.TakeProblems()), "too-deep")
	vine.Delete()
	s.create("Cell")
	s.run(1)
	equal(t, "objects", s.Len(), 100)
	equal(t, "a spawner of itself", code(s.TakeProblems()), "too-many-objects")
	_, err := s.Create("L50")
	equal(t, "one more", code(err), "too-many-objects")
}

func FuzzScene(f *testing.F) {
	f.Add(live)
	f.Add(pictures + "[A@Art]\nPosition = top -> left (1, 2) ~ (3, 4)\nParentCamera = @\nSpawner = @\nObject = A # Art\nWaveSize = 2\nBoxSize = 3\nSpeed = (1, 1)")
	f.Add("[T]\nGraphic = @\nText = @\nString = ab\nFont = F\nClock = @\nFrequency = 9\n[F]\nTexture = art.png\nCharacterList = ab\nCharacterWidthList = 1 # 2")
	f.Fuzz(func(t *testing.T, text string) {
		testenv.LimitMemory(t, 64<<20)
		cfg, err := orxconf.Parse("data/game.ini", []byte(text), nil)
		if err != nil {
			return
		}
		s := newStage(t, "", &scene.Options{MaxObjects: 200})
		s.must(s.Use(cfg))
		for section := range cfg.Sections() {
			if _, err := s.Create(section.Name()); err != nil && diag.From(err)[0].Code == "" {
				t.Errorf("an error has no code: %v", err)
			}
		}
		s.run(0.05)
		s.Draw(&render.List{}, render.Camera{})
		s.must(s.Use(cfg))
	})
}
