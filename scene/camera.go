package scene

import (
	"cmp"
	"slices"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/orxconf"
	"github.com/copra-kit/copra/render"
)

const defaultGroup = "default"

func (s *Scene) groupOf(name string) int32 {
	i := slices.Index(s.groups, name)
	if i < 0 {
		i, s.groups = len(s.groups), append(s.groups, name)
	}
	return int32(i)
}

func (s *Scene) groupsOf(names []string) (groups []int32) {
	for _, name := range names {
		groups = append(groups, s.groupOf(name))
	}
	return groups
}

// Camera is the camera of a section. Change its fields freely; the objects that
// name it as their ParentCamera move with it.
type Camera struct {
	// Camera holds Position as Center, and the frustum's width and height as Size.
	render.Camera
	// Z is its depth. It sees from Z+Near to Z+Far, or everything if Far is not above Near.
	Z, Near, Far float64

	scene  *Scene
	def    *cameraDef
	groups []int32
}

type cameraDef struct {
	name                                     string
	position                                 prop[vec3]
	rotation, zoom, width, height, near, far prop[float64]
	groups                                   []string
}

func (c *compiler) camera(section orxconf.Section) *cameraDef {
	get := section.Get
	d := &cameraDef{
		name: section.Name(), position: read(c, get("Position"), vec3{}, vectorOr(vec3{2: 1})),
		rotation: read(c, get("Rotation"), 0, parseAngle), zoom: c.number(get("Zoom"), 1),
		width: c.number(get("FrustumWidth"), 0), height: c.number(get("FrustumHeight"), 0),
		near: c.number(get("FrustumNear"), 0), far: c.number(get("FrustumFar"), 0),
		groups: []string{defaultGroup},
	}
	if get("GroupList").Literal() != "" {
		d.groups = get("GroupList").Literals()
	}
	return d
}

// Camera returns the camera of a section. There is one for each name.
func (s *Scene) Camera(name string) (*Camera, error) {
	var d *cameraDef
	err := s.book.run(func() {
		if section, ok := s.book.named(name); ok {
			d = s.book.camera(section)
		}
	})
	if err != nil {
		return nil, err
	}
	return s.cameraOf(d), nil
}

func (s *Scene) cameraOf(d *cameraDef) *Camera {
	if d == nil {
		return nil
	}
	if i := slices.IndexFunc(s.cameras, func(c *Camera) bool { return c.def.name == d.name }); i >= 0 {
		return s.cameras[i]
	}
	c := &Camera{scene: s}
	c.configure(d)
	s.cameras = append(s.cameras, c)
	return c
}

func (c *Camera) configure(d *cameraDef) {
	old, fresh := cmp.Or(c.def, d), c.def == nil
	set := func(field *float64, p, was *prop[float64]) {
		if p.differs(was, fresh) {
			*field = p.draw(c.scene)
		}
	}
	if d.position.differs(&old.position, fresh) {
		position := d.position.draw(c.scene)
		c.Center, c.Z = position.xy(), position[2]
	}
	set(&c.Rotation, &d.rotation, &old.rotation)
	if set(&c.Zoom, &d.zoom, &old.zoom); c.Zoom <= 0 {
		c.Zoom = 1
	}
	set(&c.Size.X, &d.width, &old.width)
	set(&c.Size.Y, &d.height, &old.height)
	set(&c.Near, &d.near, &old.near)
	set(&c.Far, &d.far, &old.far)
	c.def, c.groups = d, c.scene.groupsOf(d.groups)
}

// pose shrinks as the camera zooms in, so that its children keep their size on the screen.
func (c *Camera) pose() Pose {
	scale := 1 / cmp.Or(c.Zoom, 1)
	return Pose{c.Center, c.Z, c.Rotation, geom.V(scale, scale)}
}

// Draw appends what the camera sees, onto a target of the camera's Size.
func (c *Camera) Draw(list *render.List) { c.scene.paint(list, c.Camera, c, nil) }

// sees reports whether a depth is in the frustum.
func (c *Camera) sees(z float64) bool {
	return c.Far <= c.Near || z+slack >= c.Z+max(c.Near, 0) && z <= c.Z+c.Far+slack
}

// inDepth returns where an object with AutoScroll or DepthScale seems to stand:
// as it is half way to the far plane, larger and faster nearer, and vanishing at the far plane.
func (c *Camera) inDepth(p Pose, d *def) Pose {
	depth, half := p.Z-c.Z, c.Far/2
	if c.Far <= c.Near || depth <= slack { // at the camera itself the factor has no bound
		return p
	}
	k := (c.Far - depth) / half
	if depth < half {
		k = half / depth
	}
	if d.scroll.first {
		p.Position.X = c.Center.X + (p.Position.X-c.Center.X)*k
	}
	if d.scroll.second {
		p.Position.Y = c.Center.Y + (p.Position.Y-c.Center.Y)*k
	}
	if d.depthScale {
		p.Scale = p.Scale.Scale(k)
	}
	return p
}
