package pack

import (
	"cmp"
	"image"
	"sync/atomic"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/texture"
)

// sprite is a decoded, scaled and trimmed image. Its Frame lacks only a place.
type sprite struct {
	atlas.Frame
	source *source
	// scaled is its size after scaling, canvas that padded to the divisors, and box the part that is stored.
	scaled      image.Point
	canvas, box image.Rectangle
	pixels      *image.NRGBA // of the box, with straight alpha
	cell        *cell
}

func (s *sprite) marked() bool { return s.NinePatch != nil && s.NinePatch.Marked }

func (j *job) prepareAll() ([]*sprite, error) {
	sprites := make([]*sprite, len(j.sources))
	var pixels atomic.Int64
	err := eachSource(j.ctx, j.sources, func(i int, s *source) (err error) {
		if pixels.Load() > j.MaxTotalPixels {
			return nil
		}
		if sprites[i], err = j.prepare(s); err == nil {
			pixels.Add(int64(sprites[i].W) * int64(sprites[i].H))
		}
		return err
	})
	if pixels.Load() > j.MaxTotalPixels {
		return nil, diag.Errorf(diag.Pos{File: numbered(j.Data, 0)}, "too-large", "the sprites hold more than the limit of %d pixels; pack them in several runs", j.MaxTotalPixels)
	}
	return sprites, err
}

func (j *job) prepare(src *source) (*sprite, error) {
	s, img, err := j.decode(src)
	if err != nil {
		return nil, err
	}
	if img, err = j.scale(s, img); err != nil {
		return nil, err
	}
	s.scaled = img.Rect.Size()
	divisor := image.Pt(lcm(max(j.DivisorX, 1), j.grid), lcm(max(j.DivisorY, 1), j.grid))
	if s.marked() {
		j.cut(s, img, img.Rect, img.Rect) // the markers must stay outermost
		return s, nil
	}
	if canvas := widened(img.Rect, divisor); canvas != img.Rect {
		img = cropped(img, canvas)
	}
	if old := j.old.frames[s.Name]; old != nil && j.keeping && j.adoptBox(s, img, old) {
		return s, nil
	}
	content := widened(j.trimBox(s, img), divisor)
	j.cut(s, img, content, widened(content.Inset(-j.InnerPadding), divisor))
	return s, nil
}

// decode returns a source's straight pixels at the origin, and a sprite with all but its geometry.
func (j *job) decode(src *source) (*sprite, *image.NRGBA, error) {
	given := src.Image
	if given == nil {
		decoded, err := texture.Decode(src.File, src.data, &texture.Options{Key: j.Key, MaxPixels: j.MaxPixels})
		if err != nil {
			return nil, nil, err
		}
		given = decoded.Pixels
	}
	if given.Bounds().Empty() {
		return nil, nil, diag.Errorf(src.origin(), "empty-image", "the image has no pixels")
	}
	s := &sprite{source: src, Frame: atlas.Frame{
		Name: src.Name, Anchor: cmp.Or(src.Anchor, j.Anchor), NinePatch: src.NinePatch, Indexed: src.Indexed,
	}}
	if old := j.old.frames[s.Name]; old != nil {
		s.Anchor, s.Duration = cmp.Or(s.Anchor, old.Anchor), old.Duration
		s.Indexed = s.Indexed || old.Indexed && old.Name == s.Name
		if old.NinePatch != nil && !old.NinePatch.Marked && j.Scale == 1 && given.Bounds().Size() == image.Pt(old.SourceW, old.SourceH) {
			s.NinePatch = cmp.Or(s.NinePatch, old.NinePatch)
		}
	}
	img, err := s.readMarkers(movedTo(texture.Straight(given), image.Point{}))
	return s, img, err
}

func (j *job) scale(s *sprite, img *image.NRGBA) (*image.NRGBA, error) {
	from := img.Rect.Size()
	to := scaledSize(from, j.Scale*cmp.Or(s.source.Scale, 1))
	if s.marked() {
		to = from
	}
	if float64(to.X)*float64(to.Y) > float64(j.MaxPixels) {
		return nil, diag.Errorf(s.source.origin(), "too-large", "the sprite would be %dx%d; the limit is %d pixels", to.X, to.Y, j.MaxPixels)
	}
	if to == from {
		return img, nil
	}
	step := geom.V(float64(from.X)/float64(to.X), float64(from.Y)/float64(to.Y))
	s.NinePatch = scaledPatch(s.NinePatch, geom.V(1/step.X, 1/step.Y))
	return resample(img, to, step, j.Nearest), nil
}

func (j *job) threshold() uint8 { return uint8(max(j.TrimThreshold, 1)) }

func (j *job) trimBox(s *sprite, img *image.NRGBA) image.Rectangle {
	if j.Trim == NoTrim || s.NinePatch != nil {
		return img.Rect
	}
	box := visibleBox(img, j.threshold())
	if box.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return box.Inset(-j.TrimMargin).Intersect(img.Rect)
}

// cut stores the box of an image, clear outside content, and fills in the frame's geometry.
func (j *job) cut(s *sprite, img *image.NRGBA, content, box image.Rectangle) {
	s.canvas, s.box, s.pixels = img.Rect, box, image.NewNRGBA(box)
	blit(s.pixels, img.SubImage(content).(*image.NRGBA))
	if j.Alpha != KeepTransparent {
		clearHidden(s.pixels)
	}
	s.W, s.H, s.TrimX, s.TrimY = box.Dx(), box.Dy(), box.Min.X, box.Min.Y
	s.SourceW, s.SourceH = img.Rect.Dx(), img.Rect.Dy()
	if j.Trim == Crop || j.Trim == CropKeepPos {
		s.SourceW, s.SourceH = s.W, s.H
	}
	if j.Trim == Crop {
		s.TrimX, s.TrimY = 0, 0
	}
}

// widened grows a rectangle outward to multiples of the divisor.
func widened(r image.Rectangle, divisor image.Point) image.Rectangle {
	return image.Rect(-roundUp(-r.Min.X, divisor.X), -roundUp(-r.Min.Y, divisor.Y), roundUp(r.Max.X, divisor.X), roundUp(r.Max.Y, divisor.Y))
}
