package scene

import (
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/particle"
)

// Create makes the object of a section, with its children. If anything that it
// names is missing or wrong, it makes nothing, and the error lists every fault.
func (s *Scene) Create(name string) (*Object, error) { return s.create(name, nil, geom.Vec{}) }

// CreateAt is [Scene.Create] with the section's Position counted from a point of the world.
func (s *Scene) CreateAt(name string, origin geom.Vec) (*Object, error) {
	return s.create(name, nil, origin)
}

// CreateChild is [Scene.Create] for one more child of the object.
func (o *Object) CreateChild(name string) (*Object, error) {
	return o.scene.create(name, o, geom.Vec{})
}

func (s *Scene) create(name string, parent *Object, origin geom.Vec) (*Object, error) {
	d, err := s.book.root(name)
	if err == nil {
		err = s.room(d, parent)
	}
	if err != nil {
		return nil, err
	}
	o := s.build(d, parent, s.groupOf(defaultGroup))
	o.Position = o.Position.Add(origin)
	s.announce(o, 0)
	return o, nil
}

// room returns why an object cannot be added under a parent, which may be nil.
func (s *Scene) room(d *def, parent *Object) error {
	if s.alive+d.count > s.opts.MaxObjects {
		return tooMany(d.section.Pos(), s.opts.MaxObjects)
	}
	if parent != nil && parent.deleted {
		return diag.Errorf(d.section.Pos(), "deleted", "%s cannot be the child of a deleted object", d.section.Name())
	}
	depth := d.height
	for ; parent != nil; parent = parent.parent {
		depth++
	}
	if depth > s.opts.MaxDepth {
		return tooDeep(d.section.Pos(), s.opts.MaxDepth)
	}
	return nil
}

// build makes a tree of objects and tells nobody.
func (s *Scene) build(d *def, parent *Object, group int32) *Object {
	s.serial++
	s.alive++
	o := &Object{parent: parent, group: group, identity: &identity{scene: s, serial: s.serial, variant: s.pick(1 << 30)}}
	s.objects = append(s.objects, o)
	if parent != nil {
		parent.children = append(parent.children, o)
	}
	o.configure(d)
	for _, child := range d.children {
		s.build(child, o, o.group).listed = true
	}
	for _, fx := range d.fxs {
		o.startListedFX(fx)
	}
	return o
}

// announce tells of a tree that is whole and in place, children first, and then ages it.
func (s *Scene) announce(o *Object, age float64) {
	o.placeBody()
	if len(o.children) > 0 {
		for _, child := range slices.Clone(o.children) {
			s.announce(child, age)
		}
	}
	if o.deleted {
		return
	}
	s.Events.Send(Created, Event{Object: o})
	if age += o.def.age.draw(s); age > 0 && !o.deleted {
		o.step(age, true)
	} else if len(o.fxs) > 0 {
		o.stepFX(0) // so that one which starts small or clear is never seen whole
	}
}

// configure gives an object a definition. If it had one, only the keys that are
// written differently apply, so that its random draws and the game's changes stay.
func (o *Object) configure(d *def) {
	s, old, fresh := o.scene, o.def, o.def == nil
	if o.def = d; fresh {
		old = d
	}
	o.camera, o.ticker = s.cameraOf(d.camera), s.tickerOf(d.clock)
	if d.group.differs(&old.group, fresh) {
		switch {
		case d.group.isSet():
			o.group = s.groupOf(d.group.draw(s))
		case o.parent != nil:
			o.group = o.parent.group
		case !fresh:
			o.group = s.groupOf(defaultGroup)
		}
	}
	o.setGraphic(d.graphics[o.variant%len(d.graphics)], o.variant/len(d.graphics))
	if d.size.differs(&old.size, fresh) {
		o.SetSize(d.size.draw(s).xy())
		o.sized = d.size.isSet()
	}
	o.configureMotion(d, old, fresh)
	if d.life.differs(&old.life, fresh) {
		life := d.life.draw(s)
		o.life, o.waits = life.seconds, life.waits
	}
	if d.tempo.differs(&old.tempo, fresh) {
		o.player.Speed = max(d.tempo.draw(s), 1e-300) // to a player, zero means 1
	}
	if d.fxTempo.differs(&old.fxTempo, fresh) {
		o.fxTempo = max(d.fxTempo.draw(s), 0)
	}
	o.setEffect(d)
	o.setSpawner(d)
	o.setBody(d.box)
}

