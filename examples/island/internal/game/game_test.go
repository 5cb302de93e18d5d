package game

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/copra-kit/copra/examples/island/assets"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/world/collide"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/save/boltstore"
)

const tick = 1.0 / 60

// player plays a game through its Input alone.
type player struct {
	*testing.T
	*Game
}

func start(t *testing.T, data fs.FS, store save.Store) player {
	t.Helper()
	g, err := Open(data, store)
	if err != nil {
		t.Fatal(err)
	}
	return player{t, g}
}

func (p player) hold(in Input, seconds float64) {
	p.Helper()
	for range max(int(seconds/tick), 1) {
		if err := p.Step(tick, in); err != nil {
			p.Fatal(err)
		}
	}
}

func (p player) closest(name string) (best *scene.Object) {
	for o := range p.Scene.Objects() {
		if o.Name() == name && (best == nil || o.Position.Sub(p.Hero).Len() < best.Position.Sub(p.Hero).Len()) {
			best = o
		}
	}
	return best
}

// walkTo steers for an object, veering round what is in the way, until done says so.
func (p player) walkTo(o *scene.Object, done func() bool) {
	p.Helper()
	for tries := 0; !done(); tries++ {
		if tries == 1500 {
			p.Fatalf("the hero is at %v and cannot reach the %s at %v", p.Hero, o.Name(), o.Position)
		}
		before, way := p.Hero, o.Position.Sub(p.Hero)
		if p.hold(Input{Move: way}, tick); p.Hero.Sub(before).Len() < 0.2 && !done() {
			p.hold(Input{Move: geom.V(way.Y, -way.X)}, 0.3)
		}
	}
}

func (p player) approach(name string) *scene.Object {
	p.Helper()
	o := p.closest(name)
	p.walkTo(o, func() bool { return p.target == o })
	p.hold(Input{}, 0.3)
	return o
}

func (p player) blow() {
	p.hold(Input{Act: true}, tick)
	p.hold(Input{}, 0.6)
}

func (p player) gather(item string) {
	p.hold(Input{}, 0.7)
	for o := p.closest(item); o != nil; o = p.closest(item) {
		p.walkTo(o, o.Deleted)
	}
}

func (p player) picture() string {
	var list render.List
	p.Draw(&list)
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, list.Vertices)))
}

func (p player) finish() {
	p.Helper()
	if err := p.Close(); err != nil {
		p.Fatal(err)
	}
}

// playThrough returns all that a run can be told apart by.
func playThrough(t *testing.T) string {
	file := filepath.Join(t.TempDir(), "island.save")
	open := func() (player, save.Store) {
		store, err := boltstore.Open(file, nil)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { store.Close() })
		return start(t, assets.FS, store), store
	}
	p, store := open()

	p.hold(Input{Move: geom.V(0, 1)}, 4)
	shore := p.Hero
	if kind, _ := collide.Overlap(p.level.World, p.body.Box()); kind != collide.Nothing || p.isOpen(shore.Add(geom.V(0, 16))) {
		t.Fatalf("walking south ended at %v, which is not the water's edge", shore)
	}
	p.hold(Input{Move: geom.V(1, 1)}, 0.5)
	if kind, _ := collide.Overlap(p.level.World, p.body.Box()); kind != collide.Nothing || p.Hero.X < shore.X+10 {
		t.Fatalf("from %v the hero did not slide along the coast, but is at %v", shore, p.Hero)
	}

	tree := p.approach("Tree")
	for range 3 {
		p.blow()
	}
	p.gather("Wood")
	if !tree.Deleted() || p.Bag["Wood"] != 3 {
		t.Fatalf("after three blows the tree is felled: %v, and the bag holds %v", tree.Deleted(), p.Bag)
	}
	rock := p.approach("Rock")
	p.blow()
	p.hold(Input{Language: true}, tick)
	saved, picture := p.Progress, p.picture()
	p.finish()
	store.Close()

	p, _ = open()
	defer p.finish()
	if p.Time != saved.Time || p.Health != saved.Health || p.Hero != saved.Hero || !maps.Equal(p.Bag, saved.Bag) || p.Words("Title") != "椰子岛" {
		t.Errorf("continued with %+v, not %+v", p.Progress, saved)
	}
	if again := p.closest("Rock"); again.Entity() != rock.Entity() || thingOf(again).Blows != 1 {
		t.Errorf("the rock that was struck once remembers %+v", thingOf(again).memory)
	}
	if stump := p.closest("Stump"); stump == nil || stump.Position != tree.Position || p.closest("Wood") != nil {
		t.Errorf("the stump is gone, or the wood is back on the ground")
	}
	for o := range p.Scene.Objects() {
		if o.Entity() == tree.Entity() {
			t.Error("the felled tree is back")
		}
	}
	return fmt.Sprint(saved, picture)
}

