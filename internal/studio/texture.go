package studio

import (
	"image"
	"image/color"

	"golang.org/x/image/draw"

	"github.com/copra-kit/copra/render"
	"github.com/copra-kit/copra/texture"
)

// loadTexture judges premultiplied alpha as sheets do.
func loadTexture(c *call) (*texture.Image, error) {
	return load(c, "texture", func() (*texture.Image, error) {
		img, err := texture.Load(c.env.FS, c.name, &texture.Options{Key: c.env.Key})
		if err == nil && img.IsPVR() && img.LooksPremultiplied() {
			img.SetPremultiplied(true)
		}
		return img, err
	})
}

func onTextureOpen(c *call, _ none) (any, error) {
	img, err := loadTexture(c)
	if err != nil {
		return nil, err
	}
	_, premultiplied := img.Pixels.(*image.RGBA)
	return map[string]any{
		"info": img.Info, "premultiplied": premultiplied, "memory": img.Memory(), "size": c.env.File(c.name).Size(),
		"alphaFile": img.AlphaFile, "problems": problemsOf(img.Warnings),
	}, nil
}

// Channels is "rgb" for the stored colour made opaque, "alpha" for alpha as grey, and else the whole.
func onTextureDraw(c *call, args struct {
	drawArgs
	Channels string
},
) (any, error) {
	img, err := loadTexture(c)
	if err != nil {
		return nil, err
	}
	if args.Channels != "rgb" && args.Channels != "alpha" {
		args.Channels = "rgba"
	}
	shown, _ := load(c, "texture "+args.Channels, func() (*render.Texture, error) {
		return render.NewTexture(channelsOf(img, args.Channels)), nil
	})
	return drawTexture(c, &args.drawArgs, shown), nil
}

func channelsOf(img *texture.Image, channels string) *image.RGBA {
	if channels == "rgba" {
		return img.Premultiplied()
	}
	stored := img.Stored()
	out := image.NewRGBA(stored.Rect)
	for y := range stored.Rect.Dy() {
		for x := range stored.Rect.Dx() {
			p := stored.NRGBAAt(x, y)
			if channels == "alpha" {
				p.R, p.G, p.B = p.A, p.A, p.A
			}
			out.SetRGBA(x, y, color.RGBA{p.R, p.G, p.B, 255})
		}
	}
	return out
}

// The answer is a pixel's four samples as stored.
func onTexturePixel(c *call, at image.Point) (any, error) {
	img, err := loadTexture(c)
	if err != nil {
		return nil, err
	}
	p := img.Stored().NRGBAAt(at.X, at.Y)
	return [4]uint8{p.R, p.G, p.B, p.A}, nil
}

func onTextureExport(c *call, _ none) (any, error) {
	img, err := loadTexture(c)
	if err != nil {
		return nil, err
	}
	return pictureBlob(img.Straight(), 0)
}

// pictureBlob is a PNG to keep if side is zero, and else a quick one of at most that side, to show.
func pictureBlob(img image.Image, side int) (blob, error) {
	if side <= 0 {
		data, err := texture.Encode(img, nil)
		return blob{"image/png", data}, err
	}
	size := img.Bounds().Size()
	if longest := max(size.X, size.Y); longest > side {
		small := image.NewRGBA(image.Rect(0, 0, max(size.X*side/longest, 1), max(size.Y*side/longest, 1)))
		draw.BiLinear.Scale(small, small.Rect, img, img.Bounds(), draw.Src, nil)
		img = small
	}
	return pngBlob(img)
}
