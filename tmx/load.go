package tmx

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/internal/xmltree"
	"github.com/copra-kit/copra/texture"
)

// Options adjusts reading. Nil means the defaults.
type Options struct {
	// Encoding names the encoding of text, such as "gbk". It outranks a file's
	// declaration, but not a byte order mark.
	Encoding string
	// SearchPaths are folders to try for a file that is not where the map says.
	SearchPaths []string
	// Key is the 32 hex digits that open a protected texture.
	Key string
	// MaxPixels limits the area of each image, and of all those together that repeat
	// a file under another transparent colour. Zero means 16384 × 16384.
	MaxPixels int
	// MaxBytes limits the size of each file. Zero means 256 MiB.
	MaxBytes int64
	// MaxCells limits the cells of all tile layers together, each of which
	// takes 4 bytes. Zero means 134,217,728.
	MaxCells int
	// MaxDepth limits the nesting of elements. Zero means 128.
	MaxDepth int
	// MaxElements limits the elements in each file, and the properties that objects
	// copy from templates. Zero means 4,194,304.
	MaxElements int
}

func (o *Options) withDefaults() Options {
	full := *cmp.Or(o, &Options{})
	full.MaxBytes, full.MaxCells = cmp.Or(full.MaxBytes, 1<<28), cmp.Or(full.MaxCells, 1<<27)
	full.MaxElements, full.MaxPixels = cmp.Or(full.MaxElements, 1<<22), cmp.Or(full.MaxPixels, 1<<28)
	return full
}

func (o *Options) forTexture() *texture.Options {
	o = cmp.Or(o, &Options{})
	return &texture.Options{Key: o.Key, MaxPixels: o.MaxPixels}
}

// Load reads a map with its tilesets and templates, but none of its images.
func Load(fsys fs.FS, name string, opts *Options) (*Map, error) {
	l := newLoader(fsys, opts)
	if r, ok := l.open(name, "map"); ok {
		r.readMap()
	}
	return l.result()
}

// Parse is [Load] for a map that needs no other file.
func Parse(name string, data []byte, opts *Options) (*Map, error) {
	l := newLoader(noFiles{}, opts)
	if r, ok := l.parse(name, data, "map"); ok {
		r.readMap()
	}
	return l.result()
}

// LoadTileset reads a TSX file on its own, as a map with that tileset and no layers.
func LoadTileset(fsys fs.FS, name string, opts *Options) (*Map, error) {
	l := newLoader(fsys, opts)
	if r, ok := l.open(name, "tileset"); ok {
		set := r.tileset(r.doc.Root)
		set.File, set.FirstGID, set.Ref = name, 1, set.Pos
		l.m.Pos, l.m.Orientation, l.m.Tilesets = set.Pos, Orthogonal, []*Tileset{set}
		l.m.TileWidth, l.m.TileHeight = max(set.TileWidth, 1), max(set.TileHeight, 1)
	}
	return l.result()
}

type noFiles struct{}

func (noFiles) Open(string) (fs.File, error) { return nil, fs.ErrNotExist }

// loader is the state of one load, across its files.
type loader struct {
	fsys      fs.FS
	opts      Options
	m         *Map
	problems  diag.List
	failed    bool
	cells     int // allocated so far
	copied    int // properties, from templates
	highest   GID // of the tiles met so far
	templates map[string]*template
	inherited []inheritedTile
}

func newLoader(fsys fs.FS, opts *Options) *loader {
	return &loader{fsys: fsys, opts: opts.withDefaults(), m: new(Map), templates: map[string]*template{}}
}

func (l *loader) result() (*Map, error) {
	if l.failed {
		return nil, l.problems
	}
	l.m.Warnings = l.problems
	return l.m, nil
}

func (l *loader) report(problems ...diag.Diagnostic) {
	const most = 100
	for _, d := range problems {
		first := d.Severity == diag.Error && !l.failed
		if l.failed = l.failed || first; first || len(l.problems) < most {
			l.problems = append(l.problems, d)
		}
	}
}

func (l *loader) errorf(pos diag.Pos, code, format string, args ...any) {
	l.report(*diag.Errorf(pos, code, format, args...))
}

func (l *loader) open(name, root string) (reader, bool) {
	data, err := respath.Read(l.fsys, name, l.opts.MaxBytes)
	if err != nil {
		l.report(diag.From(err)...)
		return reader{}, false
	}
	return l.parse(name, data, root)
}

func (l *loader) parse(name string, data []byte, root string) (reader, bool) {
	if int64(len(data)) > l.opts.MaxBytes {
		l.errorf(diag.Pos{File: name}, "too-large", "the file has %d bytes; the limit is %d", len(data), l.opts.MaxBytes)
		return reader{}, false
	}
	if bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \t\r\n"), []byte("{")) {
		l.report(*diag.Unsupportedf(diag.Pos{File: name}, "unsupported-map", "Tiled's JSON formats are not supported; save the %s as XML", root))
		return reader{}, false
	}
	doc, err := xmltree.Parse(name, data, &xmltree.Options{Encoding: l.opts.Encoding, MaxDepth: l.opts.MaxDepth, MaxElements: l.opts.MaxElements})
	if err != nil {
		l.report(diag.From(err)...)
		return reader{}, false
	}
	r := reader{l, name, doc}
	if doc.Root.Name != root {
		l.errorf(r.pos(doc.Root), "bad-map", "the root element is <%s>, not <%s>", doc.Root.Name, root)
		return r, false
	}
	l.m.Files = append(l.m.Files, name)
	return r, true
}

// locate finds a file that is written as ref and resolves to name. It warns
// if that takes another letter case, and fails with "missing-file" at pos.
func locate(fsys fs.FS, name, ref string, searchPaths []string, pos diag.Pos) (string, diag.List) {
	names := []string{name}
	for _, dir := range searchPaths {
		names = append(names, respath.Join(dir, ref), path.Join(dir, path.Base(name)))
	}
	switch found, exact := respath.Find(fsys, names...); {
	case exact:
		return found, nil
	case found != "":
		return found, diag.List{respath.WrongCase(pos, ref, found)}
	}
	if first, _, _ := strings.Cut(respath.Slashed(ref), "/"); ref != "" && (first == "" || strings.HasSuffix(first, ":")) {
		return "", diag.List{*diag.Errorf(pos, "missing-file", "%q is an absolute path; make it relative, or name its folder (--search-path): %w", ref, fs.ErrNotExist)}
	}
	return "", diag.List{*diag.Errorf(pos, "missing-file", "cannot find %q, which would be %s: %w", ref, name, fs.ErrNotExist)}
}
