package pack

import (
	"image"
	"strings"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// markers says what becomes of the one-pixel frame around a .9.png image.
type markers int

const (
	noMarkers    markers = iota
	keepMarkers          // cocos reads them from the sheet
	stripMarkers         // other formats hold numbers
)

// findMarkers tells from the name whether an image has markers. Once they are stripped, so is the ".9".
func (s *source) findMarkers(format atlas.Format) {
	stem, marked := strings.CutSuffix(s.Name, ".9.png")
	switch _, isCocos := format.CocosNumber(); {
	case !marked || s.NinePatch != nil:
	case isCocos:
		s.markers = keepMarkers
	default:
		s.markers, s.Name = stripMarkers, stem+".png"
	}
}

// readMarkers sets a .9.png sprite's nine-patch, and returns the image to pack.
func (s *sprite) readMarkers(img *image.NRGBA) (*image.NRGBA, error) {
	if s.source.markers == noMarkers {
		return img, nil
	}
	w, h := img.Rect.Dx(), img.Rect.Dy()
	area := func(row, column int) image.Rectangle {
		left, right := markerRun(w, func(x int) bool { return pixel(img, x, row)[3] != 0 })
		top, bottom := markerRun(h, func(y int) bool { return pixel(img, column, y)[3] != 0 })
		return image.Rect(left, top, right, bottom)
	}
	center, content := area(0, 0), area(h-1, w-1)
	if s.source.markers == keepMarkers {
		s.NinePatch = &atlas.NinePatch{Center: center, Content: content, Marked: true}
		return img, nil
	}
	if center.Empty() {
		return nil, diag.Errorf(s.source.origin(), "bad-nine-patch", "a .9.png image needs stretch markers along its top and left edges")
	}
	inside := img.Rect.Inset(1)
	s.NinePatch = &atlas.NinePatch{Center: center.Sub(inside.Min)}
	if !content.Empty() {
		s.NinePatch.Content = content.Sub(inside.Min)
	}
	return movedTo(cropped(img, inside), image.Point{}), nil
}

// markerRun returns the first run of marked pixels along an edge, leaving out its corners.
func markerRun(length int, marked func(int) bool) (from, to int) {
	for from = 1; from < length-1 && !marked(from); {
		from++
	}
	for to = from; to < length-1 && marked(to); {
		to++
	}
	return from, to
}

func scaledPatch(patch *atlas.NinePatch, by geom.Vec) *atlas.NinePatch {
	if patch == nil || patch.Marked {
		return patch
	}
	scale := func(r image.Rectangle) image.Rectangle {
		if r.Empty() {
			return r
		}
		at := func(p image.Point) image.Point { return image.Pt(round(float64(p.X)*by.X), round(float64(p.Y)*by.Y)) }
		from, to := at(r.Min), at(r.Max)
		return image.Rect(from.X, from.Y, max(to.X, from.X+1), max(to.Y, from.Y+1))
	}
	return &atlas.NinePatch{Center: scale(patch.Center), Content: scale(patch.Content)}
}
