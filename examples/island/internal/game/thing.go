package game

import (
	"context"
	"encoding/json"
	"math"
	"math/rand/v2"

	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/world/route"
)

// traits are the game's own keys of an object's section, which things.ini explains.
type traits struct {
	Hint, HitFX, Debris, Leaves, Becomes, Holds, Habitat string
	Needs, Drops                                         []string
	Hits                                                 int
	After, Warms, Veil, Pinch                            float64
	Crown                                                geom.Vec
	Shelter, Nightly, Loot                               bool

	Animation, Walking string
	Pace, Roams, Shy   float64
	Rest               orxconf.Value
}

// memory is what a thing keeps while it sleeps, and in a save.
type memory struct {
	Born  float64
	Blows int `json:",omitempty"`
}

// thing is the Go value that the game attaches to each object.
type thing struct {
	traits
	memory
	walk route.Walk
	rest float64
}

func thingOf(o *scene.Object) *thing { return o.Data.(*thing) }

func (g *Game) handle(id event.ID, e scene.Event) bool {
	switch id {
	case scene.Created:
		g.adopt(e.Object)
	case scene.Reloaded:
		g.readRules()
		for o := range g.Scene.Objects() {
			g.readTraits(o)
		}
	case scene.Notified:
		if e.Object == g.body {
			g.onCue(e.Key.Notification["event"])
		}
	case scene.Touched:
		if pinch := thingOf(e.Other).Pinch; e.Object == g.body && pinch > 0 {
			g.Health -= pinch
			g.check(g.body.AddFX("Hurt"))
		}
	}
	return true
}

func (g *Game) adopt(o *scene.Object) {
	t := &thing{}
	o.Data = t
	g.readTraits(o)
	if o.State == nil {
		o.Hidden = o.Entity() == 0 && !g.suits(t, o.Position)
		return
	}
	if g.check(json.Unmarshal(o.State, &t.memory)); t.Born == g.Time && t.Loot {
		g.check(o.AddFX("Toss"))
	} else if t.Born == g.Time {
		g.check(o.AddFX("Grow"))
	}
}

func (g *Game) readTraits(o *scene.Object) {
	var t traits
	// Seeded by its entity, a thing draws the same numbers each time it wakes.
	if g.check(o.Section().Decode(&t, rand.NewPCG(uint64(o.Entity()), 0))) {
		thingOf(o).traits = t
	}
}

func (g *Game) encode(m memory) []byte {
	state, err := json.Marshal(m)
	g.check(err)
	return state
}

// place adds a thing that is saved with the world.
func (g *Game) place(name string, at geom.Vec) {
	if name != "" {
		_, err := g.Scene.Place(name, at, g.encode(memory{Born: g.Time}))
		g.check(err)
	}
}

func (g *Game) stepThing(o *scene.Object, dt float64) {
	t := thingOf(o)
	due := g.Time >= t.Born+t.After
	switch {
	case t.Becomes != "" && due:
		o.Delete()
		g.place(t.Becomes, o.Position)
	case t.Loot && due:
		g.attract(o, dt)
	case t.Roams > 0:
		g.roam(o, t, dt)
	case t.Nightly:
		o.Alpha = g.darkness * g.darkness
	case t.Veil > 0:
		alpha := 1.0
		if way := o.Position.Sub(g.Hero); math.Abs(way.X) < t.Crown.X/2 && way.Y > 0 && way.Y < t.Crown.Y {
			alpha = t.Veil
		}
		o.Alpha += (alpha - o.Alpha) * ease(g.rules.Fade, dt)
	}
	if t.Warms > 0 && o.Position.Sub(g.Hero).Len() < t.Warms {
		g.warm = true
	}
}

// suits reports whether a point is on the land that a thing keeps to.
func (g *Game) suits(t *thing, p geom.Vec) bool {
	return t.Habitat == "" || t.Habitat == g.level.Settings.Types[g.landAt(p)].Name
}

// strike lands a blow, and the last one harvests the thing.
func (g *Game) strike(o *scene.Object) {
	t := thingOf(o)
	if !g.spend(t.Needs) {
		g.say("$Lacking")
		return
	}
	if t.Debris != "" {
		g.create(t.Debris, o.Position)
	}
	if t.HitFX != "" {
		g.check(o.AddFX(t.HitFX))
	}
	if t.Blows++; t.Blows < t.Hits {
		o.State = g.encode(t.memory)
		return
	}
	o.Delete()
	g.place(t.Leaves, o.Position)
	for _, item := range t.Drops {
		g.place(item, o.Position)
	}
}

// attract draws an item to the hero if he is near, and puts it in his bag.
func (g *Game) attract(item *scene.Object, dt float64) {
	way := g.Hero.Sub(item.Position)
	if item.Box().Overlaps(g.body.Box()) {
		item.Delete()
		g.Bag[item.Name()]++
		g.create("Sparkle", g.Hero)
	} else if way.Len() < g.skills.Magnet {
		item.Position = item.Position.Add(way.Unit().Scale(g.skills.Pull * dt))
	}
}

// roam walks an animal from place to place, round water, and away from the hero.
func (g *Game) roam(o *scene.Object, t *thing, dt float64) {
	if !t.walk.Done() {
		way := t.walk.Advance(t.Pace * dt).Sub(o.Position)
		if o.Move(way.Unit().Scale(min(way.Len(), t.Pace*dt))); way.X != 0 {
			o.FlipX = way.X < 0
		}
		g.check(o.Play(t.Walking))
		return
	}
	g.check(o.Play(t.Animation))
	away := o.Position.Sub(g.Hero)
	if t.rest -= dt; t.rest > 0 && away.Len() >= t.Shy {
		return
	}
	random := rand.New(g.random)
	heading := geom.V(random.NormFloat64(), random.NormFloat64()).Unit().Scale(random.Float64())
	if away.Len() < t.Shy {
		heading = heading.Add(away.Unit()).Unit()
	}
	if goal := o.Position.Add(heading.Scale(t.Roams)); g.isOpen(goal) && g.suits(t, goal) {
		t.walk = g.finder.Walk(context.Background(), o.Position, goal)
		t.rest, _ = t.Rest.Float(g.random) // without the key it never rests
	}
}
