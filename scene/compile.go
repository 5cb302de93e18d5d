package scene

import (
	"iter"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/label"
	"github.com/copra-kit/copra/orxconf"
)

// compiler turns the sections of one config into definitions, with all that they
// name loaded and checked, so that making an object from one cannot fail.
type compiler struct {
	scene *Scene
	cfg   *orxconf.Config

	objects map[string]*def
	fxs     map[string]*fxDef
	books   map[string]*frameBook
	fonts   map[string]*label.Font

	// The rest belongs to the compilation under way.
	errors diag.List
	added  []string        // to objects, and to be taken out again on failure
	trail  []orxconf.Value // the ChildList items that led here
	later  []func()        // spawners' objects, which may well contain the spawner
}

func (s *Scene) newCompiler(cfg *orxconf.Config) *compiler {
	return &compiler{
		scene: s, cfg: cfg,
		objects: map[string]*def{}, fxs: map[string]*fxDef{}, books: map[string]*frameBook{}, fonts: map[string]*label.Font{},
	}
}

// def is an object's section.
type def struct {
	section orxconf.Section
	text    string // all of it as written

	position    prop[placement]
	scale       prop[vec3]
	rotation    prop[float64]
	speed       prop[vec3]
	spin        prop[float64]
	life        prop[lifeTime]
	age         prop[float64]
	size        prop[vec3]
	tempo       prop[float64] // of its animation
	fxTempo     prop[float64]
	group       prop[string]
	inherits    inheritance
	parentSpace pair // position, scale
	scroll      pair
	depthScale  bool
	ownAxes     bool // its Speed turns and scales with it
	ySort       bool

	graphics []*graphic // one is picked; never empty
	effects  []*effect
	box      *box
	camera   *cameraDef
	clock    *clockDef
	fxs      []listedFX
	spawners []*spawnerDef
	children []*def

	count, height int // of the tree of children; zero until it is whole
}

// run does one compilation. If that fails, nothing of it is kept.
func (c *compiler) run(compile func()) error {
	c.errors, c.added = nil, nil
	compile()
	for i := 0; i < len(c.later); i++ {
		c.later[i]()
	}
	c.later = nil
	if len(c.errors) == 0 {
		return nil
	}
	for _, name := range c.added {
		delete(c.objects, name)
	}
	maps.DeleteFunc(c.fxs, func(_ string, fx *fxDef) bool { return fx.broken })
	c.errors.Sort()
	return c.errors
}

func (c *compiler) ok(err error) bool {
	for _, d := range diag.From(err) {
		if len(c.errors) < maxProblems {
			c.errors = appendNew(c.errors, d)
		}
	}
	return err == nil
}

// named returns a section that the game asks for by name.
func (c *compiler) named(name string) (orxconf.Section, bool) {
	section := c.cfg.Section(name)
	return section, section.Exists() || c.ok(section.Get("").Err())
}

func (c *compiler) root(name string) (d *def, err error) {
	if known := c.objects[name]; known != nil {
		return known, nil
	}
	err = c.run(func() {
		if section, ok := c.named(name); ok {
			d = c.object(section)
		}
	})
	return d, err
}

// items yields the items of a key that are not empty, counting only those.
func (c *compiler) items(v orxconf.Value) iter.Seq2[int, orxconf.Value] {
	return func(yield func(int, orxconf.Value) bool) {
		if !v.Exists() || !c.ok(v.Err()) {
			return
		}
		n := 0
		for _, item := range v.Items() {
			if item.Literal() == "" {
				continue
			}
			if !yield(n, item) {
				return
			}
			n++
		}
	}
}

// sections yields each section that a key names, with the item that names it.
func (c *compiler) sections(v orxconf.Value) iter.Seq2[orxconf.Section, orxconf.Value] {
	return func(yield func(orxconf.Section, orxconf.Value) bool) {
		for _, item := range c.items(v) {
			if section, err := item.Section(nil); c.ok(err) && !yield(section, item) {
				return
			}
		}
	}
}

