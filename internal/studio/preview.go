package studio

import (
	"bytes"
	"cmp"
	"image"
	"image/color"
	"image/png"
	"io"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/image/draw"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/internal/kinds"
	"github.com/copra-kit/copra/internal/picture"
)

const thumbnailSide = 144

// renderers bounds the pictures being made at once, and so the memory that they take.
type renderers struct {
	once  sync.Once
	slots chan none
}

// renderFile draws a file as "copra render" would, and returns its first picture.
func renderFile(c *call, f *kinds.File, opts kinds.RenderOptions) (*picture.Picture, error) {
	r := serverState[renderers](c.server)
	r.once.Do(func() { r.slots = make(chan none, max(1, min(4, runtime.NumCPU()-1))) })
	select {
	case r.slots <- none{}:
		defer func() { <-r.slots }()
	case <-c.ctx.Done(): // scrolled out of sight
		return nil, c.ctx.Err()
	}
	asset, err := loadFile(f)
	if err != nil {
		return nil, err
	}
	if closer, ok := asset.(io.Closer); ok {
		defer closer.Close()
	}
	var pictures []picture.Picture
	if renderer, ok := asset.(kinds.Renderer); ok {
		pictures, err = renderer.Render(opts)
	}
	if len(pictures) == 0 {
		return nil, cmp.Or(err, badRequest("%s has nothing to draw", f.Name))
	}
	return &pictures[0], nil
}

// noPicture is one clear pixel, through which an icon shows. Opening the file tells why it cannot be drawn.
func noPicture() (blob, error) { return pngBlob(image.NewNRGBA(image.Rect(0, 0, 1, 1))) }

func onPicture(c *call, args struct{ Clear bool }) (any, error) {
	opts := kinds.RenderOptions{Motion: kinds.Still, Seed: 1}
	if args.Clear {
		opts.Background = color.Transparent
	}
	if p, err := renderFile(c, c.env.File(c.name), opts); err == nil {
		return pngBlob(p.Frames[0])
	}
	return noPicture()
}

func onThumbnail(c *call, _ none) (any, error) {
	f, opts := c.env.File(c.name), kinds.RenderOptions{Motion: kinds.Still, Seed: 1}
	switch kindName(f) {
	case "effect":
		// Rain would shrink to nothing, so a wide effect is seen close up.
		if def, err := f.Effect(); err == nil && def.SpawnBox.X+def.SpawnBox.Y > 200 {
			opts.Size, opts.Scale = image.Pt(thumbnailSide, thumbnailSide), 1
		}
	case "font":
		opts.Text = "Ag"
	case "animation": // a still is a strip of frames with captions
		opts.Motion = kinds.Moving
	case "sheet": // and so is a sheet's, where its texture says more
		if sheet, err := atlas.Open(f.FS, f.Name, f.SheetOptions()); err == nil && len(sheet.Pages) > 0 {
			f = c.env.File(sheet.Pages[0].File)
		}
	}
	if p, err := renderFile(c, f, opts); err == nil {
		return pngBlob(thumbnail(p.Frames[0]))
	}
	return noPicture()
}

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
func onShow(c *call, _ none) (any, error) {
	asset, err := loadAsset(c)
	if err != nil {
		return nil, err
	}
	var text strings.Builder
	err = asset.Show(&text, kinds.ShowOptions{})
	_, drawable := asset.(kinds.Renderer)
	return map[string]any{"text": text.String(), "drawable": drawable}, err
}
