package texture_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/png"
	"os"
	"strings"
	"testing"

	"github.com/copra-kit/copra/internal/deflate"
	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/texture"
)

// headers are the starts of the containers that Encode does not write.
var headers = []string{
	"PKM 10\x00\x00\x00\x04\x00\x04\x00\x04\x00\x04",
	"DDS \x7c\x00\x00\x00\x00\x00\x00\x00\x04\x00\x00\x00\x04",
	"\x13\xab\xa1\x5c\x04\x04\x01\x04\x00\x00\x04",
	"\xabKTX 11" + strings.Repeat("\x00", 29) + "\x04",
	"RIFF\x1a\x00\x00\x00WEBPVP8L\x0d\x00\x00\x00\x2f\x00\x00\x00\x10\x07\x10\x11\x11\x88\x88\xfe\x07",
}

func addTextures(f *testing.F) {
	for _, data := range sampleFiles() {
		f.Add(data)
	}
	for name := range foreignFiles {
		f.Add(must(os.ReadFile("testdata/" + name)))
	}
	for _, header := range headers {
		f.Add(append([]byte(header), make([]byte, 128)...))
	}
	// Rows that are not compressed let the fuzzer choose their filters.
	var plain bytes.Buffer
	must(0, (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&plain, image.NewNRGBA64(image.Rect(0, 0, 5, 9))))
	f.Add(plain.Bytes())
	f.Add(inCCZ(plain.Bytes()))
}

func inCCZ(data []byte) []byte {
	header := binary.BigEndian.AppendUint32([]byte("CCZ!\x00\x00\x00\x02\x00\x00\x00\x00"), uint32(len(data)))
	return deflate.Zlib(header, data, deflate.Options{})
}

func FuzzDecode(f *testing.F) {
	addTextures(f)
	opts := &texture.Options{Key: testKey, MaxPixels: 1 << 16, MaxBytes: 1 << 20}
	f.Fuzz(func(t *testing.T, data []byte) {
		testenv.LimitMemory(t, 64<<20)
		data = testenv.MendPNG(data)
		info, infoErr := texture.DecodeInfo("a", data, opts)
		img, err := texture.Decode("a", data, opts)
		if err != nil {
			return
		}
		if infoErr != nil || img.Pixels.Bounds() != image.Rect(0, 0, info.Width, info.Height) {
			t.Fatalf("%v does not match %#v, %v", img.Pixels.Bounds(), info, infoErr)
		}
		if info.Wrapper == "" && info.IsPVR() && !samePixels(must(texture.Decode("a", inCCZ(data), opts)).Stored(), img.Stored()) {
			t.Error("a wrapper changed the pixels")
		}
	})
}
