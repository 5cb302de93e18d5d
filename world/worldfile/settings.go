package worldfile

import (
	"cmp"
	"image/color"
	"io/fs"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/world"
)

const (
	defaultCell = 10
	// MaxCell is the largest side of a cell, in pixels.
	MaxCell = 1 << 16
)

// Settings is what world.ini says: how to bake, and what each type means.
type Settings struct {
	// Cell is the side of a cell in pixels. Zero means 10.
	Cell int
	// Alpha is the threshold: a pixel is land when its alpha is above it.
	Alpha uint8
	// Rule is how pictures become cells. Empty means Exact.
	Rule  Rule
	Types map[world.Land]world.LandType
	Kinds map[world.Kind]world.KindInfo

	Warnings diag.List
}

// LoadSettings reads a world.ini. Sections and keys that it does not know are the game's own.
func LoadSettings(fsys fs.FS, name string, opts *Options) (*Settings, error) {
	cfg, err := orxconf.Load(fsys, name, &orxconf.Options{MaxBytes: opts.withDefaults().MaxBytes})
	if err != nil {
		return nil, err
	}
	s := &Settings{Types: map[world.Land]world.LandType{}, Kinds: map[world.Kind]world.KindInfo{}}
	r := settingsReader{problems: slices.Clone(cfg.Warnings)}
	r.world(s, cfg.Section("World"))
	for section := range cfg.Sections() {
		if n, ok := r.numbered(section, "Land", 0, math.MaxUint16); ok {
			s.Types[world.Land(n)] = r.land(section, world.Land(n))
		} else if n, ok := r.numbered(section, "Plant", math.MinInt32, math.MaxInt32); ok {
			r.noticeTypos(section, "Name", "Object", "Color")
			s.Kinds[world.Kind(n)] = world.KindInfo{
				Name: r.text(section.Get("Name")), Object: r.text(section.Get("Object")), Color: r.color(section.Get("Color")),
			}
		} else {
			r.noticeSectionTypo(section)
		}
	}
	if err := r.problems.Err(); err != nil {
		return nil, err
	}
	s.Warnings = r.problems
	return s, nil
}

type settingsReader struct{ problems diag.List }

func (r *settingsReader) world(s *Settings, section orxconf.Section) {
	r.noticeTypos(section, "Cell", "Alpha", "Rule")
	s.Cell = int(r.integer(section.Get("Cell"), "Cell", 1, MaxCell))
	s.Alpha = uint8(r.integer(section.Get("Alpha"), "Alpha", 0, 255))
	if v := section.Get("Rule"); v.Exists() {
		var err error
		if s.Rule, err = ParseRule(r.text(v)); err != nil {
			r.refuse(v.Pos(), "%v", err)
		}
	}
}

func (r *settingsReader) land(section orxconf.Section, land world.Land) world.LandType {
	r.noticeTypos(section, "Name", "Solid", "Cost", "Color")
	t := world.LandType{Name: r.text(section.Get("Name")), Color: r.color(section.Get("Color")), Solid: land == world.Wall}
	if v := section.Get("Solid"); v.Exists() {
		t.Solid, _ = readSetting(r, v.Bool)
	}
	if v := section.Get("Cost"); v.Exists() {
		cost, ok := readSetting(r, v.Float)
		if t.Cost = cost; ok && (!(cost > 0) || math.IsInf(cost, 0)) {
			r.refuse(v.Pos(), "Cost must be above 0, not %g", cost)
		}
	}
	return t
}

func (r *settingsReader) noticeSectionTypo(section orxconf.Section) {
	name := section.Name()
	word := strings.ToLower(strings.TrimRight(name, "-0123456789 "))
	if numbered := len(word) < len(name); numbered && (word == "land" || word == "plant") || !numbered && word == "world" && name != "World" {
		r.problems = append(r.problems, diag.Warningf(section.Pos(), "name-case", "[%s] is passed over; sections are spelled [World], [Land0] and [Plant0]", name))
	}
}

// noticeTypos warns of a key that is a known one in the wrong case, or Colour.
// Other keys are the game's.
func (r *settingsReader) noticeTypos(section orxconf.Section, known ...string) {
	for a := range section.Assignments() {
		for _, key := range known {
			if a.Key != key && strings.EqualFold(strings.Replace(a.Key, "our", "or", 1), key) {
				r.problems = append(r.problems, diag.Warningf(a.Pos, "name-case", "%s is passed over; did you mean %s?", a.Key, key))
			}
		}
	}
}

// numbered returns the number of a section such as [Land2].
func (r *settingsReader) numbered(section orxconf.Section, prefix string, low, high int64) (int64, bool) {
	digits, found := strings.CutPrefix(section.Name(), prefix)
	n, err := strconv.ParseInt(digits, 10, 64)
	if !found || err != nil {
		return 0, false
	}
	if n < low || n > high {
		r.refuse(section.Pos(), "the number of [%s] must be from %d to %d", section.Name(), low, high)
		return 0, false
	}
	return n, true
}

func (r *settingsReader) integer(v orxconf.Value, key string, low, high int64) int64 {
	if !v.Exists() {
		return 0
	}
	n, ok := readSetting(r, v.Int64)
	if ok && (n < low || n > high) {
		r.refuse(v.Pos(), "%s must be from %d to %d, not %d", key, low, high, n)
	}
	return n
}

func (r *settingsReader) text(v orxconf.Value) (text string) {
	if v.Exists() {
		text, _ = readSetting(r, v.Text)
	}
	return text
}

func (r *settingsReader) color(v orxconf.Value) color.NRGBA {
	if !v.Exists() {
		return color.NRGBA{}
	}
	c, _ := readSetting(r, v.Color)
	channel := func(v float64) uint8 { return uint8(min(max(math.Round(v), 0), 255)) }
	return color.NRGBA{channel(c.X), channel(c.Y), channel(c.Z), 255}
}

// readSetting reads with no generator, so that a world is the same every time.
func readSetting[T, Source any](r *settingsReader, read func(Source) (T, error)) (T, bool) {
	var none Source
	v, err := read(none)
	r.problems = append(r.problems, diag.From(err)...)
	return v, err == nil
}

func (r *settingsReader) refuse(at diag.Pos, format string, args ...any) {
	r.problems = append(r.problems, *diag.Errorf(at, "world-setting", format, args...))
}

// overridden returns s under the options, which outrank it, with the defaults
// filled in and with types added for those that it does not name.
func (s Settings) overridden(opts *Options, types map[world.Land]world.LandType) (Settings, error) {
	s.Cell, s.Rule = cmp.Or(opts.Cell, s.Cell, defaultCell), cmp.Or(opts.Rule, s.Rule, Exact)
	if opts.Alpha != nil {
		s.Alpha = *opts.Alpha
	}
	all := map[world.Land]world.LandType{}
	maps.Copy(all, types)
	maps.Copy(all, s.Types)
	if s.Types = all; opts.Solid != nil {
		for land, t := range all {
			t.Solid = land == world.Wall
			all[land] = t
		}
		for _, land := range opts.Solid {
			t := all[land]
			t.Solid = true
			all[land] = t
		}
	}
	var err error
	if s.Rule, err = ParseRule(string(s.Rule)); err != nil {
		return s, diag.Errorf(diag.Pos{}, "world-setting", "%w", err)
	}
	if s.Cell < 1 || s.Cell > MaxCell {
		return s, diag.Errorf(diag.Pos{}, "world-setting", "a cell's side must be from 1 to %d pixels, not %d", MaxCell, s.Cell)
	}
	return s, nil
}
