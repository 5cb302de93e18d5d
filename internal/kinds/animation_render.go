package kinds

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"

	"github.com/copra-kit/copra/anim"
	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/geom"
	"github.com/copra-kit/copra/internal/contact"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/render/soft"
)

// maxClipPixels bounds the pixels of all the pictures of one file's clips.
const maxClipPixels = 1 << 28

// renderClips returns a moving picture of each clip. Its still is a strip of its
// frames, or the one frame that shows at opts.Time.
func renderClips(clips []*anim.Clip, frames *atlas.Set, opts RenderOptions) (pictures []picture.Picture, err error) {
	pixels := 0
	for _, clip := range clips {
		keys := clip.Keys()
		if len(keys) == 0 {
			continue
		}
		stage, err := newClipStage(keys, opts)
		if err != nil {
			return pictures, err
		}
		if pixels += stage.size.X * stage.size.Y * len(keys); pixels > maxClipPixels {
			return pictures, diag.Errorf(diag.Pos{}, "too-large", "%q makes too many pixels to draw; pick one animation with --name, or lower --scale", clip.Name)
		}
		p := picture.Picture{Name: clip.Name, Caption: clipCaption(clip)}
		switch {
		case opts.Motion != Still:
			p.Frames, p.Delays = stage.play(clip)
		case opts.Time > 0:
			p.Frames = []image.Image{stage.draw(clip.At(opts.Time))}
		default:
			p.Frames = []image.Image{clipStrip(clip, frames, opts)}
		}
		pictures = append(pictures, p)
	}
	return pictures, nil
}

func clipCaption(clip *anim.Clip) string {
	return fmt.Sprintf("%s, %.4g s", human.Count(len(clip.Keys()), "frame"), clip.LoopDuration())
}

// clipStage is a picture large enough for every frame of a clip.
type clipStage struct {
	size       image.Point
	camera     render.Camera
	filter     render.Filter
	background color.Color
}

func newClipStage(keys []anim.Key, opts RenderOptions) (*clipStage, error) {
	var bounds geom.Rect
	for _, key := range keys {
		bounds = bounds.Union(stageSprite(key.Frame).Bounds())
	}
	bounds.W, bounds.H = max(bounds.W, 1), max(bounds.H, 1)
	scale := cmp.Or(opts.Scale, min(max(math.Floor(128/max(bounds.W, bounds.H)), 1), 4))
	if opts.Size != (image.Point{}) {
		scale = min(cmp.Or(opts.Scale, math.Inf(1)), float64(opts.Size.X)/bounds.W, float64(opts.Size.Y)/bounds.H)
	}
	size := geom.V(math.Ceil(bounds.W*scale-1e-6), math.Ceil(bounds.H*scale-1e-6))
	if !(size.X*size.Y <= maxClipPixels) {
		return nil, diag.Errorf(diag.Pos{}, "too-large", "a picture of %gx%g is too large; lower --scale", size.X, size.Y)
	}
	stage := &clipStage{
		size:       image.Pt(max(int(size.X), 1), max(int(size.Y), 1)),
		camera:     render.Camera{Center: bounds.Min(), Zoom: scale},
		background: opts.Background,
	}
	if scale == math.Floor(scale) {
		stage.filter = render.Nearest
	}
	return stage, nil
}

// stageSprite puts a frame's anchor at the origin, to the nearest pixel so that it stays sharp.
func stageSprite(f *atlas.Frame) *atlas.Sprite {
	sprite := atlas.NewSprite(f)
	corner := sprite.Bounds().Min()
	sprite.Position = geom.V(math.Floor(corner.X), math.Floor(corner.Y)).Sub(corner)
	return sprite
}

func (s *clipStage) draw(f *atlas.Frame) image.Image {
	sprite := stageSprite(f)
	sprite.Filter = s.filter
	var list render.List
	sprite.Draw(&list, s.camera)
	img := picture.Canvas(s.size, s.background)
	soft.Draw(img, &list)
	return img
}

// play draws one loop. Keys that take no time never show, unless no key takes any.
func (s *clipStage) play(clip *anim.Clip) (images []image.Image, delays []float64) {
	drawn := map[*atlas.Frame]image.Image{}
	for _, key := range clip.Keys() {
		if key.Duration == 0 && clip.LoopDuration() > 0 {
			continue
		}
		if drawn[key.Frame] == nil {
			drawn[key.Frame] = s.draw(key.Frame)
		}
		images, delays = append(images, drawn[key.Frame]), append(delays, cmp.Or(key.Duration, 0.1))
	}
	return images, delays
}

var notificationColor = color.RGBA{0xf2, 0xc1, 0x4e, 0xff}

func clipStrip(clip *anim.Clip, frames *atlas.Set, opts RenderOptions) image.Image {
	keys := clip.Keys()
	cards := make([]contact.Card, min(len(keys), contact.MaxCards))
	for i := range cards {
		key := keys[i]
		cards[i] = contact.Card{Sheet: frames.SheetOf(key.Name), Frame: key.Frame, Label: key.Name, Note: fmt.Sprintf("at %.4g s", clip.Start(i))}
		if key.Notification != nil {
			cards[i].Note, cards[i].Accent = cards[i].Note+" · notifies", notificationColor
		}
	}
	return contact.Draw(cards, contact.Options{
		Title: clip.Name, Subtitle: clipCaption(clip), Background: opts.Background, Scale: opts.Scale, Width: opts.Size.X,
	})
}
