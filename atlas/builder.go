package atlas

import (
	"fmt"
	"math"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
)

// maxCoordinate is far beyond any texture, and keeps sums of coordinates within 32 bits.
const maxCoordinate = 1 << 24

// builder gathers the frames that a format's reader finds, under the rules that all formats share.
type builder struct {
	sheet *Sheet
	opts  *Options
	names map[string]int // index into sheet.Frames
}

func newBuilder(name string, opts *Options) *builder {
	return &builder{sheet: &Sheet{Name: name}, opts: opts, names: map[string]int{}}
}

// placement is a frame's numbers as a file gives them: upright, y down, not yet rounded.
type placement struct {
	rect   geom.Rect
	trim   geom.Vec
	source geom.Vec
}

// place sets the frame's geometry. If that is impossible it warns and returns false.
func (b *builder) place(f *Frame, p placement) bool {
	for _, v := range [...]float64{p.rect.X, p.rect.Y, p.rect.W, p.rect.H, p.trim.X, p.trim.Y, p.source.X, p.source.Y} {
		if !(math.Abs(v) <= maxCoordinate) {
			b.warn(f.origin, "bad-frame", "frame %q is left out: %g is not a usable coordinate", f.Name, v)
			return false
		}
	}
	f.X, f.Y, f.W, f.H = round(p.rect.X), round(p.rect.Y), round(p.rect.W), round(p.rect.H)
	f.SourceW, f.SourceH = round(p.source.X), round(p.source.Y)
	f.TrimX, f.TrimY = int(math.Floor(p.trim.X)), int(math.Floor(p.trim.Y))
	f.Shift = p.trim.Sub(geom.V(float64(f.TrimX), float64(f.TrimY)))
	switch {
	case min(f.W, f.H, f.SourceW, f.SourceH) < 0:
		b.warn(f.origin, "bad-frame", "frame %q is left out: its size is negative", f.Name)
		return false
	case int64(max(f.W, f.SourceW))*int64(max(f.H, f.SourceH)) > int64(b.opts.MaxPixels):
		b.warn(f.origin, "bad-frame", "frame %q is left out: %dx%d is more than the limit of %d pixels",
			f.Name, max(f.W, f.SourceW), max(f.H, f.SourceH), b.opts.MaxPixels)
		return false
	}
	return true
}

// add appends a frame. One that repeats a name gets another, so that no pixels go missing.
func (b *builder) add(f Frame) error {
	if err := b.roomFor(len(b.sheet.Frames)+1, f.origin); err != nil {
		return err
	}
	if _, taken := b.names[f.Name]; taken {
		written := f.Name
		for n := len(b.sheet.Frames); taken; n++ {
			f.Name, f.Indexed = fmt.Sprintf("%s~%d", written, n), false
			_, taken = b.names[f.Name]
		}
		b.warn(f.origin, "duplicate-frame", "there is already a frame %q; this one is called %q", written, f.Name)
	}
	f.ContentScale = b.opts.ContentScale
	b.names[f.Name] = len(b.sheet.Frames)
	b.sheet.Frames = append(b.sheet.Frames, f)
	return nil
}

func (b *builder) roomFor(frames int, at origin) error {
	if frames > b.opts.MaxFrames {
		return b.tooManyFrames(posOf(at))
	}
	return nil
}

func (b *builder) tooManyFrames(at diag.Pos) error {
	return diag.Errorf(at, "too-many-frames", "the sheet has more than the limit of %d frames", b.opts.MaxFrames)
}

// setMesh gives the frame a mesh that is safe to index, or warns and leaves it a rectangle.
func (b *builder) setMesh(f *Frame, m *Mesh) {
	fault := m.fault()
	if len(m.Triangles)/3 > b.opts.MaxTriangles {
		fault = fmt.Sprintf("it has more than the limit of %d triangles", b.opts.MaxTriangles)
	}
	if fault != "" {
		b.warn(f.origin, "bad-mesh", "the mesh of frame %q is ignored: %s", f.Name, fault)
		return
	}
	f.Mesh = m
}

func (b *builder) warn(at origin, code, format string, args ...any) {
	b.sheet.warn(at, code, format, args...)
}

func (s *Sheet) warn(at origin, code, format string, args ...any) {
	s.Warnings = append(s.Warnings, diag.Warningf(s.posOr(at), code, format, args...))
}

// posOr returns a place, or the file as a whole if there is none.
func (s *Sheet) posOr(at origin) diag.Pos {
	if pos := posOf(at); pos.File != "" {
		return pos
	}
	return diag.Pos{File: s.Name}
}

func round(v float64) int { return int(math.Floor(v + 0.5)) }

// textOrigin is a byte offset in a text file.
type textOrigin struct {
	source *diag.Source
	offset int
}

func (o textOrigin) Pos() diag.Pos { return o.source.Pos(o.offset) }
