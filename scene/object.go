package scene

import (
	"slices"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/particle"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/collide"
)

// Object is a section come to life. Change its fields freely.
type Object struct {
	// Pose is relative to the parent, if there is one.
	Pose
	// Speed is pixels a second, and AngularVelocity radians a second.
	Speed           geom.Vec
	AngularVelocity float64
	// Color and Alpha are not passed on to children.
	Color Color
	Alpha float64
	// FlipX and FlipY mirror the picture about the pivot, but not the children.
	FlipX, FlipY bool
	// Hidden stops the object and its children from being drawn. They still run.
	Hidden bool
	// Data is the game's own. The scene never looks at it.
	Data any
	// State is kept with the object's entity while it sleeps, and in saves.
	// Replace it; do not change its bytes.
	State []byte

	deleted, sized bool
	mode           render.BlendMode
	waits          waits
	group          int32
	def            *def
	graphic        *graphic
	ticker         *ticker
	parent         *Object
	camera         *Camera
	text           *text
	emitter        *particle.Emitter
	spawner        *spawner
	fxs            []playback
	picture        *picture
	frame          *atlas.Frame
	player         anim.Player
	fxTempo        float64
	*identity
}

// identity is the part of an object that stepping and drawing seldom read. Kept
// apart, it lets more of a large scene fit the processor's cache.
type identity struct {
	scene        *Scene
	children     []*Object
	source       *spawner // that made it
	listed       bool     // its parent's ChildList made it
	variant      int      // picks from each list of graphics, pictures, effects and spawners
	serial       uint64
	entity       world.ID
	body         collide.Body
	life         float64
	size, origin geom.Vec
	pivot        spot
	frameName    string // as the game set it
}

// Name returns the name of the object's section.
func (o *Object) Name() string { return o.def.section.Name() }

// Section returns the object's section as it now is, for the game's own keys.
func (o *Object) Section() orxconf.Section { return o.def.section }

// Deleted reports whether the object has left the scene. Its methods stay harmless.
func (o *Object) Deleted() bool { return o.deleted }

// Parent returns the object that this one moves with and is deleted with, or nil.
func (o *Object) Parent() *Object { return o.parent }

// Children returns a new slice of the object's children.
func (o *Object) Children() []*Object { return slices.Clone(o.children) }

// Child returns the first of the object's descendants that has a name, or nil.
func (o *Object) Child(name string) *Object {
	for _, child := range o.children {
		if child.Name() == name {
			return child
		}
		if found := child.Child(name); found != nil {
			return found
		}
	}
	return nil
}

// WorldPose returns where the object stands once its parents are counted.
func (o *Object) WorldPose() Pose {
	switch {
	case o.camera != nil:
		return o.within(o.camera.pose(), o.def.inherits)
	case o.parent != nil:
		return o.within(o.parent.WorldPose(), o.def.inherits)
	}
	return o.Pose
}

// SetLifeTime makes the object end after so many seconds of its clock. Less than zero means never.
func (o *Object) SetLifeTime(seconds float64) {
	if o.life, o.waits = seconds, forTime; seconds < 0 {
		o.waits = 0
	}
}

// Delete takes the object and its children out of the scene, and its entity out of the world.
func (o *Object) Delete() {
	s, entity := o.scene, o.entity
	if o.deleted {
		return
	}
	if s.awake[entity] == o {
		delete(s.awake, entity)
		s.world.Remove(entity)
	}
	o.leave(false)
}

func (o *Object) leave(asleep bool) {
	if o.deleted {
		return
	}
	s := o.scene
	o.deleted = true
	s.alive--
	s.index.Remove(o.body)
	if o.source != nil {
		o.source.alive--
	}
	if p := o.parent; p != nil && !p.deleted {
		p.children = slices.DeleteFunc(p.children, (*Object).Deleted)
	}
	s.Events.Send(Deleted, Event{Object: o, Asleep: asleep})
	for _, child := range o.children {
		child.leave(asleep)
	}
	if o.spawner != nil {
		for _, spawned := range o.spawner.spawned {
			spawned.Delete()
		}
	}
}
