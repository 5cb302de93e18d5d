package scene

import (
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
)

type spawnerDef struct {
	objects                 []*def // one is picked each time
	total, active           prop[int]
	waveSize                prop[int]
	waveDelay               prop[float64]
	speed                   prop[vec3]
	speedAxes               pair // the object's, the spawner's
	resets                  pair // the count, the delay
	position, scale         prop[vec3]
	rotation                prop[float64]
	inherits                inheritance
	immediate, interpolates bool
	turns, scales           bool
	colors, fades           bool
	adopts, cleans          bool
}

func (c *compiler) spawner(section orxconf.Section) *spawnerDef {
	get := section.Get
	count := func(key string) prop[int] { return read(c, get(key), 0, orxconf.Value.Int) }
	d := &spawnerDef{
		total: count("TotalObject"), active: count("ActiveObject"), waveSize: count("WaveSize"),
		waveDelay: c.number(get("WaveDelay"), 0), speed: c.vector(get("ObjectSpeed")),
		speedAxes: read(c, get("UseRelativeSpeed"), pair{}, eitherOrBoth("object", "spawner")).first,
		resets:    read(c, get("AutoReset"), pair{}, eitherOrBoth("count", "delay")).first,
		scale:     prop[vec3]{first: ones()},
		immediate: c.flag(get("Immediate"), false), interpolates: c.flag(get("Interpolate"), false),
		turns: c.flag(get("UseRotation"), true), scales: c.flag(get("UseScale"), true),
		colors: c.flag(get("UseColor"), false), fades: c.flag(get("UseAlpha"), false),
		adopts: c.flag(get("UseSelfAsParent"), false), cleans: c.flag(get("CleanOnDelete"), false),
	}
	// In a section that is its own spawner, these keys place the object, and count once.
	if get("Spawner").Literal() != section.Name() {
		d.position = read(c, get("Position"), vec3{}, vectorOr(vec3{2: 1}))
		d.rotation = read(c, get("Rotation"), 0, parseAngle)
		d.scale = read(c, get("Scale"), ones(), vectorOr(ones()))
		d.inherits = read(c, get("IgnoreFromParent"), inheritance{}, parseInheritance).first
	}
	c.later = append(c.later, func() {
		for object := range c.sections(get("Object")) {
			d.objects = append(d.objects, c.object(object))
		}
	})
	return d
}

// spawner is a spawner as it runs on one object.
type spawner struct {
	*spawnerDef
	pose                Pose // in its object
	timer               float64
	made, alive         int
	mostMade, mostAlive int // zero is no limit
	spawned             []*Object
	last                geom.Vec
	placed              bool
}

func (o *Object) setSpawner(d *def) {
	if len(d.spawners) == 0 {
		o.spawner = nil
		return
	}
	def := d.spawners[o.variant%len(d.spawners)]
	sp, fresh := o.spawner, o.spawner == nil
	if fresh {
		sp = &spawner{spawnerDef: def}
		sp.wait(o.scene)
	} else if def.waveDelay.text != sp.waveDelay.text {
		sp.timer = min(sp.timer, def.waveDelay.first)
	}
	if def.position.differs(&sp.position, fresh) || def.rotation.differs(&sp.rotation, fresh) || def.scale.differs(&sp.scale, fresh) {
		place := def.position.draw(o.scene)
		sp.pose = Pose{place.xy(), place[2], def.rotation.draw(o.scene), def.scale.draw(o.scene).xy()}
	}
	if def.total.differs(&sp.total, fresh) {
		sp.mostMade = def.total.draw(o.scene)
	}
	if def.active.differs(&sp.active, fresh) {
		sp.mostAlive = def.active.draw(o.scene)
	}
	o.spawner, sp.spawnerDef = sp, def
}

func (sp *spawner) wait(s *Scene) {
	if sp.timer = 0; !sp.immediate {
		sp.timer = sp.waveDelay.draw(s)
	}
}

func (sp *spawner) spent() bool { return sp.mostMade > 0 && sp.made >= sp.mostMade }

func (o *Object) stepSpawner(dt float64) {
	sp, s := o.spawner, o.scene
	from := sp.pose.within(o.WorldPose(), sp.inherits)
	now, before := from.Position, from.Position
	if sp.placed {
		before = sp.last
	}
	sp.last, sp.placed = now, true
	if !sp.waveSize.isSet() || sp.spent() {
		return
	}
	sp.timer -= dt
	for waves := 0; sp.timer <= slack && waves < maxLoopsPerStep && !o.deleted; waves++ {
		size, delay, late := sp.waveSize.draw(s), sp.waveDelay.draw(s), min(-sp.timer, dt)
		if !sp.interpolates || delay <= 0 || dt <= 0 {
			sp.timer = delay
			o.spawn(size, from, 0)
			return
		}
		sp.timer, from.Position = delay-late, now.Add(before.Sub(now).Scale(late/dt))
		o.spawn(size, from, late)
	}
}

// Spawn makes the object's spawner spawn now, within its limits, and returns how many it made.
func (o *Object) Spawn(count int) int {
	if o.spawner == nil {
		return 0
	}
	return o.spawn(count, o.spawner.pose.within(o.WorldPose(), o.spawner.inherits), 0)
}

func (o *Object) spawn(count int, from Pose, age float64) (made int) {
	sp, s := o.spawner, o.scene
	for ; made < count && len(sp.objects) > 0 && !o.deleted && !sp.spent() && (sp.mostAlive <= 0 || sp.alive < sp.mostAlive); made++ {
		d := sp.objects[s.pick(len(sp.objects))]
		var parent *Object
		if sp.adopts {
			parent = o
		}
		if err := s.room(d, parent); err != nil {
			s.report(err)
			break
		}
		child := s.build(d, parent, o.group)
		sp.launch(child, o, from)
		s.announce(child, age)
	}
	if made > 0 && sp.spent() && sp.resets.first {
		if sp.made = 0; sp.resets.second {
			sp.wait(s)
		}
	}
	return made
}

// launch gives a new object what it takes from its spawner, which stands at from.
func (sp *spawner) launch(o, owner *Object, from Pose) {
	sp.made, sp.alive, o.source = sp.made+1, sp.alive+1, sp
	if sp.cleans {
		if len(sp.spawned) > 2*sp.alive {
			sp.spawned = slices.DeleteFunc(sp.spawned, (*Object).Deleted)
		}
		sp.spawned = append(sp.spawned, o)
	}
	if sp.speed.isSet() {
		axes := Pose{Scale: geom.V(1, 1)}
		if sp.speedAxes.first {
			axes = Pose{Rotation: o.Rotation, Scale: o.Scale}
		}
		if sp.speedAxes.second {
			axes = axes.within(from, inheritance{})
		}
		o.Speed = axes.affine().ApplyLinear(sp.speed.draw(o.scene).xy())
	}
	if sp.adopts {
		from = sp.pose
	}
	var in inheritance
	if !sp.turns {
		in.ignored |= ignoreRotation
	}
	if !sp.scales {
		in.ignored |= ignoreScaleX | ignoreScaleY
	}
	o.Pose = o.within(from, in)
	if sp.colors {
		o.Color = owner.Color
	}
	if sp.fades {
		o.Alpha = owner.Alpha
	}
}
