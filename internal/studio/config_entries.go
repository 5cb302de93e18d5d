package studio

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/copra-kit/copra/asset"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/scene"
)

const (
	// maxConfigsSearched bounds the look for a game's entry files.
	maxConfigsSearched = 500
	maxPreviewObjects  = 20_000
)

func loadConfig(env *kinds.Env, name string) (*orxconf.Config, error) {
	return orxconf.Load(env.FS, name, &orxconf.Options{SearchPaths: env.SearchPaths, Key: env.ConfigKey})
}

func entryName(cfg *orxconf.Config) string { return cfg.Files()[0].Name }

func readsFile(cfg *orxconf.Config, name string) bool {
	return slices.ContainsFunc(cfg.Files(), func(f orxconf.File) bool { return f.Name == name })
}

// findEntries returns the folder's sound configs, those of most files first, so
// that a game's entry comes before its parts. The document does not come to depend on them.
func findEntries(c *call) (entries []*orxconf.Config) {
	env := c.server.newEnv(overlay{work: c.work})
	for _, name := range configNames(c) {
		if cfg, err := loadConfig(env, name); err == nil {
			entries = append(entries, cfg)
		}
	}
	slices.SortStableFunc(entries, func(a, b *orxconf.Config) int { return len(b.Files()) - len(a.Files()) })
	return entries
}

// configNames returns the folder's config files, the document's neighbours first.
func configNames(c *call) (names []string) {
	l := &c.server.listing
	l.update(c.server, false)
	l.mu.Lock()
	defer l.mu.Unlock()
	for name, entry := range l.entries {
		if entry.Kind == kinds.ConfigKind.Name {
			names = append(names, name)
		}
	}
	away := func(name string) int {
		if path.Dir(name) == path.Dir(c.name) {
			return 0
		}
		return 1
	}
	slices.SortFunc(names, func(a, b string) int { return cmp.Or(away(a)-away(b), cmp.Compare(a, b)) })
	return names[:min(len(names), maxConfigsSearched)]
}

func newScene(c *call, cfg *orxconf.Config) *scene.Scene {
	return scene.New(c.env.FS, cfg, &scene.Options{
		Seed: 1, Key: c.env.Key, MaxObjects: maxPreviewObjects, Assets: asset.Options{SearchPaths: c.env.SearchPaths},
	})
}

func clearScene(s *scene.Scene) {
	for o := range s.Objects() {
		o.Delete()
	}
}

// drawWithoutGlows draws a scene in its own pixels, but for the children that only
// light what is round them: they dwarf their object, and by day would bleach the land.
func drawWithoutGlows(s *scene.Scene, list *render.List) {
	for o := range s.Objects() {
		mode := strings.ToLower(o.Section().Get("BlendMode").Literal())
		if (mode == "light" || mode == "add") && o.Parent() != nil && !o.Hidden {
			o.Hidden = true
			defer func() { o.Hidden = false }()
		}
	}
	s.Draw(list, render.Camera{})
}
