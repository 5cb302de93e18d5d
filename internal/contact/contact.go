// Package contact draws contact sheets: a titled grid of labelled sprites.
package contact

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/picture"
)

// Card is one sprite with its two lines of caption.
type Card struct {
	// Sheet holds Frame's pixels. A nil Frame leaves the card empty.
	Sheet       *atlas.Sheet
	Frame       *atlas.Frame
	Label, Note string
	// Accent, if it is not nil, colours the note and a bar under the sprite.
	Accent color.Color
}

// Options adjust a contact sheet. A zero field is chosen to suit the cards.
type Options struct {
	Title, Subtitle string
	// Background replaces the checkerboard behind each sprite.
	Background color.Color
	// Scale enlarges the sprites. One that is still too large for its card is shrunk.
	Scale float64
	// Width is the most that the picture may be wide.
	Width int
	// ColumnStep keeps the number of columns a multiple of it, so that pairs stay together.
	ColumnStep int
}

// MaxCards is the most that one picture should be asked to hold.
const MaxCards = 1000

const (
	margin  = 20
	gap     = 10
	padding = 6
)

var cardColor = color.RGBA{0x2a, 0x2f, 0x3b, 0xff}

type layout struct {
	Options
	view               image.Point // the part of a card that shows the sprite
	title, label, note *picture.Pen
}

// Draw returns the contact sheet of some cards.
func Draw(cards []Card, opts Options) *image.RGBA {
	l := layout{Options: opts, title: picture.NewPen(18), label: picture.NewPen(12), note: picture.NewPen(11)}
	l.chooseView(cards)
	card := l.view.Add(image.Pt(0, l.label.Height()+l.note.Height()+2*padding))
	columns := l.columns(len(cards), card)
	rows := (len(cards) + columns - 1) / columns
	top := margin + l.title.Height() + l.label.Height() + 16
	width := max(columns*(card.X+gap)-gap, min(max(l.title.Width(l.Title), l.label.Width(l.Subtitle)), cmp.Or(l.Width, 640)-2*margin))
	img := picture.Canvas(image.Pt(width+2*margin, top+rows*(card.Y+gap)-gap+margin), picture.Paper)

	l.title.Write(img, image.Pt(margin, margin-4), l.title.Fit(l.Title, width), picture.Ink)
	l.label.Write(img, image.Pt(margin, margin+l.title.Height()), l.label.Fit(l.Subtitle, width), picture.FaintInk)
	for i, c := range cards {
		at := image.Pt(margin+i%columns*(card.X+gap), top+i/columns*(card.Y+gap))
		l.drawCard(img, image.Rectangle{at, at.Add(card)}, c)
	}
	return img
}

// chooseView sizes the cards for most of the sprites, so that one backdrop among
// many icons is shrunk and the icons are not lost in space.
func (l *layout) chooseView(cards []Card) {
	widths, heights, labels := []int{1}, []int{1}, []int{0}
	for _, c := range cards {
		labels = append(labels, max(l.label.Width(c.Label), l.note.Width(c.Note)))
		if c.Frame != nil {
			widths, heights = append(widths, c.Frame.SourceW), append(heights, c.Frame.SourceH)
		}
	}
	w, h := usual(widths), usual(heights)
	// The more cards, the smaller each: the picture stays within some 20 million pixels.
	longest := min(max(2400/math.Sqrt(float64(len(cards)+1)), 96), 320)
	if l.Scale == 0 {
		l.Scale = min(max(math.Floor(80/max(w, h)), 1), 4)
	} else {
		longest = min(longest*max(l.Scale, 1), 4000/math.Sqrt(float64(len(cards)+1)))
	}
	if l.Width > 0 {
		longest = min(longest, float64(max(l.Width-2*margin-2*padding, 16)))
	}
	fit := min(l.Scale, longest/max(w, h))
	l.view = image.Pt(int(max(w*fit, min(usual(labels), 150, longest+54), 48))+2*padding, int(max(h*fit, 40))+2*padding)
}

// usual returns the value that nine in ten do not exceed, or the largest if that is not much more.
func usual(values []int) float64 {
	slices.Sort(values)
	most, largest := values[len(values)*9/10], values[len(values)-1]
	if largest <= most*3/2 {
		return float64(largest)
	}
	return float64(most)
}

func (l *layout) columns(n int, card image.Point) int {
	step := max(l.ColumnStep, 1)
	columns := int(math.Ceil(math.Sqrt(1.6 * float64(n*card.Y) / float64(card.X))))
	columns = max(columns, 900/card.X, 1)
	rows := max((n+columns-1)/columns, 1)
	columns = ((n+rows-1)/rows + step - 1) / step * step // even rows
	if l.Width > 0 {
		columns = min(columns, (l.Width-2*margin+gap)/(card.X+gap)/step*step)
	}
	return max(columns, step)
}

func (l *layout) drawCard(img *image.RGBA, r image.Rectangle, c Card) {
	fill(img, r, cardColor)
	view := image.Rectangle{r.Min, r.Min.Add(l.view)}
	if c.Frame != nil {
		picture.Backdrop(img, view, l.Background)
		l.drawSprite(img, view.Inset(padding), c)
	}
	if c.Accent != nil {
		fill(img, image.Rect(view.Min.X, view.Max.Y-3, view.Max.X, view.Max.Y), c.Accent)
	}
	at, room := image.Pt(r.Min.X+padding, view.Max.Y+padding), r.Dx()-2*padding
	l.label.Write(img, at, l.label.Fit(c.Label, room), picture.Ink)
	l.note.Write(img, at.Add(image.Pt(0, l.label.Height())), l.note.Fit(c.Note, room), cmp.Or[color.Color](c.Accent, picture.FaintInk))
}

// drawSprite centres the untrimmed sprite, so that an animation's frames line up as in the game.
func (l *layout) drawSprite(img *image.RGBA, view image.Rectangle, c Card) {
	f := c.Frame
	kept := f.TrimRect().Intersect(image.Rect(0, 0, f.SourceW, f.SourceH))
	if kept.Empty() {
		return
	}
	scale := min(l.Scale, float64(view.Dx())/float64(f.SourceW), float64(view.Dy())/float64(f.SourceH))
	var scaler xdraw.Scaler = xdraw.BiLinear
	if scale >= 1 {
		scaler = xdraw.NearestNeighbor
		if scale < l.Scale {
			scale = math.Floor(scale)
		}
	}
	scaled := func(p image.Point) image.Point {
		return image.Pt(int(math.Round(float64(p.X)*scale)), int(math.Round(float64(p.Y)*scale)))
	}
	origin := view.Min.Add(view.Size().Sub(scaled(image.Pt(f.SourceW, f.SourceH))).Div(2))
	to := image.Rectangle{scaled(kept.Min), scaled(kept.Max)}.Add(origin)
	to.Max = image.Pt(max(to.Max.X, to.Min.X+1), max(to.Max.Y, to.Min.Y+1))
	pixels := image.NewNRGBA(kept)
	c.Sheet.CutInto(pixels, f)
	scaler.Scale(img, to, pixels, kept, draw.Over, nil)
}

func fill(img *image.RGBA, r image.Rectangle, c color.Color) {
	draw.Draw(img, r, image.NewUniform(c), image.Point{}, draw.Src)
}
