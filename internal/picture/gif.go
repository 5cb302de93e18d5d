package picture

import (
	"bytes"
	"image"
	"image/color/palette"
	"image/draw"
	"image/gif"
	"math"
)

// minDelay is the shortest GIF delay, in hundredths of a second, that browsers obey.
const minDelay = 2

// GIF encodes the picture as an endless loop.
func (p Picture) GIF() ([]byte, error) {
	if len(p.Frames) == 0 {
		return nil, errNoFrames
	}
	var out gif.GIF
	elapsed, written := 0.0, 0
	for i, frame := range p.Frames {
		if i < len(p.Delays) {
			elapsed += p.Delays[i]
		}
		// Rounding the running total, not each delay, keeps the loop its true length.
		delay := min(int(math.Round(elapsed*100))-written, math.MaxUint16)
		if delay < minDelay && (i < len(p.Frames)-1 || len(out.Image) > 0) {
			continue
		}
		written += delay
		out.Image = append(out.Image, paletted(frame))
		out.Delay = append(out.Delay, max(delay, minDelay))
		out.Disposal = append(out.Disposal, gif.DisposalBackground)
	}
	var data bytes.Buffer
	err := gif.EncodeAll(&data, &out)
	return data.Bytes(), err
}

func paletted(frame image.Image) *image.Paletted {
	out := image.NewPaletted(image.Rectangle{Max: frame.Bounds().Size()}, palette.Plan9)
	draw.Draw(out, out.Rect, frame, frame.Bounds().Min, draw.Src)
	return out
}
