package scene

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// painter draws objects in the order that they lie in memory, and then copies
// their quads out in depth order, which is far kinder to the cache than sorting objects.
type painter struct {
	scratch      render.List
	runs         []run
	order, spare []entry
	ranks        []int32 // by group; negative for one that is not drawn
	view         render.Camera
	toTarget     geom.Affine
	visible      geom.Rect
	bounded      bool
}

// Draw appends the objects of every group and depth as a camera sees them. To
// follow a camera's section, use [Camera.Draw]. It allocates nothing once its
// buffers and the list have grown.
func (s *Scene) Draw(list *render.List, camera render.Camera) { s.paint(list, camera, nil, nil) }

func (s *Scene) paint(list *render.List, view render.Camera, camera *Camera, into *window) {
	p := &s.painter
	p.begin(view, camera, len(s.groups))
	for _, o := range s.objects {
		if o.deleted || p.ranks[o.group] < 0 {
			continue
		}
		anchor, shown := o.sortsWith()
		pose := o.WorldPose()
		if !shown || camera != nil && !camera.sees(pose.Z) {
			continue
		}
		key := sortKey{uint32(p.ranks[o.group]), ordered(-pose.Z), 0, 0}
		if anchor == o {
			key[2], key[3] = ordered(pose.Position.Y), key[1]
		} else if anchor != nil {
			foot := anchor.WorldPose()
			key[1], key[2], key[3] = ordered(-foot.Z), ordered(foot.Position.Y), key[1]
		}
		if d := o.def; camera != nil && (d.depthScale || d.scroll != pair{}) {
			pose = camera.inDepth(pose, d)
		}
		start := len(p.scratch.Vertices)
		p.draw(o, pose)
		p.note(key, start)
	}
	p.sort()
	p.copyOut(list, into)
}

func (p *painter) begin(view render.Camera, camera *Camera, groups int) {
	p.scratch.Reset()
	p.runs, p.ranks, p.view, p.toTarget = p.runs[:0], p.ranks[:0], view, view.Transform()
	p.visible, p.bounded = view.View()
	for group := range groups {
		if camera != nil {
			group = -1
		}
		p.ranks = append(p.ranks, int32(group))
	}
	if camera != nil {
		for rank, group := range camera.groups {
			p.ranks[group] = int32(rank)
		}
	}
}

// sortsWith returns the outermost of an object and its parents that has YSort, and whether none is hidden.
func (o *Object) sortsWith() (anchor *Object, shown bool) {
	for ; o != nil; o = o.parent {
		if o.Hidden {
			return nil, false
		}
		if o.def.ySort {
			anchor = o
		}
	}
	return anchor, true
}

func (p *painter) draw(o *Object, pose Pose) {
	if !(o.Alpha > 0) {
		return
	}
	unit := func(v float64) float64 { return min(max(v, 0), 1) }
	style := render.Style{BlendMode: o.mode, Filter: o.graphic.filter}
	if o.Color != (Color{1, 1, 1}) || o.Alpha < 1 {
		style.Tint = render.RGBA(unit(o.Color.R), unit(o.Color.G), unit(o.Color.B), unit(o.Alpha))
	}
	if o.frame != nil || o.text != nil || o.picture.isImage {
		p.drawPicture(o, pose, style)
	}
	if o.emitter != nil {
		o.emitter.Tint = style.Tint
		o.emitter.SetTransform(pose.affine(), geom.Identity())
		o.emitter.Draw(&p.scratch, p.view)
	}
}

func (p *painter) drawPicture(o *Object, pose Pose, style render.Style) {
	if o.FlipX != o.graphic.mirror.first {
		pose.Scale.X = -pose.Scale.X
	}
	if o.FlipY != o.graphic.mirror.second {
		pose.Scale.Y = -pose.Scale.Y
	}
	size := o.Size()
	pivot := o.pivotIn(size)
	if o.text != nil { // whole pixels keep centred text sharp
		pivot = geom.V(math.Round(pivot.X), math.Round(pivot.Y))
	}
	m := pose.affine()
	corner := m.Apply(pivot.Scale(-1))
	m.TX, m.TY = corner.X, corner.Y
	if p.bounded && !m.Bounds(geom.Rect{W: size.X, H: size.Y}).Overlaps(p.visible) {
		return
	}
	switch m = m.Then(p.toTarget); {
	case o.text != nil:
		o.text.Style = style
		o.text.DrawIn(&p.scratch, m)
	case o.frame == nil:
		p.drawTiles(o, size, m, style)
	case o.sized:
		o.frame.DrawStretched(&p.scratch, size, m, style)
	default:
		o.frame.Draw(&p.scratch, m, style)
	}
}

// drawTiles fills the object's size with so many copies of its texture as Repeat says.
func (p *painter) drawTiles(o *Object, size geom.Vec, m geom.Affine, style render.Style) {
	repeat := o.graphic.repeat
	m = geom.Scale(geom.V(1/repeat.X, 1/repeat.Y)).Then(m)
	for y := 0.0; y < repeat.Y; y++ {
		for x := 0.0; x < repeat.X; x++ {
			source := geom.R(o.origin.X, o.origin.Y, size.X*min(repeat.X-x, 1), size.Y*min(repeat.Y-y, 1))
			p.scratch.Image(o.picture.texture, source, geom.Translate(geom.V(x, y).Mul(size)).Then(m), style)
		}
	}
}
