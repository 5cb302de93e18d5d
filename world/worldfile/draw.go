package worldfile

import (
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/tmx"
	"github.com/copra-kit/copra/world"
)

// tiledScene is what drawing a level that is a TMX map needs.
type tiledScene struct {
	objects map[uint32]placedObject
	// The rest is set at the first draw, so that a map bakes without its images.
	view            *tmx.View
	below, overhead []*tmx.Layer
	problems        diag.List
	// One object is drawn as a layer that holds it alone.
	layer  tmx.Layer
	object [1]*tmx.Object
}

func (l *Level) scene() *tiledScene {
	s := l.tiled
	if s.view != nil {
		return s
	}
	view, err := tmx.NewView(l.fsys, l.Map, l.mapOptions())
	s.view, s.problems = view, slices.Concat(view.Warnings, diag.From(err))
	hasObjects := false
	for _, layer := range l.Map.Leaves() {
		if layer.Kind == tmx.ObjectLayer {
			s.below, s.overhead, hasObjects = append(s.below, s.overhead...), nil, true
		} else {
			s.overhead = append(s.overhead, layer)
		}
	}
	if !hasObjects {
		s.below, s.overhead = s.overhead, nil
	}
	return s
}

func (s *tiledScene) release() {
	if s != nil && s.view != nil {
		s.view.Release()
	}
}

// Step is [world.World.Step], and also plays a map's tile animations.
func (l *Level) Step(dt float64) error {
	if l.tiled != nil && l.tiled.view != nil {
		l.tiled.view.Step(dt)
	}
	return l.World.Step(dt)
}

// Draw draws the land, the entities from back to front, and what is overhead.
// The level must be open.
func (l *Level) Draw(list *render.List, camera render.Camera) {
	l.DrawLand(list, camera)
	l.Painter.DrawEntities(list, camera)
	l.DrawOverhead(list, camera)
}

// DrawLand draws what lies under the entities, for a game that draws those itself.
func (l *Level) DrawLand(list *render.List, camera render.Camera) {
	if l.tiled == nil {
		l.Painter.DrawLand(list, camera)
		return
	}
	s := l.scene()
	for _, layer := range s.below {
		s.view.DrawLayer(list, camera, layer)
	}
	if !l.opts.Paint.HideEdits {
		l.Painter.DrawEdits(list, camera)
	}
}

// DrawOverhead draws a map's layers that are above its last object layer, such as roofs.
func (l *Level) DrawOverhead(list *render.List, camera render.Camera) {
	if l.tiled != nil {
		for _, layer := range l.scene().overhead {
			l.tiled.view.DrawLayer(list, camera, layer)
		}
	}
}

// DrawEntity draws an entity that was a map's tile object as its tile, wherever
// it now stands, and one that the map does not show as nothing. Any other is a marker.
func (l *Level) DrawEntity(list *render.List, camera render.Camera, e world.Entity) {
	if l.Object(e) == nil {
		l.Painter.DrawMarker(list, camera, e)
		return
	}
	s := l.scene()
	placed := s.objects[e.Ref]
	s.layer, s.object[0] = *placed.layer, placed.object
	s.layer.Objects, s.layer.TopDown = s.object[:], false
	s.layer.Offset = s.layer.Offset.Add(e.Position.Sub(placed.foot))
	s.view.DrawLayer(list, camera, &s.layer)
}

// objectReach is how far a tile object's picture can lie from its foot, and
// at least the painter's usual reach, so that a tall one does not pop into view.
func (l *Level) objectReach() float64 {
	reach := 256.0
	for _, placed := range l.tiled.objects {
		if set, _ := l.Map.Lookup(placed.object.GID); set != nil {
			reach = max(reach, l.Map.ObjectBox(placed.object).Size().Len()+set.Offset.Len())
		}
	}
	return reach
}

// Problems returns why images could not be drawn so far.
func (l *Level) Problems() diag.List {
	if l.tiled != nil {
		return l.tiled.problems
	}
	return l.Painter.Problems()
}
