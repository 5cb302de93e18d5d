package picture

import (
	"bytes"
	"image"
	"image/gif"
	"math"
	"slices"

	"github.com/copra-kit/copra/internal/parallel"
	"github.com/copra-kit/copra/internal/quantize"
	"github.com/copra-kit/copra/texture"
)

// minDelay is the shortest GIF delay, in hundredths of a second, that browsers obey.
const minDelay = 2

// GIF encodes the picture as an endless loop.
func (p Picture) GIF() ([]byte, error) {
	if len(p.Frames) == 0 {
		return nil, errNoFrames
	}
	var out gif.GIF
	var shown []image.Image
	elapsed, written := 0.0, 0
	for i, frame := range p.Frames {
		if i < len(p.Delays) {
			elapsed += p.Delays[i]
		}
		// Rounding the running total, not each delay, keeps the loop its true length.
		delay := min(int(math.Round(elapsed*100))-written, math.MaxUint16)
		if delay < minDelay && (i < len(p.Frames)-1 || len(shown) > 0) {
			continue
		}
		written += delay
		shown = append(shown, frame)
		out.Delay = append(out.Delay, max(delay, minDelay))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)
	}
	out.Image = make([]*image.Paletted, len(shown))
	parallel.Each(len(shown), func(i int) { out.Image[i] = paletted(shown[i]) })
	var data bytes.Buffer
	err := gif.EncodeAll(&data, &out)
	return data.Bytes(), err
}

func paletted(frame image.Image) *image.Paletted {
	img := *texture.Straight(frame)
	img.Rect = image.Rectangle{Max: img.Rect.Size()}
	if !img.Opaque() {
		// A GIF pixel is either clear or opaque.
		img.Pix = slices.Clone(img.Pix)
		for i := 3; i < len(img.Pix); i += 4 {
			img.Pix[i] = img.Pix[i] / 128 * 255
		}
	}
	// Dithering would crawl from frame to frame.
	return quantize.Paletted(&img, 256, 0)
}
