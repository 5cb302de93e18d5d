package atlas

import (
	"image"
	"strings"
)

// readMarkers fills in the nine-patch of a frame that is named as a .9.png image.
func (s *Sheet) readMarkers(f *Frame) {
	if f.NinePatch != nil || !strings.HasSuffix(f.Name, ".9.png") || f.W < 3 || f.H < 3 {
		return
	}
	r := f.TrimRect()
	left, right := s.markerRun(f, image.Rect(r.Min.X, r.Min.Y, r.Max.X, r.Min.Y+1))
	top, bottom := s.markerRun(f, image.Rect(r.Min.X, r.Min.Y, r.Min.X+1, r.Max.Y))
	if left == right || top == bottom {
		s.warn(f.origin, "bad-nine-patch", "frame %q has no stretch markers along its top and left edges", f.Name)
		return
	}
	f.NinePatch = &NinePatch{Center: image.Rect(left, top, right, bottom).Add(r.Min), Marked: true}
	left, right = s.markerRun(f, image.Rect(r.Min.X, r.Max.Y-1, r.Max.X, r.Max.Y))
	top, bottom = s.markerRun(f, image.Rect(r.Max.X-1, r.Min.Y, r.Max.X, r.Max.Y))
	if left < right && top < bottom {
		f.NinePatch.Content = image.Rect(left, top, right, bottom).Add(r.Min)
	}
}

// markerRun returns the first run of visible pixels along a line of the source.
func (s *Sheet) markerRun(f *Frame, line image.Rectangle) (from, to int) {
	img := image.NewNRGBA(line)
	s.CutInto(img, f)
	n := len(img.Pix) / 4
	for from < n && img.Pix[4*from+3] == 0 {
		from++
	}
	for to = from; to < n && img.Pix[4*to+3] != 0; {
		to++
	}
	return from, to
}

// inset returns the source without its margins.
func (f *Frame) inset(left, right, top, bottom int) image.Rectangle {
	return image.Rect(left, top, f.SourceW-right, f.SourceH-bottom)
}

// margins undoes inset.
func (f *Frame) margins(r image.Rectangle) (left, right, top, bottom int) {
	return r.Min.X, f.SourceW - r.Max.X, r.Min.Y, f.SourceH - r.Max.Y
}
