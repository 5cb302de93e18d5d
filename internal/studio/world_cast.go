package studio

import (
	"image"
	"maps"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
	"github.com/copra-kit/copra/scene"
	"github.com/copra-kit/copra/world"
)

// cast is how the game shows each kind of entity.
type cast struct {
	// entry is the config that has their objects, if one does.
	entry   string
	scene   *scene.Scene
	figures map[world.Kind]*figure
	faults  diag.List
}

// figure is one still of an object at the origin, to be copied wherever its kind stands.
type figure struct {
	list render.List
	// body is what a click hits: the object without its smoke or glow.
	body geom.Rect
}

func newCast(c *call, kinds map[world.Kind]world.KindInfo) cast {
	entry := entryWithObjects(c, kinds)
	if entry == "" {
		return cast{}
	}
	cfg, err := loadConfig(c.env, entry)
	if err != nil {
		return cast{faults: diag.From(err)}
	}
	made := cast{entry: entry, scene: newScene(c, cfg), figures: map[world.Kind]*figure{}}
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		if name := kinds[kind].Object; name != "" {
			made.figures[kind], err = newFigure(made.scene, name)
			made.faults = append(made.faults, diag.From(err)...)
		}
	}
	return made
}

// entryWithObjects returns the config that declares most of the kinds' objects.
func entryWithObjects(c *call, kinds map[world.Kind]world.KindInfo) (best string) {
	var objects []string
	for _, kind := range kinds {
		if kind.Object != "" {
			objects = append(objects, kind.Object)
		}
	}
	if objects == nil {
		return ""
	}
	most := 0
	for _, cfg := range findEntries(c) {
		if n := countDeclared(cfg, objects); n > most {
			best, most = entryName(cfg), n
		}
	}
	return best
}

func countDeclared(cfg *orxconf.Config, sections []string) (n int) {
	for _, name := range sections {
		if cfg.Section(name).Declared() {
			n++
		}
	}
	return n
}

// newFigure returns nil for an object that shows nothing.
func newFigure(s *scene.Scene, name string) (*figure, error) {
	defer clearScene(s)
	o, err := s.Create(name)
	if err != nil {
		return nil, err
	}
	o.SetLifeTime(-1)
	for range 20 { // until a fire burns and a dropped item has landed
		s.Step(0.05)
	}
	o.Position = geom.Vec{}
	var f figure
	var alone render.List
	drawWithoutGlows(s, &f.list)
	for _, child := range o.Children() {
		child.Hidden = true
	}
	s.Draw(&alone, render.Camera{})
	if f.body = alone.Bounds(); f.body.Empty() {
		f.body = f.list.Bounds()
	}
	if f.body.Empty() {
		return nil, nil
	}
	return &f, nil
}

func (f *figure) draw(list *render.List, m geom.Affine) {
	for _, batch := range f.list.Batches {
		quads := list.Quads(batch.Material, (batch.End-batch.Start)/4)
		for i, v := range f.list.Vertices[batch.Start:batch.End] {
			at := m.Apply(geom.V(float64(v.X), float64(v.Y)))
			v.X, v.Y = float32(at.X), float32(at.Y)
			quads[i] = v
		}
	}
}

func (c cast) close() {
	if c.scene != nil {
		c.scene.Close()
	}
}

func onWorldIcon(_ *call, w *openWorld, args struct{ Type world.Kind }) (any, error) {
	img := image.NewRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	if f := w.cast.figures[args.Type]; f != nil {
		var list render.List
		zoom := min(thumbnailSide/max(f.body.W, f.body.H), 2)
		f.draw(&list, render.Camera{Center: f.body.Center(), Size: geom.V(thumbnailSide, thumbnailSide), Zoom: zoom}.Transform())
		soft.Draw(img, &list)
	}
	return pngBlob(img)
}
