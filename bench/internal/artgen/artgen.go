// Package artgen makes sheets with textures that look like game art, for benchmarks.
package artgen

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/copra-kit/copra/atlas"
	"github.com/copra-kit/copra/bench/internal/measure"
)

// WriteSheet fills a texture, shelf by shelf, with trimmed sprites of mixed sizes, a third of
// them rotated. The data file names every nth.
func WriteSheet(dir, name string, side, nth int, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 1))
	img := image.NewNRGBA(image.Rect(0, 0, side, side))
	sheet := atlas.Sheet{Pages: []atlas.Page{{Image: name + ".png", Size: img.Rect.Size()}}}
	for y, h := 0, 120; y+h <= side; y, h = y+h+2, 48+random.IntN(140) {
		for x, w := 0, 100; x+w <= side; x, w = x+w+2, 48+random.IntN(140) {
			Paint(img, image.Rect(x, y, x+w, y+h), random)
			f := atlas.Frame{Name: fmt.Sprintf("%s_%03d.png", name, len(sheet.Frames)), X: x, Y: y, W: w, H: h}
			if random.IntN(3) == 0 {
				f.Rotation, f.W, f.H = atlas.Clockwise, h, w
			}
			f.TrimX, f.TrimY = random.IntN(20), random.IntN(20)
			f.SourceW, f.SourceH = f.TrimX+f.W+random.IntN(20), f.TrimY+f.H+random.IntN(20)
			sheet.Frames = append(sheet.Frames, f)
		}
	}
	all := sheet.Frames
	sheet.Frames = nil
	for i := 0; i < len(all); i += nth {
		sheet.Frames = append(sheet.Frames, all[i])
	}
	data, _, err := sheet.Encode(atlas.Cocos2)
	measure.Check(err)
	var encoded bytes.Buffer
	measure.Check(png.Encode(&encoded, img))
	measure.Check(os.MkdirAll(dir, 0o777))
	measure.Check(os.WriteFile(filepath.Join(dir, name+".plist"), data, 0o666))
	measure.Check(os.WriteFile(filepath.Join(dir, name+".png"), encoded.Bytes(), 0o666))
}

// Paint draws soft-edged blobs that are flat, shaded or grainy, as game art is.
func Paint(img *image.NRGBA, r image.Rectangle, random *rand.Rand) {
	shading, grain := float64(random.IntN(2)), random.IntN(3)/2*8
	for range 6 {
		radius := float64(min(r.Dx(), r.Dy())) * (0.2 + 0.25*random.Float64())
		cx := float64(r.Min.X) + radius + random.Float64()*(float64(r.Dx())-2*radius)
		cy := float64(r.Min.Y) + radius + random.Float64()*(float64(r.Dy())-2*radius)
		base := [3]float64{240 * random.Float64(), 240 * random.Float64(), 240 * random.Float64()}
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				distance := math.Hypot(float64(x)-cx, float64(y)-cy)
				if cover := min((radius-distance)/1.5, 1); cover > 0.01 {
					light, noise := 1-shading*0.6*distance/radius, uint8(random.IntN(grain+1))
					alpha := max(uint8(255*cover), img.NRGBAAt(x, y).A)
					img.SetNRGBA(x, y, color.NRGBA{uint8(base[0]*light) + noise, uint8(base[1]*light) + noise, uint8(base[2]*light) + noise, alpha})
				}
			}
		}
	}
}
