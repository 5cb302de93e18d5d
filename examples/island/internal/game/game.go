// Package game is the island's rules. It knows no window and no keyboard: give it
// an [Input] each tick and a list to draw into. Its numbers are in config/*.ini.
package game

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"math/rand/v2"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/route"
	"github.com/copra-kit/copra/world/save"
	"github.com/copra-kit/copra/world/worldfile"
)

// Input is the way that the player is steering, and the keys pressed in this tick.
type Input struct {
	Move                                   geom.Vec
	Act, Eat, Build, Language, Pause, Save bool
}

// Progress is what a save holds beside the world.
type Progress struct {
	Time, Health float64
	Hero         geom.Vec
	Bag          map[string]int
	Language     string
}

const progressKey = "island/progress"

// Game is a game in play.
type Game struct {
	Progress
	Scene *scene.Scene

	level   *worldfile.Level
	watched *asset.Handle[[]string]
	finder  *route.Finder
	random  *rand.PCG
	rules   rules
	camera  *scene.Camera
	screen  *scene.Object
	eye     geom.Vec
	hero
	weather
	savedAt float64
	faults  []error
}

// Open starts a game from its data folder, or continues the one in store.
func Open(data fs.FS, store save.Store) (*Game, error) {
	g := &Game{random: rand.NewPCG(0, 0)}
	var err error
	if g.Scene, err = scene.Load(data, "config/game.ini", nil); err != nil {
		return nil, err
	}
	g.level, err = worldfile.Load(data, "world", &worldfile.Options{World: world.Options{Store: store, OnSave: g.addProgress}})
	if err != nil {
		return nil, err
	}
	g.finder = route.NewFinder(g.level.World, nil)
	g.Scene.Events.Add(g.handle)
	g.Scene.Populate(g.level.World)
	g.readRules()
	g.camera, err = g.Scene.Camera("Camera")
	g.check(err)
	g.body, g.screen = g.create("Hero", geom.Vec{}), g.create("Screen", geom.Vec{})
	if len(g.faults) == 0 {
		g.check(g.resume(store))
	}
	if err := errors.Join(g.faults...); err != nil {
		return nil, errors.Join(err, g.level.Close())
	}
	return g, nil
}

func (g *Game) resume(store save.Store) error {
	g.home, g.facing = g.body.Position, geom.V(0, 1)
	g.Progress = Progress{Time: g.rules.Morning * g.rules.DayLength, Health: g.rules.Health, Hero: g.home, Bag: map[string]int{}}
	record, err := store.Get(progressKey)
	if errors.Is(err, save.ErrNotFound) {
		g.say("$Welcome")
	} else if err != nil {
		return err
	} else if err := json.Unmarshal(record, &g.Progress); err != nil {
		return err
	}
	g.speak(g.Language)
	g.savedAt = g.Time
	g.jumpTo(g.Hero)
	g.lightSky()
	return nil
}

func (g *Game) addProgress(batch *save.Batch) {
	record, err := json.Marshal(g.Progress)
	if g.check(err) {
		batch.Put(progressKey, record)
	}
}

// Step plays one tick. The error is news for the log; the game goes on.
func (g *Game) Step(dt float64, in Input) error {
	clock := g.Scene.Clock
	if in.Pause {
		clock.SetPaused(!clock.Paused())
	}
	if in.Language {
		g.speak(g.nextLanguage())
	}
	if !clock.Paused() {
		g.Time += dt
		g.stepHero(dt, in)
		for o := range g.Scene.Objects() {
			g.stepThing(o, dt)
		}
		g.stepWeather(dt)
	}
	g.Scene.Step(dt)
	g.Hero = g.body.Position
	g.look(g.eye.Add(g.Hero.Sub(g.eye).Scale(ease(g.rules.Follow, dt))))
	g.check(g.level.Step(dt))
	g.showStatus()
	if (in.Save || g.Time-g.savedAt >= g.rules.Autosave) && g.level.World.StartSave() {
		if g.savedAt = g.Time; in.Save {
			g.say("$Saved")
		}
	}
	err := errors.Join(append(g.faults, g.Scene.TakeProblems().Err())...)
	g.faults = nil
	return err
}

// look moves the camera, by whole pixels so that the land stays sharp.
func (g *Game) look(at geom.Vec) {
	g.eye, g.camera.Center = at, geom.V(math.Round(at.X), math.Round(at.Y))
	g.level.World.Look(g.camera.Camera)
}

func (g *Game) jumpTo(place geom.Vec) {
	g.body.Position, g.Hero = place, place
	g.look(place)
	g.check(g.level.World.Settle())
}

// Size returns the size of the picture, in pixels.
func (g *Game) Size() geom.Vec { return g.camera.Size }

// Draw appends the picture.
func (g *Game) Draw(list *render.List) {
	g.level.DrawLand(list, g.camera.Camera)
	g.camera.Draw(list)
}

// Reload takes in the files that have changed, and shows on the screen why one is broken.
func (g *Game) Reload() error {
	var err error
	if g.watched == nil {
		if g.watched, err = asset.Load(g.Scene.Assets(), g.level.Name, watchLevel, nil); err != nil {
			return err
		}
	}
	version := g.watched.Version()
	if _, err = g.Scene.Poll(); g.watched.Version() != version {
		_, refusal := g.level.Reload(context.Background())
		err = errors.Join(err, refusal)
	}
	if err != nil {
		g.say(err.Error())
	}
	return err
}

// watchLevel looks at each of a level's files, which is how the store learns to watch them.
func watchLevel(fsys fs.FS, name string, opts *worldfile.Options) ([]string, error) {
	level, err := worldfile.Open(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	_, err = level.Source()
	return level.Files(), errors.Join(err, level.Close())
}

// Close saves the game and frees it. The store stays open.
func (g *Game) Close() error {
	err := g.level.World.Save()
	g.Scene.Close()
	return errors.Join(err, g.level.Close())
}

// check keeps an error for Step to return, and reports whether there was none.
func (g *Game) check(err error) bool {
	if err != nil {
		g.faults = append(g.faults, err)
	}
	return err == nil
}

// create returns nil if the section is broken.
func (g *Game) create(name string, at geom.Vec) *scene.Object {
	o, err := g.Scene.CreateAt(name, at)
	g.check(err)
	return o
}

// ease returns the part of a gap that closes in dt seconds at a rate.
func ease(rate, dt float64) float64 { return 1 - math.Exp(-rate*dt) }
