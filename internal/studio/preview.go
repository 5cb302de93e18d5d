package studio

import (
	"bytes"
	"image"
	"image/png"
	"io"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/image/draw"

	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/picture"
)

const thumbnailSide = 96

// renderers bounds the pictures being made at once, and so the memory that they take.
type renderers struct {
	once  sync.Once
	slots chan none
}

// renderFile draws a file as "copra render" would. It returns nil for one that cannot be drawn.
func renderFile(c *call, opts kinds.RenderOptions) *picture.Picture {
	r := serverState[renderers](c.server)
	r.once.Do(func() { r.slots = make(chan none, max(1, min(4, runtime.NumCPU()-1))) })
	select {
	case r.slots <- none{}:
		defer func() { <-r.slots }()
	case <-c.ctx.Done(): // scrolled out of sight
		return nil
	}
	asset, _ := loadFile(c.env.File(c.name)) // opening the file shows why
	if closer, ok := asset.(io.Closer); ok {
		defer closer.Close()
	}
	if renderer, ok := asset.(kinds.Renderer); ok {
		if pictures, _ := renderer.Render(opts); len(pictures) > 0 {
			return &pictures[0]
		}
	}
	return nil
}

// A file that cannot be drawn gets one clear pixel, through which its kind's icon shows.
var _ = imageAction("thumbnail", func(c *call, args struct{ Full bool }) (any, error) {
	opts := kinds.RenderOptions{Motion: kinds.Still, Seed: 1}
	if kindName(c.env.File(c.name)) == "font" && !args.Full {
		opts.Text = "Ag"
	}
	p := renderFile(c, opts)
	switch {
	case p == nil:
		return pngBlob(image.NewNRGBA(image.Rect(0, 0, 1, 1)))
	case args.Full:
		return pngBlob(p.Frames[0])
	}
	return pngBlob(thumbnail(p.Frames[0]))
})

// thumbnail shrinks the middle square of img.
func thumbnail(img image.Image) image.Image {
	bounds := img.Bounds()
	side := min(bounds.Dx(), bounds.Dy())
	corner := bounds.Min.Add(bounds.Size().Sub(image.Pt(side, side)).Div(2))
	small := image.NewRGBA(image.Rect(0, 0, thumbnailSide, thumbnailSide))
	draw.BiLinear.Scale(small, small.Rect, img, image.Rectangle{Min: corner, Max: corner.Add(image.Pt(side, side))}, draw.Src, nil)
	return small
}

func pngBlob(img image.Image) (blob, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img)
	return blob{"image/png", out.Bytes()}, err
}

// The answer to show is what "copra show" prints.
var _ = action("show", func(c *call, _ none) (any, error) {
	asset, err := loadAsset(c)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = asset.Show(&text, kinds.ShowOptions{})
	_, drawable := asset.(kinds.Renderer)
	return map[string]any{"text": text.String(), "drawable": drawable}, err
})