func TestPlayThroughIsTheSameEveryRun(t *testing.T) {
	if first, second := playThrough(t), playThrough(t); first != second {
		t.Errorf("two runs differ:\n%s\n%s", first, second)
	}
}

func TestADayAndANight(t *testing.T) {
	p := start(t, assets.FS, save.NewMemory())
	defer p.finish()
	rabbit := p.closest("Rabbit")
	burrow := rabbit.Position
	p.hold(Input{}, 8)
	if rabbit.Position == burrow || !p.isOpen(rabbit.Position) {
		t.Errorf("the rabbit went from %v to %v", burrow, rabbit.Position)
	}

	p.hold(Input{Pause: true}, tick)
	before, place := p.Progress, rabbit.Position
	if p.hold(Input{Move: geom.V(1, 0)}, 2); p.Time != before.Time || p.Hero != before.Hero || rabbit.Position != place {
		t.Error("the game ran on while paused")
	}
	p.hold(Input{Pause: true}, tick)

	p.approach("Bush")
	p.blow()
	p.gather("Berries")
	p.Health = 50
	if p.hold(Input{Eat: true}, tick); p.Bag["Berries"] != 1 || math.Round(p.Health) != 62 {
		t.Errorf("eating left %v and a health of %v", p.Bag, p.Health)
	}

	p.Time = 1.95 * p.rules.DayLength
	p.approach("Tent")
	if !p.isNight() || p.closest("Campfire") != nil || p.closest("BareBush") != nil || !p.cold {
		t.Error("by the second night the fire should be out, the bush in fruit and the hero cold")
	}
	p.Bag["Wood"] = 3
	p.Bag["Stone"] = 1
	p.approach("Ashes")
	if p.blow(); p.cold || p.Bag["Wood"] != 2 {
		t.Errorf("lighting the fire left %v, and the hero cold: %v", p.Bag, p.cold)
	}
	p.approach("Tent")
	if p.blow(); !strings.HasPrefix(p.date(), "Day 3   07:") {
		t.Errorf("he woke at %q", p.date())
	}
	p.hold(Input{Move: geom.V(0, 1)}, 0.3)
	p.hold(Input{Build: true}, tick)
	if fire := p.closest("Campfire"); p.Bag["Stone"] != 0 || fire.Position.Sub(p.Hero).Len() > 60 {
		t.Errorf("building left %v, and the nearest fire at %v", p.Bag, fire.Position)
	}

	p.Bag["Coconut"], p.Health = 1, 0
	if p.hold(Input{}, tick); len(p.Bag) != 0 || p.Health != p.rules.Health || p.Hero.Sub(p.home).Len() > 5 {
		t.Errorf("fainting gave %+v", p.Progress)
	}
}

