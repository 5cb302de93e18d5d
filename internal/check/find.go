package check

import (
	"cmp"
	"context"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/check/facts"
	"github.com/copra-kit/copra/internal/check/resolve"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/orxconf"
)

// Hit is a place that defines a name or uses it.
type Hit struct {
	// Role is "definition" or "use".
	Role string `json:"role"`
	// Kind is "file", "frame", "animation" or "section" for a definition, and
	// "name", "pattern", "texture", "parent" or "value" for a use.
	Kind string `json:"kind"`
	// Name is as it is written there.
	Name string `json:"name"`
	diag.Pos
}

// The roles of a Hit.
const (
	Definition = "definition"
	Use        = "use"
)

// Find returns where a file, frame, animation or section is defined and who
// names it, definitions first. Letter case is ignored, the extension and leading
// folders may be left out, and * stands for any text. No hit is an error that
// suggests the nearest name.
func Find(ctx context.Context, fsys fs.FS, dir, name string, opts *Options) ([]Hit, error) {
	g, err := readGame(ctx, fsys, dir, opts.withDefaults())
	if err != nil {
		return nil, err
	}
	s := &search{game: g, pattern: strings.ReplaceAll(strings.ToLower(respath.Slashed(name)), "*", facts.Wildcard), files: map[string]bool{}}
	for _, file := range g.files {
		s.definitions(file)
	}
	for _, file := range g.files {
		s.uses(file)
	}
	for _, cfg := range g.configs.Entries() {
		s.sections(cfg)
	}
	if len(s.hits) == 0 {
		err := diag.Errorf(diag.Pos{File: dir}, "not-found", "nothing defines or names %q", name)
		if nearest := g.index.Nearest(name, facts.FileOrFrame); nearest != "" {
			err.Message += `; did you mean "` + nearest + `"?`
		}
		return nil, err
	}
	order := func(a, b Hit) int {
		return cmp.Or(cmp.Compare(a.Role, b.Role), cmp.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col, a.Offset-b.Offset, cmp.Compare(a.Name, b.Name))
	}
	slices.SortStableFunc(s.hits, order)
	return slices.CompactFunc(s.hits, func(a, b Hit) bool { return order(a, b) == 0 }), nil
}

type search struct {
	*game
	pattern string
	// files and frames are those that were found.
	files  map[string]bool
	frames []string
	hits   []Hit
}

func (s *search) hit(role, kind, name string, at diag.Pos) {
	s.hits = append(s.hits, Hit{role, kind, name, at})
}

func (s *search) matches(name string) bool {
	name = strings.ToLower(respath.Slashed(name))
	for rest, more := name, true; more; _, rest, more = strings.Cut(rest, "/") {
		if resolve.Fits(s.pattern, rest) || facts.FamilyOf(rest) != facts.NoAsset && resolve.Fits(s.pattern, facts.Stem(rest)) {
			return true
		}
	}
	return false
}

func (s *search) definitions(file *facts.File) {
	if !file.IsCode && (s.matches(file.Name) || s.matches(facts.WithoutDeviceSuffix(file.Name))) {
		s.files[file.Name] = true
		s.hit(Definition, "file", path.Base(file.Name), diag.Pos{File: file.Name})
	}
	for _, clip := range file.Animations {
		if s.matches(clip.Name) {
			s.hit(Definition, "animation", clip.Name, clip.At.Pos())
		}
	}
	for i := 0; file.Sheet != nil && i < len(file.Sheet.Frames); i++ {
		frame := &file.Sheet.Frames[i]
		for _, name := range append([]string{frame.Name}, frame.Aliases...) {
			if s.matches(name) {
				s.frames = append(s.frames, name)
				s.hit(Definition, "frame", name, frame.Pos())
			}
		}
	}
}

func (s *search) uses(file *facts.File) {
	for i := range file.Refs {
		ref := &file.Refs[i]
		leadsToFile := len(s.files) > 0 && ref.Target != facts.Section && s.leadsToFile(s.index.Resolve(ref, file))
		fitsFrame := func(frame string) bool { return !resolve.IsVague(ref.Name) && resolve.Fits(ref.Name, frame) }
		switch {
		case ref.IsPattern() && (leadsToFile || slices.ContainsFunc(s.frames, fitsFrame)):
			s.hit(Use, "pattern", ref.Shown(), ref.At.Pos())
		case leadsToFile || s.matches(ref.Name):
			s.hit(Use, "name", ref.Shown(), ref.At.Pos())
		}
	}
	for _, word := range file.Words {
		if resolve.Fits(s.pattern, strings.ToLower(word.Name)) {
			s.hit(Use, "name", word.Shown(), word.At.Pos())
		}
	}
	if file.Effect != nil && s.matches(file.Effect.Texture.Name) {
		s.hit(Use, "texture", file.Effect.Texture.Name, file.Effect.Texture.At.Pos())
	}
	for i := 0; file.Sheet != nil && i < len(file.Sheet.Pages); i++ {
		if ref := textureRef(file.Sheet, &file.Sheet.Pages[i]); s.files[file.Sheet.Pages[i].File] || s.matches(ref.Name) {
			s.hit(Use, "texture", ref.Name, ref.At.Pos())
		}
	}
}

func (s *search) leadsToFile(answer resolve.Answer) bool {
	return slices.ContainsFunc(answer.Files, func(name string) bool {
		return s.files[name] && s.byName[name].Sheet == nil || s.files[name] && !answer.IsFrame
	})
}

func (s *search) sections(cfg *orxconf.Config) {
	isWanted := func(name string) bool { return resolve.Fits(s.pattern, strings.ToLower(name)) }
	for section := range cfg.Sections() {
		if section.Declared() && isWanted(section.Name()) {
			s.hit(Definition, "section", section.Name(), section.Pos())
		}
		if parent, at := section.Parent(); parent.Exists() && isWanted(parent.Name()) {
			s.hit(Use, "parent", parent.Name(), at)
		}
		for a := range section.Assignments() {
			if name, _, _ := strings.Cut(strings.TrimPrefix(a.Raw, "@"), "."); a.Form == orxconf.FormReference && name != "" && isWanted(name) {
				s.hit(Use, "value", a.Raw, a.ValuePos)
			}
			for _, item := range section.Get(a.Key).Items() {
				if a.Form != orxconf.FormReference && isWanted(item.Literal()) {
					s.hit(Use, "value", item.Literal(), item.Pos())
				}
			}
		}
	}
}
