package atlas

import (
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Sprite is a frame with a place in the world. Make one with [NewSprite] or [Set.Sprite].
type Sprite struct {
	// Frame is what the sprite shows, and may be nil. [Sprite.SetFrame] also applies its anchor.
	Frame *Frame
	// Position is where the anchor lies in the world.
	Position geom.Vec
	// Anchor is the point that the sprite turns and scales about, as a fraction
	// of its size from the top-left corner.
	Anchor geom.Vec
	Scale  geom.Vec
	// Rotation is clockwise, in radians.
	Rotation float64
	// FlipX and FlipY mirror the picture inside its rectangle. As in cocos, the anchor stays.
	FlipX, FlipY bool
	// Size stretches the frame, a nine-patch by its middle. Zero on an axis means the frame's own size.
	Size geom.Vec
	// Style is the tint, blend mode and filter.
	render.Style
}

// NewSprite returns a sprite at its natural size, anchored at its centre unless
// the frame has an anchor.
func NewSprite(f *Frame) *Sprite {
	s := &Sprite{Anchor: geom.V(0.5, 0.5), Scale: geom.V(1, 1)}
	s.SetFrame(f)
	return s
}

// SetFrame shows a frame, and takes its anchor if it has one.
func (s *Sprite) SetFrame(f *Frame) {
	s.Frame = f
	if f != nil && f.Anchor != nil {
		s.Anchor = *f.Anchor
	}
}

// Draw appends the sprite as a camera sees it.
func (s *Sprite) Draw(list *render.List, camera render.Camera) { s.DrawIn(list, camera.Transform()) }

// DrawIn appends the sprite as the child of a transform, which leads to the
// target. For many sprites, it saves working out the camera's transform each time.
func (s *Sprite) DrawIn(list *render.List, parent geom.Affine) {
	if s.Frame == nil {
		return
	}
	size := s.size()
	m := s.transform(size).Then(parent)
	if s.Size == (geom.Vec{}) {
		s.Frame.Draw(list, m, s.Style)
	} else {
		s.Frame.DrawStretched(list, size, m, s.Style)
	}
}

// Bounds returns the smallest upright rectangle of the world that holds the
// sprite's untrimmed rectangle.
func (s *Sprite) Bounds() geom.Rect {
	size := s.size()
	return s.transform(size).Bounds(geom.Rect{W: size.X, H: size.Y})
}

func (s *Sprite) size() geom.Vec {
	size := s.Size
	if s.Frame != nil {
		own := s.Frame.Size()
		if size.X == 0 {
			size.X = own.X
		}
		if size.Y == 0 {
			size.Y = own.Y
		}
	}
	return size
}

// transform takes the rectangle from (0, 0) to size into the world.
func (s *Sprite) transform(size geom.Vec) geom.Affine {
	anchor, scale := s.Anchor, s.Scale
	if s.FlipX {
		anchor.X, scale.X = 1-anchor.X, -scale.X
	}
	if s.FlipY {
		anchor.Y, scale.Y = 1-anchor.Y, -scale.Y
	}
	m := geom.Place(s.Position, s.Rotation, scale)
	origin := m.Apply(anchor.Mul(size).Scale(-1))
	m.TX, m.TY = origin.X, origin.Y
	return m
}
