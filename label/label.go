package label

import (
	"math"

	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/render"
)

// Align places each line within a label's width.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Label is text with a place in the world. Make one with [New], and change its
// fields freely: it lays the text out again only when it must.
type Label struct {
	Font *Font
	Text string
	// Width wraps the text and is then the label's width. Zero means as wide as the widest line.
	Width float64
	Align Align
	// LineSpacing is added to the font's line height.
	LineSpacing float64

	// Position is where the anchor lies in the world.
	Position geom.Vec
	// Anchor is the point that the label turns and scales about, as a fraction
	// of its size from the top-left corner.
	Anchor geom.Vec
	Scale  geom.Vec
	// Rotation is clockwise, in radians.
	Rotation float64
	// Style is the tint, blend mode and filter.
	render.Style

	laidOut layoutKey
	glyphs  []placedGlyph
	size    geom.Vec
}

// layoutKey is all that a layout depends on.
type layoutKey struct {
	font               *Font
	text               string
	width, lineSpacing float64
	align              Align
}

type placedGlyph struct {
	at   geom.Vec
	src  geom.Rect
	page int
}

// New returns a label at its natural size, anchored at its top-left corner.
func New(font *Font, text string) *Label {
	return &Label{Font: font, Text: text, Scale: geom.V(1, 1)}
}

// Size returns the label's width and height before scaling.
func (l *Label) Size() geom.Vec {
	l.layOut()
	return l.size
}

// Draw appends the label as a camera sees it.
func (l *Label) Draw(list *render.List, camera render.Camera) { l.DrawIn(list, camera.Transform()) }

// DrawIn appends the label as the child of a transform, which leads to the target.
func (l *Label) DrawIn(list *render.List, parent geom.Affine) {
	// Whole pixels keep centred text as sharp as the rest.
	anchor := l.Anchor.Mul(l.Size())
	origin := geom.V(-math.Round(anchor.X), -math.Round(anchor.Y))
	whole := geom.Place(l.Position, l.Rotation, l.Scale).Then(parent)
	for _, g := range l.glyphs {
		if texture := l.Font.Pages[g.page].Texture; texture != nil {
			m, corner := whole, whole.Apply(origin.Add(g.at))
			m.TX, m.TY = corner.X, corner.Y
			list.Image(texture, g.src, m, l.Style)
		}
	}
}

func (l *Label) layOut() {
	key := layoutKey{l.Font, l.Text, l.Width, l.LineSpacing, l.Align}
	if key == l.laidOut {
		return
	}
	l.laidOut, l.glyphs, l.size = key, l.glyphs[:0], geom.Vec{}
	if l.Font == nil {
		return
	}
	if l.size.X = l.Width; !(l.Width > 0) {
		l.size.X = l.Font.Measure(l.Text, 0).X
	}
	top := 0.0
	for line := range l.Font.Lines(l.Text, l.Width) {
		spare := l.size.X - float64(l.Font.advance(line))
		l.placeLine(line, geom.V(math.Floor(spare*float64(min(l.Align, Right))/2), top))
		l.size.Y = top + float64(l.Font.LineHeight)
		top = l.size.Y + l.LineSpacing
	}
}

func (l *Label) placeLine(line string, start geom.Vec) {
	var p pen
	for _, r := range line {
		if g, x, ok := p.place(l.Font, r); ok && !g.Rect.Empty() && g.Page < len(l.Font.Pages) {
			l.glyphs = append(l.glyphs, placedGlyph{
				at:   start.Add(geom.V(float64(x+g.Offset.X), float64(g.Offset.Y))),
				src:  geom.R(float64(g.Rect.Min.X), float64(g.Rect.Min.Y), float64(g.Rect.Dx()), float64(g.Rect.Dy())),
				page: g.Page,
			})
		}
	}
}
