package scene_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/scene"
)

// standIns serves a 64 x 32 picture for every texture, and one typeface for all.
type standIns struct{ fs.FS }

func (s standIns) Open(name string) (fs.File, error) {
	var data []byte
	switch {
	case path.Ext(name) == ".png" || strings.HasSuffix(name, "orx:texture:logo"):
		data = []byte(stripes(32, red, green))
	case path.Ext(name) == ".ttf":
		data = goregular.TTF
	default:
		return s.FS.Open(name)
	}
	return fstest.MapFS{"file": {Data: data}}.Open("file")
}

func tutorial(t *testing.T, name string) *stage {
	fsys := standIns{os.DirFS(testenv.Corpus(t, "orx", "real"))}
	cfg := orxconf.New(nil)
	if strings.HasPrefix(name, "11_") { // the program loads each variant over this
		if err := cfg.Load(fsys, "orx-tutorial/11_Spawner.ini"); err != nil {
			t.Fatal(err)
		}
	}
	if err := cfg.Load(fsys, "orx-tutorial/"+name+".ini"); err != nil {
		t.Fatal(err)
	}
	s := &stage{TB: t, Scene: scene.New(fsys, cfg, nil)}
	t.Cleanup(s.Close)
	return s
}

// Each object is compared with the engine's own dump of the config, wherever that has plain numbers.
func TestEveryObjectOfOrxsTutorials(t *testing.T) {
	dumps, _ := filepath.Glob(filepath.Join(testenv.Corpus(t, "orx", "real", "orx-tutorial"), "*.json"))
	created, compared := 0, 0
	for _, file := range dumps {
		if strings.HasSuffix(file, ".typed.json") {
			continue
		}
		var dump map[string]map[string][]string
		data, err := os.ReadFile(file)
		if err != nil || json.Unmarshal(data, &dump) != nil {
			t.Fatal(file, err)
		}
		s := tutorial(t, strings.TrimSuffix(filepath.Base(file), ".json"))
		for name, keys := range dump {
			switch {
			case keys["Camera"] != nil:
				_, err := s.Viewport(name)
				s.must(err)
			case keys["SlotList"] != nil:
				s.must(s.create("Camera").AddFX(name))
			case keys["Graphic"] != nil || keys["ChildList"] != nil || keys["Spawner"] != nil:
				o := s.create(name)
				if created++; keys["ParentCamera"] == nil && keys["FXList"] == nil {
					compared += compare(t, o, keys)
				}
			}
		}
		s.run(0.1)
		s.list()
		s.must(s.TakeProblems().Err())
	}
	if t.Logf("created %d objects and compared %d values", created, compared); created < 60 || compared < 30 {
		t.Error("too few")
	}
}

func compare(t *testing.T, o *scene.Object, keys map[string][]string) (compared int) {
	for key, got := range map[string][2]float64{
		"Position": {o.Position.X, o.Position.Y}, "Scale": {o.Scale.X, o.Scale.Y},
		"AngularVelocity": {o.AngularVelocity * 180 / math.Pi, o.AngularVelocity * 180 / math.Pi},
	} {
		if len(keys[key]) != 1 || strings.Contains(keys[key][0], "~") {
			continue
		}
		x, err := strconv.ParseFloat(keys[key][0], 64)
		y := x
		if err != nil {
			_, err = fmt.Sscanf(keys[key][0], "(%g, %g", &x, &y)
		}
		if err == nil {
			near(t, o.Name()+"."+key, got[0], x)
			near(t, o.Name()+"."+key, got[1], y)
			compared++
		}
	}
	return compared
}

// These poses were worked out from the files, for stand-ins of 64 x 32.
func TestPosesInOrxsTutorials(t *testing.T) {
	s := tutorial(t, "03_Frame")
	parent := s.create("ParentObject")
	parent.Rotation, parent.Scale.X = math.Pi/2, 2
	s.run(0.25)
	stands(t, parent.Child("Object3"), -100, -200, 0, 135, 8, 4)

	s = tutorial(t, "07_FX")
	box, soldier := s.create("Box"), s.create("Soldier")
	s.must(soldier.AddFX("CircleFX"))
	s.run(0.5)
	stands(t, box, 100, 0, 0, 90, 4, 4)     // 360 × sin⁴(45°)
	stands(t, soldier, -200, 0, 0, 0, 2, 2) // the far side of a circle of 25 × 2

	s = tutorial(t, "08_Physics")
	root := s.create("Scene")
	stands(t, root.Child("Sky"), 0, 0, 1, 0, 12.5, 18.75) // fills 800 × 600 about (400, 300), at the far plane
	stands(t, root.Child("Wall2"), 768, 24, 0, 0, 1, 17)
	s.run(0.5)
	equal(t, "boxes", len(s.all("Box")), 100)

	s = tutorial(t, "10_Locale")
	legend := s.create("Logo").Child("Legend")
	stands(t, legend, 0, 150, -1, 0, 1, 1)
	stands(t, legend.Child("SubLegend"), 0, 183, -1, 0, 1, 1) // half of each 13-pixel line, and 20
	s.must(s.Locale.Select("", "French"))
	s.must(s.Locale.Select("", "Chinese"))
	nearVec(t, "eight glyphs of 24", legend.Size(), 192, 24)

	s = tutorial(t, "11_Base")
	stands(t, s.create("Scene").Child("Name"), 0, 250, 0, 0, 1, 1)
	s.run(0.1)
	equal(t, "ten waves of five", len(s.all("Particle"))+len(s.all("ParticleText")), 50)

	s = tutorial(t, "12_Lighting")
	s.create("Scene")
	s.run(3.5)
	stands(t, s.all("Regular")[0], 500, -150, 0, 0, -1, 1)
	stands(t, s.all("Bump")[0], -500, 150, 0, 0, 1, 1)
}
