package texture

import (
	"bytes"
	"image"
	"image/png"
)

// EncodeOptions says what file to write. Nil means a PNG.
type EncodeOptions struct{}

// Encode returns img as a file.
func Encode(img image.Image, _ *EncodeOptions) ([]byte, error) {
	var out bytes.Buffer
	err := png.Encode(&out, Straight(img))
	return out.Bytes(), err
}
