package game

import (
	"math"
	"strings"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
)

type hero struct {
	body         *scene.Object
	skills       skills
	home, facing geom.Vec
	target       *scene.Object // what he would act on
	nearby       []*scene.Object
	acted        bool // the key was already down in the last tick
}

// skills are the game's own keys of [Hero].
type skills struct{ WalkSpeed, Grip, Slip, Reach, Magnet, Pull float64 }

func (g *Game) stepHero(dt float64, in Input) {
	chopping := strings.HasPrefix(g.body.Animation(), "chop")
	var wanted geom.Vec
	if !chopping {
		g.target = g.nearest()
		wanted = g.alongCoast(in.Move.Unit()).Scale(g.skills.WalkSpeed / g.level.World.Legend().Cost(g.landAt(g.Hero)))
	}
	g.body.Speed = g.body.Speed.Add(wanted.Sub(g.body.Speed).Scale(ease(g.skills.Grip, dt)))
	switch {
	case chopping:
	case in.Act && g.target != nil && thingOf(g.target).Shelter:
		if g.pose("idle"); !g.acted {
			g.sleep()
		}
	case in.Act:
		if g.target != nil {
			g.facing = g.target.Position.Sub(g.Hero)
		}
		g.pose("chop")
	case wanted != geom.Vec{}:
		g.facing = in.Move
		g.pose("walk")
	default:
		g.pose("idle")
	}
	g.acted = in.Act
	if in.Eat {
		g.eat()
	}
	if in.Build {
		g.build()
	}
}

// alongCoast bends his way round a step in the coast, which is made of square cells
// and would otherwise stop him dead however gently it slopes.
func (g *Game) alongCoast(way geom.Vec) geom.Vec {
	if way.X != 0 && way.Y != 0 { // Move slides a slant already, and bending one would make him tremble in corners
		return way
	}
	fits := func(offset geom.Vec) bool {
		kind, _ := collide.Overlap(g.level.World, g.body.Box().Add(offset))
		return kind == collide.Nothing
	}
	ahead := way.Mul(g.level.World.CellSize()).Scale(0.5)
	for slip := 0.0; slip <= min(g.skills.Slip, g.Size().Y); slip++ {
		for _, aside := range [2]geom.Vec{geom.V(way.Y, -way.X).Scale(slip), geom.V(-way.Y, way.X).Scale(slip)} {
			if fits(aside) && fits(aside.Add(ahead)) {
				return aside.Add(ahead).Unit()
			}
		}
	}
	return way
}

// pose plays an animation in the way that he faces.
func (g *Game) pose(action string) {
	side := "_down"
	if math.Abs(g.facing.X) >= math.Abs(g.facing.Y) {
		side = "_side"
	} else if g.facing.Y < 0 {
		side = "_up"
	}
	g.body.FlipX = side == "_side" && g.facing.X < 0
	g.check(g.body.Play(action + side))
}

// onCue acts on a notification in his animation.
func (g *Game) onCue(cue any) {
	switch {
	case cue == "step":
		g.create("Footstep", g.Hero)
	case cue == "hit" && g.target != nil && !g.target.Deleted() && thingOf(g.target).Hits > 0:
		g.strike(g.target)
	}
}

func (g *Game) nearest() (best *scene.Object) {
	g.nearby = g.Scene.Query(g.nearby[:0], g.body.Box().Grow(g.skills.Reach))
	for _, o := range g.nearby {
		if thingOf(o).Hint != "" && (best == nil || o.Position.Sub(g.Hero).Len() < best.Position.Sub(g.Hero).Len()) {
			best = o
		}
	}
	return best
}

// landAt takes land that is not loaded for the sea.
func (g *Game) landAt(p geom.Vec) world.Land {
	land, _ := g.level.World.Land(world.CellAt(p, g.level.World.CellSize()))
	return land
}

func (g *Game) isOpen(p geom.Vec) bool { return !g.level.World.Legend().Solid(g.landAt(p)) }

// spend takes items from the bag, if it holds them all.
func (g *Game) spend(items []string) bool {
	needed := map[string]int{}
	for _, item := range items {
		if needed[item]++; needed[item] > g.Bag[item] {
			return false
		}
	}
	for _, item := range items {
		g.Bag[item]--
	}
	return true
}

func (g *Game) eat() {
	for _, food := range g.rules.Foods {
		if gain, err := g.Scene.Config().Section(food).Get("Nourishes").Float(g.random); g.check(err) && g.spend([]string{food}) {
			g.Health = min(g.Health+gain, g.rules.Health)
			g.create("Yum", g.Hero)
			return
		}
	}
	g.say("$NoFood")
}

func (g *Game) build() {
	way := g.facing.Unit().Scale(g.skills.Reach + g.body.Box().W)
	if site := g.Hero.Add(way); g.isOpen(site) && len(g.Scene.Query(nil, g.body.Box().Add(way))) == 0 && g.spend(g.rules.Costs) {
		g.place(g.rules.Builds, site)
	} else {
		g.say("$NoFire")
	}
}

func (g *Game) sleep() {
	if !g.isNight() {
		g.say("$Early")
		return
	}
	g.Time = (math.Ceil(g.days()-g.rules.Morning) + g.rules.Morning) * g.rules.DayLength
	g.say("$Rested")
}