func (c *compiler) object(section orxconf.Section) *def {
	if known := c.objects[section.Name()]; known != nil {
		return known
	}
	get := section.Get
	d := &def{
		section:    section,
		text:       spelling(section),
		position:   read(c, get("Position"), placement{}, parsePlacement),
		scale:      read(c, get("Scale"), ones(), vectorOr(ones())),
		rotation:   read(c, get("Rotation"), 0, parseAngle),
		speed:      c.vector(get("Speed")),
		spin:       read(c, get("AngularVelocity"), 0, parseAngle),
		life:       read(c, get("LifeTime"), lifeTime{}, parseLifeTime),
		age:        c.number(get("Age"), 0),
		size:       c.vector(get("Size")),
		tempo:      c.number(get("AnimationFrequency"), 1),
		fxTempo:    c.number(get("FXFrequency"), 1),
		group:      read(c, get("Group"), "", orxconf.Value.Text),
		inherits:   read(c, get("IgnoreFromParent"), inheritance{}, parseInheritance).first,
		scroll:     read(c, get("AutoScroll"), pair{}, eitherOrBoth("x", "y")).first,
		depthScale: c.flag(get("DepthScale"), false),
		ownAxes:    read(c, get("UseRelativeSpeed"), pair{}, eitherOrBoth("object", "spawner")).first.first,
		ySort:      c.flag(get("YSort"), false),
		graphics:   c.graphics(section),
		effects:    c.effects(section),
		box:        c.box(section),
		fxs:        c.fxList(section),
	}
	c.objects[section.Name()], c.added = d, append(c.added, section.Name())
	for camera := range c.sections(get("ParentCamera")) {
		d.camera = c.camera(camera)
	}
	for clock := range c.sections(get("Clock")) {
		d.clock = c.clock(clock)
	}
	for spawner := range c.sections(get("Spawner")) {
		d.spawners = append(d.spawners, c.spawner(spawner))
	}
	onCamera := d.camera != nil
	d.parentSpace = read(c, get("UseParentSpace"), pair{onCamera, onCamera}, eitherOrBoth("position", "scale")).first
	c.children(d)
	return d
}

func (c *compiler) children(d *def) {
	limits := &c.scene.opts
	count, height := 1, 1
	for section, item := range c.sections(d.section.Get("ChildList")) {
		c.trail = append(c.trail, item)
		var child *def
		if len(c.trail) < limits.MaxDepth {
			child = c.object(section)
		}
		switch {
		case child == nil || child.height+len(c.trail) > limits.MaxDepth:
			c.ok(tooDeep(item.Pos(), limits.MaxDepth))
		case child.count == 0:
			c.ok(c.childCycle(item))
		case count+child.count > limits.MaxObjects:
			c.ok(tooMany(item.Pos(), limits.MaxObjects))
		default:
			d.children = append(d.children, child)
			count, height = count+child.count, max(height, child.height+1)
		}
		c.trail = c.trail[:len(c.trail)-1]
	}
	d.count, d.height = count, height
}

func tooDeep(pos diag.Pos, limit int) error {
	return diag.Errorf(pos, "too-deep", "children nest more than %d deep", limit)
}

func tooMany(pos diag.Pos, limit int) error {
	return diag.Errorf(pos, "too-many-objects", "the scene would have more than %d objects", limit)
}

// childCycle reports the item that closes a ring, with a note at each of the others.
func (c *compiler) childCycle(item orxconf.Value) error {
	name, ring := item.Literal(), c.trail[:len(c.trail)-1]
	ring = ring[1+slices.IndexFunc(ring, func(v orxconf.Value) bool { return v.Literal() == name }):]
	names := []string{name}
	var notes []diag.Diagnostic
	for _, link := range ring {
		notes = append(notes, diag.Notef(link.Pos(), "", "%s has the child %s", names[len(names)-1], link.Literal()))
		names = append(names, link.Literal())
	}
	d := diag.Errorf(item.Pos(), "child-cycle", "%s contains itself: %s > %s", name, strings.Join(names, " > "), name)
	d.Notes = notes
	return d
}

// lifeTime is when an object ends: after some seconds, or when all that it waits for is over.
type lifeTime struct {
	seconds float64
	waits   waits
}

type waits uint8

const (
	forTime waits = 1 << iota
	forAnimation
	forChildren
	forFX
	forSpawner
	forEffect
	forGame // a sound or a track, which the scene does not play
)

func parseLifeTime(item orxconf.Value, rng rand.Source) (lifeTime, error) {
	if !startsWithLetter(item.Literal()) {
		seconds, err := parseNumber(item, rng)
		if seconds < 0 {
			return lifeTime{}, err
		}
		return lifeTime{seconds, forTime}, err
	}
	words := map[string]waits{
		"anim": forAnimation, "child": forChildren, "fx": forFX, "spawn": forSpawner, "effect": forEffect, "sound": forGame, "track": forGame,
	}
	var life lifeTime
	for _, word := range splitWords(item.Literal()) {
		if words[word] == 0 {
			return life, badWord(item, word, slices.Sorted(maps.Keys(words)))
		}
		life.waits |= words[word]
	}
	return life, nil
}
