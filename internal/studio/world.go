package studio

import (
	"io/fs"
	"maps"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/respath"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/world"
	"github.com/copra-kit/copra/world/worldfile"
)

const worldKey = "world"

// openWorld is a baked world and what is kept to draw it. It lasts through edits and undos.
type openWorld struct {
	*worldfile.Level
	// stale says that the files have changed under it, as by an undo.
	stale   bool
	reloads int
	bake    world.BakeStats
	// rects are the pixels that each of a land.xml's lands covers.
	rects []geom.Rect
	// artMissing says that a pack was moved away from its land images.
	artMissing bool
	cast       cast
	overview   overview
	list       render.List
}

func (w *openWorld) outdated() { w.stale = true }

func (w *openWorld) Close() error {
	if w.Level == nil {
		return nil
	}
	w.cast.close()
	return w.Level.Close()
}

// worldAction is an action on the document as a world.
func worldAction[Args any](run func(*call, *openWorld, Args) (any, error)) handler {
	return action(func(c *call, args Args) (any, error) {
		w, _ := load(c, worldKey, func() (*openWorld, error) { return &openWorld{}, nil })
		if err := w.refresh(c); err != nil {
			return nil, err
		}
		return run(c, w, args)
	})
}

// refresh bakes only what an undo changed. A change on disk may be to anything, so it starts afresh.
func (w *openWorld) refresh(c *call) (err error) {
	if w.Level != nil && w.reloads == c.doc.reloads {
		if !w.stale {
			return nil
		}
		if w.bake, err = w.Reload(c.ctx); err == nil {
			w.baked()
			return nil
		}
	}
	_ = w.Close() // it was only read
	*w = openWorld{reloads: c.doc.reloads}
	w.Level, err = worldfile.Open(c.env.FS, c.name, &worldfile.Options{
		Encoding: c.env.Encoding, SearchPaths: c.env.SearchPaths, Key: c.env.Key,
		Paint: world.PaintOptions{Entity: w.drawEntity},
	})
	if err != nil {
		return err
	}
	if w.bake, err = w.Bake(c.ctx); err != nil {
		_ = w.Close()
		w.Level = nil
		return err
	}
	if art := w.World.Info().Art; len(art) > 0 {
		_, err := fs.Stat(c.env.FS, respath.Beside(w.Name, art[0].Image))
		w.artMissing = err != nil
	}
	w.cast = newCast(c, w.World.Info().Kinds)
	w.baked()
	return nil
}

// baked brings what is derived from the bake up to date.
func (w *openWorld) baked() {
	w.stale, w.overview, w.rects = false, overview{}, w.rects[:0]
	if w.Lands == nil {
		return
	}
	art := w.World.Info().Art
	for _, land := range w.Lands.Items() {
		rect := geom.R(float64(land.X), -float64(land.Y), 0, 0)
		if (!land.HasWidth || land.Width > 0) && (!land.HasHeight || land.Height > 0) { // an empty land has no art
			rect, art = art[0].Rect, art[1:]
		}
		w.rects = append(w.rects, rect)
	}
}

func (w *openWorld) bounds() geom.Rect { return w.World.Bounds().Rect(w.World.CellSize()) }

// home is what to show at first: everything, unless a stray plant would shrink the land to a dot.
func (w *openWorld) home() geom.Rect {
	var land geom.Rect
	for _, art := range w.World.Info().Art {
		land = land.Union(art.Rect)
	}
	switch all := w.bounds(); {
	case all.Empty():
		return geom.R(-400, -300, 800, 600)
	case land.Empty() || max(all.W, all.H) <= 4*max(land.W, land.H):
		return all
	}
	return land
}

type shownType struct {
	Type  world.Land `json:"type"`
	Name  string     `json:"name"`
	Solid bool       `json:"solid"`
	Cost  float64    `json:"cost"`
	Color string     `json:"color"`
}

type shownKind struct {
	Type   world.Kind `json:"type"`
	Name   string     `json:"name"`
	Object string     `json:"object"`
	Count  int        `json:"count"`
	// Box is what its picture covers round its position, if it has one.
	Box *box `json:"box"`
}

func onWorldOpen(_ *call, w *openWorld, _ none) (any, error) {
	info := w.World.Info()
	answer := map[string]any{
		"format": w.Format, "editable": w.Lands != nil, "up": info.Axes.Up, "cell": pointOf(info.CellSize),
		"home": boxOf(w.home()), "bounds": boxOf(w.bounds()), "types": w.types(), "kinds": w.kinds(),
		"bake": w.bake, "config": w.cast.entry, "problems": problemsOf(w.cast.faults),
	}
	if sea := info.Legend.Types()[0].Color; sea.A > 0 && len(info.Art) > 0 {
		answer["background"] = hexColor(sea)
	}
	lands := make([]shownPiece, len(w.rects))
	for i := range lands {
		lands[i] = w.showLand(i)
	}
	answer["lands"] = lands
	return answer, nil
}

// types returns those that the world names or uses.
func (w *openWorld) types() (shown []shownType) {
	legend := w.World.Legend()
	used := map[world.Land]world.LandType{0: {}}
	maps.Copy(used, legend.Types())
	if w.Lands != nil {
		delete(used, world.Wall)
		for _, land := range w.Lands.Items() {
			used[land.Type] = world.LandType{}
		}
	}
	for _, land := range slices.Sorted(maps.Keys(used)) {
		t := legend.Type(land)
		shown = append(shown, shownType{land, t.Name, t.Solid, t.Cost, hexColor(t.Color)})
	}
	return shown
}

// kinds returns those that the world names or uses.
func (w *openWorld) kinds() []shownKind {
	named, counts := w.World.Info().Kinds, map[world.Kind]int{}
	for kind := range named {
		counts[kind] = 0
	}
	if w.Plants != nil {
		for _, plant := range w.Plants.Items() {
			counts[plant.Type]++
		}
	}
	shown := []shownKind{}
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		k := shownKind{Type: kind, Name: named[kind].Name, Object: named[kind].Object, Count: counts[kind]}
		if figure := w.cast.figures[kind]; figure != nil {
			k.Box = new(boxOf(figure.body))
		}
		shown = append(shown, k)
	}
	return shown
}
