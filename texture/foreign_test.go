package texture_test

import (
	"bytes"
	"encoding/binary"
	"os"
	"slices"
	"testing"

	"github.com/copra-kit/copra/texture"
)

// foreignFiles are testdata/want.png as ImageMagick writes it, and the mean error that each may have.
var foreignFiles = map[string]float64{
	"interlaced.png": 0, "interlaced4.png": 0, "palette.tga": 0, "rle8.bmp": 0, "argb4444.bmp": 0, "rgb565.bmp": 4,
}

func TestReadsAnotherProgramsFiles(t *testing.T) {
	want := must(texture.Load(os.DirFS("testdata"), "want.png", nil)).Straight()
	for name, most := range foreignFiles {
		data := must(os.ReadFile("testdata/" + name))
		if e := meanError(must(texture.Decode(name, data, nil)).Straight(), want); e > most {
			t.Errorf("%s has a mean error of %.2f", name, e)
		}
		wantCode(t, data[:len(data)-40], texture.Options{}, "truncated")
	}
}

func TestFourBitRuns(t *testing.T) {
	var data bytes.Buffer
	data.WriteString("BM")
	must(0, binary.Write(&data, binary.LittleEndian, []uint32{0, 0, 66, 40, 6, 2, 4<<16 | 1, 2, 0, 0, 0, 3, 0, 0, 1 << 16, 2 << 16}))
	// A run of 1,2,1; the pixels 2,0,1; the row's end; a jump of two; a run of 2,2; the end.
	data.Write([]byte{3, 0x12, 0, 3, 0x20, 0x10, 0, 0, 0, 2, 2, 0, 2, 0x22, 0, 1})
	var reds []byte
	for pixel := range slices.Chunk(must(texture.Decode("a", data.Bytes(), nil)).Stored().Pix, 4) {
		reds = append(reds, pixel[0])
	}
	if want := []byte{0, 0, 2, 2, 0, 0, 1, 2, 1, 2, 0, 1}; !slices.Equal(reds, want) {
		t.Errorf("got %v, want %v", reds, want)
	}
}
