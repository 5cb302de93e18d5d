package scene

import (
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
)

// Viewport shows a camera in a part of the screen.
type Viewport struct {
	scene      *Scene
	name       string
	book       *compiler // that the rest was read from
	camera     *Camera
	size       prop[vec3]
	position   spot
	relative   bool
	ratio      float64 // width to height, if there is no camera
	background prop[vec3]
	alpha      float64
}

// Viewport returns a viewport of a section.
func (s *Scene) Viewport(name string) (*Viewport, error) {
	v := &Viewport{scene: s, name: name}
	if err := v.read(); err != nil {
		return nil, err
	}
	return v, nil
}

// read leaves the viewport as it was if its section is broken.
func (v *Viewport) read() error {
	s, c := v.scene, v.scene.book
	v.book = c
	next := *v
	var camera *cameraDef
	err := c.run(func() {
		section, ok := c.named(v.name)
		if !ok {
			return
		}
		get := section.Get
		for named := range c.sections(get("Camera")) {
			camera = c.camera(named)
		}
		if camera == nil {
			next.ratio = c.number(get("FixedRatio"), 0).first
		}
		next.size, next.relative = c.vector(get("Size")), c.flag(get("UseRelativeSize"), false)
		if !next.size.isSet() {
			next.size, next.relative = c.vector(get("RelativeSize")), true
		}
		next.position = read(c, get("Position"), spot{}, parseSpot).or(read(c, get("RelativePosition"), spot{}, parseSpot)).first
		next.background = read(c, get("BackgroundColor"), vec3{}, colorIn(orxconf.RGB255))
		next.alpha = c.number(get("BackgroundAlpha"), 1).first
	})
	if err != nil {
		return err
	}
	if next.background.text == v.background.text {
		next.background.first = v.background.first
	} else {
		next.background.first = next.background.draw(s)
	}
	next.camera = s.cameraOf(camera)
	*v = next
	return nil
}

func (v *Viewport) refresh() {
	if v.book != v.scene.book {
		v.scene.report(v.read())
	}
}

// Camera returns the camera that the viewport shows, or nil.
func (v *Viewport) Camera() *Camera {
	v.refresh()
	return v.camera
}

// Rect returns the part of a screen that the viewport fills. It shrinks about its
// middle to the shape of its camera, or without one to its FixedRatio.
func (v *Viewport) Rect(screen geom.Vec) geom.Rect {
	v.refresh()
	size := screen
	if v.size.isSet() {
		if size = v.size.first.xy(); v.relative {
			size = size.Mul(screen)
		}
	}
	corner, shown, shape := v.position.in(screen.Sub(size)), size, geom.V(v.ratio, 1)
	if v.camera != nil {
		shape = v.camera.Size
	}
	if shape.X > 0 && shape.Y > 0 {
		shown = shape.Scale(min(size.X/shape.X, size.Y/shape.Y))
	}
	corner = corner.Add(size.Sub(shown).Scale(0.5))
	return geom.R(corner.X, corner.Y, shown.X, shown.Y)
}

// Draw appends the background, if there is one, and what the camera sees, cut to [Viewport.Rect].
func (v *Viewport) Draw(list *render.List, screen geom.Vec) {
	area := v.Rect(screen)
	if color := v.background.first; v.background.isSet() {
		list.Fill(area, geom.Identity(), render.Style{Tint: render.RGBA(color[0], color[1], color[2], v.alpha)})
	}
	if c := v.camera; c != nil {
		w := window{area: area, scale: geom.V(1, 1)}
		if c.Size.X > 0 && c.Size.Y > 0 {
			w.scale = geom.V(area.W/c.Size.X, area.H/c.Size.Y)
		}
		v.scene.paint(list, c.Camera, c, &w)
	}
}

// window is where a camera's picture goes. The draw list has no scissor, so quads are cut here.
type window struct {
	area  geom.Rect
	scale geom.Vec
}

func (w *window) add(list *render.List, m render.Material, vertices []render.Vertex) {
	edges := [4]edge{{1, 0, -w.area.X}, {0, 1, -w.area.Y}, {-1, 0, w.area.Max().X}, {0, -1, w.area.Max().Y}}
	for ; len(vertices) > 0; vertices = vertices[4:] {
		quad, whole := [4]render.Vertex(vertices), true
		for i := range quad {
			v := &quad[i]
			v.X, v.Y = float32(w.area.X+float64(v.X)*w.scale.X), float32(w.area.Y+float64(v.Y)*w.scale.Y)
			for _, e := range edges {
				whole = whole && e.inside(*v) >= 0
			}
		}
		if whole {
			copy(list.Quads(m, 1), quad[:])
		} else {
			addCut(list, m, &edges, quad[0], quad[1], quad[2])
			addCut(list, m, &edges, quad[3], quad[2], quad[1])
		}
	}
}

// edge keeps the points at which x·X + y·Y + c is not negative.
type edge struct{ x, y, c float64 }

func (e edge) inside(v render.Vertex) float64 { return e.x*float64(v.X) + e.y*float64(v.Y) + e.c }

// addCut appends what is left of a triangle inside the edges, as a fan.
func addCut(list *render.List, m render.Material, edges *[4]edge, a, b, c render.Vertex) {
	var buffers [2][8]render.Vertex
	polygon, spare := append(buffers[0][:0], a, b, c), buffers[1][:0]
	for _, e := range edges {
		kept := spare[:0]
		for i, p := range polygon {
			q := polygon[(i+1)%len(polygon)]
			dp, dq := e.inside(p), e.inside(q)
			if dp >= 0 {
				kept = append(kept, p)
			}
			if dp*dq < 0 {
				t := float32(dp / (dp - dq))
				p.X, p.Y, p.U, p.V = p.X+(q.X-p.X)*t, p.Y+(q.Y-p.Y)*t, p.U+(q.U-p.U)*t, p.V+(q.V-p.V)*t
				kept = append(kept, p)
			}
		}
		polygon, spare = kept, polygon
	}
	for i := 2; i < len(polygon); i++ {
		copy(list.Quads(m, 1), []render.Vertex{polygon[0], polygon[i-1], polygon[i], polygon[i]})
	}
}
