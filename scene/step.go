package scene

import (
	"fmt"
	"slices"

	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

// ticker is a clock, and the time that it gave in this step.
type ticker struct {
	name, text string
	clock      *clock.Clock
	dt         float64
}

type clockDef struct {
	name, text string
	opts       *clock.Options
}

func (c *compiler) clock(section orxconf.Section) *clockDef {
	frequency, modifiers := section.Get("Frequency"), section.Get("ModifierList")
	_, err := clock.ParseOptions(frequency.Literal(), nil)
	if !c.ok(at(frequency, err)) {
		return nil
	}
	opts, err := clock.ParseOptions(frequency.Literal(), modifiers.Literals())
	c.ok(at(modifiers, err))
	return &clockDef{section.Name(), fmt.Sprint(frequency.Literal(), modifiers.Literals()), opts}
}

func (s *Scene) newTicker(name string, opts *clock.Options) *ticker {
	t := &ticker{name: name, clock: clock.New(opts)}
	t.clock.OnTick(clock.Highest, func(dt float64) { t.dt += dt })
	s.tickers = append(s.tickers, t)
	return t
}

func (s *Scene) tickerOf(d *clockDef) *ticker {
	if d == nil {
		return s.main
	}
	var t *ticker
	if i := slices.IndexFunc(s.tickers, func(t *ticker) bool { return t.name == d.name }); i >= 0 {
		t = s.tickers[i]
	} else {
		t = s.newTicker(d.name, d.opts)
	}
	if t.text != d.text {
		t.text, t.clock.Modifiers = d.text, d.opts.Modifiers
		t.clock.SetTick(d.opts.Tick)
	}
	return t
}

// NamedClock returns the clock of a section, which the objects that name it share.
// It is independent of [Scene.Clock], so a menu on it runs while the game is paused.
func (s *Scene) NamedClock(name string) (*clock.Clock, error) {
	var d *clockDef
	err := s.book.run(func() {
		if section, ok := s.book.named(name); ok {
			d = s.book.clock(section)
		}
	})
	if err != nil {
		return nil, err
	}
	return s.tickerOf(d).clock, nil
}

// Step gives every clock dt seconds, runs each object for as long as its clock
// ticked, and then tells of contacts. It allocates only to create objects. From
// inside an event of a step, it does nothing.
func (s *Scene) Step(dt float64) {
	if s.stepping {
		return
	}
	s.stepping = true
	defer func() { s.stepping = false }()
	for _, t := range s.tickers {
		t.dt = 0
		t.clock.Step(dt)
	}
	for _, o := range s.objects {
		if dt := o.ticker.dt; dt > 0 && !o.deleted {
			o.step(dt, false)
		}
	}
	s.findContacts()
	if s.alive < len(s.objects) && s.walkers == 0 {
		s.objects = slices.DeleteFunc(s.objects, (*Object).Deleted)
	}
}

// step runs an object. Ageing is one long step, which an effect takes in pieces.
func (o *Object) step(dt float64, ageing bool) {
	if len(o.fxs) > 0 {
		o.stepFX(dt * o.fxTempo)
	}
	o.Rotation += float64(o.AngularVelocity * dt)
	if o.Speed != (geom.Vec{}) {
		o.Move(o.Speed.Scale(dt))
	}
	if o.player.Playing() {
		o.stepAnimation(dt)
	}
	if o.emitter != nil {
		if o.emitter.SetTransform(o.WorldPose().affine(), geom.Identity()); ageing {
			o.emitter.Prewarm(dt)
		} else {
			o.emitter.Step(dt)
		}
	}
	if o.spawner != nil && !ageing { // or an old object that spawns its own kind would never return
		o.stepSpawner(dt)
	}
	if o.waits != 0 && o.isOver(dt) {
		o.Delete()
	}
}

func (o *Object) stepAnimation(dt float64) {
	o.player.Step(dt)
	if o.player.Clip() == nil { // a handler set a frame
		return
	}
	if frame := o.player.Frame(); frame != nil {
		o.frame = frame
	}
	if !o.player.Playing() && !o.deleted {
		o.scene.Events.Send(AnimationEnded, Event{Object: o})
	}
}

func (o *Object) isOver(dt float64) bool {
	if o.waits == forTime {
		o.life -= dt
		return o.life <= slack
	}
	busy := func(w waits, is bool) bool { return is && o.waits&w != 0 }
	return !slices.Contains([]bool{
		busy(forGame, true),
		busy(forAnimation, o.player.Playing()),
		busy(forChildren, len(o.children) > 0),
		busy(forFX, len(o.fxs) > 0),
		busy(forSpawner, o.spawner != nil && !o.spawner.spent()),
		busy(forEffect, o.emitter != nil && !o.emitter.Done()),
	}, true)
}
