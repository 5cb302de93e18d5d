package worldfile

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/copra-kit/copra/internal/testenv"
	"github.com/copra-kit/copra/texture"
)

// FuzzFolder bakes a world from its settings, its plants and a land's picture.
func FuzzFolder(f *testing.F) {
	var picture bytes.Buffer
	check((&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&picture, image.NewNRGBA(image.Rect(0, 0, 6, 5))))
	f.Add("[World]\nCell = 2\nAlpha = 9\nRule = exact\n[Land1]\nName = a\nSolid = true\nCost = 2\nColor = Red\n[Plant-1]\nObject = B",
		"<ROOT><plant><plantType>-1</plantType><positionX>1</positionX><positionY>2</positionY></plant></ROOT>", picture.Bytes())
	const lands = "<ROOT><land><landType>1</landType><positionX>1</positionX><positionY>2</positionY><sprite>a.png</sprite></land></ROOT>"
	opts := &Options{MaxChunks: 16, MaxPixels: 1 << 16}
	f.Fuzz(func(t *testing.T, settings, plants string, picture []byte) {
		testenv.LimitMemory(t, 64<<20)
		picture = testenv.MendPNG(picture)
		level, err := Load(files("world.ini", settings, "plant.xml", plants, "a.png", string(picture), "land.xml", lands), ".", opts)
		if err == nil {
			check(level.Pack.Verify())
			check(level.Close())
		}
		if img, err := texture.Decode("a.png", picture, &texture.Options{MaxPixels: opts.MaxPixels}); err == nil {
			checkAlphaScan(t, picture, img.Straight())
		}
	})
}

// checkAlphaScan holds the PNG reader that sees only alpha to the whole one.
func checkAlphaScan(t *testing.T, data []byte, want *image.NRGBA) {
	scanPNG(data, want.Rect.Size(), func(y int, alpha []byte) {
		for x, a := range alpha {
			if a != want.NRGBAAt(x, y).A {
				t.Fatalf("pixel %d,%d has the alpha %d, want %d", x, y, a, want.NRGBAAt(x, y).A)
			}
		}
	})
}
