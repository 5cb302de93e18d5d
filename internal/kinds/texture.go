package kinds

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"image"
	"image/draw"
	"io"
	"slices"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/human"
	"github.com/copra-kit/copra/internal/picture"
	"github.com/copra-kit/copra/texture"
)

var textureKind = &Kind{
	Name:  "texture",
	Magic: []string{"\x89PNG", "\xff\xd8\xff", "CCZ!"},
	Sniff: func(f *File) bool { return texture.Sniff(f.Head()) },
	Load: func(f *File) (Asset, error) {
		data, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		info, err := texture.DecodeInfo(f.Name, data, &texture.Options{Key: f.Key})
		if err != nil {
			return nil, err
		}
		return &textureAsset{file: f, info: info}, nil
	},
}

type textureAsset struct {
	file     *File
	info     texture.Info
	warnings diag.List
}

// decode judges premultiplied alpha as sheets do.
func (a *textureAsset) decode() (*texture.Image, error) {
	img, err := texture.Load(a.file.FS, a.file.Name, &texture.Options{Key: a.file.Key})
	if err != nil {
		return nil, err
	}
	a.warnings = img.Warnings
	if a.file.Premultiplied != nil {
		img.SetPremultiplied(*a.file.Premultiplied)
	} else if img.IsPVR() && img.LooksPremultiplied() {
		img.SetPremultiplied(true)
	}
	return img, nil
}

func (a *textureAsset) Problems() diag.List { return a.warnings }

func (a *textureAsset) Summary() Summary {
	return Summary{Format: a.info.String(), Size: image.Pt(a.info.Width, a.info.Height), Textures: map[string]int64{a.file.Name: a.info.Memory()}}
}

// hash is of the stored samples, with clear pixels zeroed.
func (a *textureAsset) hash(opts ShowOptions) (string, error) {
	if !opts.Hash {
		return "", nil
	}
	img, err := a.decode()
	if err != nil {
		return "", err
	}
	for pixel := range slices.Chunk(img.Stored().Pix, 4) {
		if pixel[3] == 0 {
			clear(pixel)
		}
	}
	return fmt.Sprintf("%x", sha256.Sum256(img.Stored().Pix)), nil
}

func (a *textureAsset) JSON(opts ShowOptions) (any, error) {
	hash, err := a.hash(opts)
	return struct {
		texture.Info
		SHA256 string `json:"sha256,omitempty"`
	}{a.info, hash}, err
}

func (a *textureAsset) Show(w io.Writer, opts ShowOptions) error {
	fmt.Fprintf(w, "%s: texture, %s, %dx%d, %s on the GPU\n", human.Name(a.file.Name), a.info, a.info.Width, a.info.Height, human.Bytes(a.info.Memory()))
	if a.info.Levels > 1 {
		fmt.Fprintln(w, human.Count(a.info.Levels, "mipmap level"))
	}
	if a.info.Premultiplied {
		fmt.Fprintln(w, "premultiplied alpha")
	}
	hash, err := a.hash(opts)
	if hash != "" {
		fmt.Fprintln(w, "sha256", hash)
	}
	return err
}

func (a *textureAsset) Render(opts RenderOptions) ([]picture.Picture, error) {
	img, err := a.decode()
	if err != nil {
		return nil, err
	}
	size := image.Pt(img.Width, img.Height)
	canvas, camera, err := frameArea(a.file, rectOfSize(size), opts, opts.Background)
	if err != nil {
		return nil, err
	}
	if canvas.Rect.Size() == size {
		draw.Draw(canvas, canvas.Rect, img.Pixels, image.Point{}, draw.Over)
	} else {
		drawScaled(canvas, img.Premultiplied(), camera)
	}
	return []picture.Picture{picture.Still(canvas, fmt.Sprintf("%s, %d×%d", a.info, size.X, size.Y))}, nil
}

func (a *textureAsset) Diff(newer Asset, opts DiffOptions) (*Difference, error) {
	b := newer.(*textureAsset)
	before, errBefore := a.decode()
	after, errAfter := b.decode()
	if err := cmp.Or(errBefore, errAfter); err != nil {
		return nil, err
	}
	d := new(Difference)
	d.note("type", a.info.String(), b.info.String())
	d.note("size", fmt.Sprintf("%dx%d", before.Width, before.Height), fmt.Sprintf("%dx%d", after.Width, after.Height))
	marked, count, box := markChangedPixels(before.Straight(), after.Straight())
	if count > 0 {
		where := fmt.Sprintf("%s within %dx%d at %d,%d", human.Count(count, "pixel"), box.Dx(), box.Dy(), box.Min.X, box.Min.Y)
		d.Changes = append(d.Changes, Change{Op: "changed", Name: "pixels", New: where})
	}
	if opts.Picture {
		d.Picture = marked
	}
	return d, nil
}

// markChangedPixels returns the newer picture dimmed, with what differs in magenta.
func markChangedPixels(before, after *image.NRGBA) (marked *image.NRGBA, count int, box image.Rectangle) {
	marked = image.NewNRGBA(before.Rect.Union(after.Rect))
	for y := range marked.Rect.Dy() {
		for x := range marked.Rect.Dx() {
			was, is := before.NRGBAAt(x, y), after.NRGBAAt(x, y)
			if was == is || was.A|is.A == 0 {
				is.A /= 4
			} else {
				is.R, is.G, is.B, is.A = 255, 0, 255, 255
				count, box = count+1, box.Union(image.Rect(x, y, x+1, y+1))
			}
			marked.SetNRGBA(x, y, is)
		}
	}
	return marked, count, box
}
