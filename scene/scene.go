package scene

import (
	"cmp"
	"io/fs"
	"iter"
	"math/rand/v2"
	"path"
	"slices"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/clock"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/event"
	"github.com/copra-kit/copra/locale"
	"github.com/copra-kit/copra/orxconf"
)

// Options adjust a scene. Nil, and each zero field, means the default.
type Options struct {
	// Seed decides every random choice. The same seed and calls give the same scene.
	Seed uint64
	// Assets says where else to look for files, after the config's own folder.
	Assets asset.Options
	// Config adjusts how [Load] reads the config.
	Config orxconf.Options
	// Key is the 32 hex digits that open protected textures.
	Key string
	// MaxObjects limits the objects alive at once. Zero means 1,048,576.
	MaxObjects int
	// MaxDepth limits how deep children nest. Zero means 64.
	MaxDepth int
}

// The IDs of [Scene.Events]. A handler that returns false hides the event from
// later handlers, and changes nothing else.
const (
	Created        event.ID = iota // the object is complete, with its children
	Deleted                        // it has left the scene; its children follow
	Notified                       // its animation reached a Key with a notification
	AnimationEnded                 // its animation played to the end
	Touched                        // its box began to overlap Other's; each of the two is told
	Parted                         // the boxes came apart, or Other was deleted
	Reloaded                       // files or the language changed; Object is nil
)

// Event is the payload of [Scene.Events].
type Event struct {
	Object, Other *Object
	Key           *anim.Key
	// Asleep says that a Deleted object lives on in the world as an entity.
	Asleep bool
}

// Scene is a config, the files that it names, and the objects made from them.
type Scene struct {
	// Events tell of what happens to objects. Handlers may create and delete them.
	Events event.Topic[Event]
	// Clock drives the objects that name no other. Pause it, or slow it with its Modifiers.
	Clock *clock.Clock
	// Locale serves the texts. Objects follow a change of language at once.
	Locale *locale.Locale

	opts   Options
	files  library
	source *asset.Handle[*orxconf.Config] // nil if the caller supplies the config
	book   *compiler
	random rand.PCG

	objects  []*Object // in order of creation, with the deleted until the next sweep
	alive    int
	serial   uint64
	stepping bool
	walkers  int // loops over objects under way, which a sweep would upset

	main    *ticker
	tickers []*ticker
	cameras []*Camera
	groups  []string

	problems diag.List
	failure  string // why the last reload was refused, so that it is told once
	bodies
	population
	painter
}

// Load reads a config and returns its scene, with no objects yet. Files are
// named from the config's folder.
func Load(fsys fs.FS, name string, opts *Options) (*Scene, error) {
	s := newScene(fsys, opts)
	source, err := asset.Load(s.files.store, name, orxconf.Load, &s.opts.Config)
	if err != nil {
		return nil, err
	}
	s.source = source
	s.start(source.Get())
	return s, nil
}

// New is [Load] for a config that the caller holds, and replaces with [Scene.Use].
func New(fsys fs.FS, cfg *orxconf.Config, opts *Options) *Scene {
	s := newScene(fsys, opts)
	s.start(cfg)
	return s
}

func newScene(fsys fs.FS, opts *Options) *Scene {
	s := &Scene{}
	if opts != nil {
		s.opts = *opts
	}
	s.opts.MaxObjects = cmp.Or(s.opts.MaxObjects, 1<<20)
	s.opts.MaxDepth = cmp.Or(s.opts.MaxDepth, 64)
	s.random.Seed(s.opts.Seed, 0)
	s.files = library{store: asset.NewStore(fsys, &s.opts.Assets), held: map[fileKey]any{}}
	s.main = s.newTicker("", nil)
	s.Clock = s.main.clock
	return s
}

func (s *Scene) start(cfg *orxconf.Config) {
	if files := cfg.Files(); len(files) > 0 {
		s.files.dir = path.Dir(files[0].Name)
	}
	s.Locale = locale.New(cfg)
	s.Locale.Events.Add(func(id event.ID, _ locale.Change) bool {
		if id != locale.Reloaded {
			s.report(s.Use(s.Config()))
		}
		return true
	})
	s.book = s.newCompiler(cfg)
	s.report(cfg.Warnings)
	for section := range cfg.Sections() {
		if section.Owns("GroupList") {
			s.groupsOf(section.Get("GroupList").Literals())
		}
	}
}

// Config returns the config in use, for the game's own keys. A reload replaces it.
func (s *Scene) Config() *orxconf.Config { return s.book.cfg }

// Assets returns the store that [Scene.Poll] watches, which the game's own files may share.
func (s *Scene) Assets() *asset.Store { return s.files.store }

// Len returns the number of objects, children included.
func (s *Scene) Len() int { return s.alive }

// Objects yields every object in order of creation. The loop may create and
// delete objects, and does not meet the new ones.
func (s *Scene) Objects() iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		s.walkers++
		defer func() { s.walkers-- }()
		for _, o := range s.objects {
			if !o.deleted && !yield(o) {
				return
			}
		}
	}
}

// Validate returns what [Scene.Create] would refuse a section for, and creates
// nothing. It follows every item of every list, not just a random one.
func (s *Scene) Validate(name string) error {
	_, err := s.book.root(name)
	return err
}

const maxProblems = 100

// TakeProblems returns, and forgets, the warnings so far and the faults that had no
// caller to go to, such as a spawner at the limit of objects.
func (s *Scene) TakeProblems() diag.List {
	problems := s.problems
	s.problems = nil
	return problems
}

func (s *Scene) report(err error) {
	for _, d := range diag.From(err) {
		if len(s.problems) < maxProblems {
			s.problems = appendNew(s.problems, d)
		}
	}
}

func appendNew(list diag.List, d diag.Diagnostic) diag.List {
	if slices.ContainsFunc(list, func(e diag.Diagnostic) bool { return e.Pos == d.Pos && e.Message == d.Message }) {
		return list
	}
	return append(list, d)
}

// Close puts the world's entities to sleep and releases every file.
func (s *Scene) Close() {
	s.Populate(nil)
	s.files.store.Close()
}

// pick returns a random index below n.
func (s *Scene) pick(n int) int {
	if n < 2 {
		return 0
	}
	return int(s.random.Uint64() % uint64(n))
}
