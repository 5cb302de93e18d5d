package particle

import (
	"cmp"
	"io/fs"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/render"
)

// Format is a kind of effect file.
type Format string

// The formats.
const (
	Plist Format = "plist"
	Pex   Format = "pex"
)

// Options adjusts loading. Nil, and each zero field, mean the default.
type Options struct {
	// Dialect becomes [Def.Dialect].
	Dialect Dialect
	// SearchPaths are folders in which to look for a texture that is neither beside the file nor in it.
	SearchPaths []string
	// Encoding names the encoding of text, such as "gbk". It outranks a file's
	// declaration, but not a byte order mark.
	Encoding string
	// Key is the 32 hex digits that open a protected texture.
	Key string
	// MaxParticles limits maxParticles. Zero means 1,000,000, which takes an emitter 84 MB.
	MaxParticles int
	// MaxBytes limits the file, its texture's file, and what an embedded image unpacks to. Zero means 64 MiB.
	MaxBytes int64
	// MaxPixels limits the texture's width times its height. Zero means 4096 × 4096.
	MaxPixels int
}

// origin is the file that a Def was read from. It never changes, so copies of the Def share it.
type origin struct {
	name   string
	data   []byte
	format Format
	opts   Options
	keys   keyReader
	loaded Def // to tell what has changed since
}

// keyReader reads either format by the keys of a plist.
type keyReader interface {
	number(p *Property) (value float64, found bool)
	text(key string) string
	pos(key string) diag.Pos
}

func (d *Def) options() Options {
	var o Options
	if d.origin != nil {
		o = d.origin.opts
	}
	o.MaxParticles = cmp.Or(o.MaxParticles, 1_000_000)
	o.MaxBytes, o.MaxPixels = cmp.Or(o.MaxBytes, defaultMaxBytes), cmp.Or(o.MaxPixels, 4096*4096)
	return o
}

const defaultMaxBytes = 64 << 20

// Load reads an effect and its texture, ready to run. It is [Open] and [Def.LoadTexture].
func Load(fsys fs.FS, name string, opts *Options) (*Def, error) {
	d, err := Open(fsys, name, opts)
	if err != nil {
		return nil, err
	}
	if err := d.LoadTexture(fsys); err != nil {
		return nil, err
	}
	return d, nil
}

// Open reads an effect but not its texture, so it also opens one whose texture is broken.
func Open(fsys fs.FS, name string, opts *Options) (*Def, error) {
	data, err := respath.Read(fsys, name, cmp.Or(cmp.Or(opts, &Options{}).MaxBytes, defaultMaxBytes))
	if err != nil {
		return nil, err
	}
	return Parse(name, data, opts)
}

// Parse is [Open] for bytes, which it keeps. The format is told by content.
// [Def.LoadTexture] with a nil file system then reads an embedded image.
func Parse(name string, data []byte, opts *Options) (*Def, error) {
	opts = cmp.Or(opts, &Options{})
	o := &origin{name: name, data: data, format: Plist, opts: *opts}
	d := &Def{Dialect: opts.Dialect, YFlip: 1, PositionType: Relative, origin: o}
	if limit := d.options().MaxBytes; int64(len(data)) > limit {
		return nil, diag.Errorf(d.Pos(""), "too-large", "the file has %d bytes; the limit is %d", len(data), limit)
	}
	var err error
	if xmltree.RootName(data) == pexRoot {
		o.format, d.Duration, d.PositionType = Pex, Forever, Free
		o.keys, err = openPex(o)
	} else {
		o.keys, d.Warnings, err = openPlist(o)
	}
	if err != nil {
		return nil, err
	}
	if err := d.read(o.keys); err != nil {
		return nil, err
	}
	o.loaded = *d
	return d, nil
}

func (d *Def) read(keys keyReader) error {
	var problems diag.List
	for i := range properties {
		p := &properties[i]
		value, found := keys.number(p)
		if !found {
			continue
		}
		if p.Group == "blend" {
			value = float64(d.readFactor(p.Key, math.Trunc(value)))
		}
		switch problem := p.check(d, value); {
		case problem == nil:
			p.set(d, value)
		case p.Group == "creator" && d.Dialect != Creator: // the engine never reads it
			problem.Severity = diag.Warning
			d.Warnings = append(d.Warnings, *problem)
		default:
			problems = append(problems, *problem)
		}
	}
	for _, t := range texts {
		*t.field(d) = keys.text(t.key)
	}
	problems.Sort()
	return problems.Err()
}

// creatorFactors are the factors in the order that Creator 3 numbers them.
var creatorFactors = []render.Factor{
	render.Zero, render.One, render.SrcAlpha, render.DstAlpha, render.OneMinusSrcAlpha, render.OneMinusDstAlpha,
	render.SrcColor, render.DstColor, render.OneMinusSrcColor, render.OneMinusDstColor, render.SrcAlphaSaturate,
}

func isCreatorFactor(v float64) bool { return v >= 2 && v < float64(len(creatorFactors)) }

func (d *Def) readFactor(key string, v float64) render.Factor {
	const constantAlpha, oneMinusConstantAlpha, blendColor = 32771, 32772, 32773
	switch {
	case isFactor(v):
		return render.Factor(v)
	case isCreatorFactor(v):
		return creatorFactors[int(v)]
	case v == constantAlpha || v == blendColor: // the engine leaves the constant colour at zero
		return render.Zero
	case v != oneMinusConstantAlpha:
		d.warn(key, "unknown-blend", "%s is %g, which is no blend factor; the engine uses ONE", key, v)
	}
	return render.One
}

// usesCreatorFactors reports whether the file has Creator's blend numbers, and in which key.
func (o *origin) usesCreatorFactors() (key string, uses bool) {
	for _, key := range []string{keyBlendSrc, keyBlendDst} {
		if v, _ := o.keys.number(findProperty(key)); isCreatorFactor(v) {
			return key, true
		}
	}
	return "", false
}

// Format returns the format of the file that d was read from, or Plist if there is none.
func (d *Def) Format() Format {
	if d.origin == nil {
		return Plist
	}
	return d.origin.format
}

// Pos returns where a key's value stands in the file that d was read from, or
// the file as a whole if it lacks the key. Keys are a plist's, even for a .pex file.
func (d *Def) Pos(key string) diag.Pos {
	if d.origin == nil {
		return diag.Pos{}
	}
	if d.origin.keys != nil && key != "" {
		return cmp.Or(d.origin.keys.pos(key), diag.Pos{File: d.origin.name})
	}
	return diag.Pos{File: d.origin.name}
}

func (d *Def) warning(key, code, format string, args ...any) diag.Diagnostic {
	w := diag.Warningf(d.Pos(key), code, format, args...)
	w.Key = key
	return w
}

// warn never writes into the slice's spare room, which a copy of the Def may share.
func (d *Def) warn(key, code, format string, args ...any) {
	d.Warnings = append(d.Warnings[:len(d.Warnings):len(d.Warnings)], d.warning(key, code, format, args...))
}