func TestEditsReachTheRunningGame(t *testing.T) {
	data := fstest.MapFS{}
	err := fs.WalkDir(assets.FS, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			data[name] = &fstest.MapFile{}
			data[name].Data, err = assets.FS.ReadFile(name)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	p := start(t, data, save.NewMemory())
	defer p.finish()
	edit := func(name, from, to string) error {
		old := data[name]
		data[name] = &fstest.MapFile{Data: bytes.Replace(old.Data, []byte(from), []byte(to), 1), ModTime: old.ModTime.Add(time.Second)}
		return p.Reload()
	}
	if err := p.Reload(); err != nil {
		t.Fatal(err)
	}
	if err := edit("config/things.ini", "WalkSpeed     = 190", "WalkSpeed = 50"); err != nil || p.skills.WalkSpeed != 50 {
		t.Errorf("the hero's speed is %v: %v", p.skills.WalkSpeed, err)
	}
	if err := edit("world/plant.xml", ">90<", ">140<"); err != nil || p.closest("Campfire").Position.X != 140 {
		t.Errorf("the fire is at %v: %v", p.closest("Campfire").Position, err)
	}
	if err := edit("config/things.ini", "tent.png", "tnet.png"); err == nil || !strings.Contains(p.screen.Child("Message").Text(), "tnet.png") {
		t.Errorf("a misspelt frame gave %v", err)
	}
	if p.hold(Input{}, 0.1); p.closest("Tent").Frame().Name != "tent.png" {
		t.Error("the tent lost its frame")
	}
}

func TestEverySectionAndStringIsSound(t *testing.T) {
	s, err := scene.Load(assets.FS, "config/game.ini", nil)
	if err != nil {
		t.Fatal(err)
	}
	defer s.Close()
	font, err := label.Load(assets.FS, "fonts/ui.fnt", nil)
	if err != nil {
		t.Fatal(err)
	}
	for section := range s.Config().Sections() {
		if slices.Contains(s.Locale.Languages(), section.Name()) {
			for key := range section.Keys() {
				if missing := font.Missing(section.Get(key).Literal()); len(missing) > 0 || !section.Owns(key) {
					t.Errorf("%s.%s is not translated, or the font lacks %q", section.Name(), key, missing)
				}
			}
		} else if err := s.Validate(section.Name()); err != nil {
			t.Error(err)
		}
	}
	if problems := s.TakeProblems(); len(problems) > 0 {
		t.Error(problems)
	}
}

func (p player) message() string { return p.screen.Child("Message").Text() }

func TestHoldingTheKeySleepsOnce(t *testing.T) {
	p := start(t, assets.FS, save.NewMemory())
	defer p.finish()
	p.approach("Tent")
	p.Time = 0
	p.hold(Input{}, tick)
	if p.hold(Input{Act: true}, 0.2); p.message() != p.Words("Rested") {
		t.Errorf("he woke to %q", p.message())
	}
}

func TestTheHeroIsNeverInTheDarkOrOutOfSight(t *testing.T) {
	p := start(t, assets.FS, save.NewMemory())
	defer p.finish()
	if p.hold(Input{Pause: true}, tick); p.screen.Child("Sky").Color.R < 0.9 {
		t.Errorf("a game paused at once has a sky of %v", p.screen.Child("Sky").Color)
	}
	p.hold(Input{Pause: true}, tick)
	for _, name := range []string{"Tent", "Tree", "Palm"} {
		o := p.closest(name)
		p.jumpTo(o.Position.Sub(geom.V(0, 45)))
		if p.hold(Input{}, 0.7); o.Alpha > 0.55 {
			t.Errorf("the %s before him has an alpha of %v", name, o.Alpha)
		}
	}
}

func TestAshesDoNotBarTheWay(t *testing.T) {
	p := start(t, assets.FS, save.NewMemory())
	defer p.finish()
	fire := p.closest("Campfire").Position
	passes := func() bool {
		p.jumpTo(fire.Sub(geom.V(50, 4)))
		p.hold(Input{Move: geom.V(1, 0)}, 0.5)
		return p.Hero.X > fire.X
	}
	if passes() {
		t.Error("he walked through the fire")
	}
	if p.Time += 2 * p.rules.DayLength; !passes() {
		t.Errorf("the ashes stopped him at %v", p.Hero)
	}
}

func TestOneKeyFollowsASlopingCoast(t *testing.T) {
	p := start(t, assets.FS, save.NewMemory())
	defer p.finish()
	p.hold(Input{Move: geom.V(-1, 0)}, 3.5)
	if kind, _ := collide.Overlap(p.level.World, p.body.Box()); kind != collide.Nothing || p.Hero.X > -400 || p.Hero.Y > p.home.Y-20 {
		t.Errorf("walking west along the beach ended at %v", p.Hero)
	}
}
