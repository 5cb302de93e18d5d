// Command texture measures PNG decoding and encoding beside image/png, on the
// sprite folders of the corpus: each sprite alone, and all of them as a sheet.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/copra-kit/copra/bench/internal/measure"
	"github.com/copra-kit/copra/texture"
)

func main() {
	measure.Main(func(r *measure.Report) {
		corpus := os.Getenv("COPRA_CORPUS")
		if corpus == "" {
			measure.Check(errors.New("set COPRA_CORPUS"))
		}
		for _, name := range []string{"anim", "ui", "mixed", "particles"} {
			r.Part(name, func() { folder(r, name, readAll(filepath.Join(corpus, "packing", "sprites", name))) })
		}
	})
}

func readAll(dir string) (files [][]byte) {
	measure.Check(filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if filepath.Ext(path) == ".png" {
			files = append(files, measure.Must(os.ReadFile(path)))
		}
		return err
	}))
	return files
}

func folder(r *measure.Report, name string, files [][]byte) {
	sprites, theirs := make([]*image.NRGBA, len(files)), make([]*image.NRGBA, len(files))
	times := measure.Race(func() {
		for i, data := range files {
			sprites[i] = measure.Must(texture.Decode(name, data, nil)).Straight()
		}
	}, func() {
		for i, data := range files {
			theirs[i] = texture.Straight(measure.Must(png.Decode(bytes.NewReader(data))))
		}
	})
	for i := range sprites {
		measure.Agree("the pixels", crc32.ChecksumIEEE(sprites[i].Pix), crc32.ChecksumIEEE(theirs[i].Pix))
	}
	r.Faster(name+": decode, against image/png", times[0], times[1], 1)
	encode(r, name+": each sprite", sprites)
	encode(r, name+": one sheet", []*image.NRGBA{shelve(sprites)})
}

func encode(r *measure.Report, name string, pictures []*image.NRGBA) {
	var sizes [2]int
	job := func(size *int, encode func(*image.NRGBA) []byte) func() {
		return func() {
			*size = 0
			for _, m := range pictures {
				*size += len(encode(m))
			}
		}
	}
	times := measure.Race(
		job(&sizes[0], func(m *image.NRGBA) []byte { return measure.Must(texture.Encode(m, nil)) }),
		job(&sizes[1], func(m *image.NRGBA) []byte {
			var out bytes.Buffer
			measure.Check(png.Encode(&out, m))
			return out.Bytes()
		}))
	r.Faster(fmt.Sprint(name, ", encode"), times[0], times[1], 2.5)
	measure.AtMost(r, fmt.Sprint(name, ", bytes"), sizes[0], sizes[1], measure.Bytes, 1)
}

// shelve lays the sprites out in rows, as many as fit a sheet of 2048x2048.
func shelve(sprites []*image.NRGBA) *image.NRGBA {
	const side = 2048
	sheet := image.NewNRGBA(image.Rect(0, 0, side, side))
	var x, y, bottom int
	for _, s := range sprites {
		if x+s.Rect.Dx() > side {
			x, y = 0, bottom
		}
		if y+s.Rect.Dy() > side || s.Rect.Dx() > side {
			continue
		}
		for row := range s.Rect.Dy() {
			copy(sheet.Pix[sheet.PixOffset(x, y+row):], s.Pix[row*s.Stride:][:s.Stride])
		}
		x, bottom = x+s.Rect.Dx(), max(bottom, y+s.Rect.Dy())
	}
	return sheet.SubImage(image.Rect(0, 0, side, bottom)).(*image.NRGBA)
}