func (o *Object) configureMotion(d, old *def, fresh bool) {
	s := o.scene
	fresh = fresh || d.parentSpace != old.parentSpace
	if d.scale.differs(&old.scale, fresh) {
		o.setScale(d)
	}
	if d.position.differs(&old.position, fresh) {
		home := o.Position
		if o.setPosition(d); o.entity != 0 {
			o.Position = home
		}
	}
	if d.rotation.differs(&old.rotation, fresh) {
		o.Rotation = d.rotation.draw(s)
	}
	if d.spin.differs(&old.spin, fresh) {
		o.AngularVelocity = d.spin.draw(s)
	}
	if d.speed.differs(&old.speed, fresh) {
		if o.Speed = d.speed.draw(s).xy(); d.ownAxes {
			o.Speed = o.affine().ApplyLinear(o.Speed)
		}
	}
}

func (o *Object) setGraphic(g *graphic, variant int) {
	s, old, fresh := o.scene, o.graphic, o.graphic == nil
	if o.graphic = g; fresh {
		old = g
	}
	if g.pivot.differs(&old.pivot, fresh) {
		o.pivot = g.pivot.draw(s)
	}
	if g.color.differs(&old.color, fresh) {
		o.Color = g.color.draw(s)
	}
	if g.alpha.differs(&old.alpha, fresh) {
		o.Alpha = g.alpha.draw(s)
	}
	if g.mode.differs(&old.mode, fresh) {
		o.mode = g.mode.draw(s)
	}
	if g.flip.differs(&old.flip, fresh) {
		flip := g.flip.draw(s)
		o.FlipX, o.FlipY = flip.first, flip.second
	}
	before := o.picture
	o.picture = &g.pictures[variant%len(g.pictures)]
	if fresh || before.region != o.picture.region {
		o.origin = o.picture.region.Min()
	}
	o.setLabel(before)
	if fresh || g.choice != old.choice || !o.resume() {
		o.player.Play(nil)
		if o.frame, o.frameName = o.picture.frame, ""; o.picture.clip != nil {
			o.play(o.picture.clip)
		}
	}
}

// resume carries on with the frame or animation that the object had, from reloaded files.
func (o *Object) resume() bool {
	if o.frameName != "" {
		return o.SetFrame(o.frameName) == nil
	}
	if o.player.Clip() == nil || o.graphic.book == nil {
		return false
	}
	clip, err := o.graphic.book.clip(o.player.Clip().Name)
	if err != nil {
		return false
	}
	time := o.player.Time()
	o.play(clip)
	o.player.Seek(time)
	o.frame = o.player.Frame()
	return true
}

func (o *Object) setLabel(before *picture) {
	d := o.picture.text
	if d == nil {
		o.text = nil
		return
	}
	if o.text == nil || d.text.text != before.text.text.text {
		o.text = &text{source: d.text.draw(o.scene)}
	}
	o.text.Font, o.text.Align, o.text.group = d.font, d.align, d.group
	o.text.Scale, o.text.Width = geom.V(1, 1), o.size.X
	o.SetText(o.text.source)
}

func (o *Object) setEffect(d *def) {
	if len(d.effects) == 0 {
		o.emitter = nil
		return
	}
	e := d.effects[o.variant%len(d.effects)]
	if o.emitter == nil {
		o.emitter = particle.NewEmitter(e.def, o.scene.random.Uint64())
	} else if o.emitter.Def() != e.def {
		o.emitter.SetDef(e.def)
	}
	o.emitter.SetPositionType(e.moves)
}
