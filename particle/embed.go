package particle

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"image"
	"io"
	"math"
	"strings"

	"github.com/copra-kit/copra/diag"
	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/texture"
)

// Embedded returns the image file inside the effect, unpacked, or nil if there
// is none. Whatever TextureName says, it may be a PNG, a TIFF or a JPEG.
func (d *Def) Embedded() ([]byte, error) {
	if strings.TrimSpace(d.TextureData) == "" {
		return nil, nil
	}
	limit := d.options().MaxBytes
	file, err := unpack(decodeBase64(d.TextureData), int(min(limit, math.MaxInt)))
	if errors.Is(err, deflate.ErrTooLong) {
		return nil, d.textureError(keyTextureData, "too-large", "the embedded image unpacks to more than the limit of %d bytes", limit)
	}
	if err != nil {
		return nil, d.textureError(keyTextureData, "bad-texture", "the embedded image does not unpack: %w", err)
	}
	return file, nil
}

func unpack(packed []byte, limit int) ([]byte, error) {
	switch {
	case bytes.HasPrefix(packed, []byte{0x1f, 0x8b}):
		return deflate.Gunzip(packed, limit)
	case len(packed) > 1 && packed[0]&0x0f == 8 && (int(packed[0])<<8|int(packed[1]))%31 == 0:
		return deflate.Expand(func() (io.Reader, error) { return zlib.NewReader(bytes.NewReader(packed)) }, 4*len(packed), limit)
	case !texture.Sniff(packed):
		return nil, errors.New("it is neither gzip, zlib nor an image")
	case len(packed) > limit:
		return nil, deflate.ErrTooLong
	}
	return packed, nil
}

// decodeBase64 is as forgiving as the engine: it skips foreign characters and stops at padding.
func decodeBase64(text string) []byte {
	text, _, _ = strings.Cut(text, "=")
	text = strings.Map(func(r rune) rune {
		if r|0x20 >= 'a' && r|0x20 <= 'z' || r >= '0' && r <= '9' || r == '+' || r == '/' {
			return r
		}
		return -1
	}, text)
	data, _ := base64.RawStdEncoding.DecodeString(text) // a lone last character holds no byte
	return data
}

// Embed puts an image into the effect as gzipped PNG, the one form that every
// engine reads, and makes it the Texture. TextureName stays: engines cache a
// texture under it, and a file of that name beside the effect still wins.
func (d *Def) Embed(img image.Image) error {
	// A PNG encoder that picked grey and alpha would stop the engine from premultiplying.
	file, err := texture.Encode(img, &texture.EncodeOptions{TrueColor: true})
	if err != nil {
		return err
	}
	return d.EmbedFile(file)
}

// EmbedFile is Embed for the bytes of an image file. A PNG goes in as it is.
func (d *Def) EmbedFile(file []byte) error {
	img, err := texture.Decode(d.TextureName, file, d.textureOptions())
	if err != nil {
		return err
	}
	if img.Container != texture.PNG || img.Wrapper != "" {
		return d.Embed(img.Straight())
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	if _, err := w.Write(file); err != nil {
		return err
	}
	if err := w.Close(); err != nil {
		return err
	}
	d.TextureData = base64.StdEncoding.EncodeToString(packed.Bytes())
	d.Texture, d.TextureFile = engineTexture(img), ""
	return nil
}

func (d *Def) textureError(key, code, format string, args ...any) *diag.Diagnostic {
	problem := diag.Errorf(d.Pos(key), code, format, args...)
	problem.Key = key
	return problem
}
