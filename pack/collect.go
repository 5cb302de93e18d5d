package pack

import (
	"cmp"
	"context"
	"crypto/sha256"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/respath"
)

// source is one image to pack, not yet decoded.
type source struct {
	Sprite
	// named says that Name was given, and does not come from the file's.
	named   bool
	prefix  string // the input folder's name and a slash
	info    fs.FileInfo
	data    []byte
	digest  [sha256.Size]byte
	markers markers
}

// origin is what messages call the image.
func (s *source) origin() diag.Pos { return diag.Pos{File: cmp.Or(s.File, s.Name)} }

// collector finds a project's images.
type collector struct {
	fsys     fs.FS
	limits   Limits
	ignore   wildcards
	sources  []*source
	record   *Project // the first that an input folder holds
	settings map[string]Sprite
	problems diag.List
}

func collect(fsys fs.FS, p *Project) *collector {
	c := &collector{fsys: fsys, limits: p.withDefaults(), ignore: newWildcards(p.Ignore), settings: map[string]Sprite{}}
	for _, input := range p.Inputs {
		c.addInput(path.Clean(input))
	}
	for _, s := range p.Sprites {
		if s.Image != nil {
			c.add(&source{Sprite: s, named: true})
		} else {
			c.settings[path.Clean(s.File)] = s
		}
	}
	for _, s := range c.sources {
		if own, ok := c.settings[s.File]; ok && s.Image == nil {
			s.named, own.Name, own.File = own.Name != "", cmp.Or(own.Name, s.Name), s.File
			s.Sprite = own
		}
	}
	return c
}

func (c *collector) fail(err error) { c.problems = append(c.problems, diag.From(err)...) }

func (c *collector) add(s *source) {
	if c.sources = append(c.sources, s); len(c.sources) == c.limits.MaxSprites+1 {
		c.fail(diag.Errorf(s.origin(), "too-many-sprites", "there are more images than the limit of %d", c.limits.MaxSprites))
	}
}

func (c *collector) addInput(name string) {
	info, err := fs.Stat(c.fsys, name)
	switch {
	case err != nil && c.addMatches(name):
	case err != nil:
		_, explained := respath.Read(c.fsys, name, 0)
		c.fail(cmp.Or(explained, err))
	case info.IsDir():
		c.readRecord(name)
		c.walk(name, "", folderName(name)+"/", []fs.FileInfo{info})
	case !c.ignore.match(name):
		c.add(&source{Sprite: Sprite{File: name, Name: path.Base(name)}, info: info})
	}
}

// addMatches expands wildcards and reports whether any file matched.
func (c *collector) addMatches(pattern string) bool {
	matches := respath.Matches(c.fsys, pattern)
	for _, name := range matches {
		c.addInput(name)
	}
	return len(matches) > 0
}

// folderName is the last part of a folder's path, even if that is spelled "." or "..".
func folderName(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil && strings.Trim(path.Base(dir), ".") == "" {
		return filepath.Base(abs)
	}
	return path.Base(dir)
}

func (c *collector) readRecord(dir string) {
	name := path.Join(dir, RecordName)
	if !respath.IsFile(c.fsys, name) {
		return
	}
	record, err := LoadProject(c.fsys, name, &ProjectOptions{Limits: c.limits})
	if err != nil {
		c.fail(err)
		return
	}
	c.record = cmp.Or(c.record, record)
	for _, s := range record.Sprites {
		c.settings[s.File] = s
	}
}

// walk follows symbolic links, except back into a folder that it is inside.
func (c *collector) walk(dir, below, prefix string, parents []fs.FileInfo) {
	entries, err := fs.ReadDir(c.fsys, dir)
	if err != nil {
		c.fail(diag.Errorf(diag.Pos{File: dir}, "io", "cannot read the folder: %w", err))
	}
	for _, entry := range entries {
		file, name := path.Join(dir, entry.Name()), path.Join(below, entry.Name())
		_, listed := c.settings[file]
		if strings.HasPrefix(entry.Name(), ".") && !listed || c.ignore.match(file) || len(c.sources) > c.limits.MaxSprites {
			continue
		}
		info, err := fs.Stat(c.fsys, file)
		switch {
		case err == nil && info.IsDir():
			if !slices.ContainsFunc(parents, func(parent fs.FileInfo) bool { return os.SameFile(parent, info) }) {
				c.walk(file, name, prefix, append(parents, info))
			}
		case extensionAmong(name, imageExtensions) != "":
			c.add(&source{Sprite: Sprite{File: file, Name: name}, prefix: prefix, info: info})
		case extensionAmong(name, unreadExtensions) != "":
			c.problems = append(c.problems, diag.Warningf(diag.Pos{File: file}, "unread-image", "left out: this kind of image cannot be read; export it as a PNG"))
		}
	}
}

// isFile returns a test of whether a source is the named file, however either is spelled.
func isFile(fsys fs.FS, name string) func(*source) bool {
	info, err := fs.Stat(fsys, name)
	return func(s *source) bool {
		return s.Image == nil && (s.File == name || err == nil && s.info != nil && os.SameFile(s.info, info))
	}
}

// nameSources applies the naming rules and sorts by name. It reports names that clash.
func (p *Project) nameSources(sources []*source, format atlas.Format) ([]*source, error) {
	renames, err := parseRenames(p.Rename)
	if err != nil {
		return nil, err
	}
	final := func(s *source, name string) string {
		if p.PrependFolder {
			name = s.prefix + name
		}
		if p.TrimNames || isGDX(format) && !s.named {
			name = withoutImageExtension(name)
		}
		for _, r := range renames {
			name = r.pattern.ReplaceAllString(name, r.text)
		}
		return name
	}
	for _, s := range sources {
		s.findMarkers(format)
		if s.Name = final(s, s.Name); s.AliasOf != "" {
			s.AliasOf = final(s, s.AliasOf)
		}
		if p.IndexFrames && isGDX(format) && frameIndex.MatchString(s.Name) {
			s.Name, s.Indexed = frameIndex.ReplaceAllString(s.Name, "${1}_$2"), true
		}
	}
	slices.SortStableFunc(sources, func(a, b *source) int { return strings.Compare(a.Name, b.Name) })
	// A file listed both on its own and through its folder is no clash.
	sources = slices.CompactFunc(sources, func(a, b *source) bool { return a.Name == b.Name && a.File == b.File && a.Image == nil })
	var problems diag.List
	for i, s := range sources {
		if err := checkName(s.origin(), s.Name); err != nil {
			problems = append(problems, *err)
		} else if i > 0 && s.Name == sources[i-1].Name {
			problems = append(problems, *diag.Errorf(s.origin(), "name-clash", "this image and %s would both be named %q", sources[i-1].origin(), s.Name))
		}
	}
	return sources, problems.Err()
}

func checkName(at diag.Pos, name string) *diag.Diagnostic {
	if name == "" || !utf8.ValidString(name) || strings.ContainsFunc(name, func(r rune) bool { return r < ' ' }) {
		return diag.Errorf(at, "bad-name", "the sprite would be named %q; a name must be UTF-8 text without control characters", name)
	}
	return nil
}

// eachSource runs a job on every source at once, and returns all their errors.
func eachSource(ctx context.Context, sources []*source, job func(i int, s *source) error) error {
	errs := make([]error, len(sources))
	parallel.Each(len(sources), func(i int) {
		if ctx.Err() == nil {
			errs[i] = job(i, sources[i])
		}
	})
	if err := ctx.Err(); err != nil {
		return err
	}
	var problems diag.List
	for _, err := range errs {
		problems = append(problems, diag.From(err)...)
	}
	return problems.Err()
}
