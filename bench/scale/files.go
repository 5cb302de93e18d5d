package main

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/copra-kit/copra/bench/internal/artgen"
	"github.com/copra-kit/copra/bench/internal/measure"
)

func write[T string | []byte](name string, data T) {
	measure.Check(os.MkdirAll(filepath.Dir(name), 0o777))
	measure.Check(os.WriteFile(name, []byte(data), 0o666))
}

// repeat joins what part gives for each number below n.
func repeat(n int, part func(i int) string) string {
	var all strings.Builder
	for i := range n {
		all.WriteString(part(i))
	}
	return all.String()
}

// sideOf returns the side of a square that holds n things.
func sideOf(n int) int { return int(math.Ceil(math.Sqrt(float64(n)))) }

// painted returns a PNG with a drawing in each square of a grid.
func painted(width, height, square int, seed uint64) []byte {
	img, random := image.NewNRGBA(image.Rect(0, 0, width, height)), rand.New(rand.NewPCG(seed, 2))
	for y := 0; y < height; y += square {
		for x := 0; x < width; x += square {
			artgen.Paint(img, image.Rect(x, y, x+square, y+square).Intersect(img.Rect), random)
		}
	}
	var out bytes.Buffer
	measure.Check((&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&out, img))
	return out.Bytes()
}
