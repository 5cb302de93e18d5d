package scene

import (
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/suggest"
	"github.com/copra-kit/copra/world"
)

// population is the objects that stand for a world's entities.
type population struct {
	world  *world.World
	awake  map[world.ID]*Object
	unborn map[world.ID]bool // awake, but their sections are broken
}

// Populate makes the world's land stop the objects that move, and from its next
// Step makes an object for each entity near a camera: of the section that the
// entity's kind names as its Object. When the camera leaves, the object is
// deleted, and its position and State stay with the entity. Its random choices
// are the same each time it wakes. A nil world undoes this.
func (s *Scene) Populate(w *world.World) {
	if s.world != nil {
		s.world.SetHooks(world.Hooks{})
	}
	s.population = population{w, map[world.ID]*Object{}, map[world.ID]bool{}}
	if w != nil {
		w.SetHooks(world.Hooks{Wake: s.wake, Sync: s.sync, Sleep: s.sleep})
	}
}

func (s *Scene) wake(e world.Entity) {
	name := s.world.Info().Kinds[e.Kind].Object
	if name == "" {
		return
	}
	d, err := s.book.root(name)
	if err == nil {
		err = s.room(d, nil)
	}
	if err != nil {
		s.report(err)
		s.unborn[e.ID] = true
		return
	}
	outer := s.random
	s.random.Seed(s.opts.Seed, uint64(e.ID)*0x9e3779b97f4a7c15)
	o := s.build(d, nil, s.groupOf(defaultGroup))
	s.random = outer
	o.entity, o.Position, o.State = e.ID, e.Position, e.Payload
	s.awake[e.ID] = o
	s.announce(o, 0)
}

// wakeUnborn tries again, after a reload, the entities that could not be made.
func (s *Scene) wakeUnborn() {
	for _, id := range slices.Sorted(maps.Keys(s.unborn)) {
		if e, ok := s.world.Entity(id); ok && s.unborn[id] {
			delete(s.unborn, id)
			s.wake(e)
		}
	}
}

func (s *Scene) sync(e *world.Entity) {
	if o := s.awake[e.ID]; o != nil {
		e.Position, e.Payload = o.Position, o.State
	}
}

func (s *Scene) sleep(id world.ID) {
	delete(s.unborn, id)
	if o := s.awake[id]; o != nil {
		delete(s.awake, id)
		_, lives := s.world.Entity(id)
		o.leave(lives)
	}
}

// Entity returns the entity that the object stands for, or zero.
func (o *Object) Entity() world.ID { return o.entity }

// Place adds an entity of the kind whose Object is the named section, so that
// unlike one from [Scene.Create] it sleeps and is saved. Its object appears at
// the world's next Step.
func (s *Scene) Place(name string, at geom.Vec, state []byte) (world.ID, error) {
	if err := s.Validate(name); err != nil {
		return 0, err
	}
	var kinds map[world.Kind]world.KindInfo
	if s.world != nil {
		kinds = s.world.Info().Kinds
	}
	var names []string
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if names = append(names, kinds[kind].Object); kinds[kind].Object == name {
			return s.world.Add(world.Entity{Kind: kind, Position: at, Payload: state})
		}
	}
	d := diag.Errorf(s.Config().Section(name).Pos(), "missing-kind", "no kind of entity in the world has Object = %s", name)
	d.Notes = suggest.Notes(name, slices.Values(names))
	return 0, d
}
