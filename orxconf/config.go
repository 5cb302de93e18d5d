package orxconf

import (
	"io/fs"
	"iter"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/suggest"
)

// Config is an ordered set of sections, filled by one or more loads. Get one
// from [Load], [Parse] or [New].
type Config struct {
	// Warnings are the problems that loading passed over, such as lines that
	// the engine loses.
	Warnings diag.List

	store
	opts    Options
	history []layer
	hints   *suggest.Budget
}

// A layer is one top-level load: a file of fsys, or else bytes.
type layer struct {
	fsys fs.FS
	name string
	data []byte
}

// The sections that mean something to the config module itself.
const (
	systemSection   = "System"
	colorSection    = "Color"
	configSection   = "Config"
	resourceSection = "Resource"
)

// New returns an empty config.
func New(opts *Options) *Config {
	c := &Config{opts: opts.withDefaults(), hints: new(suggest.Budget)}
	values := hostSystem()
	maps.Copy(values, c.opts.System)
	system := &section{}
	for key, value := range values {
		system.put(plainEntry(key, value))
	}
	c.sections = map[string]*section{
		systemSection: {name: systemSection, under: system},
		colorSection:  {name: colorSection, under: builtinColors()},
	}
	return c
}

// Load reads a config file and those it includes. Includes are looked for in
// the folder of name, not beside the file that includes them, as in the engine.
func Load(fsys fs.FS, name string, opts *Options) (*Config, error) {
	return loadLayer(layer{fsys: fsys, name: name}, opts)
}

// Parse reads a config from bytes, which it keeps and which must not change
// afterwards. Its includes are found only in [Options.Overlay].
func Parse(name string, data []byte, opts *Options) (*Config, error) {
	return loadLayer(layer{name: name, data: data}, opts)
}

func loadLayer(l layer, opts *Options) (*Config, error) {
	c := New(opts)
	if err := c.apply(l); err != nil {
		return nil, err
	}
	return c, nil
}

// Load reads another file on top of what the config holds: later assignments
// win. If it fails, the config is unchanged.
func (c *Config) Load(fsys fs.FS, name string) error { return c.add(layer{fsys: fsys, name: name}) }

// Parse is [Config.Load] from bytes.
func (c *Config) Parse(name string, data []byte) error { return c.add(layer{name: name, data: data}) }

func (c *Config) add(l layer) error {
	next := *c
	next.store = c.clone()
	if err := next.apply(l); err != nil {
		return err
	}
	c.adopt(next.store)
	c.Warnings, c.history = next.Warnings, next.history
	return nil
}

// Reload repeats every load in order and returns what changed. Sections that
// only code made survive; what code set in the others is lost. If it fails, the
// config is unchanged. [Section] values stay good across it.
func (c *Config) Reload() ([]Change, error) {
	next, err := c.replay(c.opts)
	if err != nil {
		return nil, err
	}
	for _, s := range c.order {
		if s.at.file == nil {
			next.inheritMade(s)
		}
	}
	if err := next.settle().Err(); err != nil {
		return nil, err
	}
	changes := Diff(c, next)
	c.adopt(next.store)
	c.Warnings = next.Warnings
	return changes, nil
}

// replay repeats every load into a new config.
func (c *Config) replay(opts Options) (*Config, error) {
	next := New(&opts)
	for _, l := range c.history {
		if err := next.apply(l); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// inheritMade copies in a section that code made. The files' own keys win.
func (c *Config) inheritMade(made *section) {
	s := c.section(made.name, place{})
	for i := range made.entries {
		if e := &made.entries[i]; e.file.source == nil && s.own(e.name(), e.hash) == nil {
			s.put(e)
		}
	}
	if s.parent == nil && !s.orphan && made.parentAt.file == nil {
		if made.parent != nil {
			s.setParent(c.section(made.parent.name, place{}), place{})
		}
		s.orphan = made.orphan
	}
}

// Section returns the named section. It need not exist: see [Section.Exists].
func (c *Config) Section(name string) Section { return Section{c, c.sections[name], name} }

// Sections yields the sections in the order of their creation, with those that
// are only named as a parent. The built-in [System] and [Color] are left out
// unless a file adds to them.
func (c *Config) Sections() iter.Seq[Section] {
	return func(yield func(Section) bool) {
		for _, s := range c.order {
			if !yield(c.handle(s)) {
				return
			}
		}
	}
}

// SectionNames yields the names of [Config.Sections].
func (c *Config) SectionNames() iter.Seq[string] {
	return func(yield func(string) bool) {
		for s := range c.Sections() {
			if !yield(s.name) {
				return
			}
		}
	}
}

func (c *Config) handle(s *section) Section {
	if s == nil {
		return Section{cfg: c}
	}
	return Section{c, s, s.name}
}

// File is a file that a config was read from.
type File struct {
	Name      string `json:"name"`
	Encrypted bool   `json:"encrypted,omitempty"`
}

// Files returns the files that were read, in the order of their first use.
func (c *Config) Files() []File {
	files := make([]File, len(c.files))
	for i, f := range c.files {
		files[i] = File{f.name, f.encrypted}
	}
	return files
}

// Includes returns every include line that was met, in order.
func (c *Config) Includes() []Include { return slices.Clone(c.includes) }
